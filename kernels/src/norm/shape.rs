//! How the rows of a norm are shared among teams of threads.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use super::Norm;
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{Declared, PLAIN_THREADS, narrow};
use crate::{Float, Result, View};

/// The accesses that a thread holds in registers. For a gradient, half are the input's.
pub(super) const NORM_ACCESSES: Declared = 8;
/// The accesses that it holds of a group norm's long rows, where it needs few registers for parameters.
const NORM_PLANE_ACCESSES: Declared = 16;
/// The accesses whose weights and biases it loads together.
const NORM_PARAMETERS: Declared = 2;
/// Where each access is of one element, the forward pass needs more of both in flight to keep the memory busy.
pub(super) const NORM_NARROW_ACCESSES: Declared = 32;
const NORM_NARROW_PARAMETERS: Declared = 8;
/// The size of a wide access.
const NORM_ACCESS_BYTES: Declared = 16;
/// The room for the moments of one part of a row.
const NORM_MOMENT_WORDS: Declared = 8;
/// Enough to fill any card. It is not the card's own figure, so that every card sums in one order.
const WORKGROUPS_WANTED: usize = 2048;
/// The bytes that a workgroup can hold. Splitting such a row would not repay the second launch.
const LONGEST_WHOLE_ROW: usize = PLAIN_THREADS * NORM_PLANE_ACCESSES * NORM_ACCESS_BYTES;
/// So many rows keep a card busy as they are.
const ENOUGH_ROWS: usize = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct NormShape {
    pub rows: u32,
    pub length: u32,
    part_length: u32,
    parts: u32,
    team_bits: u32,
    groups: Divisor,
    group_channels: u32,
    plane: Divisor,
    epsilon: f32,
    is_centred: u32,
    pub is_wide: u32,
}

impl NormShape {
    pub(super) fn config(self) -> LaunchConfig {
        let workgroup = narrow(PLAIN_THREADS);
        let workgroups = self.rows.div_ceil(workgroup >> self.team_bits);
        LaunchConfig::new([workgroups, self.parts, 1], [workgroup, 1, 1])
    }

    /// Whether each access is wide and within one channel, and the usual kernel would read some twice.
    pub(super) fn has_long_planes<T>(self) -> bool {
        let held = PLAIN_THREADS * NORM_ACCESSES * NORM_ACCESS_BYTES / size_of::<T>();
        self.is_wide == 1 && self.length > self.group_channels && self.part_length as usize > held
    }

    /// Calls `launch(measured, measuring)` once, or twice for rows of several parts.
    pub(super) fn in_passes(
        self,
        stream: &Stream,
        mut launch: impl FnMut(Option<&DeviceBuffer<f32>>, Option<&mut DeviceBuffer<f32>>) -> Result,
    ) -> Result {
        if self.parts == 1 {
            return launch(None, None);
        }
        let words = (self.rows * self.parts) as usize * NORM_MOMENT_WORDS;
        // SAFETY: the first launch writes the moments of each part, and the second reads only those.
        let mut moments = unsafe { stream.uninit(words) }?;
        launch(None, Some(&mut moments))?;
        launch(Some(&moments), None)
    }
}

impl Norm {
    /// For a shape that is within the index range. `None` if it has no elements.
    pub(super) fn rows<T: Float>(
        self,
        operands: [Option<&View<T>>; 3],
        [wide_accesses, narrow_accesses]: [usize; 2],
    ) -> Result<Option<NormShape>> {
        let (Self { groups, .. }, [batch, channels, plane]) = (self, self.shape);
        if groups == 0 || !channels.is_multiple_of(groups) {
            return invalid(format!("{channels} channels do not make {groups} equal groups"));
        }
        if self.shape.contains(&0) {
            return Ok(None);
        }
        let (rows, length) = (batch * groups, channels / groups * plane);
        let widest = NORM_ACCESS_BYTES / size_of::<T>();
        let is_wide = if plane == 1 { length } else { plane }.is_multiple_of(widest)
            && operands.iter().flatten().all(|operand| operand.is_aligned_for(widest));
        let (width, accesses) =
            if is_wide { (widest, wide_accesses) } else { (1, narrow_accesses) };
        let members_for = |share: usize| length.div_ceil(share).next_power_of_two();
        // With few rows, the time is that of one thread's waits for its parameters.
        let together = if is_wide { NORM_PARAMETERS } else { NORM_NARROW_PARAMETERS.min(accesses) };
        let share = if rows < ENOUGH_ROWS { together } else { accesses };
        // Where a row is so long, a team's access covers at least 32 neighbouring elements.
        let team = members_for(share * width).max(members_for(width).min(32 / width));
        let team = team.min(PLAIN_THREADS);
        // In the second launch, each member of a team reads the moments of one part.
        let is_split = length > LONGEST_WHOLE_ROW / size_of::<T>() && rows < ENOUGH_ROWS;
        let wanted = if is_split { WORKGROUPS_WANTED / rows } else { 1 };
        let held = team * accesses * width;
        let part_length = length.div_ceil(wanted.clamp(1, team)).next_multiple_of(held).min(length);
        Ok(Some(NormShape {
            rows: narrow(rows),
            length: narrow(length),
            part_length: narrow(part_length),
            parts: narrow(length.div_ceil(part_length)),
            team_bits: team.ilog2(),
            groups: Divisor::of(groups),
            group_channels: narrow(channels / groups),
            plane: Divisor::of(plane),
            epsilon: self.epsilon,
            is_centred: self.is_centred.into(),
            is_wide: is_wide.into(),
        }))
    }
}
