//! Tensors that are made from nothing.

use anyhow::{Result, ensure};
use hip_nn::{DataType, SharedTensor, Tensor, dispatch};

use super::{Host, Number, SMALL, Value};
use crate::gpu::Worker;

impl Worker {
    pub fn full(&self, data_type: DataType, shape: &[usize], number: Number) -> Result<Value<'_>> {
        self.value(Host::scalar(data_type, number)).broadcast(shape)
    }

    pub fn zeros(&self, data_type: DataType, shape: &[usize]) -> Result<Value<'_>> {
        self.full(data_type, shape, Number::Whole(0))
    }

    /// A list of `i64`s.
    pub fn lengths(&self, lengths: &[usize]) -> Result<Value<'_>> {
        let elements = lengths.iter().map(|&length| Number::Whole(length as i64));
        Ok(self.value(Host::from_elements(DataType::I64, &[lengths.len()], elements)?))
    }

    /// The `i64`s from 0 to before `count`.
    pub fn positions(&self, count: usize) -> Result<Value<'_>> {
        self.range(DataType::I64, [0, count as i64, 1].map(Number::Whole))
    }

    pub fn range(&self, data_type: DataType, bounds: [Number; 3]) -> Result<Value<'_>> {
        let [start, end, step] = bounds.map(Number::real);
        let [first, last, stride] = bounds.map(|bound| i128::from(bound.whole()));
        ensure!(step != 0.0, "the step is 0");
        let count = match data_type.is_float() {
            true => ((end - start) / step).ceil() as i128,
            false => (last - first + stride - stride.signum()) / stride,
        };
        if count <= SMALL as i128 {
            let element = |at: i128| match data_type.is_float() {
                true => Number::Real(start + at as f64 * step).cast(data_type),
                false => Number::Whole((first + at * stride) as i64),
            };
            let shape = [count.max(0) as usize];
            return Ok(self.value(Host::from_elements(
                data_type,
                &shape,
                (0..count).map(element),
            )?));
        }
        let [first, last, stride] = bounds.map(Number::whole);
        let tensor: hip_nn::Result<SharedTensor> = match data_type.is_float() {
            true => dispatch!(data_type, T: Float => {
                Tensor::<T>::arange_f64(&self.stream, start, end, step).map(Into::into)
            }),
            false => dispatch!(data_type, T: Integer => {
                Tensor::<T>::arange(&self.stream, first, last, stride).map(Into::into)
            }),
        };
        Ok(self.value(tensor?))
    }
}
