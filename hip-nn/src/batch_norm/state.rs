//! The tensors that batch normalisation takes and gives in groups.

use hip_rs::{DeviceBuffer, Lend, Loans, Stream};

use crate::{Float, Result, Tensor};

/// A mean and a variance for each channel: of one batch, or as running averages.
#[derive(Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// `[channels]`.
    pub mean: Tensor<f32>,
    /// `[channels]`.
    pub variance: Tensor<f32>,
}

impl Statistics {
    /// From the two, such as a model's `running_mean` and `running_var`.
    pub fn new(mean: Tensor<f32>, variance: Tensor<f32>) -> Self {
        Self { mean, variance }
    }

    /// Means of 0 and variances of 1, from which running averages start.
    pub fn initial(stream: &Stream, channels: usize) -> Result<Self> {
        Ok(Self::new(Tensor::zeros(stream, &[channels])?, Tensor::ones(stream, &[channels])?))
    }

    pub(super) fn buffers_mut(&mut self) -> [&mut DeviceBuffer<f32>; 2] {
        [self.mean.buffer_mut(), self.variance.buffer_mut()]
    }
}

impl Lend for Statistics {
    fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
        self.mean.lend(loans);
        self.variance.lend(loans);
    }
}

/// The gradients of a batch normalisation.
#[derive(Debug)]
#[non_exhaustive]
pub struct BatchNormGradients<T: Float> {
    /// In the input's shape.
    pub input: Tensor<T>,
    /// `[channels]`.
    pub scale: Tensor<f32>,
    /// `[channels]`.
    pub shift: Tensor<f32>,
}

impl<T: Float> BatchNormGradients<T> {
    /// From tensors that are to be written.
    pub fn new(input: Tensor<T>, scale: Tensor<f32>, shift: Tensor<f32>) -> Self {
        Self { input, scale, shift }
    }
}
