//! A convolution of fixed shapes, and its gradients.

use std::fmt;

use hip_kernels::conv::Problem;
use hip_kernels::reduce::sum_channels;
use hip_rs::Stream;
use hip_rs::hsaco::Target;

use super::directions::{Directions, Planned};
use super::method::Kernel;
use super::{Conv2d, Fusion};
use crate::attempt::Attempt;
use crate::error::Failure;
use crate::forms::{Destination, both_forms};
use crate::{Binary, ChosenBy, Error, Float, Provider, Result, Tensor, Unary};

pub(super) const ATTEMPT: Attempt = Attempt("conv2d");

/// A convolution of fixed shapes, ready to run on any stream of one device.
///
/// Each gradient is planned, or tuned, at its first use. Unless [`Provider::Miopen`] was asked for,
/// the same plan and data give the same bits on every run.
pub struct Conv2dPlan<T: Float> {
    input: [usize; 4],
    weights: [usize; 4],
    output: [usize; 4],
    directions: Directions<T>,
    /// Whether the forward pass can add a residual and apply a ReLU in its own kernel.
    can_fuse: bool,
    provider: Provider,
    reason: String,
    kernel: String,
    chosen_by: Option<ChosenBy>,
    target: Option<Target>,
}

impl<T: Float> Conv2dPlan<T> {
    pub(super) fn new(
        stream: &Stream,
        [input, weights]: [[usize; 4]; 2],
        conv: &Conv2d,
    ) -> Result<Self> {
        let explain = |error: Failure| explain(input, weights, error);
        // Whoever is to run it, a mistake is reported in the same words.
        let problem = Problem::new::<T>(input, weights, &conv.settings);
        let directions =
            Directions::new(stream.device(), conv, [input, weights], problem).map_err(explain)?;
        let Planned { method, chosen_by } = directions.plan_forward(stream).map_err(explain)?;
        let (kernel, target) = match method.kernel(false) {
            Kernel::Ours(pass) => (pass.description(), Some(pass.module().target())),
            Kernel::Miopen(pass) => (pass.description().into(), None),
        };
        Ok(Self {
            input,
            weights,
            output: directions.output_shape(),
            can_fuse: matches!(method.kernel(true), Kernel::Ours(_)),
            provider: method.provider(),
            reason: method.reason.clone(),
            kernel,
            chosen_by: *chosen_by,
            target,
            directions,
        })
    }

    both_forms!(
        /// Convolves `input` with `weights`, and adds `bias`, which has one value for each filter. Fails
        /// unless the tensors have the plan's shapes.
        #[into(forward_into, output)]
        pub fn forward(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            weights: &Tensor<T>,
            bias: Option<&Tensor<T>>,
        ) -> Result<Tensor<T>> {
            self.convolve(stream, [input, weights], Fusion { bias, ..Fusion::new() }, output)
        }

        /// Convolves `input` with `weights`, and applies `fusion` in the same kernel. Fails unless the
        /// tensors have the plan's shapes.
        #[into(forward_fused_into, output)]
        pub fn forward_fused(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            weights: &Tensor<T>,
            fusion: Fusion<'_, T>,
        ) -> Result<Tensor<T>> {
            self.convolve(stream, [input, weights], fusion, output)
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
            ATTEMPT.compose(stream, ("input's gradient", input_gradient), &self.input, |result| {
                self.explained(self.directions.data(stream, operands, None, result.buffer_mut()))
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
            ATTEMPT.compose(
                stream,
                ("weights' gradient", weights_gradient),
                &self.weights,
                |result| {
                    self.explained(self.directions.weights(
                        stream,
                        [input, output_gradient],
                        result.buffer_mut(),
                    ))
                },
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
            ATTEMPT.compose(
                stream,
                ("bias's gradient", bias_gradient),
                &self.weights[..1],
                |result| {
                    self.explained(sum_channels(
                        stream,
                        output_gradient.view(),
                        result.buffer_mut(),
                    ))
                },
            )
        }
    );

    /// The output's shape, which is `[batch, filters, height, width]`.
    pub fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// Who carries out the forward pass. This is never [`Provider::Auto`].
    ///
    /// Where MIOpen has won it in tuning, a call with a bias, a residual or a ReLU still runs on our
    /// best kernel, which fuses them. Tuning decides each gradient separately.
    pub fn provider(&self) -> Provider {
        self.provider
    }

    /// Why that provider was chosen, for people to read. The text may change in any release.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Which forward kernel was chosen, for people to read. The text may change in any release.
    pub fn kernel(&self) -> &str {
        &self.kernel
    }

    /// Where the choice of the forward kernel came from. `None` if MIOpen was asked for.
    pub fn chosen_by(&self) -> Option<ChosenBy> {
        self.chosen_by
    }

    /// The target of our code object that the forward pass runs. `None` on MIOpen.
    pub fn target(&self) -> Option<Target> {
        self.target
    }

    /// Whether that code object came with this crate. If not, hipRTC compiled it on this machine.
    pub fn is_prebuilt(&self) -> bool {
        self.target.is_some() && hip_kernels::compiler_for(self.directions.device()).is_none()
    }

    fn convolve<D: Destination<T>>(
        &self,
        stream: &Stream,
        operands @ [input, weights]: [&Tensor<T>; 2],
        fusion: Fusion<'_, T>,
        output: D,
    ) -> Result<D::Written> {
        ATTEMPT.expect("input", input, &self.input)?;
        ATTEMPT.expect("weights", weights, &self.weights)?;
        fusion.bias.map_or(Ok(()), |bias| ATTEMPT.expect("bias", bias, &self.weights[..1]))?;
        fusion
            .residual
            .map_or(Ok(()), |residual| ATTEMPT.expect("residual", residual, &self.output))?;
        ATTEMPT.compose(stream, ("output", output), &self.output, |output| {
            if fusion.relu && !self.can_fuse {
                let sums =
                    self.forward_fused(stream, input, weights, Fusion { relu: false, ..fusion })?;
                Unary::Relu.forward_into(stream, &sums, output)
            } else if let Some(residual) = fusion.residual.filter(|_| !self.can_fuse) {
                let sums = self.forward(stream, input, weights, fusion.bias)?;
                Binary::Add.forward_into(stream, &sums, residual, output)
            } else {
                self.explained(self.directions.forward(
                    stream,
                    operands,
                    fusion,
                    output.buffer_mut(),
                ))
            }
        })
    }

    fn explained(&self, outcome: std::result::Result<(), impl Into<Failure>>) -> Result<()> {
        outcome.map_err(|error| explain(self.input, self.weights, error))
    }
}

impl<T: Float> fmt::Debug for Conv2dPlan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conv2dPlan")
            .field("input", &self.input)
            .field("weights", &self.weights)
            .field("output", &self.output)
            .field("kernel", &self.kernel)
            .finish()
    }
}

fn explain(input: [usize; 4], weights: [usize; 4], error: impl Into<Failure>) -> Error {
    Error::of_launcher(
        format_args!("cannot convolve input {input:?} with weights {weights:?}"),
        error,
    )
}
