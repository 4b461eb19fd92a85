//! A copy that cannot use wide accesses. A thread finds its row once, and moves several of its elements.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceSlice, DeviceSliceMut, Stream};

use crate::divisor::Divisor;
use crate::indexer::{Axes, Indexer};
use crate::launch::{Declared, grid_for, narrow};
use crate::modules::COPY;
use crate::{Element, Layout, Result};

const ROW_SHARE: Declared = 8;
/// In a shorter row too few neighbouring threads would touch neighbouring elements.
const SHORTEST_ROW: usize = 4 * ROW_SHARE;

/// The rows of a source and of a destination, in that order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CopiedRows {
    starts: Indexer<2, 6>,
    origins: [u32; 2],
    steps: [u32; 2],
    length: u32,
    row_threads: Divisor,
    threads: u32,
}

impl CopiedRows {
    /// For layouts that a [`Walk`](crate::walk::Walk) has accepted. `None` if their rows are short.
    pub(super) fn of(layouts: [&Layout; 2]) -> Result<Option<Self>> {
        let axes = Axes::of(layouts);
        let mut slower = axes.fastest_first();
        let Some((length, steps)) = slower.next().filter(|row| row.0 >= SHORTEST_ROW) else {
            return Ok(None);
        };
        let row_threads = length.div_ceil(ROW_SHARE);
        Ok(Some(Self {
            starts: Axes::new(slower.rev()).indexer()?,
            origins: layouts.map(|layout| narrow(layout.origin() - layout.span().start)),
            steps: steps.map(|step| step as u32),
            length: narrow(length),
            row_threads: Divisor::of(row_threads),
            threads: narrow(layouts[0].len() / length * row_threads),
        }))
    }

    /// # Safety
    /// `x` and `y` must be the layouts' spans, which count elements of `size` bytes.
    pub(super) unsafe fn copy<T: Element, Y: Element>(
        self,
        stream: &Stream,
        size: usize,
        x: DeviceSlice<T>,
        y: DeviceSliceMut<Y>,
    ) -> Result {
        let kernel = COPY.mover_of_size(stream, "rows", size)?;
        let launch = stream.launch(&kernel, grid_for(self.threads as usize, 1)).arg(x).arg(y);
        // SAFETY: the caller's promise.
        Ok(unsafe { launch.arg(self).enqueue() }?)
    }
}
