//! The tensors on the device that a search runs its candidates on.

use hip_rs::{DeviceBuffer, Stream};

use super::Run;
use crate::Float;
use crate::error::Failure;

pub(super) struct Bench<'a, T> {
    stream: &'a Stream,
    operands: [DeviceBuffer<T>; 2],
    result: DeviceBuffer<T>,
}

impl<'a, T: Float> Bench<'a, T> {
    pub(super) fn new(
        stream: &'a Stream,
        [a, b]: &[Vec<T>; 2],
        result_length: usize,
    ) -> Result<Self, Failure> {
        let operands = [stream.upload(a)?, stream.upload(b)?];
        Ok(Self { stream, operands, result: stream.zeros(result_length)? })
    }

    /// Replaces the elements of one operand from `start` on.
    pub(super) fn write(
        &mut self,
        operand: usize,
        start: usize,
        values: &[T],
    ) -> Result<(), Failure> {
        let part = self.operands[operand].slice_mut(start..start + values.len())?;
        Ok(self.stream.write(values, part)?)
    }

    pub(super) fn queue(&mut self, candidate: &impl Run<T>) -> Result<(), Failure> {
        candidate.queue(self.operands.each_ref(), &mut self.result)
    }

    /// Runs `candidate` and waits. The elements that it does not write are NaN.
    pub(super) fn result_of(&mut self, candidate: &impl Run<T>) -> Result<Vec<T>, Failure> {
        self.stream.fill(T::element_from_f64(f64::NAN), &mut self.result)?;
        self.queue(candidate)?;
        Ok(self.stream.download(&self.result)?)
    }
}
