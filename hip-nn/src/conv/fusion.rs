//! What a convolution or a batch norm can do to its results before it stores them.

use hip_kernels::conv::Epilogue;

use crate::{Float, Tensor};

/// What follows a convolution or a batch norm in the same kernel: a bias, then a residual, then a ReLU.
///
/// Each is optional. Where MIOpen was asked for, they take kernels of their own.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fusion<'a, T: Float> {
    pub(crate) bias: Option<&'a Tensor<T>>,
    pub(crate) residual: Option<&'a Tensor<T>>,
    pub(crate) relu: bool,
}

impl<T: Float> Default for Fusion<'_, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, T: Float> Fusion<'a, T> {
    /// A fusion that does nothing, until its parts are set.
    pub const fn new() -> Self {
        Self { bias: None, residual: None, relu: false }
    }

    /// Adds one value for each filter.
    pub const fn bias(self, bias: &'a Tensor<T>) -> Self {
        Self { bias: Some(bias), ..self }
    }

    /// Adds a tensor of the output's shape.
    pub const fn residual(self, residual: &'a Tensor<T>) -> Self {
        Self { residual: Some(residual), ..self }
    }

    /// Makes negative results 0.
    pub const fn relu(self) -> Self {
        Self { relu: true, ..self }
    }

    pub(super) fn epilogue(self) -> Epilogue<'a, T> {
        let [bias, residual] = [self.bias, self.residual].map(|each| each.map(Tensor::view));
        Epilogue { bias, residual, relu: self.relu }
    }
}
