//! The three products of a convolution's tensors, on our kernels. Each is planned when first used.

use hip_kernels::conv::{DataGradient, Epilogue, Forward, Pass, Problem, WeightGradient};
use hip_kernels::reduce;
use hip_rs::{Device, DeviceBuffer, Stream};
use once_cell::sync::OnceCell;

use super::Conv2d;
use super::sums::{ConvSums, Direction};
use crate::error::Failure;
use crate::{ChosenBy, Float, Tensor, tuning};

type Result<T = ()> = std::result::Result<T, Failure>;

pub(super) struct Directions<T> {
    conv: Conv2d,
    /// Of the input and the weights.
    shapes: [[usize; 4]; 2],
    /// Why it is too large for our kernels, if it is. MIOpen may still run it forward.
    problem: std::result::Result<Problem, String>,
    device: Device,
    forward: OnceCell<(Forward<T>, ChosenBy)>,
    data: OnceCell<(DataGradient<T>, ChosenBy)>,
    weights: OnceCell<(WeightGradient<T>, ChosenBy)>,
}

impl<T: Float> Directions<T> {
    /// Fails only for a problem that is invalid.
    pub(super) fn new(
        device: &Device,
        conv: &Conv2d,
        shapes: [[usize; 4]; 2],
        problem: hip_kernels::Result<Problem>,
    ) -> Result<Self> {
        let problem = match (problem, conv.workspace_limit) {
            (Err(hip_kernels::Error::TooLarge(why)), _) => Err(why),
            (other, Some(bytes)) => Ok(other?.with_workspace_limit(bytes)),
            (other, None) => Ok(other?),
        };
        let (forward, data, weights) = Default::default();
        Ok(Self { conv: *conv, shapes, problem, device: device.clone(), forward, data, weights })
    }

    pub(super) fn problem(&self) -> Result<&Problem> {
        self.problem.as_ref().map_err(|why| hip_kernels::Error::TooLarge(why.clone()).into())
    }

    pub(super) fn plan_forward(&self, stream: &Stream) -> Result<&(Forward<T>, ChosenBy)> {
        self.forward.get_or_try_init(|| self.plan(stream, Direction::Forward))
    }

    pub(super) fn plan_data(&self, stream: &Stream) -> Result<&(DataGradient<T>, ChosenBy)> {
        self.data.get_or_try_init(|| self.plan(stream, Direction::Data))
    }

    pub(super) fn forward<'a>(
        &self,
        stream: &Stream,
        [input, weights]: [&Tensor<T>; 2],
        epilogue: impl Into<Epilogue<'a, T>>,
        output: &mut Tensor<T>,
    ) -> Result {
        let (plan, _) = self.plan_forward(stream)?;
        Ok(plan.run_into(
            stream,
            input.buffer(),
            weights.buffer(),
            epilogue,
            output.buffer_mut(),
        )?)
    }

    /// From the output's gradient and the weights.
    pub(super) fn data(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        bias: Option<&DeviceBuffer<T>>,
        result: &mut Tensor<T>,
    ) -> Result {
        let (plan, _) = self.plan_data(stream)?;
        Ok(plan.run(stream, operands.map(Tensor::buffer), bias, result.buffer_mut())?)
    }

    /// From the input and the output's gradient.
    pub(super) fn weights(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        result: &mut Tensor<T>,
    ) -> Result {
        let (plan, _) = self.weights.get_or_try_init(|| self.plan(stream, Direction::Weights))?;
        Ok(plan.apply(stream, operands.map(Tensor::buffer), result.buffer_mut())?)
    }

    fn plan<P: Pass<T>>(&self, stream: &Stream, direction: Direction) -> Result<(P, ChosenBy)> {
        let (stream, problem) = (&self.own(stream)?, self.problem()?);
        let choices = P::choices(problem, &self.device)?;
        let prepare = |place: usize| {
            let pass = P::with_choice(stream, &choices[place])?;
            Ok(move |operands: [&DeviceBuffer<T>; 2], result: &mut DeviceBuffer<T>| {
                pass.apply(stream, operands, result)
            })
        };
        let ([input, weights], output) = (self.shapes, problem.output_shape());
        let sums = ConvSums { conv: self.conv, direction, input, weights, output };
        let (place, chosen_by) =
            tuning::choose(stream, self.conv.tuning, &sums, &choices, prepare)?;
        let pass = match choices.get(place) {
            Some(choice) => P::with_choice(stream, choice),
            // This says why there is none.
            None => P::new(stream, problem),
        };
        Ok((pass?, chosen_by))
    }

    /// A first call on another device's stream must fail as later ones do, and not capture the plan.
    fn own(&self, stream: &Stream) -> hip_kernels::Result<Stream> {
        if *stream.device() == self.device {
            Ok(stream.clone())
        } else {
            Ok(self.device.create_stream()?)
        }
    }
}

/// Sums each channel of an NCHW tensor of any batch.
pub(super) fn sum_channels<T: Float>(
    stream: &Stream,
    slopes: &Tensor<T>,
    sums: &mut Tensor<T>,
) -> hip_kernels::Result {
    reduce::sum_channels(stream, slopes.shaped(), sums.buffer_mut())
}
