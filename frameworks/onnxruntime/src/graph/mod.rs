//! Our own copy of a graph, since ONNX Runtime's lasts only for one call.

pub mod fuse;
pub mod partition;

use std::sync::Arc;

use hip_nn::DataType;

use crate::value::{Data, Host};

/// An index into [`Graph::ports`].
pub type PortId = usize;

/// The domain of ONNX Runtime's own operators.
pub const MICROSOFT: &str = "com.microsoft";
/// The domain of the operators that [`fuse`] makes. A model's is a C string, so none can be this.
pub const FUSED: &str = "\0fused";

#[derive(Default)]
pub struct Graph {
    pub ports: Vec<Port>,
    /// Each comes after those that it reads from.
    pub nodes: Vec<Node>,
    pub inputs: Vec<PortId>,
    pub outputs: Vec<PortId>,
}

/// A named value that nodes read or write.
pub struct Port {
    pub name: String,
    /// Or else the name of a type that we lack.
    pub data_type: Result<DataType, String>,
    pub rank: Option<usize>,
    /// A large constant is read only when its subgraph is compiled.
    pub constant: Option<Data>,
}

impl Port {
    pub fn small_constant(&self) -> Option<&Host> {
        if let Some(Data::Host(host)) = &self.constant { Some(host) } else { None }
    }
}

#[derive(Clone, Default)]
pub struct Node {
    /// How messages name it.
    pub label: String,
    pub domain: String,
    pub operator: String,
    /// The operator set in which the operator last changed.
    pub version: i32,
    pub attributes: Vec<(String, Attribute)>,
    /// `None` for an optional one that is left out.
    pub inputs: Vec<Option<PortId>>,
    pub outputs: Vec<Option<PortId>>,
    /// What its own subgraphs read from this graph.
    pub captured: Vec<PortId>,
    /// Whether a provider that comes before ours has it.
    pub is_taken: bool,
}

impl Node {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, attribute)| attribute)
    }

    pub fn reads(&self) -> impl Iterator<Item = PortId> {
        self.inputs.iter().flatten().chain(&self.captured).copied()
    }

    pub fn writes(&self) -> impl Iterator<Item = PortId> {
        self.outputs.iter().flatten().copied()
    }
}

#[derive(Clone, Debug)]
pub enum Attribute {
    Integer(i64),
    Integers(Vec<i64>),
    Float(f32),
    Floats(Vec<f32>),
    Text(String),
    Texts(Vec<String>),
    Tensor(Arc<Host>),
    /// A graph, a large tensor or another kind that none of our operators takes.
    Other,
}

impl Graph {
    /// For each port, how often a node or the graph's caller reads it.
    pub fn read_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.ports.len()];
        for port in self.nodes.iter().flat_map(Node::reads).chain(self.outputs.iter().copied()) {
            counts[port] += 1;
        }
        counts
    }
}
