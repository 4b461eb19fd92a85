//! A tensor between two nodes.
//!
//! Shapes, and what is computed from them, stay on the host, so that reading them does not wait for the GPU.
//! Each method here works there if its operands are there and its result is small, and otherwise on the GPU.

mod arithmetic;
mod create;
mod host;
mod layout;
mod number;
mod product;
mod reduce;

use std::sync::Arc;

use anyhow::Result;
use hip_nn::{DataType, Formula, SharedTensor};
pub use host::Host;
pub use layout::{Shape, broadcast_shape, count};
pub use number::Number;

use crate::gpu::Worker;

/// The most elements of a tensor that is kept or computed on the host.
pub const SMALL: usize = 64;

#[derive(Clone, Debug)]
pub enum Data {
    Host(Arc<Host>),
    Device(SharedTensor),
    /// Elementwise work that waits to join more.
    Deferred(Box<Formula>),
}

impl Data {
    pub fn as_device(&self) -> Option<&SharedTensor> {
        if let Self::Device(tensor) = self { Some(tensor) } else { None }
    }
}

impl From<Host> for Data {
    fn from(host: Host) -> Self {
        Self::Host(Arc::new(host))
    }
}

impl From<SharedTensor> for Data {
    fn from(tensor: SharedTensor) -> Self {
        Self::Device(tensor)
    }
}

impl From<Formula> for Data {
    fn from(formula: Formula) -> Self {
        Self::Deferred(Box::new(formula))
    }
}

/// A clone shares the elements. That of a deferred value computes them again, unless it is [`settled`](Self::settled).
#[derive(Clone)]
pub struct Value<'a> {
    pub worker: &'a Worker,
    pub data: Data,
}

impl Worker {
    pub fn value(&self, data: impl Into<Data>) -> Value<'_> {
        Value { worker: self, data: data.into() }
    }
}

impl<'a> Value<'a> {
    pub fn data_type(&self) -> DataType {
        match &self.data {
            Data::Host(host) => host.data_type,
            Data::Device(tensor) => tensor.data_type(),
            Data::Deferred(formula) => formula.data_type(),
        }
    }

    pub fn shape(&self) -> &[usize] {
        match &self.data {
            Data::Host(host) => host.elements.shape(),
            Data::Device(tensor) => tensor.shape(),
            Data::Deferred(formula) => formula.shape(),
        }
    }

    pub fn rank(&self) -> usize {
        self.shape().len()
    }

    pub fn len(&self) -> usize {
        self.shape().iter().product()
    }

    /// The shape, if it has `N` axes. `what` names the tensor in the error.
    pub fn dimensions<const N: usize>(&self, what: &str) -> Result<[usize; N]> {
        let shape = self.shape();
        shape.try_into().map_err(|_| anyhow::anyhow!("{what} must have {N} axes, and is {shape:?}"))
    }

    pub fn as_host(&self) -> Option<&Host> {
        if let Data::Host(host) = &self.data { Some(host) } else { None }
    }

    /// The one element, if it is known without asking the GPU.
    pub fn as_number(&self) -> Option<Number> {
        self.as_host().and_then(Host::only)
    }

    pub fn device(self) -> Result<SharedTensor> {
        match self.data {
            Data::Host(host) => host.on_device(self.worker),
            Data::Device(tensor) => Ok(tensor),
            Data::Deferred(formula) => Ok(formula.evaluate(&self.worker.stream)?),
        }
    }

    /// It waits for the GPU if the elements are there.
    pub fn host(self) -> Result<Arc<Host>> {
        match self.data {
            Data::Host(host) => Ok(host),
            _ => Ok(Arc::new(Host::download(&self.worker.stream, self.device()?)?)),
        }
    }

    pub fn settled(self) -> Result<Self> {
        match self.data {
            Data::Deferred(_) => Ok(self.worker.value(self.device()?)),
            _ => Ok(self),
        }
    }
}

/// Calls a generic operator. In the body each name is a `&Tensor<T>` of the first one's type, and those after `;`
/// are optional.
macro_rules! on_device {
    ($bound:ident, |$stream:ident, $first:ident $(, $other:ident)* $(; $($optional:ident),+)?| $body:expr) => {{
        let (worker, $first) = ($first.worker, $first.device()?);
        $(let $other = $other.device()?;)*
        $($(let $optional = $optional.map($crate::value::Value::device).transpose()?;)+)?
        let $stream = &worker.stream;
        let result: anyhow::Result<hip_nn::SharedTensor> = hip_nn::dispatch!($first.data_type(), T: $bound => {
            let $first = $first.get::<T>()?;
            $(let $other = $other.get::<T>()?;)*
            $($(let $optional = $optional.as_ref().map(|given| given.get::<T>()).transpose()?;)+)?
            Ok($body?.into())
        });
        result.map(|tensor| worker.value(tensor))
    }};
}
pub(crate) use on_device;
