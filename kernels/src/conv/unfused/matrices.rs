//! The matrices between an unfused convolution's launches, and the peaks that go with them.

use bytemuck::{Pod, Zeroable};
use hip_rs::LaunchConfig;

use crate::divisor::Divisor;
use crate::launch::{Declared, PLAIN_THREADS, narrow};

/// The rows that one workgroup takes. Each is a crew's.
const UNFUSED_ROWS: Declared = 8;
const CREW: usize = PLAIN_THREADS / UNFUSED_ROWS;
/// The guard tells an outlier from its ground by the peaks of so many shares of a line.
const SHARES: usize = 8;

/// A matrix of f32 for each point and group, one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Matrices {
    /// With the one that vouches for results, if there is one.
    pub points: usize,
    pub groups: usize,
    pub rows: usize,
    pub columns: usize,
}

/// Whether each row has its peaks noted, or each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    Rows,
    Columns,
}

/// Matrices as the kernels take them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PointMatrices {
    rows: u32,
    columns: u32,
    point_step: u32,
    column_tiles: Divisor,
}

/// Where the peaks of each run of each line's elements lie.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PeakRuns {
    runs: u32,
    run_bits: u32,
    /// Of one group.
    lines: u32,
    run_step: u32,
}

impl Matrices {
    pub(super) fn shape(self) -> [usize; 3] {
        [self.points * self.groups, self.rows, self.columns]
    }

    /// It saturates, so that a size which is far too large can still be refused.
    pub(super) fn len(self) -> usize {
        self.shape().into_iter().fold(1, usize::saturating_mul)
    }

    pub(super) fn layout(self) -> PointMatrices {
        PointMatrices {
            rows: narrow(self.rows),
            columns: narrow(self.columns),
            point_step: narrow(self.len() / self.points),
            column_tiles: Divisor::of(self.columns.div_ceil(CREW)),
        }
    }

    pub(super) fn config(self) -> LaunchConfig {
        let tiles = self.rows.div_ceil(UNFUSED_ROWS) * self.columns.div_ceil(CREW);
        LaunchConfig::new([tiles, self.groups, 1].map(narrow), [narrow(PLAIN_THREADS), 1, 1])
    }

    /// How many lines a group has, how many runs each has, and the length of those.
    fn runs(self, lines: Lines) -> [usize; 3] {
        match lines {
            Lines::Rows => {
                let length = 1 << (self.columns / SHARES).clamp(1, CREW).ilog2();
                [self.rows, self.columns.div_ceil(length), length]
            }
            Lines::Columns => [self.columns, self.rows.div_ceil(UNFUSED_ROWS), UNFUSED_ROWS],
        }
    }

    pub(super) fn peak_count(self, lines: Lines) -> usize {
        let [lines, runs, _] = self.runs(lines);
        (self.groups * lines).saturating_mul(runs)
    }

    pub(super) fn peak_runs(self, lines: Lines) -> PeakRuns {
        let [lines, runs, length] = self.runs(lines);
        let [runs, lines, run_step] = [runs, lines, self.groups * lines].map(narrow);
        PeakRuns { runs, run_bits: length.ilog2(), lines, run_step }
    }
}
