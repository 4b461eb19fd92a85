//! Copies that change the type, the order or the choice of elements.

use hip_kernels::{broadcast_shape, copy, select};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Element, Result, Tensor};

impl<T: Element> Tensor<T> {
    /// A copy in another type, or in the same.
    ///
    /// A float is rounded to the nearest float, or towards 0 to an integer. Integers saturate, and NaN
    /// becomes 0.
    pub fn cast<U: Element>(&self, stream: &Stream) -> Result<Tensor<U>> {
        Tensor::produce(stream, self.shape(), |output| self.cast_into(stream, output))
    }

    /// [`cast`](Self::cast) into a tensor of the same shape.
    pub fn cast_into<U: Element>(&self, stream: &Stream, output: &mut Tensor<U>) -> Result<()> {
        let attempt = Attempt("cast");
        attempt.expect("output", output, self.shape())?;
        attempt.run(copy::cast(stream, self.buffer(), output.buffer_mut()))
    }

    /// A copy whose axis `i` is this one's axis `order[i]`.
    ///
    /// ```
    /// # use hip_nn::Tensor;
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let matrix = Tensor::from_slice(&stream, &[1u8, 2, 3, 4, 5, 6], &[2, 3])?;
    /// assert_eq!(matrix.permute(&stream, &[1, 0])?.to_vec(&stream)?, [1, 4, 2, 5, 3, 6]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "transpose")]
    pub fn permute(&self, stream: &Stream, order: &[usize]) -> Result<Self> {
        let shape = Attempt("permute").run(copy::permuted_shape(self.shape(), order))?;
        Self::produce(stream, &shape, |output| self.permute_into(stream, order, output))
    }

    /// [`permute`](Self::permute) into `output`.
    pub fn permute_into(&self, stream: &Stream, order: &[usize], output: &mut Self) -> Result<()> {
        let attempt = Attempt("permute");
        attempt.expect(
            "output",
            output,
            &attempt.run(copy::permuted_shape(self.shape(), order))?,
        )?;
        attempt.run(copy::permute(stream, self.shaped(), order, output.buffer_mut()))
    }

    /// A copy that is broadcast to `shape`. This is also the gradient of a sum.
    #[doc(alias = "broadcast_to")]
    pub fn expand(&self, stream: &Stream, shape: &[usize]) -> Result<Self> {
        Self::produce(stream, shape, |output| self.expand_into(stream, output))
    }

    /// [`expand`](Self::expand) to the shape of `output`.
    pub fn expand_into(&self, stream: &Stream, output: &mut Self) -> Result<()> {
        let Self { buffer, shape, .. } = output;
        Attempt("expand").run(copy::expand(stream, self.shaped(), shape, buffer))
    }

    /// In one dimension, the elements where `mask` is not 0. The two broadcast against each other.
    ///
    /// This waits for the device, because the result's length depends on the mask.
    pub fn masked_select(&self, stream: &Stream, mask: &Tensor<u8>) -> Result<Self> {
        let attempt = Attempt("masked_select");
        let shape = attempt.run(broadcast_shape(self.shape(), mask.shape()))?;
        if self.shape() != shape {
            return self.expand(stream, &shape)?.masked_select(stream, mask);
        }
        if mask.shape() != shape {
            return self.masked_select(stream, &mask.expand(stream, &shape)?);
        }
        let kept = attempt.run(select::masked(stream, self.buffer(), mask.buffer()))?;
        let length = kept.len();
        Ok(Self::new(kept, &[length]))
    }
}
