//! The table that tells a gathering kernel where each step of the reduction reads.

use bytemuck::{Pod, Zeroable};

use super::problem::{Axis, Problem};
use crate::packing::LONGEST_STEP;

/// One step of a reduction, worked out on the host so that the kernel's loop divides nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tap {
    /// From the window's corner, in elements, modulo 2^32.
    offset: u32,
    /// The tap is skipped where these meet a window's `outside_bits`, in `device/conv/loaders.h`.
    bits: u32,
}

/// The table is built on the host, where this many take 128 MiB.
const MOST_TAPS: usize = 1 << 24;

/// Outside every window: fills the last step of the reduction.
const FILLER: Tap = Tap { offset: 0, bits: 1 };

/// Only an axis along which a tap can miss the image takes bits.
fn bit_count(axis: &Axis) -> usize {
    if axis.can_miss() { axis.filter } else { 0 }
}

/// Whether a tap's bits can describe the problem's filter, in a table of a sane size.
pub(super) fn fit(problem: &Problem) -> bool {
    problem.reduction() <= MOST_TAPS
        && problem.axes.iter().map(bit_count).sum::<usize>() < u32::BITS as usize
}

/// The taps of a problem that [`fit`]s, filled up to a whole step of any tile.
pub(super) fn table(problem: &Problem) -> Vec<Tap> {
    let length = problem.reduction().next_multiple_of(LONGEST_STEP);
    let [vertical, horizontal] = &problem.axes;
    let bit = |axis: &Axis, first: usize, tap: usize| match bit_count(axis) {
        0 => 0,
        _ => 1u32 << (first + tap),
    };
    let mut taps = Vec::with_capacity(length);
    for channel in 0..problem.group_channels {
        for row in 0..vertical.filter {
            for column in 0..horizontal.filter {
                let line = (channel * vertical.input + row * vertical.dilation) as u32;
                let across = (column * horizontal.dilation) as u32;
                taps.push(Tap {
                    offset: line.wrapping_mul(horizontal.input as u32).wrapping_add(across),
                    bits: bit(vertical, 1, row) | bit(horizontal, 1 + bit_count(vertical), column),
                });
            }
        }
    }
    taps.resize(length, FILLER);
    taps
}
