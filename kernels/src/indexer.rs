//! How a kernel finds, for an index into a dense result, the elements of its strided operands.

use bytemuck::{Pod, Zeroable};
use smallvec::SmallVec;

use crate::divisor::Divisor;
use crate::{Error, Layout, Result};

/// The axes of a non-empty index space, fastest first. None has a length of 1, and neighbours that
/// are contiguous in all `N` operands are merged.
#[derive(Clone, Debug)]
pub(crate) struct Axes<const N: usize>(SmallVec<[(usize, [isize; N]); 5]>);

impl<const N: usize> Axes<N> {
    /// From lengths and strides, slowest first.
    pub(crate) fn new(axes: impl DoubleEndedIterator<Item = (usize, [isize; N])>) -> Self {
        let mut merged = Self(SmallVec::new());
        for (length, strides) in axes.rev().filter(|&(length, _)| length != 1) {
            match merged.0.last_mut() {
                Some((inner, steps))
                    if steps.map(|step| step.wrapping_mul(inner.cast_signed())) == strides =>
                {
                    *inner *= length;
                }
                _ => merged.0.push((length, strides)),
            }
        }
        merged
    }

    /// Of operands that have one shape.
    pub(crate) fn of(layouts: [&Layout; N]) -> Self {
        let axes = layouts[0].shape().iter().enumerate();
        Self::new(axes.map(|(axis, &length)| (length, layouts.map(|each| each.strides()[axis]))))
    }

    pub(crate) fn fastest_first(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, [isize; N])> + ExactSizeIterator + Clone {
        self.0.iter().copied()
    }

    /// Whether the fastest axis has a stride of 1 in the first operand.
    pub(crate) fn is_contiguous(&self) -> bool {
        self.0.first().is_some_and(|(_, strides)| strides[0] == 1)
    }

    /// Whether every stride of the first operand is a multiple of four.
    pub(crate) fn steps_by_fours(&self) -> bool {
        self.0.iter().all(|(_, strides)| strides[0] % 4 == 0)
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

    pub(crate) fn indexer<const DIVIDED: usize>(&self) -> Result<Indexer<N, DIVIDED>> {
        let Some(((_, slowest), divided)) = self.0.split_last() else {
            return Ok(Indexer::zeroed());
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
        Ok(Indexer { divided_axes: divided.len() as u32, lengths, strides, slowest_strides })
    }
}

/// Axes run from the fastest. The slowest needs no division, so it stands apart. Strides count
/// elements and wrap around, which lets one be negative.
#[derive(Clone, Copy, Pod, Zeroable)]
// It has only words, so packing moves nothing.
#[repr(C, packed)]
pub(crate) struct Indexer<const OPERANDS: usize, const DIVIDED: usize> {
    divided_axes: u32,
    lengths: [Divisor; DIVIDED],
    strides: [[u32; DIVIDED]; OPERANDS],
    slowest_strides: [u32; OPERANDS],
}
