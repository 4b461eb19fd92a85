//! The three products of a convolution's tensors. Each is planned when first used.

use std::sync::OnceLock;

use hip_kernels::conv::{DataGradient, Epilogue, Forward, Pass, Problem, WeightGradient};
use hip_kernels::reduce;
use hip_rs::{Device, DeviceBuffer, Stream};
use miopen_rs::internal::Direction;

use super::method::{Kernel, Method};
use super::sums::ConvSums;
use super::{Conv2d, miopen};
use crate::error::Failure;
use crate::{Float, Provider, Tensor};

type Result<T = ()> = std::result::Result<T, Failure>;

pub(super) struct Directions<T> {
    conv: Conv2d,
    /// Of the input, the weights and the output.
    shapes: [[usize; 4]; 3],
    /// `None` if MIOpen was asked for.
    problem: Option<Problem>,
    device: Device,
    forward: OnceLock<Method<Forward<T>, T>>,
    data: OnceLock<Method<DataGradient<T>, T>>,
    weights: OnceLock<Method<WeightGradient<T>, T>>,
}

impl<T: Float> Directions<T> {
    /// Fails for a problem that is invalid, or too large for its provider.
    pub(super) fn new(
        device: &Device,
        conv: &Conv2d,
        [input, weights]: [[usize; 4]; 2],
        problem: hip_kernels::Result<Problem>,
    ) -> Result<Self> {
        let (output, problem) = match (conv.provider, problem) {
            (Provider::Miopen, Err(hip_kernels::Error::TooLarge(_))) => {
                let output = miopen::describe::<T>(conv, [input, weights])?.output()?;
                (std::array::from_fn(|axis| output.shape()[axis]), None)
            }
            (Provider::Miopen, problem) => (problem?.output_shape(), None),
            (_, problem) => {
                let problem = problem?;
                let limit = conv.workspace_limit.unwrap_or(problem.workspace_limit());
                (problem.output_shape(), Some(problem.with_workspace_limit(limit)))
            }
        };
        let (conv, shapes, device) = (*conv, [input, weights, output], device.clone());
        let (forward, data, weights) = Default::default();
        Ok(Self { conv, shapes, problem, device, forward, data, weights })
    }

    pub(super) fn output_shape(&self) -> [usize; 4] {
        self.shapes[2]
    }

    pub(super) fn plan_forward(&self, stream: &Stream) -> Result<&Method<Forward<T>, T>> {
        self.plan(&self.forward, stream, Direction::Forward)
    }

    pub(super) fn plan_data(&self, stream: &Stream) -> Result<&Method<DataGradient<T>, T>> {
        self.plan(&self.data, stream, Direction::BackwardData)
    }

    /// Where MIOpen was asked for, the epilogue may hold only a bias.
    pub(super) fn forward<'a>(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        epilogue: impl Into<Epilogue<'a, T>>,
        output: &mut Tensor<T>,
    ) -> Result {
        let ([input, weights], output) = (operands.map(Tensor::buffer), output.buffer_mut());
        let epilogue = epilogue.into();
        let is_fused = epilogue.bias.is_some() || epilogue.residual.is_some() || epilogue.relu;
        match self.plan_forward(stream)?.kernel(is_fused) {
            Kernel::Ours(pass) => Ok(pass.run_into(stream, input, weights, epilogue, output)?),
            Kernel::Miopen(pass) => {
                Ok(pass.run(stream, [input, weights], epilogue.bias, output)?)
            }
        }
    }

    /// From the output's gradient and the weights.
    pub(super) fn data(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        bias: Option<&DeviceBuffer<T>>,
        result: &mut Tensor<T>,
    ) -> Result {
        let (operands, result) = (operands.map(Tensor::buffer), result.buffer_mut());
        match self.plan_data(stream)?.kernel(bias.is_some()) {
            Kernel::Ours(pass) => Ok(pass.run(stream, operands, bias, result)?),
            Kernel::Miopen(pass) => Ok(pass.run(stream, operands, bias, result)?),
        }
    }

    /// From the input and the output's gradient.
    pub(super) fn weights(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        result: &mut Tensor<T>,
    ) -> Result {
        let (operands, result) = (operands.map(Tensor::buffer), result.buffer_mut());
        match self.plan(&self.weights, stream, Direction::BackwardWeights)?.kernel(false) {
            Kernel::Ours(pass) => Ok(pass.apply(stream, operands, result)?),
            Kernel::Miopen(pass) => Ok(pass.run(stream, operands, None, result)?),
        }
    }

    fn plan<'a, P: Pass<T>>(
        &self,
        planned: &'a OnceLock<Method<P, T>>,
        stream: &Stream,
        direction: Direction,
    ) -> Result<&'a Method<P, T>> {
        if let Some(method) = planned.get() {
            return Ok(method);
        }
        // Not in the cell's initialiser: planning logs, and the logger may use this very plan.
        let (stream, [input, weights, output]) = (&self.own(stream)?, self.shapes);
        let sums = &ConvSums { conv: self.conv, direction, input, weights, output };
        let method = match &self.problem {
            Some(problem) => Method::choose(stream, sums, problem),
            None => Method::on_miopen(stream, sums),
        }?;
        Ok(planned.get_or_init(|| method))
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
