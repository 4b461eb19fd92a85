//! A copy whose source has neighbours along another axis than its last.

use bytemuck::{Pod, Zeroable};
use hip_rs::LaunchConfig;

use crate::divisor::Divisor;
use crate::indexer::{Axes, Indexer};
use crate::launch::{Declared, PLAIN_THREADS, element_count, narrow};
use crate::{Layout, Result};

const TRANSPOSED_SIDE: Declared = 64;
/// With fewer rows or columns most of a tile is idle, and the cache serves a plain walk well enough.
const SHORTEST_SIDE: usize = 12;

/// A batch of matrices, whose columns are neighbours in the source and whose rows are in the destination.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Transposition {
    batch: Indexer<2, 5>,
    origin: u32,
    rows: u32,
    columns: u32,
    /// In the source.
    row_stride: u32,
    /// In the destination.
    column_stride: u32,
    row_tiles: Divisor,
    column_tiles: Divisor,
    is_wide: u32,
}

impl Transposition {
    /// The copy of a source that is not empty into C order and its launch, if that is a transposition.
    /// `is_aligned` says whether both spans start where four elements can be accessed at once.
    pub(super) fn of(source: &Layout, is_aligned: bool) -> Result<Option<(Self, LaunchConfig)>> {
        let axes = Axes::of([source, &Layout::dense(source.shape())?]);
        let mut slower = axes.fastest_first();
        let Some((rows, [row_stride, _])) = slower.next() else { return Ok(None) };
        let Some((across, (columns, [_, column_stride]))) =
            slower.clone().enumerate().find(|(_, (_, strides))| strides[0] == 1)
        else {
            return Ok(None);
        };
        if row_stride.abs() <= 1 || rows.min(columns) < SHORTEST_SIDE {
            return Ok(None);
        }
        let others = slower.enumerate().filter(|(at, _)| *at != across).map(|(_, axis)| axis);
        let keeps_runs = rows % 4 == 0
            && columns % 4 == 0
            && row_stride % 4 == 0
            && others.clone().all(|(_, [stride, _])| stride % 4 == 0);
        let matrices = element_count(source.shape())? / (rows * columns);
        element_count(&[source.span().len()])?;
        let [row_tiles, column_tiles] = [rows, columns].map(|side| side.div_ceil(TRANSPOSED_SIDE));
        let shape = Self {
            batch: Axes::new(others.rev()).indexer()?,
            origin: narrow(source.origin() - source.span().start),
            rows: narrow(rows),
            columns: narrow(columns),
            row_stride: row_stride as u32,
            column_stride: column_stride as u32,
            row_tiles: Divisor::of(row_tiles),
            column_tiles: Divisor::of(column_tiles),
            is_wide: (is_aligned && keeps_runs).into(),
        };
        let workgroups = narrow(matrices * row_tiles * column_tiles);
        Ok(Some((shape, LaunchConfig::new([workgroups, 1, 1], [narrow(PLAIN_THREADS), 1, 1]))))
    }
}
