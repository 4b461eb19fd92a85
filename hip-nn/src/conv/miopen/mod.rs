//! One direction of a convolution, carried out by MIOpen.

mod contest;
mod handles;

use std::sync::Arc;

pub(super) use contest::{Contest, Verdict};
use handles::Handles;
use hip_rs::internal::ensure_all_on;
use hip_rs::{DeviceBuffer, Stream};
use miopen_rs::internal::{Direction, Plan};
use miopen_rs::{Convolution, Error, FilterDescriptor, Handle, Result, Search, TensorDescriptor};

use super::Request;
use super::sums::ConvSums;
use crate::tuning::Sums;
use crate::{Float, Provider};

/// The forward convolution of these shapes, in MIOpen's terms.
pub(super) fn describe<T: Float>(
    Request { settings, .. }: &Request,
    [input, weights]: [[usize; 4]; 2],
) -> Result<Convolution<T>> {
    let Some(padding) = settings.even_padding() else {
        return Err(Error::unsupported(format!(
            "MIOpen pads both ends of an axis equally, and the padding is {:?}",
            settings.padding
        )));
    };
    Ok(Convolution::new(TensorDescriptor::new(input)?, FilterDescriptor::new(weights)?)
        .stride(settings.stride)
        .padding(padding)
        .dilation(settings.dilation)
        .groups(settings.groups))
}

/// One direction of a convolution, and the handles to plan it with.
struct Task<'a, T> {
    stream: &'a Stream,
    sums: &'a ConvSums,
    conv: Convolution<T>,
    handles: Arc<Handles>,
    workspace_limit: Option<usize>,
}

impl<'a, T: Float> Task<'a, T> {
    fn new(stream: &'a Stream, sums: &'a ConvSums, workspace_limit: Option<usize>) -> Result<Self> {
        let conv = describe(&sums.conv, [sums.input, sums.weights])?;
        // Only a transposed convolution's shapes can differ.
        if conv.output()?.shape() != sums.output {
            return Err(Error::unsupported("MIOpen needs an output padding below the stride"));
        }
        let handles = Handles::of(stream, sums.conv.provider);
        Ok(Self { stream, sums, conv, handles, workspace_limit })
    }

    fn plan(&self, plan: impl FnOnce(&mut Handle) -> Result<Plan<T>>) -> Result<Pass<T>> {
        let (plan, library) = self
            .handles
            .with(self.workspace_limit, |handle| Ok((plan(handle)?, *handle.library())))?;
        let kind = if plan.is_naive() { "the naive solution" } else { "solution" };
        let description = format!("{kind} {} of {library}", plan.solution());
        let direction = self.sums.direction;
        let result = match direction {
            Direction::Forward => self.sums.output,
            Direction::BackwardData => self.sums.input,
            Direction::BackwardWeights => self.sums.weights,
        };
        let (result, handles) = (TensorDescriptor::new(result)?, Arc::clone(&self.handles));
        Ok(Pass { plan: plan.into(), direction, result, handles, description })
    }

    /// Runs `pass` once on zeros. MIOpen compiles some kernels only when they first run, and one that
    /// does not compile should fail the plan, while another provider can still be chosen.
    fn try_out(&self, pass: Pass<T>) -> Result<Pass<T>> {
        if pass.plan.is_naive() {
            return Ok(pass);
        }
        let [a, b, result] = self.sums.lengths().map(|length| self.stream.zeros(length));
        let is_asked_for = self.sums.conv.provider == Provider::Miopen;
        let takes_bias = is_asked_for && pass.direction == Direction::Forward;
        let bias = takes_bias.then(|| self.stream.zeros(self.sums.output[1])).transpose()?;
        pass.run(self.stream, [&a?, &b?], bias.as_ref(), &mut result?).map(|()| pass)
    }
}

pub(super) struct Pass<T> {
    plan: Box<Plan<T>>,
    direction: Direction,
    result: TensorDescriptor<T>,
    handles: Arc<Handles>,
    description: String,
}

impl<T: Float> Pass<T> {
    /// MIOpen's fastest solution, for a user who has asked for MIOpen.
    pub(super) fn fastest(stream: &Stream, sums: &ConvSums) -> Result<Self> {
        let task = Task::new(stream, sums, sums.conv.workspace_limit)?;
        let conv = task.conv.search(Search::Find);
        task.try_out(task.plan(|handle| Plan::new(handle, &conv, sums.direction))?)
    }

    pub(super) fn description(&self) -> &str {
        &self.description
    }

    /// The operands are in the order that [`ConvSums`] has them. `bias` is added to each channel.
    pub(super) fn run(
        &self,
        stream: &Stream,
        [a, b]: [&DeviceBuffer<T>; 2],
        bias: Option<&DeviceBuffer<T>>,
        result: &mut DeviceBuffer<T>,
    ) -> Result<()> {
        let [a, b] = if self.direction == Direction::BackwardData { [a, b] } else { [b, a] };
        // The bias is added after the result is written.
        ensure_all_on(stream, bias.map(DeviceBuffer::device))?;
        self.handles.queue_on(stream, |handle| {
            self.plan.queue(handle, (a.into(), b.into(), (&mut *result).into()))?;
            bias.map_or(Ok(()), |bias| handle.add_bias(self.result, bias, result))
        })
    }
}
