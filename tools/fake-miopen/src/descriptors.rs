//! What MIOpen's handles and descriptors point to.

use std::collections::BTreeMap;

use hip_nn_reference::Conv2d;
use miopen_rs::hip_rs::hip_sys::hipStream_t;

pub(crate) struct Handle {
    pub stream: hipStream_t,
    /// By direction and id: whether results had to repeat when the solution was first compiled. The
    /// real MIOpen keeps that first compilation too.
    pub compiled: BTreeMap<(usize, u64), bool>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tensor {
    pub shape: [usize; 4],
    pub is_f16: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Convolution {
    pub padding: [usize; 2],
    pub stride: [usize; 2],
    pub dilation: [usize; 2],
    pub groups: usize,
    pub must_repeat: bool,
}

impl Convolution {
    pub(crate) fn between(self, input: Tensor, weights: Tensor) -> Conv2d {
        let Self { padding, stride, dilation, groups, .. } = self;
        Conv2d { stride, padding, dilation, groups, ..Conv2d::new(input.shape, weights.shape) }
    }
}
