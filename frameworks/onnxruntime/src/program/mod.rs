//! One subgraph, ready to run with any shapes.

mod call;
mod captured;
mod replays;

use anyhow::{Context, Result, ensure};
pub use call::Call;
use hip_nn::{DataType, SharedTensor, hip_rs};
pub use replays::Replays;

use crate::gpu::Worker;
use crate::graph::{Graph, PortId, fuse};
use crate::operators::{self, Operator};
use crate::value::{Data, SMALL};

/// The tensors that ONNX Runtime owns. Nothing may keep one after the run.
pub trait Boundary {
    fn input(&self, worker: &Worker, index: usize) -> Result<Data>;

    /// Memory to be written, of which the result is the only handle.
    fn output(&self, index: usize, data_type: DataType, shape: &[usize]) -> Result<SharedTensor>;
}

/// Does what [`Boundary::output`] does.
type Outputs<'a> = &'a dyn Fn(usize, DataType, &[usize]) -> Result<SharedTensor>;

pub struct Program {
    inputs: Vec<PortId>,
    steps: Vec<Step>,
    port_count: usize,
}

struct Step {
    label: String,
    name: String,
    operator: Operator,
    inputs: Vec<Option<Source>>,
    outputs: Vec<Option<Target>>,
    /// The ports that no later step reads.
    spent: Vec<PortId>,
}

enum Source {
    Constant(Data),
    /// A value that is read again.
    Shared(PortId),
    /// A value that the step may overwrite.
    Spent(PortId),
}

struct Target {
    port: PortId,
    data_type: DataType,
    /// Its place among the subgraph's outputs.
    exit: Option<usize>,
    /// Whether its one reader is an elementwise function, which could be computed with it.
    may_wait: bool,
}

/// What one run has computed so far.
struct State<'a> {
    output: Outputs<'a>,
    values: Vec<Option<Data>>,
    /// The results so far, with their exits. This second handle keeps later steps from overwriting one.
    delivered: Vec<(usize, SharedTensor)>,
    /// The exits that the current step has written by itself.
    written: Vec<usize>,
}

/// A run whose work is on its stream.
struct Queued {
    /// With their exits.
    outputs: Vec<(usize, SharedTensor)>,
    /// The most device memory that it has had between two steps. Other threads' runs can add to that.
    bytes: usize,
}

impl Program {
    pub fn compile(mut graph: Graph) -> Result<Self> {
        fuse::apply(&mut graph);
        let reads = graph.read_counts();
        // From the end, so that each port's last reader is known when its writer comes.
        let mut is_read_later = vec![false; graph.ports.len()];
        let mut last_reader_chains = is_read_later.clone();
        let mut steps = Vec::new();
        for node in graph.nodes.iter().rev() {
            let operator = operators::prepare(&graph, node).with_context(|| node.label.clone())?;
            let used = node.reads().chain(node.writes());
            let spent = Vec::from_iter(used.filter(|&port| !is_read_later[port]));
            let source = |port: PortId| match &graph.ports[port].constant {
                Some(constant) => Source::Constant(constant.clone()),
                None if spent.iter().filter(|&&other| other == port).count() == 1 => {
                    Source::Spent(port)
                }
                None => Source::Shared(port),
            };
            let target = |port: PortId| {
                let data_type = graph.ports[port].data_type.clone().ok()?;
                let exit = graph.outputs.iter().position(|&output| output == port);
                let may_wait = reads[port] == 1 && last_reader_chains[port];
                Some(Target { port, data_type, exit, may_wait })
            };
            let inputs = node.inputs.iter().map(|input| input.map(source)).collect();
            let outputs = node.outputs.iter().map(|output| output.and_then(target)).collect();
            for &port in &spent {
                (is_read_later[port], last_reader_chains[port]) = (true, operator.chains);
            }
            let (label, name) = (node.label.clone(), node.operator.clone());
            steps.push(Step { label, name, operator, inputs, outputs, spent });
        }
        steps.reverse();
        Ok(Self { inputs: graph.inputs, steps, port_count: graph.ports.len() })
    }

    /// The name of each step's operator, fused or not.
    pub fn operators(&self) -> Vec<&str> {
        self.steps.iter().map(|step| step.name.as_str()).collect()
    }

    pub fn run(
        &self,
        worker: &Worker,
        boundary: &dyn Boundary,
        replays: Option<&Replays>,
    ) -> Result<()> {
        let read = |index| {
            let input = worker.value(boundary.input(worker, index)?);
            // Such lists are shapes and axes. The GPU has nothing queued yet, so reading them does not stall it.
            let is_list =
                input.rank() <= 1 && input.len() <= SMALL && !input.data_type().is_float();
            Ok(if is_list { Data::Host(input.host()?) } else { input.data })
        };
        let inputs = (0..self.inputs.len()).map(read).collect::<Result<Vec<_>>>()?;
        let output = |exit, data_type, shape: &[usize]| boundary.output(exit, data_type, shape);
        let queued = match replays {
            Some(replays) => replays.queue(self, worker, &inputs, boundary),
            None => self.queue(worker, &inputs, &output, false).map(drop),
        };
        let waited = worker.stream.synchronize().map_err(anyhow::Error::from);
        // A kernel reports bad data only at the next wait. Waiting after each step finds its node.
        let is_late = |outcome: &Result<()>| outcome.as_ref().is_err_and(is_bad_data);
        if is_late(&queued) || is_late(&waited) {
            self.queue(worker, &inputs, &output, true)?;
        }
        queued.and(waited)
    }

    /// No step overwrites an input, since the caller has a handle on each.
    fn queue(
        &self,
        worker: &Worker,
        inputs: &[Data],
        output: Outputs,
        waits: bool,
    ) -> Result<Queued> {
        let values = vec![None; self.port_count];
        let mut state = State { output, values, delivered: Vec::new(), written: Vec::new() };
        for (&port, input) in self.inputs.iter().zip(inputs) {
            state.values[port] = Some(input.clone());
        }
        let in_use = || worker.stream.device().memory_statistics().in_use;
        let (before, mut bytes) = (in_use(), 0);
        for step in &self.steps {
            step.run(worker, &mut state, waits)
                .with_context(|| format!("cannot run {}", step.label))?;
            bytes = in_use().saturating_sub(before).max(bytes);
        }
        Ok(Queued { outputs: state.delivered, bytes })
    }
}

impl Step {
    fn run(&self, worker: &Worker, state: &mut State, waits: bool) -> Result<()> {
        state.written.clear();
        let mut results = (self.operator.run)(&mut Call::new(worker, self, state))?.into_iter();
        // Before deferred work is computed, so that it can be in place.
        self.spent.iter().for_each(|&port| state.values[port] = None);
        for target in &self.outputs {
            let (result, Some(target)) = (results.next().flatten(), target) else { continue };
            let mut value = worker.value(result.context("an output is missing")?);
            let (given, declared) = (value.data_type(), target.data_type);
            ensure!(given == declared, "it gives {given}, and the model declares {declared}");
            if waits || !target.may_wait {
                value = value.settled()?;
            }
            if let Some(exit) = target.exit.filter(|exit| !state.written.contains(exit)) {
                value = state.deliver(exit, vec![value], 0)?;
            }
            if !self.spent.contains(&target.port) {
                state.values[target.port] = Some(value.data);
            }
        }
        if waits {
            worker.stream.synchronize()?;
        }
        Ok(())
    }
}

fn is_bad_data(error: &anyhow::Error) -> bool {
    let of_runtime = error.downcast_ref().map(hip_rs::Error::kind);
    let of_operator = error.downcast_ref().map(hip_nn::Error::kind);
    of_runtime == Some(hip_rs::ErrorKind::InvalidArgument)
        || of_operator == Some(hip_nn::ErrorKind::InvalidArgument)
}

fn is_out_of_memory(error: &anyhow::Error) -> bool {
    let of_operator = || error.downcast_ref().and_then(hip_nn::Error::hip);
    let cause = error.downcast_ref::<hip_rs::Error>().or_else(of_operator);
    cause.is_some_and(|cause| cause.kind() == hip_rs::ErrorKind::OutOfMemory)
}
