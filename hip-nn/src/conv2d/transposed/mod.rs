//! Transposed convolution: a convolution's directions, with the input and the output exchanged.

mod plan;

use hip_kernels::conv::{Problem, Settings};
use hip_rs::Stream;
pub use plan::ConvTranspose2dPlan;

use super::Conv2d;
use super::directions::Directions;
use crate::attempt::{Attempt, NCHW};
use crate::error::Failure;
use crate::{Error, Float, Provider, Result, Tuning};

const ATTEMPT: Attempt = Attempt("transposed conv2d");

/// The settings of a transposed convolution, with the meaning and defaults of
/// `torch.nn.functional.conv_transpose2d`.
///
/// ```
/// # use hip_nn::{ConvTranspose2d, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0], &[1, 1, 1, 2])?;
/// let filter = Tensor::from_slice(&stream, &[1.0, 10.0], &[1, 1, 1, 2])?;
/// let widen = ConvTranspose2d::new().stride([1, 2]).plan(&stream, x.shape(), filter.shape())?;
/// assert_eq!(widen.forward(&stream, &x, &filter, None)?.to_vec(&stream)?, [1.0, 10.0, 2.0, 20.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ConvTranspose2d {
    conv: Conv2d,
    output_padding: [usize; 2],
}

impl ConvTranspose2d {
    /// A stride and dilation of 1, no padding, and one group.
    pub const fn new() -> Self {
        Self { conv: Conv2d::new(), output_padding: [0; 2] }
    }

    /// The step in the output from one input to the next.
    pub const fn stride(self, stride: [usize; 2]) -> Self {
        Self { conv: self.conv.stride(stride), ..self }
    }

    /// How many outputs are cut from each side.
    pub const fn padding(self, padding: [usize; 2]) -> Self {
        Self { conv: self.conv.padding(padding), ..self }
    }

    /// How many outputs are added at the end: fewer than the stride or the dilation.
    pub const fn output_padding(self, output_padding: [usize; 2]) -> Self {
        Self { output_padding, ..self }
    }

    /// The step from one filter tap to the next.
    pub const fn dilation(self, dilation: [usize; 2]) -> Self {
        Self { conv: self.conv.dilation(dilation), ..self }
    }

    /// Splits the channels into this many independent convolutions.
    pub const fn groups(self, groups: usize) -> Self {
        Self { conv: self.conv.groups(groups), ..self }
    }

    /// As [`Conv2d::provider`]. MIOpen can run it only if the output padding is below the stride.
    pub const fn provider(self, provider: Provider) -> Self {
        Self { conv: self.conv.provider(provider), ..self }
    }

    /// As [`Conv2d::tuning`].
    pub const fn tuning(self, tuning: Tuning) -> Self {
        Self { conv: self.conv.tuning(tuning), ..self }
    }

    /// As [`Conv2d::workspace_limit`]. Here the forward pass too may take a copy of the weights.
    pub const fn workspace_limit(self, bytes: usize) -> Self {
        Self { conv: self.conv.workspace_limit(bytes), ..self }
    }

    /// Checks the shapes, and chooses and loads kernels for the stream's device.
    ///
    /// `input` is `[batch, channels, height, width]`, and `weights` is
    /// `[channels, output channels / groups, height, width]`. The limits are [`Conv2d::plan`]'s.
    pub fn plan<T: Float>(
        &self,
        stream: &Stream,
        input: &[usize],
        weights: &[usize],
    ) -> Result<ConvTranspose2dPlan<T>> {
        let input = ATTEMPT.four_dimensions("input", NCHW, input)?;
        let meaning = "channels, output channels, height, width";
        let weights = ATTEMPT.four_dimensions("weights", meaning, weights)?;
        let plan = || {
            let output = self.output_shape(input, weights).map_err(hip_kernels::Error::Invalid)?;
            let problem = Problem::new::<T>(output, weights, &self.conv.settings)?;
            let problem =
                problem.cropped([input[2], input[3]]).expect("the output was sized for it");
            let directions =
                Directions::new(stream.device(), &self.conv, [output, weights], Ok(problem))?;
            let planned = directions.plan_data(stream)?;
            let (provider, chosen_by) = (planned.method.provider(), planned.chosen_by);
            Ok(ConvTranspose2dPlan { input, weights, output, directions, provider, chosen_by })
        };
        plan().map_err(|error: Failure| {
            Error::of_launcher(
                format_args!("{} of input {input:?} with weights {weights:?}", ATTEMPT.0),
                error,
            )
        })
    }

    fn output_shape(
        &self,
        input: [usize; 4],
        weights: [usize; 4],
    ) -> std::result::Result<[usize; 4], String> {
        let Settings { stride, padding, dilation, groups } = self.conv.settings;
        if [&input[1..], &weights, &stride, &dilation, &[groups]]
            .iter()
            .any(|each| each.contains(&0))
        {
            return Err(
                "a dimension or a setting is 0, and only the batch and the padding may be".into()
            );
        }
        if input[1] != weights[0] {
            return Err(format!(
                "the input has {} channels, and the weights are for {}",
                input[1], weights[0]
            ));
        }
        let length = |axis: usize| {
            let (name, extra) = (["height", "width"][axis], self.output_padding[axis]);
            if extra >= stride[axis].max(dilation[axis]) {
                return Err(format!(
                    "the output padding in {name} must be less than the stride or the dilation"
                ));
            }
            let spans = [(input[2 + axis], stride[axis]), (weights[2 + axis], dilation[axis])];
            let spans = spans.map(|(count, step)| (count - 1).saturating_mul(step));
            let whole = spans.into_iter().fold(extra + 1, usize::saturating_add);
            let left = whole.checked_sub(padding[axis].saturating_mul(2)).filter(|&left| left > 0);
            left.ok_or_else(|| format!("the padding cuts away all {whole} outputs in {name}"))
        };
        Ok([input[0], weights[1].saturating_mul(groups), length(0)?, length(1)?])
    }
}
