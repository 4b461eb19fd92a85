//! Launches that multiply a matrix by a few vectors, as `device/matvec/product.h` describes them.
//!
//! In their [`Products`], the rows are the vectors and the columns are the matrix's lines.

pub(crate) mod kernels;

use std::fmt;

use bytemuck::{Pod, Zeroable};
use hip_rs::LaunchConfig;
use kernels::Kernel;

use crate::ElementType;
use crate::cost::Gpu;
use crate::divisor::Divisor;
use crate::gemm::MatrixStrides;
use crate::indexer::Indexer;
use crate::launch::{PLAIN_THREADS, narrow};
use crate::schedule::{Products, Schedule};

/// A part's length is a multiple of this, and so of every patch's terms.
const PART_UNIT: usize = 16;
const MOST_PARTS: usize = 256;
/// For each multiprocessor. With more, splitting the reduction gains nothing.
const ENOUGH_WORKGROUPS: usize = 16;

// Cycles, fitted to an NVIDIA H200 like those of `cost.rs`.
/// From a load to its data.
const LATENCY: f64 = 1000.0;
/// A workgroup's step, as its share of a busy memory.
const STEP: f64 = 800.0;
/// Starting a workgroup and adding up its teams.
const FINISH: f64 = 200.0;
/// What starting a run of neighbouring bytes costs, as so many more of them.
const RUN_START: f64 = 16.0;

/// The distances between the results, or the biases, of two vectors and of two lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ResultStrides {
    pub vector: u32,
    pub line: u32,
}

/// The products as a kernel takes them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MatvecShape {
    /// Of the matrix, and of the vectors.
    batch: Indexer<2, 3>,
    vectors: u32,
    lines: u32,
    matrix: MatrixStrides,
    vector: MatrixStrides,
    result: ResultStrides,
    bias: ResultStrides,
    team_bits: u32,
    are_members_adjacent: u32,
    are_vectors_wide: u32,
    is_matrix_shared: u32,
    vector_tiles: Divisor,
    /// The products if the matrix is shared, and otherwise the tiles of its lines.
    middle: Divisor,
    schedule: Schedule,
}

/// Where the operands of a launch lie.
pub(crate) struct Places {
    pub batch: Indexer<2, 3>,
    pub matrix: MatrixStrides,
    pub vector: MatrixStrides,
    pub result: ResultStrides,
    pub bias: ResultStrides,
    /// Whether each vector is contiguous, and aligned for the widest loads.
    pub are_vectors_wide: bool,
    /// Whether all products have one matrix.
    pub is_matrix_shared: bool,
}

/// One correct way to share some products among the threads of a kernel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Teams {
    pub products: Products,
    pub kernel: &'static Kernel,
    pub element: ElementType,
    /// Whether neighbouring threads take neighbouring terms, and not neighbouring lines.
    is_deep: bool,
    team_size: usize,
    part_length: usize,
}

impl Teams {
    /// Each size of team that fits a launch, with the reduction whole. No length of `products` is 0.
    pub(crate) fn each_size(
        products: Products,
        kernel: &'static Kernel,
        element: ElementType,
        is_deep: bool,
    ) -> impl Iterator<Item = Self> {
        let part_length = products.reduction.next_multiple_of(PART_UNIT);
        // A team has a thread to store each of its sums.
        let sums = kernel.vectors * kernel.patch[0].length(element);
        let of_size = move |bits: u32| Self {
            products,
            kernel,
            element,
            is_deep,
            team_size: 1usize << bits,
            part_length,
        };
        (sums.ilog2()..=PLAIN_THREADS.ilog2())
            .map(of_size)
            .filter(|teams| teams.workgroups() <= u32::MAX as usize / PLAIN_THREADS)
    }

    /// These teams, and the same with each split of the reduction that may help to fill `gpu`.
    pub(crate) fn each_split(self, gpu: Gpu) -> impl Iterator<Item = Self> {
        let most_parts = (ENOUGH_WORKGROUPS * gpu.multiprocessors / self.workgroups())
            .min(self.products.reduction / (self.team_size * self.patch()[1]).max(PART_UNIT))
            .clamp(1, MOST_PARTS);
        (0..=most_parts.ilog2()).map(move |bits| {
            let part_length = self.products.reduction.div_ceil(1 << bits);
            Self { part_length: part_length.next_multiple_of(PART_UNIT), ..self }
        })
    }

    pub(crate) fn parts(&self) -> usize {
        self.products.reduction.div_ceil(self.part_length)
    }

    fn patch(&self) -> [usize; 2] {
        self.kernel.patch.map(|side| side.length(self.element))
    }

    /// Of one product: along the vectors, and along the lines.
    fn tiles(&self) -> [usize; 2] {
        let lines = PLAIN_THREADS / self.team_size * self.patch()[0];
        [self.products.rows.div_ceil(self.kernel.vectors), self.products.columns.div_ceil(lines)]
    }

    fn workgroups(&self) -> usize {
        self.products.count * self.tiles().iter().product::<usize>()
    }

    /// An estimate of the time. A step waits for its loads, or for those of the other workgroups.
    pub(crate) fn cycles(&self, gpu: Gpu) -> u64 {
        let [lines, terms] = self.patch();
        let steps = self.part_length.div_ceil(self.team_size * terms) as f64;
        let neighbours = match self.is_deep {
            true if self.kernel.is_spread() => self.team_size,
            true => self.team_size * terms,
            false => PLAIN_THREADS / self.team_size * lines,
        };
        let waste = 1.0 + RUN_START / (neighbours * self.element.size()) as f64;
        let workgroups = (self.workgroups() * self.parts()) as f64 / gpu.multiprocessors as f64;
        let waiting = steps * LATENCY;
        let moving = workgroups.max(1.0) * (steps * STEP * waste + FINISH);
        (waiting.hypot(moving) + gpu.splitting(self.products.result_length(), self.parts())) as u64
    }

    pub(crate) fn config(&self) -> LaunchConfig {
        let grid = [self.workgroups(), self.parts(), 1];
        LaunchConfig::new(grid.map(narrow), [narrow(PLAIN_THREADS), 1, 1])
    }

    pub(crate) fn shape(&self, places: Places) -> MatvecShape {
        let Places { batch, matrix, vector, result, bias, are_vectors_wide, is_matrix_shared } =
            places;
        let Products { count, rows, columns, reduction } = self.products;
        let [vector_tiles, line_tiles] = self.tiles();
        MatvecShape {
            batch,
            vectors: narrow(rows),
            lines: narrow(columns),
            matrix,
            vector,
            result,
            bias,
            team_bits: self.team_size.ilog2(),
            are_members_adjacent: self.is_deep.into(),
            are_vectors_wide: are_vectors_wide.into(),
            is_matrix_shared: is_matrix_shared.into(),
            vector_tiles: Divisor::of(vector_tiles),
            middle: Divisor::of(if is_matrix_shared { count } else { line_tiles }),
            schedule: Schedule {
                padded_reduction: narrow(reduction),
                part_length: narrow(self.part_length),
                result_length: narrow(self.products.result_length()),
            },
        }
    }
}

impl fmt::Display for Teams {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by teams of {}", self.kernel.name, self.team_size)?;
        match self.parts() {
            1 => Ok(()),
            parts => write!(f, " in {parts} parts"),
        }
    }
}
