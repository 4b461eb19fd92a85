//! One node of a graph with its operands, as an operator sees it.

use anyhow::{Context, Result, ensure};
use hip_nn::{Element, SharedTensor, Tensor};
use hip_rs::Stream;

use crate::proto::{Attribute, Node};
use crate::value::Value;

/// A node's outputs, in order.
pub type Outputs = Result<Vec<SharedTensor>>;

pub struct Call<'a> {
    pub stream: &'a Stream,
    pub node: &'a Node,
    /// `None` for an optional one that is left out.
    pub inputs: Vec<Option<&'a Value>>,
    /// The version of the operator set, on which some meanings depend.
    pub version: i64,
}

pub fn output(tensor: impl Into<SharedTensor>) -> Outputs {
    Ok(vec![tensor.into()])
}

impl Call<'_> {
    pub fn optional(&self, index: usize) -> Option<&Value> {
        *self.inputs.get(index)?
    }

    pub fn input(&self, index: usize) -> Result<&Value> {
        self.optional(index).with_context(|| format!("input {index} is missing"))
    }

    pub fn shared(&self, index: usize) -> Result<SharedTensor> {
        self.input(index)?.upload(self.stream)
    }

    pub fn tensor<T: Element>(&self, index: usize) -> Result<Tensor<T>> {
        Ok(self.shared(index)?.into_tensor(self.stream)?)
    }

    /// The input, cast to `T`.
    pub fn converted<T: Element>(&self, index: usize) -> Result<Tensor<T>> {
        let cast = self.shared(index)?.cast(self.stream, hip_nn::DataType::of::<T>())?;
        Ok(cast.into_tensor(self.stream)?)
    }

    pub fn optional_tensor<T: Element>(&self, index: usize) -> Result<Option<Tensor<T>>> {
        self.optional(index).map(|_| self.tensor(index)).transpose()
    }

    pub fn wants_output(&self, index: usize) -> bool {
        self.node.outputs.get(index).is_some_and(|name| !name.is_empty())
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

    /// Older operator sets give some lists as an attribute, and newer ones as an input.
    pub fn list(&self, name: &str, input: usize) -> Result<Option<Vec<i64>>> {
        let listed = self.attribute(name).map(|attribute| Ok(attribute.integers.clone()));
        listed.or_else(|| self.optional(input).map(Value::integers)).transpose()
    }

    /// In ascending order.
    pub fn axes(&self, rank: usize) -> Result<Vec<usize>> {
        let axes = self.list("axes", 1)?.into_iter().flatten().map(|index| axis(index, rank));
        let mut axes = axes.collect::<Result<Vec<_>>>()?;
        axes.sort_unstable();
        Ok(axes)
    }

    /// The attribute `axis`, among those of the first input.
    pub fn axis(&self, default: i64) -> Result<usize> {
        axis(self.integer("axis", default), self.input(0)?.shape.len())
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
