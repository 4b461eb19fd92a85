//! A convolution of fixed shapes, and its gradients.

use std::fmt;

use hip_kernels::conv::Problem;
use hip_rs::Stream;
use hip_rs::hsaco::Target;

use super::directions::{Directions, sum_channels};
use super::{Conv2d, Fusion, miopen};
use crate::attempt::Attempt;
use crate::error::Failure;
use crate::{Binary, ChosenBy, Error, Float, Provider, Result, Tensor, Unary};

pub(super) const ATTEMPT: Attempt = Attempt("conv2d");

enum Method<T> {
    Builtin { target: Target, is_prebuilt: bool, chosen_by: ChosenBy },
    Miopen(Box<miopen::Forward<T>>),
}

/// A convolution of fixed shapes, ready to run on any stream of one device.
///
/// The gradients always run on our kernels, and each is planned, or tuned, at its first use. On our
/// kernels, the same plan and data give the same bits on every run.
pub struct Conv2dPlan<T: Float> {
    input: [usize; 4],
    weights: [usize; 4],
    output: [usize; 4],
    directions: Directions<T>,
    method: Method<T>,
    kernel: String,
    reason: String,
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
        let builtin = || {
            let (forward, chosen_by) = directions.plan_forward(stream).map_err(explain)?;
            let output = directions.problem().map_err(explain)?.output_shape();
            let method = Method::Builtin {
                target: forward.module().target(),
                is_prebuilt: hip_kernels::compiler_for(stream.device()).is_none(),
                chosen_by: *chosen_by,
            };
            Ok((output, forward.description(), method))
        };
        let miopen = || {
            let forward = miopen::Forward::new(stream, input, weights, conv)?;
            Ok((forward.output_shape(), forward.description(), Method::Miopen(forward.into())))
        };
        let ((output, kernel, method), reason) = conv.provider.choose(stream, builtin, miopen)?;
        Ok(Self { input, weights, output, directions, method, kernel, reason })
    }

    /// Queues the convolution into a new tensor. `bias` has one value per filter.
    pub fn forward(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        bias: Option<&Tensor<T>>,
    ) -> Result<Tensor<T>> {
        self.forward_fused(stream, input, weights, Fusion { bias, ..Fusion::new() })
    }

    /// Queues the convolution into `output`, replacing all of it.
    pub fn forward_into(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        bias: Option<&Tensor<T>>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        self.forward_fused_into(stream, input, weights, Fusion { bias, ..Fusion::new() }, output)
    }

    /// Queues the convolution, and what follows it, into a new tensor.
    pub fn forward_fused(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        fusion: Fusion<'_, T>,
    ) -> Result<Tensor<T>> {
        let mut output = match self.method {
            Method::Builtin { .. } => Tensor::unwritten(stream, &self.output)?,
            Method::Miopen(_) => Tensor::zeros(stream, &self.output)?,
        };
        self.forward_fused_into(stream, input, weights, fusion, &mut output).map(|()| output)
    }

    /// Queues the convolution, and what follows it, into `output`.
    pub fn forward_fused_into(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        fusion: Fusion<'_, T>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("input", input, &self.input)?;
        ATTEMPT.expect("weights", weights, &self.weights)?;
        fusion.bias.map_or(Ok(()), |bias| ATTEMPT.expect("bias", bias, &self.weights[..1]))?;
        fusion
            .residual
            .map_or(Ok(()), |residual| ATTEMPT.expect("residual", residual, &self.output))?;
        ATTEMPT.expect("output", output, &self.output)?;
        let Method::Miopen(forward) = &self.method else {
            return self.explained(self.directions.forward(
                stream,
                [input, weights],
                fusion.epilogue(),
                output,
            ));
        };
        if fusion.relu {
            let sums =
                self.forward_fused(stream, input, weights, Fusion { relu: false, ..fusion })?;
            Unary::Relu.forward_into(stream, &sums, output)
        } else if let Some(residual) = fusion.residual {
            let sums = self.forward(stream, input, weights, fusion.bias)?;
            Binary::Add.forward_into(stream, &sums, residual, output)
        } else {
            forward.run_into(stream, input, weights, fusion.bias, output)
        }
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
        self.explained(self.directions.data(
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
        self.explained(self.directions.weights(stream, [input, output_gradient], weights_gradient))
    }

    /// The bias's gradient, in a new tensor.
    pub fn backward_bias(&self, stream: &Stream, output_gradient: &Tensor<T>) -> Result<Tensor<T>> {
        Tensor::produce(stream, &self.weights[..1], |result| {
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
        ATTEMPT.expect("bias's gradient", bias_gradient, &self.weights[..1])?;
        self.explained(sum_channels(stream, output_gradient, bias_gradient))
    }

    /// `[batch, filters, height, width]`.
    pub fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// Who carries out the forward pass. This is never [`Provider::Auto`].
    pub fn provider(&self) -> Provider {
        match self.method {
            Method::Builtin { .. } => Provider::Builtin,
            Method::Miopen(_) => Provider::Miopen,
        }
    }

    /// Why that provider was chosen, for people to read. The text may change in any release.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Which forward kernel was chosen, for people to read. The text may change in any release.
    pub fn kernel(&self) -> &str {
        &self.kernel
    }

    /// Where the choice of the forward kernel came from. `None` on MIOpen, which has its own search.
    pub fn chosen_by(&self) -> Option<ChosenBy> {
        if let Method::Builtin { chosen_by, .. } = self.method { Some(chosen_by) } else { None }
    }

    /// The target of our code object that the forward pass runs. `None` on MIOpen.
    pub fn target(&self) -> Option<Target> {
        if let Method::Builtin { target, .. } = self.method { Some(target) } else { None }
    }

    /// Whether that code object came with this crate. If not, hipRTC compiled it on this machine.
    pub fn is_prebuilt(&self) -> bool {
        matches!(self.method, Method::Builtin { is_prebuilt: true, .. })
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
