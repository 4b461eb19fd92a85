//! Convolutions of fixed shapes, and their gradients.

use std::fmt;

use hip_rs::Stream;
use hip_rs::hsaco::Target;

use super::Fusion;
use super::directions::Planned;
use super::layer::Layer;
use super::method::Kernel;
use crate::forms::{Destination, both_forms};
use crate::{Binary, ChosenBy, Float, Provider, Result, Tensor, Unary};

/// A convolution of fixed shapes, ready to run on any stream of one device.
///
/// Each gradient is planned, or tuned, at its first use. Unless [`Provider::Miopen`] was asked for,
/// the same plan and data give the same bits on every run.
pub struct Conv2dPlan<T: Float> {
    layer: Layer<T>,
    /// Whether the forward pass can add a residual and apply a ReLU in its own kernel.
    can_fuse: bool,
    provider: Provider,
    reason: String,
    kernel: String,
    chosen_by: Option<ChosenBy>,
    target: Option<Target>,
}

/// A transposed convolution of fixed shapes, ready to run on any stream of one device.
pub struct ConvTranspose2dPlan<T: Float> {
    layer: Layer<T>,
    provider: Provider,
    chosen_by: Option<ChosenBy>,
}

/// A convolution or a transposed one, in one or three dimensions and of fixed shapes. It is ready to
/// run on any stream of one device, and plans each gradient at its first use.
///
/// ```
/// # use hip_nn::{Conv1d, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0, 4.0], &[1, 1, 3])?;
/// let plan = Conv1d::new().plan(&stream, x.shape(), &[1, 1, 2])?;
/// let slopes = Tensor::ones(&stream, plan.output_shape())?;
/// assert_eq!(plan.backward_weights(&stream, &x, &slopes)?.to_vec(&stream)?, [3.0, 6.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ConvPlan<T: Float> {
    layer: Layer<T>,
}

macro_rules! layer_methods {
    ($($plan:ident),+) => {$(
        impl<T: Float> $plan<T> {
            both_forms!(
                /// Convolves `input` with `weights`, and adds `bias`, which has one value for each of the
                /// output's channels. Fails unless the tensors have the plan's shapes.
                #[into(forward_into, output)]
                pub fn forward(
                    &self,
                    stream: &Stream,
                    input: &Tensor<T>,
                    weights: &Tensor<T>,
                    bias: Option<&Tensor<T>>,
                ) -> Result<Tensor<T>> {
                    self.layer.forward(stream, [input, weights], Fusion { bias, ..Fusion::new() }, output)
                }

                /// Computes the input's gradient. Fails unless the weights and the output's gradient have
                /// the plan's shapes.
                #[into(backward_data_into, input_gradient)]
                pub fn backward_data(
                    &self,
                    stream: &Stream,
                    weights: &Tensor<T>,
                    output_gradient: &Tensor<T>,
                ) -> Result<Tensor<T>> {
                    self.layer.backward_data(stream, [output_gradient, weights], input_gradient)
                }

                /// Computes the weights' gradient. Fails unless the input and the output's gradient have
                /// the plan's shapes.
                #[into(backward_weights_into, weights_gradient)]
                pub fn backward_weights(
                    &self,
                    stream: &Stream,
                    input: &Tensor<T>,
                    output_gradient: &Tensor<T>,
                ) -> Result<Tensor<T>> {
                    self.layer.backward_weights(stream, [input, output_gradient], weights_gradient)
                }

                /// Computes the bias's gradient. Fails unless the output's gradient has the plan's output
                /// shape.
                #[into(backward_bias_into, bias_gradient)]
                pub fn backward_bias(
                    &self,
                    stream: &Stream,
                    output_gradient: &Tensor<T>,
                ) -> Result<Tensor<T>> {
                    self.layer.backward_bias(stream, output_gradient, bias_gradient)
                }
            );

            /// The output's shape: the batch, the channels, and then its size.
            pub fn output_shape(&self) -> &[usize] {
                self.layer.output_shape()
            }
        }
    )+};
}

layer_methods!(Conv2dPlan, ConvTranspose2dPlan, ConvPlan);

impl<T: Float> Conv2dPlan<T> {
    pub(super) fn new(stream: &Stream, layer: Layer<T>) -> Result<Self> {
        let Planned { method, chosen_by } =
            layer.explained(layer.directions().plan_forward(stream))?;
        let (kernel, target) = match method.kernel(false) {
            Kernel::Ours(pass) => (pass.description(), Some(pass.module().target())),
            Kernel::Miopen(pass) => (pass.description().into(), None),
        };
        Ok(Self {
            can_fuse: matches!(method.kernel(true), Kernel::Ours(_)),
            provider: method.provider(),
            reason: method.reason.clone(),
            kernel,
            chosen_by: *chosen_by,
            target,
            layer,
        })
    }

    both_forms!(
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
    );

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
        self.target.is_some()
            && hip_kernels::compiler_for(self.layer.directions().device()).is_none()
    }

    fn convolve<D: Destination<T>>(
        &self,
        stream: &Stream,
        operands @ [input, weights]: [&Tensor<T>; 2],
        fusion: Fusion<'_, T>,
        output: D,
    ) -> Result<D::Written> {
        let (attempt, shape) = (self.layer.attempt(), self.output_shape());
        fusion.residual.map_or(Ok(()), |residual| attempt.expect("residual", residual, shape))?;
        attempt.compose(stream, ("output", output), shape, |output| {
            if fusion.relu && !self.can_fuse {
                let sums =
                    self.forward_fused(stream, input, weights, Fusion { relu: false, ..fusion })?;
                Unary::Relu.forward_into(stream, &sums, output)
            } else if let Some(residual) = fusion.residual.filter(|_| !self.can_fuse) {
                let sums = self.forward(stream, input, weights, fusion.bias)?;
                Binary::Add.forward_into(stream, &sums, residual, output)
            } else {
                self.layer.forward(stream, operands, fusion, output)
            }
        })
    }
}

impl<T: Float> ConvTranspose2dPlan<T> {
    pub(super) fn new(stream: &Stream, layer: Layer<T>) -> Result<Self> {
        let planned = layer.explained(layer.directions().plan_data(stream))?;
        Ok(Self { provider: planned.method.provider(), chosen_by: planned.chosen_by, layer })
    }

    /// Who carries out the forward pass, as for a [`Conv2dPlan`](Conv2dPlan::provider).
    pub fn provider(&self) -> Provider {
        self.provider
    }

    /// Where the choice of the forward pass's kernels came from, as for a
    /// [`Conv2dPlan`](Conv2dPlan::chosen_by).
    pub fn chosen_by(&self) -> Option<ChosenBy> {
        self.chosen_by
    }
}

impl<T: Float> ConvPlan<T> {
    pub(super) fn new(_: &Stream, layer: Layer<T>) -> Result<Self> {
        Ok(Self { layer })
    }
}

impl<T: Float> fmt::Debug for Conv2dPlan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layer.describe("Conv2dPlan", f).field("kernel", &self.kernel).finish()
    }
}

impl<T: Float> fmt::Debug for ConvTranspose2dPlan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layer.describe("ConvTranspose2dPlan", f).finish()
    }
}

impl<T: Float> fmt::Debug for ConvPlan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layer.describe("ConvPlan", f).finish()
    }
}
