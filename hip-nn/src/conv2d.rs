//! Two-dimensional convolution.

use std::fmt;

use hip_kernels::conv::{self, Forward, Problem, Settings};
use hip_rs::Stream;
use hip_rs::hsaco::Target;

use crate::{Element, Error, Result, Tensor};

/// The settings of a convolution, with the meaning and defaults of `torch.nn.functional.conv2d`.
///
/// Pairs are height, then width. They are checked by [`plan`](Self::plan).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Conv2d(Settings);

impl Default for Conv2d {
    fn default() -> Self {
        Self::new()
    }
}

impl Conv2d {
    /// A stride and dilation of 1, no padding, and one group.
    pub const fn new() -> Self {
        Self(Settings { stride: [1, 1], padding: [0, 0], dilation: [1, 1], groups: 1 })
    }

    /// The step from one window to the next.
    pub const fn stride(self, stride: [usize; 2]) -> Self {
        Self(Settings { stride, ..self.0 })
    }

    /// How many zeros surround the input on each side.
    pub const fn padding(self, padding: [usize; 2]) -> Self {
        Self(Settings { padding, ..self.0 })
    }

    /// The step from one filter tap to the next.
    pub const fn dilation(self, dilation: [usize; 2]) -> Self {
        Self(Settings { dilation, ..self.0 })
    }

    /// Splits the channels and the filters into this many independent convolutions.
    pub const fn groups(self, groups: usize) -> Self {
        Self(Settings { groups, ..self.0 })
    }

    /// Checks the shapes, and chooses and loads a kernel for the stream's device.
    ///
    /// `input` is `[batch, channels, height, width]`, and `weights` is
    /// `[filters, channels / groups, height, width]`. The batch may be 0, or of any size.
    ///
    /// # Errors
    /// [`InvalidShape`](crate::ErrorKind::InvalidShape) if these do not make a convolution.
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the weights, or one image of the input or
    /// output, take 2 GiB or more. [`Hip`](crate::ErrorKind::Hip) if no kernel fits the device.
    pub fn plan<T: Element>(
        &self,
        stream: &Stream,
        input: &[usize],
        weights: &[usize],
    ) -> Result<Conv2dPlan<T>> {
        let input = four_dimensions("input", "batch, channels, height, width", input)?;
        let weights = four_dimensions("weights", "filters, channels, height, width", weights)?;
        let explain = |error| explain(input, weights, error);
        let problem = Problem::new::<T>(input, weights, &self.0).map_err(explain)?;
        let forward = Forward::new(stream, &problem).map_err(explain)?;
        let kernel = forward.description();
        Ok(Conv2dPlan { input, weights, output: problem.output_shape(), forward, kernel })
    }
}

/// A convolution of fixed shapes, ready to run on any stream of one device.
///
/// The same plan and data give the same bits on every run.
pub struct Conv2dPlan<T: Element> {
    input: [usize; 4],
    weights: [usize; 4],
    output: [usize; 4],
    forward: Forward<T>,
    kernel: String,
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
        let output = self
            .forward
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
        let bias = bias.map(Tensor::buffer);
        self.forward
            .run_into(stream, input.buffer(), weights.buffer(), bias, output.buffer_mut())
            .map_err(|error| explain(self.input, self.weights, error))
    }

    /// `[batch, filters, height, width]`.
    pub fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// Which kernel was chosen, for people to read. The text may change in any release.
    pub fn kernel(&self) -> &str {
        &self.kernel
    }

    /// The target of the prebuilt code object that the plan runs, if it runs one.
    pub fn code_object(&self) -> Option<Target> {
        Some(*self.forward.module().target())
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
