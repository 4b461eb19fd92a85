//! How a reduction is shared among teams of threads.

use bytemuck::{Pod, Zeroable};
use hip_rs::LaunchConfig;

use crate::indexer::{Axes, Indexer};
use crate::launch::{Declared, INDEX_LIMIT, PLAIN_THREADS as THREADS, element_count, narrow};
use crate::{Element, Layout, Result, Shape, View};

/// Enough to fill any card. It is not the card's own figure, so that every card sums in one order.
const WORKGROUPS_WANTED: usize = 4096;
/// What a thread loads at once. Fewer elements would not repay joining a team.
const BATCH_ELEMENTS: Declared = 16;
/// Fewer for each thread would not repay a second launch.
const LEAST_FOR_A_PART: usize = 32;
/// With so many elements, any card is busy even if each thread takes several batches.
const MANY_ELEMENTS: usize = 1 << 23;
/// Each thread's share is then at most this, and over half of it.
const LONG_SHARE: usize = 40;

/// What one access of a team covers. Four elements are neighbours, and aligned in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Access {
    /// One element.
    Narrow,
    /// Four positions of one result.
    Along,
    /// One position of four results.
    Across,
}

impl Access {
    /// The widest for a kernel that goes only along, and reads all of `operands`.
    pub(crate) fn along_all<T: Element>(operands: &[&View<T>]) -> Self {
        if operands.iter().all(|each| each.is_aligned_for(4)) { Self::Along } else { Self::Narrow }
    }
}

/// The most axes, after merging, among those that are kept and among those that are reduced.
const MOST_AXES: usize = 4;

/// A reduction as `device/team.h` takes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ReduceShape {
    kept: Indexer<1, 3>,
    reduced: Indexer<1, 3>,
    results: u32,
    /// Not 0.
    length: u32,
    part_length: u32,
    parts: u32,
    team_bits: u32,
    /// Whether a team's threads are neighbours, or its neighbours in each lane are the other teams.
    /// Either way, neighbouring threads read neighbouring elements.
    is_adjacent: u32,
    /// An `Access`.
    access: u32,
}

/// The axes that are kept, in order, and those that are reduced, in the order of their strides.
fn split_axes(layout: &Layout, reduced_axes: &[usize]) -> [Axes<1>; 2] {
    let axis = |at: usize| (layout.shape()[at], [layout.strides()[at]]);
    let kept = (0..layout.shape().len()).filter(|at| !reduced_axes.contains(at));
    let mut reduced = Shape::from_slice(reduced_axes);
    reduced.sort_by_key(|&at| std::cmp::Reverse(layout.strides()[at]));
    [Axes::new(kept.map(axis)), Axes::new(reduced.iter().copied().map(axis))]
}

/// How many rows fit in the room of `rows`, beside the partial results of a reduction across them.
pub(crate) fn rows_beside_partials(rows: usize) -> usize {
    rows - rows / LEAST_FOR_A_PART
}

impl ReduceShape {
    /// Whether a kernel can reduce an input of this layout where it lies.
    pub(crate) fn can_read(layout: &Layout, reduced_axes: &[usize]) -> bool {
        let fits = |axes: &Axes<1>| axes.fastest_first().len() <= MOST_AXES;
        layout.is_dense()
            || layout.is_ascending()
                && layout.span().len() <= INDEX_LIMIT
                && split_axes(layout, reduced_axes).iter().all(fits)
    }

    /// In one part, for a layout that it [can read](Self::can_read). `None` if that has no elements.
    ///
    /// `widest` is what the kernel implements, or narrow unless the input starts at a multiple of four
    /// elements. A kernel that can go across can go along too.
    pub(crate) fn new(
        layout: &Layout,
        reduced_axes: &[usize],
        widest: Access,
    ) -> Result<Option<Self>> {
        let elements = element_count(layout.shape())?;
        if elements == 0 {
            return Ok(None);
        }
        let [kept, reduced] = split_axes(layout, reduced_axes);
        let length: usize = reduced_axes.iter().map(|&axis| layout.shape()[axis]).product();
        let results = elements / length;

        let is_wide = |axes: &Axes<1>, others: &Axes<1>| {
            axes.is_contiguous() && axes.keeps_runs_of_four() && others.steps_by_fours()
        };
        let access = match widest {
            Access::Along | Access::Across if is_wide(&reduced, &kept) => Access::Along,
            Access::Across if is_wide(&kept, &reduced) => Access::Across,
            _ => Access::Narrow,
        };

        let members_for = |share: usize| length.div_ceil(share).next_power_of_two();
        let usual = members_for(BATCH_ELEMENTS);
        let beside = |teams: usize, most: usize| THREADS / teams.next_power_of_two().min(most);
        // Where there are so many, a team reads 64 neighbouring bytes of f32, or teams side by side 256.
        let team = match (access, reduced.is_contiguous()) {
            (Access::Along, _) => usual.max(members_for(4).min(4)).min(THREADS),
            (Access::Narrow, true) => usual.max(members_for(8).min(16)).min(THREADS),
            (Access::Across, _) => usual.min(beside(results / 4, 16)),
            (Access::Narrow, false) => usual.min(beside(results, 64)),
        };
        Ok(Some(Self {
            kept: kept.indexer()?,
            reduced: reduced.indexer()?,
            results: narrow(results),
            length: narrow(length),
            part_length: narrow(length),
            parts: 1,
            team_bits: team.ilog2(),
            is_adjacent: reduced.is_contiguous().into(),
            access: access as u32,
        }))
    }

    /// For a kernel that makes several passes. Its teams are larger, to hold more of each row, as long as those
    /// side by side still read 64 neighbouring bytes of f32.
    pub(crate) fn for_passes(self) -> Self {
        let team = (self.length as usize).div_ceil(BATCH_ELEMENTS).next_power_of_two();
        Self { team_bits: self.team_bits.max(team.min(THREADS / 16).ilog2()), ..self }
    }

    /// Narrow loads take many instructions, of which a short row would waste up to half on a batch that it
    /// does not fill. Where there is work enough, a row therefore has fewer threads, though at least four.
    fn with_longer_shares(self) -> Self {
        let is_narrow_row = self.access == Access::Narrow as u32 && self.is_adjacent == 1;
        if !is_narrow_row || self.results() * (self.length as usize) < MANY_ELEMENTS {
            return self;
        }
        let members_for = |share: usize| (self.length as usize).div_ceil(share).next_power_of_two();
        let team = members_for(LONG_SHARE).max(members_for(BATCH_ELEMENTS).min(4));
        Self { team_bits: self.team_bits.min(team.ilog2()), ..self }
    }

    /// For a kernel that makes one pass: in as many parts as fill the GPU, if the reduction is long enough.
    pub(crate) fn split(mut self) -> Self {
        self = self.with_longer_shares();
        let (length, team) = (self.length as usize, 1 << self.team_bits);
        let wanted =
            (WORKGROUPS_WANTED / self.workgroups()).min(length / (team * LEAST_FOR_A_PART));
        if wanted < 2 {
            return self;
        }
        let part_length = length.div_ceil(wanted).next_multiple_of(BATCH_ELEMENTS * team);
        Self {
            part_length: narrow(part_length),
            parts: narrow(length.div_ceil(part_length)),
            ..self
        }
    }

    /// What reduces the results of this one's parts, if it has several.
    pub(crate) fn over_parts(self) -> Result<Option<Self>> {
        match self.parts {
            1 => Ok(None),
            parts => {
                Self::new(&Layout::dense(&[self.results(), parts as usize])?, &[1], Access::Along)
            }
        }
    }

    /// Whether each thread's share is one batch, which it can hold in registers.
    pub(crate) fn is_one_batch(self) -> bool {
        self.part_length as usize <= BATCH_ELEMENTS << self.team_bits
    }

    pub(crate) fn results(self) -> usize {
        self.results as usize
    }

    /// Of all parts.
    pub(crate) fn partial_results(self) -> usize {
        self.results() * self.parts as usize
    }

    pub(crate) fn config(self) -> LaunchConfig {
        LaunchConfig::new([narrow(self.workgroups()), self.parts, 1], [narrow(THREADS), 1, 1])
    }

    fn workgroups(self) -> usize {
        let for_a_team = if self.access == Access::Across as u32 { 4 } else { 1 };
        self.results().div_ceil(for_a_team * (THREADS >> self.team_bits))
    }
}
