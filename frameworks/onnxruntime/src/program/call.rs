//! What an operator sees of a run.

use std::sync::Arc;

use anyhow::{Context, Result};
use hip_nn::{SharedTensor, dispatch};

use super::{Source, State, Step};
use crate::gpu::Worker;
use crate::value::{Data, Host, Number, Shape, Value};

pub struct Call<'a, 's> {
    pub worker: &'a Worker,
    step: &'a Step,
    state: &'a mut State<'s>,
}

impl<'a, 's> Call<'a, 's> {
    pub(super) fn new(worker: &'a Worker, step: &'a Step, state: &'a mut State<'s>) -> Self {
        Self { worker, step, state }
    }

    /// Each input can be taken once.
    pub fn optional(&mut self, index: usize) -> Option<Value<'a>> {
        let data = match self.step.inputs.get(index)?.as_ref()? {
            Source::Constant(constant) => constant.clone(),
            Source::Spent(port) => self.state.values[*port].take()?,
            Source::Shared(port) => self.state.values[*port].clone()?,
        };
        Some(self.worker.value(data))
    }

    pub fn input(&mut self, index: usize) -> Result<Value<'a>> {
        self.optional(index).with_context(|| format!("input {index} is missing"))
    }

    pub fn all_inputs(&mut self) -> Result<Vec<Value<'a>>> {
        (0..self.step.inputs.len()).map(|index| self.input(index)).collect()
    }

    /// An input that must be read on the host. Later steps then find it there too.
    pub fn on_host(&mut self, index: usize) -> Result<Option<Arc<Host>>> {
        let Some(input) = self.optional(index) else { return Ok(None) };
        let host = input.host()?;
        if let Some(Source::Shared(port) | Source::Spent(port)) = self.step.inputs[index] {
            self.state.values[port] = Some(Data::Host(Arc::clone(&host)));
        }
        Ok(Some(host))
    }

    pub fn optional_integers(&mut self, index: usize) -> Result<Option<Vec<i64>>> {
        Ok(self.on_host(index)?.map(|host| host.integers()))
    }

    pub fn integers(&mut self, index: usize) -> Result<Vec<i64>> {
        self.optional_integers(index)?.with_context(|| format!("input {index} is missing"))
    }

    pub fn lengths(&mut self, index: usize) -> Result<Shape> {
        crate::operators::lengths(&self.integers(index)?)
    }

    pub fn optional_number(&mut self, index: usize) -> Result<Option<Number>> {
        let only = |host: Arc<Host>| {
            let shape = host.elements.shape();
            host.only()
                .with_context(|| format!("input {index} must be one number, and is {shape:?}"))
        };
        self.on_host(index)?.map(only).transpose()
    }

    pub fn number(&mut self, index: usize) -> Result<Number> {
        self.optional_number(index)?.with_context(|| format!("input {index} is missing"))
    }

    /// Joins `parts` as the node's output of this index. A cache that leaves the subgraph is thus copied once.
    pub fn join(&mut self, output: usize, parts: Vec<Value<'a>>, axis: usize) -> Result<Value<'a>> {
        match self.step.outputs.get(output).and_then(|target| target.as_ref()?.exit) {
            Some(exit) => self.state.deliver(exit, parts, axis),
            None => Value::concatenate(parts, axis),
        }
    }
}

impl State<'_> {
    /// Writes `parts`, side by side along `axis`, to one of ONNX Runtime's tensors, and gives the whole.
    pub(super) fn deliver<'a>(
        &mut self,
        exit: usize,
        parts: Vec<Value<'a>>,
        axis: usize,
    ) -> Result<Value<'a>> {
        let (shape, on_host) = match &parts[..] {
            [whole] => (whole.shape().into(), whole.as_host().map(|_| whole.clone())),
            _ => (Value::joined_shape(&parts, axis)?, None),
        };
        let (worker, data_type, is_whole) =
            (parts[0].worker, parts[0].data_type(), parts.len() == 1);
        let memory = (self.output)(exit, data_type, &shape)?;
        let written: Result<SharedTensor> = dispatch!(data_type, T: Element => {
            let (mut whole, mut start) = (memory.into_tensor::<T>(&worker.stream)?, 0);
            for part in parts {
                let (part, mut place) = (part.device()?, whole.view_mut());
                if !is_whole {
                    place = place.narrow(axis, start, part.shape()[axis])?;
                    start += part.shape()[axis];
                }
                place.assign(&worker.stream, part.get()?)?;
            }
            Ok(whole.into())
        });
        let written = written?;
        self.delivered.push((exit, written.clone()));
        self.written.push(exit);
        Ok(on_host.unwrap_or(worker.value(written)))
    }
}
