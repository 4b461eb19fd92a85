//! ONNX's operators, and ONNX Runtime's fused ones, in terms of [`Value`]s.
//!
//! Each is a function of a [`Claim`]. It reads the node's attributes once, and gives either what to do in each run,
//! or the reason why the node must run on the CPU.

mod activation;
mod attention;
mod claim;
mod convolution;
mod copies;
mod einsum;
mod elementwise;
mod indexing;
mod losses;
mod norms;
mod pooling;
mod products;
mod quantization;
mod recurrent;
mod reductions;
mod resizing;
mod shapes;
mod table;
mod windows;

use anyhow::{Context, Result, bail, ensure};
use claim::Claim;
use smallvec::{SmallVec, smallvec};

use crate::graph::{Graph, Node};
use crate::program::Call;
use crate::value::{Data, Shape, Value};

/// An operator that has changed since then may mean something else.
const NEWEST_OPERATOR_SET: i32 = 28;
/// With more, an elementwise function or a reduction could pass the kernels' limits.
const MOST_AXES: usize = 8;

type Outputs = SmallVec<[Option<Data>; 1]>;
type Run = dyn Fn(&mut Call) -> Result<Outputs> + Send + Sync;

pub struct Operator {
    pub run: Box<Run>,
    /// Whether it can join the elementwise functions that give its inputs.
    pub chains: bool,
}

/// The error is why the node cannot be claimed.
pub fn prepare(graph: &Graph, node: &Node) -> Result<Operator> {
    let claim = Claim::new(graph, node);
    let build =
        table::find(&node.domain, &node.operator).context("the operator is not supported")?;
    for port in node.reads().chain(node.writes()).map(|port| &graph.ports[port]) {
        if let Err(name) = &port.data_type {
            bail!("the type {name} is not supported");
        }
        ensure!(port.rank.unwrap_or(0) <= MOST_AXES, "over {MOST_AXES} axes are not supported");
    }
    let version = node.version;
    ensure!(version <= NEWEST_OPERATOR_SET, "its form in operator set {version} is not supported");
    let operator = build(&claim)?;
    claim.finish().map(|()| operator)
}

/// An operator with one output.
fn one(
    run: impl for<'a> Fn(&mut Call<'a, '_>) -> Result<Value<'a>> + Send + Sync + 'static,
) -> Result<Operator> {
    Ok(Operator { run: Box::new(move |call| Ok(smallvec![Some(run(call)?.data)])), chains: false })
}

/// An elementwise function.
fn chained(
    run: impl for<'a> Fn(&mut Call<'a, '_>) -> Result<Value<'a>> + Send + Sync + 'static,
) -> Result<Operator> {
    Ok(Operator { chains: true, ..one(run)? })
}

/// An operator with several outputs. It gives `None` for any that the node does not want.
fn several(
    run: impl for<'a> Fn(&mut Call<'a, '_>) -> Result<Vec<Option<Value<'a>>>> + Send + Sync + 'static,
) -> Result<Operator> {
    let run = move |call: &mut Call| {
        Ok(run(call)?.into_iter().map(|output| output.map(|value| value.data)).collect())
    };
    Ok(Operator { run: Box::new(run), chains: false })
}

pub fn lengths(integers: &[i64]) -> Result<Shape> {
    let lengths = integers.iter().map(|&integer| usize::try_from(integer).ok());
    lengths.collect::<Option<_>>().with_context(|| format!("{integers:?} has a negative length"))
}

/// A negative index counts from the end.
fn axis(index: i64, rank: usize) -> Result<usize> {
    let count = rank as i64;
    ensure!((-count..count).contains(&index), "a tensor of {rank} axes has no axis {index}");
    Ok(index.rem_euclid(count) as usize)
}

/// In ascending order, and each once.
fn axes(indices: &[i64], rank: usize) -> Result<Shape> {
    let mut axes = indices.iter().map(|&index| axis(index, rank)).collect::<Result<Shape>>()?;
    axes.sort_unstable();
    axes.dedup();
    Ok(axes)
}

/// Older operator sets give some lists as an attribute, and newer ones as an input.
struct List {
    attribute: Option<Vec<i64>>,
    input: usize,
}

impl List {
    fn new(node: &Claim, attribute: &str, input: usize) -> Self {
        Self { attribute: node.integers(attribute), input }
    }

    fn get(&self, call: &mut Call) -> Result<Option<Vec<i64>>> {
        match &self.attribute {
            Some(list) => Ok(Some(list.clone())),
            None => call.optional_integers(self.input),
        }
    }
}

/// `list` as a tensor of `rank` axes that lies along `axis`.
fn along(list: Value, axis: usize, rank: usize) -> Result<Value> {
    let mut shape = Shape::from_elem(1, rank);
    shape[axis] = list.len();
    list.reshape(&shape)
}
