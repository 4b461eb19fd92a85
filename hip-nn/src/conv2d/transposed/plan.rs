//! A planned transposed convolution.

use std::fmt;

use hip_rs::Stream;

use super::ATTEMPT;
use crate::conv2d::directions::{Directions, sum_channels};
use crate::{ChosenBy, Float, Provider, Result, Tensor};

/// A transposed convolution of fixed shapes, ready to run on any stream of one device.
pub struct ConvTranspose2dPlan<T: Float> {
    pub(super) input: [usize; 4],
    pub(super) weights: [usize; 4],
    pub(super) output: [usize; 4],
    pub(super) directions: Directions<T>,
    pub(super) provider: Provider,
    pub(super) chosen_by: Option<ChosenBy>,
}

impl<T: Float> ConvTranspose2dPlan<T> {
    /// Queues it into a new tensor. `bias` has one value per output channel.
    pub fn forward(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        bias: Option<&Tensor<T>>,
    ) -> Result<Tensor<T>> {
        Tensor::produce(stream, &self.output, |output| {
            self.forward_into(stream, input, weights, bias, output)
        })
    }

    /// Queues it into `output`.
    pub fn forward_into(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        bias: Option<&Tensor<T>>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("input", input, &self.input)?;
        ATTEMPT.expect("weights", weights, &self.weights)?;
        bias.map_or(Ok(()), |bias| ATTEMPT.expect("bias", bias, &self.output[1..2]))?;
        ATTEMPT.expect("output", output, &self.output)?;
        ATTEMPT.run(self.directions.data(
            stream,
            [input, weights],
            bias.map(Tensor::buffer),
            output,
        ))
    }

    /// The input's gradient, in a new tensor.
    pub fn backward_data(
        &self,
        stream: &Stream,
        weights: &Tensor<T>,
        output_gradient: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        Tensor::produce(stream, &self.input, |result| {
            self.backward_data_into(stream, weights, output_gradient, result)
        })
    }

    /// The input's gradient, in `input_gradient`.
    pub fn backward_data_into(
        &self,
        stream: &Stream,
        weights: &Tensor<T>,
        output_gradient: &Tensor<T>,
        input_gradient: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("weights", weights, &self.weights)?;
        ATTEMPT.expect("output's gradient", output_gradient, &self.output)?;
        ATTEMPT.expect("input's gradient", input_gradient, &self.input)?;
        ATTEMPT.run(self.directions.forward(
            stream,
            [output_gradient, weights],
            None,
            input_gradient,
        ))
    }

    /// The weights' gradient, in a new tensor.
    pub fn backward_weights(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        output_gradient: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        Tensor::produce(stream, &self.weights, |result| {
            self.backward_weights_into(stream, input, output_gradient, result)
        })
    }

    /// The weights' gradient, in `weights_gradient`.
    pub fn backward_weights_into(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        output_gradient: &Tensor<T>,
        weights_gradient: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("input", input, &self.input)?;
        ATTEMPT.expect("output's gradient", output_gradient, &self.output)?;
        ATTEMPT.expect("weights' gradient", weights_gradient, &self.weights)?;
        ATTEMPT.run(self.directions.weights(stream, [output_gradient, input], weights_gradient))
    }

    /// The bias's gradient, in a new tensor.
    pub fn backward_bias(&self, stream: &Stream, output_gradient: &Tensor<T>) -> Result<Tensor<T>> {
        Tensor::produce(stream, &self.output[1..2], |result| {
            self.backward_bias_into(stream, output_gradient, result)
        })
    }

    /// The bias's gradient, in `bias_gradient`.
    pub fn backward_bias_into(
        &self,
        stream: &Stream,
        output_gradient: &Tensor<T>,
        bias_gradient: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("output's gradient", output_gradient, &self.output)?;
        ATTEMPT.expect("bias's gradient", bias_gradient, &self.output[1..2])?;
        ATTEMPT.run(sum_channels(stream, output_gradient, bias_gradient))
    }

    /// `[batch, channels, height, width]`.
    pub fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// Who carries out the forward pass, as for a [`Conv2dPlan`](crate::Conv2dPlan::provider).
    pub fn provider(&self) -> Provider {
        self.provider
    }

    /// Where the choice of the forward pass's kernels came from, as for a
    /// [`Conv2dPlan`](crate::Conv2dPlan::chosen_by).
    pub fn chosen_by(&self) -> Option<ChosenBy> {
        self.chosen_by
    }
}

impl<T: Float> fmt::Debug for ConvTranspose2dPlan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConvTranspose2dPlan")
            .field("input", &self.input)
            .field("weights", &self.weights)
            .field("output", &self.output)
            .finish()
    }
}
