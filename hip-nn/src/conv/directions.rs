//! The three products of a convolution's tensors. Each is planned when first used.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use hip_kernels::conv::{DataGradient, Forward, Pass, Problem, WeightGradient};
use hip_rs::{Device, DeviceBuffer, Stream};
use miopen_rs::internal::Direction;

use super::method::{Kernel, Method};
use super::sums::ConvSums;
use super::{Fusion, Request, miopen};
use crate::error::Failure;
use crate::plans::{self, Task};
use crate::{ChosenBy, Float, Provider, Tensor, Tuning};

type Result<T = ()> = std::result::Result<T, Failure>;

/// One direction's method, which other plans of the same convolution may share.
pub(super) struct Planned<P, T> {
    /// It never changes, so no panic can leave it half made.
    pub method: AssertUnwindSafe<Arc<Method<P, T>>>,
    pub chosen_by: Option<ChosenBy>,
}

pub(super) struct Directions<T> {
    conv: Request,
    /// Of the input, the weights and the output.
    shapes: [[usize; 4]; 3],
    /// `None` if MIOpen was asked for.
    problem: Option<Problem>,
    device: Device,
    forward: OnceLock<Planned<Forward<T>, T>>,
    data: OnceLock<Planned<DataGradient<T>, T>>,
    weights: OnceLock<Planned<WeightGradient<T>, T>>,
}

impl<T: Float> Directions<T> {
    /// Fails for a problem that is invalid, or too large for its provider.
    pub(super) fn new(
        device: &Device,
        conv: &Request,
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

    pub(super) fn device(&self) -> &Device {
        &self.device
    }

    pub(super) fn output_shape(&self) -> [usize; 4] {
        self.shapes[2]
    }

    pub(super) fn plan_forward(&self, stream: &Stream) -> Result<&Planned<Forward<T>, T>> {
        self.plan(&self.forward, stream, Direction::Forward)
    }

    pub(super) fn plan_data(&self, stream: &Stream) -> Result<&Planned<DataGradient<T>, T>> {
        self.plan(&self.data, stream, Direction::BackwardData)
    }

    /// From the input and the weights. Where MIOpen was asked for, `fusion` may hold only a bias.
    pub(super) fn forward(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        fusion: Fusion<'_, T>,
        output: &mut DeviceBuffer<T>,
    ) -> Result {
        let Fusion { bias, residual, relu } = fusion;
        match self.plan_forward(stream)?.method.kernel(bias.is_some() || residual.is_some() || relu)
        {
            Kernel::Ours(pass) => {
                let (kept, operands) = (operands[1].kept_weights(), operands.map(Tensor::view));
                Ok(pass.run_keeping(stream, operands, kept, fusion.epilogue(), output)?)
            }
            Kernel::Miopen(pass) => on_miopen(pass, stream, operands, bias, output),
        }
    }

    /// From the output's gradient and the weights.
    pub(super) fn data(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        bias: Option<&Tensor<T>>,
        result: &mut DeviceBuffer<T>,
    ) -> Result {
        match self.plan_data(stream)?.method.kernel(bias.is_some()) {
            Kernel::Ours(pass) => {
                Ok(pass.run(stream, operands.map(Tensor::view), bias.map(Tensor::view), result)?)
            }
            Kernel::Miopen(pass) => on_miopen(pass, stream, operands, bias, result),
        }
    }

    /// From the input and the output's gradient.
    pub(super) fn weights(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        result: &mut DeviceBuffer<T>,
    ) -> Result {
        match self.plan(&self.weights, stream, Direction::BackwardWeights)?.method.kernel(false) {
            Kernel::Ours(pass) => Ok(pass.apply(stream, operands.map(Tensor::view), result)?),
            Kernel::Miopen(pass) => on_miopen(pass, stream, operands, None, result),
        }
    }

    /// The same, not yet rounded. Only our kernels can give that, so they must have been asked for.
    pub(super) fn weights_in_f32(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        result: &mut DeviceBuffer<f32>,
    ) -> Result {
        match self.plan(&self.weights, stream, Direction::BackwardWeights)?.method.kernel(false) {
            Kernel::Ours(pass) => Ok(pass.run(stream, operands.map(Tensor::view), result)?),
            Kernel::Miopen(_) => unreachable!("our kernels were asked for"),
        }
    }

    fn plan<'a, P: Pass<T>>(
        &self,
        planned: &'a OnceLock<Planned<P, T>>,
        stream: &Stream,
        direction: Direction,
    ) -> Result<&'a Planned<P, T>> {
        if let Some(method) = planned.get() {
            return Ok(method);
        }
        // Not in the cell's initialiser: planning logs, and the logger may use this very plan.
        let (stream, [input, weights, output]) = (&self.own(stream)?, self.shapes);
        let sums = &ConvSums { conv: self.conv, direction, input, weights, output };
        let conv = Request { tuning: Tuning::Auto, ..self.conv };
        let task = Task::Convolution(ConvSums { conv, ..*sums }, T::KERNEL_TYPE);
        let (method, is_new) = match &self.problem {
            Some(problem) => plans::find_or_make(stream, task, self.conv.tuning, || {
                Method::choose(stream, sums, problem)
            })?,
            None => (Arc::new(Method::on_miopen(stream, sums)?), true),
        };
        let chosen_by = match method.chosen_by {
            Some(ChosenBy::Tuning) if !is_new => Some(ChosenBy::Cache),
            chosen_by => chosen_by,
        };
        Ok(planned.get_or_init(|| Planned { method: AssertUnwindSafe(method), chosen_by }))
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

fn on_miopen<T: Float>(
    pass: &miopen::Pass<T>,
    stream: &Stream,
    operands: [&Tensor<T>; 2],
    bias: Option<&Tensor<T>>,
    result: &mut DeviceBuffer<T>,
) -> Result {
    let whole = |tensor: &Tensor<T>| tensor.whole_buffer(stream).map_err(Failure::Operator);
    let ([a, b], bias) = (operands.map(whole), bias.map(whole).transpose()?);
    Ok(pass.run(stream, [&*a?, &*b?], bias.as_deref(), result)?)
}
