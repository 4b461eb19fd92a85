//! Broadcasting, and where a dense index space lies in strided operands.

use bytemuck::{Pod, Zeroable};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::{Error, Result};

/// The shape to which two broadcast, by NumPy's rules.
pub fn broadcast_shape(a: &[usize], b: &[usize]) -> Result<Vec<usize>> {
    let rank = a.len().max(b.len());
    let length = |shape: &[usize], axis: usize| {
        (axis + shape.len()).checked_sub(rank).map_or(1, |own_axis| shape[own_axis])
    };
    let lengths = (0..rank).map(|axis| match (length(a, axis), length(b, axis)) {
        (1, other) | (other, 1) => Ok(other),
        (first, second) if first == second => Ok(first),
        (first, second) => invalid(format!(
            "{a:?} and {b:?} do not broadcast: lengths {first} and {second} differ, and neither is 1"
        )),
    });
    lengths.collect()
}

/// The strides of a dense `shape` as an operand of a result of `rank`: 0 along a length of 1.
///
/// The shape has elements, and they are within the index range.
pub(crate) fn broadcast_strides(shape: &[usize], rank: usize) -> Vec<isize> {
    let (mut strides, mut next) = (vec![0; rank], 1);
    for (stride, &length) in strides.iter_mut().rev().zip(shape.iter().rev()) {
        *stride = if length == 1 { 0 } else { next };
        next *= length.cast_signed();
    }
    strides
}

/// The axes of a non-empty index space, fastest first. None has a length of 1, and neighbours that
/// are contiguous in all `N` operands are merged.
#[derive(Clone, Debug)]
pub(crate) struct Axes<const N: usize>(Vec<(usize, [isize; N])>);

impl<const N: usize> Axes<N> {
    /// From lengths and strides, slowest first.
    pub(crate) fn new(axes: impl DoubleEndedIterator<Item = (usize, [isize; N])>) -> Self {
        let mut merged: Vec<(usize, [isize; N])> = Vec::new();
        for (length, strides) in axes.rev().filter(|&(length, _)| length != 1) {
            match merged.last_mut() {
                Some((inner, steps)) if steps.map(|step| step * inner.cast_signed()) == strides => {
                    *inner *= length;
                }
                _ => merged.push((length, strides)),
            }
        }
        Self(merged)
    }

    /// Of a result, over dense operands that broadcast to it.
    pub(crate) fn broadcast(result: &[usize], operands: [&[usize]; N]) -> Self {
        let strides = operands.map(|shape| broadcast_strides(shape, result.len()));
        let axes = result.iter().enumerate();
        Self::new(axes.map(|(axis, &length)| (length, strides.each_ref().map(|each| each[axis]))))
    }

    /// Whether the fastest axis has a stride of 1 in the first operand.
    pub(crate) fn is_contiguous(&self) -> bool {
        self.0.first().is_some_and(|(_, strides)| strides[0] == 1)
    }

    /// Whether, in each operand, an aligned run of four indices is one element or an aligned run.
    pub(crate) fn keeps_runs_of_four(&self) -> bool {
        let Some(((length, fastest), others)) = self.0.split_first() else { return false };
        let is_aligned =
            |operand: usize| others.iter().all(|(_, strides)| strides[operand] % 4 == 0);
        length.is_multiple_of(4)
            && (0..N).all(|operand| match fastest[operand] {
                0 => true,
                1 => is_aligned(operand),
                _ => false,
            })
    }

    /// The least and the greatest offset in the first operand.
    pub(crate) fn reach(&self) -> [isize; 2] {
        let ends = self.0.iter().map(|(length, strides)| (length.cast_signed() - 1) * strides[0]);
        [ends.clone().map(|end| end.min(0)).sum(), ends.map(|end| end.max(0)).sum()]
    }

    pub(crate) fn layout<const DIVIDED: usize>(&self) -> Result<Layout<N, DIVIDED>> {
        let Some(((_, slowest), divided)) = self.0.split_last() else {
            return Ok(Layout::zeroed());
        };
        if divided.len() > DIVIDED {
            return Err(Error::TooLarge(format!(
                "its shapes have {} axes that cannot be merged, and the limit is {}",
                self.0.len(),
                DIVIDED + 1
            )));
        }
        let (mut lengths, mut strides) = ([Divisor::zeroed(); DIVIDED], [[0; DIVIDED]; N]);
        for (axis, (length, steps)) in divided.iter().enumerate() {
            lengths[axis] = Divisor::of(*length);
            strides.iter_mut().zip(steps).for_each(|(strides, &step)| strides[axis] = step as u32);
        }
        let slowest_strides = slowest.map(|step| step as u32);
        Ok(Layout { divided_axes: divided.len() as u32, lengths, strides, slowest_strides })
    }
}

/// Mirrors `device/layout.h`. It has only words, so packing moves nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Layout<const N: usize, const DIVIDED: usize> {
    divided_axes: u32,
    lengths: [Divisor; DIVIDED],
    strides: [[u32; DIVIDED]; N],
    slowest_strides: [u32; N],
}

pub(crate) type ElementLayout<const N: usize> = Layout<N, 7>;
