//! Copies between tensors and `ndarray`'s arrays.

use hip_rs::Stream;
use ndarray::{ArrayD, ArrayRef, Dimension};

use crate::{Element, Error, Result, Tensor};

impl<T: Element> Tensor<T> {
    /// Copies an array or a view, in any memory order, to the stream's device.
    ///
    /// ```
    /// use hip_nn::{Tensor, ndarray::array};
    ///
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let matrix = array![[1.0f32, 2.0], [3.0, 4.0]];
    /// let transposed = Tensor::from_ndarray(&stream, &matrix.t())?;
    /// assert_eq!(transposed.to_vec(&stream)?, [1.0, 3.0, 2.0, 4.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_ndarray<D: Dimension>(stream: &Stream, array: &ArrayRef<T, D>) -> Result<Self> {
        if let Some(elements) = array.as_slice() {
            return Self::from_slice(stream, elements, array.shape());
        }
        // A broadcast view can stand for far more elements than memory holds.
        let mut elements = Vec::new();
        elements.try_reserve_exact(array.len()).map_err(|_| {
            Error::too_large(format!("an array of {:?} does not fit in memory", array.shape()))
        })?;
        array.iter().for_each(|&element| elements.push(element));
        Self::from_slice(stream, &elements, array.shape())
    }

    /// Waits for the work that writes this tensor, and copies it to the host.
    ///
    /// ```
    /// # use hip_nn::Tensor;
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let matrix = Tensor::from_slice(&stream, &[1u8, 2, 3, 4, 5, 6], &[2, 3])?;
    /// assert_eq!(matrix.to_ndarray(&stream)?[[1, 0]], 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_ndarray(&self, stream: &Stream) -> Result<ArrayD<T>> {
        ArrayD::from_shape_vec(self.shape(), self.to_vec(stream)?).map_err(|error| {
            Error::too_large(format!("ndarray cannot hold the shape {:?}: {error}", self.shape()))
        })
    }
}
