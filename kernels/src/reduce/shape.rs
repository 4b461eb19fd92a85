//! How a reduction is shared among teams of threads.

use bytemuck::{Pod, Zeroable};
use hip_rs::LaunchConfig;

use crate::indexer::{Axes, Indexer};
use crate::launch::{INDEX_LIMIT, PLAIN_THREADS as THREADS, element_count, narrow};
use crate::{Layout, Result, Shape};

/// Enough to fill any card. It is not the card's own figure, so that every card sums in one order.
const WORKGROUPS_WANTED: usize = 4096;
/// Elements for each thread: fewer would not repay the barriers that join a team, or a second launch.
const LEAST_FOR_A_MEMBER: usize = 16;
const LEAST_FOR_A_PART: usize = 32;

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
        let usual = members_for(LEAST_FOR_A_MEMBER);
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

    /// In as many parts as fill the GPU, if the reduction is long enough.
    pub(crate) fn split(self) -> Self {
        let (length, team) = (self.length as usize, 1 << self.team_bits);
        let wanted =
            (WORKGROUPS_WANTED / self.workgroups()).min(length / (team * LEAST_FOR_A_PART));
        if wanted < 2 {
            return self;
        }
        let part_length = length.div_ceil(wanted).next_multiple_of(LEAST_FOR_A_MEMBER * team);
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
