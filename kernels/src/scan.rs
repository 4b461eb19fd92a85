//! Running totals along one axis. The kernels are in `device/scan.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use crate::combine::{Combine, running_words};
use crate::divisor::Divisor;
use crate::launch::{Declared, PLAIN_THREADS, element_count, narrow};
use crate::modules::SCAN;
use crate::{Number, Result, View, axis_length};

/// The positions that one thread takes in a step.
const SCAN_RUN: Declared = 8;
/// Enough to fill any card. It is not the card's own figure, so that every card sums in one order.
const WORKGROUPS_WANTED: usize = 1024;
/// A row of fewer steps would not repay reading it twice, and another launch.
const LEAST_STEPS_TO_SPLIT: usize = 8;
/// The most totals of earlier parts that one thread reads, one after another.
const MOST_TOTALS_EACH: usize = 32;

/// Which scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scan {
    /// How an element joins the total so far.
    pub how: Combine,
    /// The axis along which the total runs.
    pub axis: usize,
    /// Whether a result leaves out its own element.
    pub is_exclusive: bool,
    /// Whether the total starts at the axis's end.
    pub is_reversed: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ScanShape {
    inner: Divisor,
    rows: u32,
    length: u32,
    part_length: u32,
    parts: u32,
    team_bits: u32,
    is_exclusive: u32,
    is_reversed: u32,
    is_wide: u32,
}

impl ScanShape {
    /// An inclusive scan forwards, in one part. No length is 0, and the input is aligned if it says so.
    fn new([rows, length, inner]: [usize; 3], is_aligned: bool) -> Self {
        // Teams that lie side by side read up to 64 neighbouring elements.
        let side_by_side = inner.next_power_of_two().min(64);
        let team = length.div_ceil(SCAN_RUN).next_power_of_two().min(PLAIN_THREADS / side_by_side);
        Self {
            inner: Divisor::of(inner),
            rows: narrow(rows),
            length: narrow(length),
            part_length: narrow(length),
            parts: 1,
            team_bits: team.ilog2(),
            is_wide: (is_aligned && inner == 1 && length.is_multiple_of(4)).into(),
            ..Self::zeroed()
        }
    }

    /// In as many parts as fill the GPU, if the rows are long enough.
    fn split(self) -> Self {
        let (length, step) = (self.length as usize, SCAN_RUN << self.team_bits);
        let wanted =
            (WORKGROUPS_WANTED / self.workgroups()).min(MOST_TOTALS_EACH << self.team_bits);
        if wanted < 4 || length <= LEAST_STEPS_TO_SPLIT * step {
            return self;
        }
        let part_length = length.div_ceil(wanted).next_multiple_of(step);
        Self {
            part_length: narrow(part_length),
            parts: narrow(length.div_ceil(part_length)),
            ..self
        }
    }

    fn workgroups(self) -> usize {
        (self.rows as usize).div_ceil(PLAIN_THREADS >> self.team_bits)
    }

    fn config(self) -> LaunchConfig {
        LaunchConfig::new([narrow(self.workgroups()), self.parts, 1], [narrow(PLAIN_THREADS), 1, 1])
    }
}

impl Scan {
    /// Queues the scan of `x` into `y`.
    pub fn run<T: Number>(self, stream: &Stream, x: View<T>, y: &mut DeviceBuffer<T>) -> Result {
        let (length, elements) = (axis_length(x.shape(), self.axis)?, element_count(x.shape())?);
        let x = x.made_dense(stream, "input", y.len())?;
        if elements == 0 {
            return Ok(());
        }
        let (rows, inner) = (elements / length, x.shape()[self.axis + 1..].iter().product());
        let shape = ScanShape {
            is_exclusive: self.is_exclusive.into(),
            is_reversed: self.is_reversed.into(),
            ..ScanShape::new([rows, length, inner], x.is_aligned_for(4)).split()
        };
        let (stem, words) = match self.how == Combine::Product && T::KERNEL_TYPE.is_float() {
            true => ("scan_scaled", 2),
            false => ("scan", running_words::<T>()),
        };
        let (kernel, is_split) = (SCAN.kernel::<T>(stream, stem)?, shape.parts > 1);
        let parts = if is_split { rows * shape.parts as usize } else { 0 };
        // SAFETY: only a split scan reads the totals, all of which its first launch writes.
        let mut totals = unsafe { stream.uninit::<u32>(parts * words) }?;
        for y in is_split.then_some(None).into_iter().chain([Some(y)]) {
            let launch = stream.launch(&kernel, shape.config()).arg(x.span()).arg(&mut totals);
            // SAFETY: both tensors have the shape's lengths.
            unsafe { launch.arg(y).arg(self.how as u32).arg(shape).enqueue() }?;
        }
        Ok(())
    }
}
