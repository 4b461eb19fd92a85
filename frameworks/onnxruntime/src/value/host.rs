//! A small tensor in the host's memory.

use std::sync::OnceLock;

use anyhow::Result;
use hip_nn::hip_rs::{Stream, bytemuck};
use hip_nn::{DataType, SharedTensor, dispatch};
use ndarray::{ArrayD, ArrayViewD, IxDyn};

use super::{Number, SMALL, Shape, broadcast_shape, count};
use crate::gpu::Worker;

#[derive(Debug)]
pub struct Host {
    pub data_type: DataType,
    pub elements: ArrayD<Number>,
    /// So that a constant is uploaded once.
    copy: OnceLock<SharedTensor>,
}

impl Host {
    pub fn new(data_type: DataType, elements: ArrayD<Number>) -> Self {
        Self { data_type, elements, copy: OnceLock::new() }
    }

    /// The elements are in C order.
    pub fn from_elements(
        data_type: DataType,
        shape: &[usize],
        elements: impl IntoIterator<Item = Number>,
    ) -> Result<Self> {
        Ok(Self::new(data_type, ArrayD::from_shape_vec(shape, Vec::from_iter(elements))?))
    }

    pub fn from_bytes(data_type: DataType, shape: &[usize], bytes: &[u8]) -> Result<Self> {
        dispatch!(data_type, T: Element => {
            let elements = bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>);
            Self::from_elements(data_type, shape, elements.map(Number::of))
        })
    }

    pub fn scalar(data_type: DataType, number: Number) -> Self {
        Self::new(data_type, ArrayD::from_elem(IxDyn(&[]), number.cast(data_type)))
    }

    pub fn download(stream: &Stream, tensor: SharedTensor) -> Result<Self> {
        let mut host = dispatch!(tensor.data_type(), T: Element => {
            let elements = tensor.get::<T>()?.to_vec(stream)?.into_iter().map(Number::of);
            Self::from_elements(tensor.data_type(), tensor.shape(), elements)
        })?;
        host.copy = tensor.into();
        Ok(host)
    }

    pub fn on_device(&self, worker: &Worker) -> Result<SharedTensor> {
        if let Some(copy) = self.copy.get() {
            return Ok(copy.clone());
        }
        let copy = dispatch!(self.data_type, T: Element => {
            let elements = Vec::from_iter(self.elements.iter().map(|number| number.element::<T>()));
            worker.upload(self.data_type, self.elements.shape(), bytemuck::cast_slice(&elements))
        })?;
        Ok(self.copy.get_or_init(|| copy).clone())
    }

    pub fn only(&self) -> Option<Number> {
        self.elements.first().copied().filter(|_| self.elements.len() == 1)
    }

    pub fn integers(&self) -> Vec<i64> {
        self.elements.iter().map(|number| number.whole()).collect()
    }

    pub fn cast(&self, to: DataType) -> Self {
        Self::new(to, self.elements.mapv(|number| number.cast(to)))
    }

    pub fn viewed(&self, view: ArrayViewD<Number>) -> Self {
        Self::new(self.data_type, view.to_owned())
    }

    /// Applies `function` to the operands' broadcast elements. `None` if it declines one, if the result is not
    /// small, or if they do not broadcast.
    pub fn map<const N: usize>(
        operands: [&Self; N],
        data_type: DataType,
        function: impl Fn([Number; N]) -> Option<Number>,
    ) -> Option<Self> {
        let mut shapes = operands.iter().map(|operand| operand.elements.shape());
        let shape = shapes.try_fold(Shape::new(), |all, own| broadcast_shape(&all, own).ok())?;
        let length = count(&shape).ok().filter(|&length| length <= SMALL)?;
        let views = operands.map(|operand| operand.elements.broadcast(&shape[..]));
        let mut sources = views.map(|view| view.into_iter().flatten());
        let results = (0..length).map(|_| {
            function(sources.each_mut().map(|source| *source.next().expect("it has this shape")))
        });
        Self::from_elements(data_type, &shape, results.collect::<Option<Vec<_>>>()?).ok()
    }
}
