//! One node of a graph with its operands, as an operator sees it.

use anyhow::{Context, Result, ensure};
use hip_nn::Tensor;
use hip_rs::Stream;

use crate::proto::{Attribute, Node};
use crate::value::{Element, Value};

/// A node's outputs, in order.
pub type Outputs = Result<Vec<Value>>;

pub struct Call<'a> {
    pub stream: &'a Stream,
    pub node: &'a Node,
    pub inputs: Vec<&'a Value>,
    /// The version of the operator set, on which some meanings depend.
    pub version: i64,
}

impl Call<'_> {
    pub fn input(&self, index: usize) -> Result<&Value> {
        self.inputs.get(index).copied().with_context(|| format!("input {index} is missing"))
    }

    pub fn tensor<T: Element>(&self, index: usize) -> Result<Tensor<T>> {
        self.input(index)?.upload(self.stream)
    }

    pub fn optional_tensor<T: Element>(&self, index: usize) -> Result<Option<Tensor<T>>> {
        self.inputs.get(index).map(|value| value.upload(self.stream)).transpose()
    }

    pub fn scalar<T: Element>(&self, value: f64) -> Result<Tensor<T>> {
        Ok(Tensor::full(self.stream, &[], T::from_f64(value))?)
    }

    pub fn download<T: Element>(&self, tensor: &Tensor<T>) -> Result<Value> {
        Value::download(self.stream, tensor)
    }

    pub fn output<T: Element>(&self, tensor: &Tensor<T>) -> Outputs {
        Ok(vec![self.download(tensor)?])
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.node.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub fn integer(&self, name: &str, default: i64) -> i64 {
        self.attribute(name).map_or(default, |attribute| attribute.integer)
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.integer(name, default.into()) != 0
    }

    pub fn float(&self, name: &str, default: f64) -> f64 {
        self.attribute(name).map_or(default, |attribute| attribute.float.into())
    }

    pub fn text(&self, name: &str) -> Option<&[u8]> {
        self.attribute(name).map(|attribute| &attribute.text[..])
    }

    pub fn lengths(&self, name: &str) -> Result<Option<Vec<usize>>> {
        self.attribute(name).map(|attribute| lengths(&attribute.integers)).transpose()
    }

    /// In ascending order. Older operator sets give them as an attribute, and newer as an input.
    pub fn axes(&self, rank: usize) -> Result<Vec<usize>> {
        let listed = self.attribute("axes").map(|attribute| attribute.integers.clone());
        let listed = listed.or_else(|| self.inputs.get(1).map(|value| value.integers()));
        let axes = listed.into_iter().flatten().map(|index| axis(index, rank));
        let mut axes = axes.collect::<Result<Vec<_>>>()?;
        axes.sort_unstable();
        Ok(axes)
    }
}

pub fn lengths(integers: &[i64]) -> Result<Vec<usize>> {
    integers.iter().map(|&integer| Ok(integer.try_into()?)).collect()
}

/// A negative index counts from the end.
pub fn axis(index: i64, rank: usize) -> Result<usize> {
    let count = i64::try_from(rank)?;
    ensure!((-count..count).contains(&index), "{rank} dimensions have no axis {index}");
    Ok(index.rem_euclid(count).try_into()?)
}
