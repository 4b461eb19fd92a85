//! Deformable convolution: a 1x1 convolution of the input's values at every displaced tap.

use hip_kernels::conv::{Problem, Settings};
use hip_kernels::sample::Taps;
use hip_rs::Stream;

use super::widened;
use crate::attempt::{Attempt, NCHW};
use crate::forms::both_forms;
use crate::{Conv2d, Conv2dPlan, Error, Float, Provider, Result, Tensor};

const ATTEMPT: Attempt = Attempt("deformable conv2d");

/// A convolution whose taps are each moved by an offset and scaled by a mask, with the meaning and
/// defaults of `torchvision.ops.deform_conv2d` and ONNX's `DeformConv`.
///
/// The offsets are `[batch, offset groups * taps * 2, output height, output width]`, with a y and then an
/// x for each tap of the filter. The mask has half as many channels. The number of offset groups
/// follows from their shapes. A call takes an `f32` of temporary memory for each channel, tap and output
/// pixel, and the first for each shape [plans](Conv2d::plan) a convolution.
///
/// ```
/// # use hip_nn::{DeformConv2d, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[2.0f32, 6.0], &[1, 1, 1, 2])?;
/// let rightwards = Tensor::from_slice(&stream, &[0.0, 0.0, 0.5, 0.5], &[1, 2, 1, 2])?;
/// let filter = Tensor::ones(&stream, &[1, 1, 1, 1])?;
/// let y = DeformConv2d::new().forward(&stream, &x, &rightwards, None, &filter, None)?;
/// assert_eq!(y.to_vec(&stream)?, [4.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct DeformConv2d(Settings);

/// The gradients of a [`DeformConv2d`], each in the shape of its tensor.
#[derive(Debug)]
#[non_exhaustive]
pub struct DeformConvGradients<T: Float> {
    /// The input's gradient.
    pub input: Tensor<T>,
    /// The offsets' gradient.
    pub offsets: Tensor<T>,
    /// The mask's gradient, if there was a mask.
    pub mask: Option<Tensor<T>>,
    /// The weights' gradient.
    pub weights: Tensor<T>,
    /// The bias's gradient.
    pub bias: Tensor<T>,
}

/// The input, the offsets, the mask and the weights.
type Operands<'a, T> = (&'a Tensor<T>, &'a Tensor<T>, Option<&'a Tensor<T>>, &'a Tensor<T>);

/// The shapes of a valid call.
struct Shapes {
    input: [usize; 4],
    weights: [usize; 4],
    output: [usize; 4],
    offset_groups: usize,
}

/// The 1x1 convolution and its operands.
struct Unfolded {
    taps: Taps,
    columns: Tensor<f32>,
    weights: Tensor<f32>,
    plan: Conv2dPlan<f32>,
}

impl Default for DeformConv2d {
    fn default() -> Self {
        Self::new()
    }
}

#[expect(clippy::too_many_arguments, reason = "the operator has five operands")]
impl DeformConv2d {
    /// A stride and dilation of 1, no padding, and one group.
    pub const fn new() -> Self {
        Self(Settings { stride: [1; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 })
    }

    /// The step from one window to the next.
    pub const fn stride(self, stride: [usize; 2]) -> Self {
        Self(Settings { stride, ..self.0 })
    }

    /// How far the windows start before the input, and end after it.
    pub const fn padding(self, [height, width]: [usize; 2]) -> Self {
        self.uneven_padding([[height; 2], [width; 2]])
    }

    /// Replaces the [padding](Self::padding) with one of `[before, after]` for each axis.
    pub const fn uneven_padding(self, padding: [[usize; 2]; 2]) -> Self {
        Self(Settings { padding, ..self.0 })
    }

    /// The step from one filter tap to the next, before the offsets.
    pub const fn dilation(self, dilation: [usize; 2]) -> Self {
        Self(Settings { dilation, ..self.0 })
    }

    /// Splits the channels and the filters into this many independent convolutions.
    pub const fn groups(self, groups: usize) -> Self {
        Self(Settings { groups, ..self.0 })
    }

    both_forms!(
        /// Convolves `input` with `weights` at the displaced taps, and adds `bias`. Fails if the shapes
        /// do not suit each other.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            offsets: &Tensor<T>,
            mask: Option<&Tensor<T>>,
            weights: &Tensor<T>,
            bias: Option<&Tensor<T>>,
        ) -> Result<Tensor<T>> {
            let operands = (input, offsets, mask, weights);
            let shapes = self.check(operands)?;
            bias.map_or(Ok(()), |bias| ATTEMPT.expect("bias", bias, &shapes.weights[..1]))?;
            ATTEMPT.compose(stream, ("output", output), &shapes.output, |y| {
                if y.is_empty() {
                    return Ok(());
                }
                let Unfolded { columns, weights, plan, .. } =
                    self.unfold(stream, &shapes, operands, false)?;
                let bias = bias.map(|bias| widened(stream, bias)).transpose()?;
                plan.forward(stream, &columns, &weights, bias.as_deref())?.cast_into(stream, y)
            })
        }
    );

    /// Computes all the gradients. Fails as [`forward`](Self::forward) does, or if the output's gradient
    /// does not have the output's shape.
    pub fn backward<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        offsets: &Tensor<T>,
        mask: Option<&Tensor<T>>,
        weights: &Tensor<T>,
        output_gradient: &Tensor<T>,
    ) -> Result<DeformConvGradients<T>> {
        let operands = (input, offsets, mask, weights);
        let shapes @ Shapes { output: [batch, filters, height, width], .. } =
            self.check(operands)?;
        ATTEMPT.expect("output's gradient", output_gradient, &shapes.output)?;
        if batch == 0 {
            let zeros = |like: &Tensor<T>| Tensor::zeros(stream, like.shape());
            return Ok(DeformConvGradients {
                input: zeros(input)?,
                offsets: zeros(offsets)?,
                mask: mask.map(zeros).transpose()?,
                weights: zeros(weights)?,
                bias: Tensor::zeros(stream, &[filters])?,
            });
        }
        let Unfolded { taps, columns, weights, plan } =
            self.unfold(stream, &shapes, operands, true)?;
        let dy = widened(stream, output_gradient)?;
        let dw = plan.backward_weights(stream, &columns, &dy)?;
        let mut columns_gradient = columns;
        plan.backward_data_into(stream, &weights, &dy, &mut columns_gradient)?;
        let points = [batch * offsets.shape()[1] / 2, height, width];
        let (input, slopes) =
            ATTEMPT.sample_gradients(stream, (&taps, points), input, &columns_gradient)?;
        let mask_gradient =
            |mask: &Tensor<T>| slopes.select(0, 2)?.cast(stream)?.reshape(mask.shape());
        let pairs = slopes.narrow(0, 0, 2)?.transposed(0, 1)?.cast(stream)?;
        Ok(DeformConvGradients {
            input,
            offsets: pairs.reshape(offsets.shape())?,
            mask: mask.map(mask_gradient).transpose()?,
            weights: dw.cast(stream)?.reshape(&shapes.weights)?,
            bias: plan.backward_bias(stream, &dy)?.cast(stream)?,
        })
    }

    fn check<T: Float>(&self, (input, offsets, mask, weights): Operands<T>) -> Result<Shapes> {
        let input = ATTEMPT.four_dimensions("input", NCHW, input.shape())?;
        let weights = ATTEMPT.four_dimensions(
            "weights",
            "filters, channels, height, width",
            weights.shape(),
        )?;
        let problem = Problem::new::<f32>(input, weights, &self.0).map_err(|error| {
            Error::of_launcher(
                format_args!("{} of input {input:?} with weights {weights:?}", ATTEMPT.0),
                error,
            )
        })?;
        let (output @ [batch, _, height, width], taps) =
            (problem.output_shape(), weights[2] * weights[3]);
        let offset_groups =
            offsets.shape().get(1).map_or(1, |channels| (channels / (2 * taps)).max(1));
        let shape = |each: usize| [batch, offset_groups * taps * each, height, width];
        ATTEMPT.expect("offsets", offsets, &shape(2))?;
        mask.map_or(Ok(()), |mask| ATTEMPT.expect("mask", mask, &shape(1)))?;
        if !input[1].is_multiple_of(offset_groups) {
            return ATTEMPT.refuse(format_args!(
                "the offsets, {:?}, have {offset_groups} groups, which do not divide the channels of {input:?}",
                offsets.shape()
            ));
        }
        Ok(Shapes { input, weights, output, offset_groups })
    }

    fn unfold<T: Float>(
        &self,
        stream: &Stream,
        shapes: &Shapes,
        (input, offsets, mask, weights): Operands<T>,
        has_slopes: bool,
    ) -> Result<Unfolded> {
        let [filters, group_channels, rows, columns] = shapes.weights;
        let [batch, _, height, width] = shapes.output;
        let offsets = widened(stream, offsets)?;
        let mask = mask.map(|mask| widened(stream, mask)).transpose()?;
        let taps = ATTEMPT.run(Taps::of_offsets(
            stream,
            (&self.0, shapes.offset_groups),
            [shapes.input, shapes.weights],
            (offsets.view(), mask.as_deref().map(Tensor::view)),
            has_slopes,
        ))?;
        let weights =
            weights.cast(stream)?.reshape(&[filters, group_channels * rows * columns, 1, 1])?;
        let shape = [batch, shapes.input[1] * rows * columns, height, width];
        let pointwise = Conv2d::new().groups(self.0.groups).provider(Provider::Builtin);
        let plan = pointwise.plan(stream, &shape, weights.shape())?;
        Ok(Unfolded { columns: ATTEMPT.sample(stream, &taps, input, &shape)?, taps, weights, plan })
    }
}
