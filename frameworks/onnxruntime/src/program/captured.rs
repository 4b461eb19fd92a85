//! One run of a program, kept as a graph.
//!
//! ONNX Runtime's tensors are somewhere else in each run. So the graph has inputs and outputs of its own, and each
//! run copies to and from those.

use anyhow::Result;
use hip_nn::hip_rs::{Graph, Stream};
use hip_nn::{DataType, SharedTensor, Tensor, dispatch};

use super::{Boundary, Program};
use crate::gpu::Worker;
use crate::value::{Data, Host};

pub struct Captured {
    graph: Graph,
    inputs: Vec<Data>,
    /// The place of each of `outputs` among the subgraph's.
    exits: Vec<usize>,
    outputs: Vec<SharedTensor>,
}

impl Captured {
    /// Queues the first run too. Fails if a node reads a result on the host.
    pub fn new(program: &Program, worker: &Worker, given: &[Data]) -> Result<Self> {
        let stream = &worker.stream;
        let own = |input: &Data| -> Result<Data> {
            Ok(match input {
                Data::Host(host) => Host::new(host.data_type, host.elements.clone()).into(),
                _ => {
                    let tensor = worker.value(input.clone()).device()?;
                    let mut own = zeros(stream, tensor.data_type(), tensor.shape())?;
                    copy(stream, &tensor, &mut own).map(|()| own)?.into()
                }
            })
        };
        let inputs = given.iter().map(own).collect::<Result<Vec<_>>>()?;
        let output = |_, data_type, shape: &[usize]| zeros(stream, data_type, shape);
        let (graph, queued) = worker.capture(|| program.queue(worker, &inputs, &output, false))?;
        let (exits, outputs) = queued.outputs.into_iter().unzip();
        Ok(Self { graph, inputs, exits, outputs })
    }

    /// `given` differs from the first run's inputs only in the elements that are on the GPU.
    pub fn replay(&mut self, given: &[Data]) -> Result<()> {
        for pair in given.iter().zip(&mut self.inputs) {
            if let (Data::Device(given), Data::Device(own)) = pair {
                copy(self.graph.stream(), given, own)?;
            }
        }
        Ok(self.graph.replay(&mut [&mut self.outputs])?)
    }

    /// Copies the last run's results to ONNX Runtime's tensors.
    pub fn deliver(&self, boundary: &dyn Boundary) -> Result<()> {
        self.exits.iter().zip(&self.outputs).try_for_each(|(&exit, own)| {
            copy(
                self.graph.stream(),
                own,
                &mut boundary.output(exit, own.data_type(), own.shape())?,
            )
        })
    }

    /// The launches, copies and fills in the graph, and the copies around it.
    pub fn steps_and_copies(&self) -> (usize, usize) {
        (self.graph.steps(), self.tensors().count())
    }

    /// The device memory that it holds.
    pub fn bytes(&self) -> usize {
        self.graph.held_bytes() + self.tensors().map(bytes_of).sum::<usize>()
    }

    fn tensors(&self) -> impl Iterator<Item = &SharedTensor> {
        self.inputs.iter().filter_map(Data::as_device).chain(&self.outputs)
    }
}

pub fn bytes_of(tensor: &SharedTensor) -> usize {
    tensor.shape().iter().product::<usize>() * tensor.data_type().size()
}

/// A replay does not clear it again.
fn zeros(stream: &Stream, data_type: DataType, shape: &[usize]) -> Result<SharedTensor> {
    dispatch!(data_type, T: Element => Ok(stream.outside_capture(|| Tensor::<T>::zeros(stream, shape))?.into()))
}

fn copy(stream: &Stream, from: &SharedTensor, to: &mut SharedTensor) -> Result<()> {
    dispatch!(from.data_type(), T: Element => {
        Ok(stream.copy(from.get::<T>()?.as_slice(), to.make_mut::<T>(stream)?.as_mut_slice())?)
    })
}
