//! Finds a tree of operators that ends in a node.

use crate::graph::{Graph, Node, PortId};
use crate::value::Number;

/// Exporters compute constants in `f32` or in `f64`, and write them with varying digits.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone)]
pub enum Pattern {
    /// Any value. Wherever a name appears again, it stands for the same one.
    Name(&'static str),
    /// A constant of one element.
    Number(f64),
    /// A node's first output. With no patterns listed, its inputs may be any.
    Operator(&'static str, Vec<Pattern>),
    /// The first of these that leads to a match.
    Either(Vec<Pattern>),
    Both(Box<[Pattern; 2]>),
}

/// `(Add x 1.0)` is an operator, `[a b]` is either, `{x (Relu y)}` names a part, and `(@ part)` inserts a variable.
macro_rules! pattern {
    ((@ $part:ident)) => { $part.clone() };
    (($operator:ident $($input:tt)*)) => { Pattern::Operator(stringify!($operator), vec![$(pattern!($input)),*]) };
    ([$($choice:tt)+]) => { Pattern::Either(vec![$(pattern!($choice)),+]) };
    ({$name:ident $part:tt}) => { Pattern::Both(Box::new([pattern!($name), pattern!($part)])) };
    ($number:literal) => { Pattern::Number($number) };
    ($name:ident) => { Pattern::Name(stringify!($name)) };
}
pub(super) use pattern;

/// A graph, and the index of the node that writes each port.
#[derive(Clone, Copy)]
pub struct Indexed<'a> {
    pub graph: &'a Graph,
    pub writers: &'a [Option<usize>],
}

#[derive(Clone)]
pub struct Match<'a> {
    within: Indexed<'a>,
    names: Vec<(&'static str, PortId)>,
    /// Indices, each once, from the root on.
    pub nodes: Vec<usize>,
    /// The most axes that a matched number has. It could add some to the result.
    pub number_rank: usize,
}

impl<'a> Match<'a> {
    /// Every way in which `pattern` gives `port`.
    pub fn all(within: Indexed<'a>, pattern: &Pattern, port: PortId) -> Vec<Self> {
        Self { within, names: Vec::new(), nodes: Vec::new(), number_rank: 0 }.extend(pattern, port)
    }

    pub fn graph(&self) -> &'a Graph {
        self.within.graph
    }

    pub fn port(&self, name: &str) -> Option<PortId> {
        self.names.iter().find(|(own, _)| *own == name).map(|&(_, port)| port)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        Some(self.graph().ports[self.port(name)?].small_constant()?.only()?.real())
    }

    pub fn rank(&self, name: &str) -> Option<usize> {
        self.graph().ports[self.port(name)?].rank
    }

    pub fn nodes_of(&self, operator: &str) -> impl Iterator<Item = &'a Node> {
        let nodes = self.nodes.iter().map(|&index| &self.graph().nodes[index]);
        nodes.filter(move |node| node.operator == operator)
    }

    fn extend(mut self, pattern: &Pattern, port: PortId) -> Vec<Self> {
        match pattern {
            Pattern::Name(name) if self.port(name).is_none() => self.names.push((name, port)),
            Pattern::Name(name) if self.port(name) == Some(port) => {}
            Pattern::Name(_) => return Vec::new(),
            Pattern::Number(wanted) => {
                let Some(host) = self.graph().ports[port].small_constant() else {
                    return Vec::new();
                };
                let wanted = Number::Real(*wanted).cast(host.data_type).real();
                let is_near =
                    |given: f64| given == wanted || (given / wanted - 1.0).abs() <= TOLERANCE;
                if !host.only().map(Number::real).is_some_and(is_near) {
                    return Vec::new();
                }
                self.number_rank = self.number_rank.max(host.elements.ndim());
            }
            Pattern::Operator(operator, inputs) => return self.extend_node(operator, inputs, port),
            Pattern::Either(choices) => {
                return choices
                    .iter()
                    .flat_map(|choice| self.clone().extend(choice, port))
                    .collect();
            }
            Pattern::Both(parts) => return self.extend_each(parts.iter().zip([port; 2])),
        }
        vec![self]
    }

    fn extend_node(mut self, operator: &str, inputs: &[Pattern], port: PortId) -> Vec<Self> {
        let Some(index) = self.within.writers[port] else { return Vec::new() };
        let node = &self.graph().nodes[index];
        if node.operator != operator || !node.domain.is_empty() || node.outputs[0] != Some(port) {
            return Vec::new();
        }
        if !self.nodes.contains(&index) {
            self.nodes.push(index);
        }
        // Later inputs, such as a reduction's axes, are for the rule to look at.
        let given = node.inputs.iter().map_while(|input| *input).take(inputs.len());
        let given = Vec::from_iter(given);
        if given.len() < inputs.len() {
            return Vec::new();
        }
        let mut found = self.clone().extend_each(inputs.iter().zip(given.iter().copied()));
        if matches!(operator, "Add" | "Mul") {
            found.extend(self.extend_each(inputs.iter().zip(given.into_iter().rev())));
        }
        found
    }

    fn extend_each<'p>(self, pairs: impl Iterator<Item = (&'p Pattern, PortId)>) -> Vec<Self> {
        pairs.fold(vec![self], |found, (pattern, port)| {
            found.into_iter().flat_map(|partial| partial.extend(pattern, port)).collect()
        })
    }
}
