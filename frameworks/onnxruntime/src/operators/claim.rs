//! What an operator sees of a node when it decides whether to claim it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use hip_nn::DataType;

use super::lengths;
use crate::graph::{Attribute, Graph, Node, Port};
use crate::value::{Host, Shape};

/// It notes which attributes and outputs the operator asks about. A node that has any other is not claimed.
pub struct Claim<'a> {
    graph: &'a Graph,
    node: &'a Node,
    unread: RefCell<Vec<&'a str>>,
    known_outputs: Cell<u64>,
}

impl<'a> Claim<'a> {
    pub fn new(graph: &'a Graph, node: &'a Node) -> Self {
        let unread = RefCell::new(node.attributes.iter().map(|(name, _)| name.as_str()).collect());
        Self { graph, node, unread, known_outputs: Cell::new(1) }
    }

    /// Fails if the node has something that the operator did not look at.
    pub fn finish(self) -> Result<()> {
        if let Some(name) = self.unread.borrow().first() {
            bail!("its attribute {name} is not supported");
        }
        let is_known = |index: usize| self.known_outputs.get() >> index.min(63) & 1 == 1;
        match self
            .node
            .outputs
            .iter()
            .enumerate()
            .find(|(at, port)| port.is_some() && !is_known(*at))
        {
            Some((index, _)) => bail!("its output {index} is not supported"),
            None => Ok(()),
        }
    }

    pub fn version(&self) -> i32 {
        self.node.version
    }

    fn port(&self, input: usize) -> Option<&'a Port> {
        Some(&self.graph.ports[(*self.node.inputs.get(input)?)?])
    }

    pub fn has_input(&self, input: usize) -> bool {
        self.port(input).is_some()
    }

    pub fn input_type(&self, input: usize) -> Result<DataType> {
        let data_type = self.port(input).and_then(|port| port.data_type.clone().ok());
        data_type.with_context(|| format!("its input {input} is missing"))
    }

    pub fn output_type(&self) -> Result<DataType> {
        let port = self.node.outputs.first().copied().flatten();
        port.and_then(|port| self.graph.ports[port].data_type.clone().ok())
            .context("it has no output")
    }

    pub fn rank(&self, input: usize) -> Option<usize> {
        self.port(input)?.rank
    }

    pub fn constant(&self, input: usize) -> Option<&'a Host> {
        self.port(input)?.small_constant()
    }

    pub fn wants(&self, output: usize) -> bool {
        self.known_outputs.update(|known| known | 1 << output);
        self.node.outputs.get(output).is_some_and(Option::is_some)
    }

    /// For an operator that gives as many outputs as the node has.
    pub fn output_count(&self) -> usize {
        self.known_outputs.set(u64::MAX);
        self.node.outputs.len()
    }

    /// Fails if the node has the input `first`, or a later one.
    pub fn has_none_from(&self, first: usize) -> Result<()> {
        match (first..self.node.inputs.len()).find(|&input| self.has_input(input)) {
            Some(input) => bail!("its input {input} is not supported"),
            None => Ok(()),
        }
    }

    pub fn takes_floats(&self) -> Result<()> {
        let given = self.input_type(0)?;
        ensure!(given.is_float(), "it is supported for floats, and not for {given}");
        Ok(())
    }

    fn attribute(&self, name: &str) -> Option<&'a Attribute> {
        self.ignore(&[name]);
        self.node.attribute(name)
    }

    /// For attributes that cannot change the result, with the types that we have.
    pub fn ignore(&self, names: &[&str]) {
        self.unread.borrow_mut().retain(|name| !names.contains(name));
    }

    pub fn integer(&self, name: &str, default: i64) -> i64 {
        self.optional_integer(name).unwrap_or(default)
    }

    pub fn optional_integer(&self, name: &str) -> Option<i64> {
        if let Attribute::Integer(integer) = self.attribute(name)? { Some(*integer) } else { None }
    }

    /// An attribute that must be there, and above 0.
    pub fn count(&self, name: &str) -> Result<usize> {
        let count = self.optional_integer(name).and_then(|count| usize::try_from(count).ok());
        count
            .filter(|count| (1..1 << 31).contains(count))
            .with_context(|| format!("its {name} is not a count"))
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.integer(name, default.into()) != 0
    }

    /// Fails unless the attribute is left out, or has this value.
    pub fn expect(&self, name: &str, supported: i64) -> Result<()> {
        let given = self.integer(name, supported);
        ensure!(given == supported, "{name}={given} is not supported");
        Ok(())
    }

    pub fn float(&self, name: &str, default: f64) -> f64 {
        self.optional_float(name).unwrap_or(default)
    }

    pub fn optional_float(&self, name: &str) -> Option<f64> {
        if let Attribute::Float(float) = self.attribute(name)? {
            Some((*float).into())
        } else {
            None
        }
    }

    pub fn floats(&self, name: &str) -> &'a [f32] {
        if let Some(Attribute::Floats(floats)) = self.attribute(name) { floats } else { &[] }
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        if let Attribute::Text(text) = self.attribute(name)? { Some(text) } else { None }
    }

    pub fn texts(&self, name: &str) -> &'a [String] {
        if let Some(Attribute::Texts(texts)) = self.attribute(name) { texts } else { &[] }
    }

    /// What the attribute's text stands for. The first choice is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let given = self.text(name).unwrap_or(choices[0].0);
        let chosen = choices.iter().find(|(text, _)| *text == given).map(|&(_, meaning)| meaning);
        chosen.with_context(|| format!("{name}={given:?} is not supported"))
    }

    pub fn integers(&self, name: &str) -> Option<Vec<i64>> {
        if let Attribute::Integers(list) = self.attribute(name)? {
            Some(list.clone())
        } else {
            None
        }
    }

    pub fn lengths(&self, name: &str) -> Result<Option<Shape>> {
        let given = self.integers(name).filter(|list| !list.is_empty()).map(|list| lengths(&list));
        given.transpose().with_context(|| format!("negative {name} are not supported"))
    }

    pub fn tensor(&self, name: &str) -> Result<Option<Arc<Host>>> {
        match self.attribute(name) {
            None => Ok(None),
            Some(Attribute::Tensor(host)) => Ok(Some(Arc::clone(host))),
            Some(_) => bail!("its attribute {name} is not supported"),
        }
    }
}
