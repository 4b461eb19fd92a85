//! Two-dimensional convolution.

mod miopen;

use std::fmt;

use hip_kernels::conv::{self, Forward, Problem, Settings};
use hip_rs::Stream;
use hip_rs::hsaco::Target;

use crate::{Element, Error, Provider, Result, Tensor};

/// The settings of a convolution, with the meaning and defaults of `torch.nn.functional.conv2d`.
///
/// Pairs are height, then width. They are checked by [`plan`](Self::plan).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Conv2d {
    settings: Settings,
    provider: Provider,
}

impl Default for Conv2d {
    fn default() -> Self {
        Self::new()
    }
}

impl Conv2d {
    /// A stride and dilation of 1, no padding, and one group.
    pub const fn new() -> Self {
        let settings = Settings { stride: [1, 1], padding: [0, 0], dilation: [1, 1], groups: 1 };
        Self { settings, provider: Provider::Auto }
    }

    /// The step from one window to the next.
    pub const fn stride(self, stride: [usize; 2]) -> Self {
        Self { settings: Settings { stride, ..self.settings }, ..self }
    }

    /// How many zeros surround the input on each side.
    pub const fn padding(self, padding: [usize; 2]) -> Self {
        Self { settings: Settings { padding, ..self.settings }, ..self }
    }

    /// The step from one filter tap to the next.
    pub const fn dilation(self, dilation: [usize; 2]) -> Self {
        Self { settings: Settings { dilation, ..self.settings }, ..self }
    }

    /// Splits the channels and the filters into this many independent convolutions.
    pub const fn groups(self, groups: usize) -> Self {
        Self { settings: Settings { groups, ..self.settings }, ..self }
    }

    /// Who carries it out. At first that is [`Provider::Auto`].
    pub const fn provider(self, provider: Provider) -> Self {
        Self { provider, ..self }
    }

    /// Checks the shapes, and chooses and loads a kernel for the stream's device.
    ///
    /// MIOpen times its kernels when it first meets a shape, which can take minutes. That is
    /// announced through `log`.
    ///
    /// `input` is `[batch, channels, height, width]`, and `weights` is
    /// `[filters, channels / groups, height, width]`. The batch may be 0, or of any size.
    ///
    /// # Errors
    /// [`InvalidShape`](crate::ErrorKind::InvalidShape) if these do not make a convolution.
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the weights, or one image of the input or
    /// output, take 2 GiB or more. [`Hip`](crate::ErrorKind::Hip) if no kernel fits the device.
    /// [`Miopen`](crate::ErrorKind::Miopen) if MIOpen was asked for and cannot do it.
    pub fn plan<T: Element>(
        &self,
        stream: &Stream,
        input: &[usize],
        weights: &[usize],
    ) -> Result<Conv2dPlan<T>> {
        let input = four_dimensions("input", "batch, channels, height, width", input)?;
        let weights = four_dimensions("weights", "filters, channels, height, width", weights)?;
        let explain = |error| explain(input, weights, error);
        // Whoever is to run it, a mistake is reported in the same words.
        let problem = match Problem::new::<T>(input, weights, &self.settings) {
            Err(invalid @ conv::Error::Invalid(_)) => return Err(explain(invalid)),
            problem => problem,
        };
        let builtin = || {
            let problem = problem.map_err(explain)?;
            let forward = Forward::new(stream, &problem).map_err(explain)?;
            Ok((problem.output_shape(), forward.description(), Method::Builtin(forward.into())))
        };
        let miopen = || {
            let forward = miopen::Forward::new(stream, input, weights, &self.settings)?;
            Ok((forward.output_shape(), forward.description(), Method::Miopen(forward.into())))
        };
        let ((output, kernel, method), reason) = self.provider.choose(stream, builtin, miopen)?;
        Ok(Conv2dPlan { input, weights, output, method, kernel, reason })
    }
}

enum Method<T> {
    Builtin(Box<Forward<T>>),
    Miopen(Box<miopen::Forward<T>>),
}

/// A convolution of fixed shapes, ready to run on any stream of one device.
///
/// On our kernels, the same plan and data give the same bits on every run.
pub struct Conv2dPlan<T: Element> {
    input: [usize; 4],
    weights: [usize; 4],
    output: [usize; 4],
    method: Method<T>,
    kernel: String,
    reason: String,
}

impl<T: Element> Conv2dPlan<T> {
    /// Queues the convolution into a new tensor. `bias` has one value per filter.
    pub fn forward(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        bias: Option<&Tensor<T>>,
    ) -> Result<Tensor<T>> {
        self.check_operands(input, weights, bias)?;
        let Method::Builtin(forward) = &self.method else {
            let mut output = Tensor::zeros(stream, &self.output)?;
            return self.forward_into(stream, input, weights, bias, &mut output).map(|()| output);
        };
        let output = forward
            .run(stream, input.buffer(), weights.buffer(), bias.map(Tensor::buffer))
            .map_err(|error| explain(self.input, self.weights, error))?;
        Tensor::from_buffer(output, &self.output)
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
        self.check_operands(input, weights, bias)?;
        check_shape("output", output, &self.output)?;
        match &self.method {
            Method::Builtin(forward) => forward
                .run_into(
                    stream,
                    input.buffer(),
                    weights.buffer(),
                    bias.map(Tensor::buffer),
                    output.buffer_mut(),
                )
                .map_err(|error| explain(self.input, self.weights, error)),
            Method::Miopen(forward) => forward.run_into(stream, input, weights, bias, output),
        }
    }

    /// `[batch, filters, height, width]`.
    pub fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// Who carries it out. This is never [`Provider::Auto`].
    pub fn provider(&self) -> Provider {
        match self.method {
            Method::Builtin(_) => Provider::Builtin,
            Method::Miopen(_) => Provider::Miopen,
        }
    }

    /// Why that provider was chosen, for people to read. The text may change in any release.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Which kernel was chosen, for people to read. The text may change in any release.
    pub fn kernel(&self) -> &str {
        &self.kernel
    }

    /// The target of the prebuilt code object that the plan runs, if it runs one.
    pub fn code_object(&self) -> Option<Target> {
        match &self.method {
            Method::Builtin(forward) => Some(*forward.module().target()),
            Method::Miopen(_) => None,
        }
    }

    fn check_operands(
        &self,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        bias: Option<&Tensor<T>>,
    ) -> Result<()> {
        check_shape("input", input, &self.input)?;
        check_shape("weights", weights, &self.weights)?;
        bias.map_or(Ok(()), |bias| check_shape("bias", bias, &self.weights[..1]))
    }
}

impl<T: Element> fmt::Debug for Conv2dPlan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conv2dPlan")
            .field("input", &self.input)
            .field("weights", &self.weights)
            .field("output", &self.output)
            .field("kernel", &self.kernel)
            .finish()
    }
}

fn four_dimensions(name: &str, meaning: &str, shape: &[usize]) -> Result<[usize; 4]> {
    shape.try_into().map_err(|_| {
        Error::invalid_shape(format!(
            "conv2d needs the {name} in 4 dimensions ({meaning}), and was given {shape:?}"
        ))
    })
}

fn check_shape<T: Element>(name: &str, tensor: &Tensor<T>, planned: &[usize]) -> Result<()> {
    if tensor.shape() == planned {
        return Ok(());
    }
    Err(Error::invalid_shape(format!(
        "this conv2d needs the {name} in the shape {planned:?}, and was given {:?}",
        tensor.shape()
    )))
}

fn explain(input: [usize; 4], weights: [usize; 4], error: conv::Error) -> Error {
    let message = |why| format!("cannot convolve input {input:?} with weights {weights:?}: {why}");
    match error {
        conv::Error::Invalid(why) => Error::invalid_shape(message(why)),
        conv::Error::TooLarge(why) => Error::too_large(message(why)),
        conv::Error::Hip(error) => error.into(),
    }
}
