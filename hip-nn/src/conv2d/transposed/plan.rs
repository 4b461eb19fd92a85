//! A planned transposed convolution.

use std::fmt;

use hip_kernels::reduce::sum_channels;
use hip_rs::Stream;

use super::ATTEMPT;
use crate::conv2d::directions::Directions;
use crate::forms::both_forms;
use crate::{ChosenBy, Float, Fusion, Provider, Result, Tensor};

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
    both_forms!(
        /// Computes the transposed convolution of `input` with `weights`, and adds `bias`, which has one
        /// value for each output channel. Fails unless the tensors have the plan's shapes.
        #[into(forward_into, output)]
        pub fn forward(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            weights: &Tensor<T>,
            bias: Option<&Tensor<T>>,
        ) -> Result<Tensor<T>> {
            ATTEMPT.expect("input", input, &self.input)?;
            ATTEMPT.expect("weights", weights, &self.weights)?;
            bias.map_or(Ok(()), |bias| ATTEMPT.expect("bias", bias, &self.output[1..2]))?;
            ATTEMPT.write(stream, ("output", output), &self.output, |y| {
                self.directions.data(stream, [input, weights], bias, y)
            })
        }

        /// Computes the input's gradient. Fails unless the weights and the output's gradient have the
        /// plan's shapes.
        #[into(backward_data_into, input_gradient)]
        pub fn backward_data(
            &self,
            stream: &Stream,
            weights: &Tensor<T>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            ATTEMPT.expect("weights", weights, &self.weights)?;
            ATTEMPT.expect("output's gradient", output_gradient, &self.output)?;
            let operands = [output_gradient, weights];
            ATTEMPT.write(stream, ("input's gradient", input_gradient), &self.input, |result| {
                self.directions.forward(stream, operands, Fusion::new(), result)
            })
        }

        /// Computes the weights' gradient. Fails unless the input and the output's gradient have the
        /// plan's shapes.
        #[into(backward_weights_into, weights_gradient)]
        pub fn backward_weights(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            ATTEMPT.expect("input", input, &self.input)?;
            ATTEMPT.expect("output's gradient", output_gradient, &self.output)?;
            ATTEMPT.write(
                stream,
                ("weights' gradient", weights_gradient),
                &self.weights,
                |result| self.directions.weights(stream, [output_gradient, input], result),
            )
        }

        /// Computes the bias's gradient. Fails unless the output's gradient has the plan's output shape.
        #[into(backward_bias_into, bias_gradient)]
        pub fn backward_bias(
            &self,
            stream: &Stream,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            ATTEMPT.expect("output's gradient", output_gradient, &self.output)?;
            ATTEMPT.write(
                stream,
                ("bias's gradient", bias_gradient),
                &self.output[1..2],
                |result| sum_channels(stream, output_gradient.view(), result),
            )
        }
    );

    /// The output's shape, which is `[batch, channels, height, width]`.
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
