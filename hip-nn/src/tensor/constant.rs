//! Weights that never change, so that operators may keep what they make of them.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use hip_kernels::conv::KeptWeights;
use hip_rs::DeviceBuffer;

use crate::{Element, SharedTensor, Tensor};

/// A tensor that can no longer be written, made by [`Tensor::into_constant`]. It dereferences to a [`Tensor`], so
/// every operator takes it.
///
/// A forward convolution in one or two dimensions keeps what it makes of such weights, and later calls save a
/// launch. For Winograd's method that is about four times the weights' size in f32, until this tensor is dropped.
/// Nothing more is kept while a graph is captured, or once the program has used a quarter of the device's memory.
/// The results are the same, bit for bit.
///
/// ```
/// # use hip_nn::{Conv2d, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let weights = Tensor::<f32>::ones(&stream, &[1, 8, 3, 3])?.into_constant();
/// let image = Tensor::ones(&stream, &[1, 8, 3, 3])?;
/// let plan = Conv2d::new().plan(&stream, image.shape(), weights.shape())?;
/// assert_eq!(plan.forward(&stream, &image, &weights, None)?.item(&stream)?, 72.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Constant<T: Element>(Tensor<T>);

/// What every tensor that shows a constant's memory shares.
pub(super) struct Kept<T> {
    weights: KeptWeights<T>,
    /// With this, no `SharedTensor` is ever the memory's one owner, and so none writes in place.
    _memory: Arc<DeviceBuffer<T>>,
}

impl<T: Element> Tensor<T> {
    /// Gives up writing to the tensor, which lets convolutions keep their transforms of it. Nothing is copied.
    pub fn into_constant(mut self) -> Constant<T> {
        self.make_constant();
        Constant(self)
    }

    pub(super) fn make_constant(&mut self) {
        let kept = || Kept { weights: KeptWeights::default(), _memory: Arc::clone(&self.buffer) };
        self.kept.get_or_insert_with(|| Arc::new(kept()));
    }

    /// Where a convolution may keep its forms of these weights, if they are all of a constant in C order.
    pub(crate) fn kept_weights(&self) -> Option<&KeptWeights<T>> {
        self.kept.as_ref().filter(|_| self.is_whole()).map(|kept| &kept.weights)
    }
}

impl<T: Element> Deref for Constant<T> {
    type Target = Tensor<T>;

    fn deref(&self) -> &Tensor<T> {
        &self.0
    }
}

impl<T: Element> From<Constant<T>> for SharedTensor {
    fn from(constant: Constant<T>) -> Self {
        constant.0.into()
    }
}

impl<T: Element> fmt::Debug for Constant<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a constant {:?}", self.0)
    }
}
