//! Which tile makes a matrix product, and into how many parts its reduction is split.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use crate::Result;
use crate::cost::{Builds, Fitted, Gpu, Overhead, Work};
use crate::launch::{INDEX_LIMIT, element_count, narrow};
use crate::reduce::rows_beside_partials;

/// How far a tile's reduction advances in one step.
const DEPTH: usize = 8;

/// How grid y splits a reduction.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Schedule {
    /// A multiple of 8, as is `part_length`.
    pub padded_reduction: u32,
    pub part_length: u32,
    pub result_length: u32,
}

/// Room for so many parts of a result of this length. Given none, a kernel writes the result itself.
///
/// # Safety
/// Each sum must be written before it is read.
pub(crate) unsafe fn partial_sums(
    stream: &Stream,
    copies @ [parts, _]: [usize; 2],
) -> Result<Option<DeviceBuffer<f32>>> {
    if parts == 1 {
        return Ok(None);
    }
    // SAFETY: the caller's promise.
    Ok(Some(unsafe { stream.uninit(element_count(&copies)?) }?))
}

/// One kernel.
#[derive(Debug)]
pub(crate) struct Tile {
    /// The end of its name.
    pub name: &'static str,
    /// The macro in its module's source that defines it, and what that takes after the name and threads.
    pub definition: (&'static str, &'static str),
    pub builds: Builds,
    pub rows: usize,
    pub columns: usize,
    pub threads: usize,
    pub efficiency: Fitted,
    pub overhead: Overhead,
}

impl Tile {
    /// The kernel's line in its module's list in `device/declared.h`.
    pub(crate) fn entry(&self) -> String {
        let Self { name, rows, columns, threads, definition: (kind, rest), .. } = self;
        format!("{}{kind}({name}, {threads}, {rows}, {columns}, {rest})", self.builds.prefix())
    }
}

/// The sizes of `count` matrix products.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Products {
    pub count: usize,
    pub rows: usize,
    pub columns: usize,
    pub reduction: usize,
}

impl Products {
    pub(crate) fn result_length(self) -> usize {
        self.count * self.rows * self.columns
    }

    /// Every way to make them with one of `tiles`, the most promising first.
    pub(crate) fn ways(
        self,
        tiles: impl IntoIterator<Item = &'static Tile>,
        gpu: Gpu,
        workspace_bytes: usize,
    ) -> Vec<Way> {
        let steps = self.reduction.div_ceil(DEPTH).max(1);
        let room = workspace_bytes.min(INDEX_LIMIT) / (self.result_length() * size_of::<f32>());
        let most_parts = rows_beside_partials(room);
        let splits = |tile| {
            let whole = Way { products: self, tile, part_length: steps * DEPTH };
            let lengths = gpu.part_steps(steps, whole.workgroups(), most_parts);
            lengths.into_iter().map(move |steps| Way { part_length: steps * DEPTH, ..whole })
        };
        let fits_a_grid = |way: &Way| way.workgroups() * way.tile.threads <= u32::MAX as usize;
        let tiles = tiles.into_iter().filter(|tile| gpu.is_among(tile.builds));
        let mut ways = Vec::from_iter(tiles.flat_map(splits).filter(fits_a_grid));
        ways.sort_by_cached_key(|way| way.cycles(gpu) as u64);
        ways
    }
}

/// One correct way to make some matrix products.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub(crate) products: Products,
    pub(crate) tile: &'static Tile,
    part_length: usize,
}

impl Way {
    /// Into how many parts the reduction is split.
    pub(crate) fn parts(&self) -> usize {
        self.padded_reduction().div_ceil(self.part_length)
    }

    /// The same tile and part length, for another length of reduction.
    pub(crate) fn with_reduction(self, reduction: usize) -> Self {
        Self { products: Products { reduction, ..self.products }, ..self }
    }

    /// Of one product: along the rows, and along the columns.
    pub(crate) fn tiles(&self) -> [usize; 2] {
        [
            self.products.rows.div_ceil(self.tile.rows),
            self.products.columns.div_ceil(self.tile.columns),
        ]
    }

    pub(crate) fn config(&self) -> LaunchConfig {
        let grid = [self.workgroups(), self.parts(), 1];
        LaunchConfig::new(grid.map(narrow), [narrow(self.tile.threads), 1, 1])
    }

    pub(crate) fn schedule(&self) -> Schedule {
        // A tile of one row is a direct kernel, which takes no steps.
        let is_direct = self.tile.rows == 1;
        let reduction = if is_direct { self.products.reduction } else { self.padded_reduction() };
        Schedule {
            padded_reduction: narrow(reduction),
            part_length: narrow(self.part_length),
            result_length: narrow(self.products.result_length()),
        }
    }

    /// An empty reduction takes one step, of zeros.
    fn padded_reduction(&self) -> usize {
        self.products.reduction.max(1).next_multiple_of(DEPTH)
    }

    fn workgroups(&self) -> usize {
        self.products.count * self.tiles().iter().product::<usize>()
    }

    pub(crate) fn cycles(&self, gpu: Gpu) -> f64 {
        let Tile { rows, columns, threads, efficiency, overhead, .. } = *self.tile;
        // A direct kernel's threads share the reduction, and not the tile.
        let (sums, terms) = match rows {
            1 => (columns, self.part_length.div_ceil(threads)),
            _ => (rows * columns / threads, self.part_length),
        };
        let workgroups = self.workgroups() * self.parts();
        gpu.multiplying(Work { workgroups, threads, sums, terms, efficiency, overhead })
            + gpu.splitting(self.products.result_length(), self.parts())
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            1 => f.write_str(self.tile.name),
            parts => write!(f, "{} in {parts} parts", self.tile.name),
        }
    }
}
