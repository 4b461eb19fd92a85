//! The three products of a convolution's tensors, on our kernels. Each is planned when first used.

use hip_kernels::Result;
use hip_kernels::conv::{DataGradient, Epilogue, Forward, Pass, Problem, WeightGradient};
use hip_kernels::reduce;
use hip_rs::{Device, DeviceBuffer, Stream};
use once_cell::sync::OnceCell;

use crate::{Float, Tensor};

pub(super) struct Directions<T> {
    /// Why it is too large for our kernels, if it is. MIOpen may still run it forward.
    problem: std::result::Result<Problem, String>,
    device: Device,
    forward: OnceCell<Forward<T>>,
    data: OnceCell<DataGradient<T>>,
    weights: OnceCell<WeightGradient<T>>,
}

impl<T: Float> Directions<T> {
    /// Fails only for a problem that is invalid.
    pub(super) fn new(device: &Device, problem: Result<Problem>) -> Result<Self> {
        let problem = match problem {
            Err(hip_kernels::Error::TooLarge(why)) => Err(why),
            other => Ok(other?),
        };
        let (forward, data, weights) = Default::default();
        Ok(Self { problem, device: device.clone(), forward, data, weights })
    }

    pub(super) fn problem(&self) -> Result<&Problem> {
        self.problem.as_ref().map_err(|why| hip_kernels::Error::TooLarge(why.clone()))
    }

    pub(super) fn plan_forward(&self, stream: &Stream) -> Result<&Forward<T>> {
        self.forward.get_or_try_init(|| Forward::new(&self.own(stream)?, self.problem()?))
    }

    pub(super) fn plan_data(&self, stream: &Stream) -> Result<&DataGradient<T>> {
        self.data.get_or_try_init(|| DataGradient::new(&self.own(stream)?, self.problem()?))
    }

    pub(super) fn forward<'a>(
        &self,
        stream: &Stream,
        [input, weights]: [&Tensor<T>; 2],
        epilogue: impl Into<Epilogue<'a, T>>,
        output: &mut Tensor<T>,
    ) -> Result {
        let (input, weights, output) = (input.buffer(), weights.buffer(), output.buffer_mut());
        self.plan_forward(stream)?.run_into(stream, input, weights, epilogue, output)
    }

    /// From the output's gradient and the weights.
    pub(super) fn data(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        bias: Option<&DeviceBuffer<T>>,
        result: &mut Tensor<T>,
    ) -> Result {
        self.plan_data(stream)?.run(stream, operands.map(Tensor::buffer), bias, result.buffer_mut())
    }

    /// From the input and the output's gradient.
    pub(super) fn weights(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        result: &mut Tensor<T>,
    ) -> Result {
        let plan = self
            .weights
            .get_or_try_init(|| WeightGradient::new(&self.own(stream)?, self.problem()?))?;
        plan.apply(stream, operands.map(Tensor::buffer), result.buffer_mut())
    }

    /// A first call on another device's stream must fail as later ones do, and not capture the plan.
    fn own(&self, stream: &Stream) -> hip_rs::Result<Stream> {
        if *stream.device() == self.device {
            Ok(stream.clone())
        } else {
            self.device.create_stream()
        }
    }
}

/// Sums each channel of an NCHW tensor of any batch.
pub(super) fn sum_channels<T: Float>(
    stream: &Stream,
    slopes: &Tensor<T>,
    sums: &mut Tensor<T>,
) -> Result {
    reduce::sum_channels(stream, slopes.shaped(), sums.buffer_mut())
}
