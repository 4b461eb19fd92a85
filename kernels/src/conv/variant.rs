//! The table of forward kernels, from which `device/each_float/conv_forward.hip` defines them.

use std::fmt;

use super::problem::{Axis, Problem};
use super::taps;
use crate::launch::Declared;

/// How a kernel reads its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Implicit GEMM with wide loads of both operands, for 1x1 filters.
    Pointwise,
    /// Implicit GEMM with wide loads of the weights.
    Gather,
    /// Implicit GEMM for a reduction of any length.
    Ragged,
    /// F(2x2, 3x3). Its pixels are 2x2 blocks, and its terms are channels. A copy of the
    /// weights with filters varying fastest costs a launch, and is read faster.
    Winograd { copies_weights: bool },
    /// As `Direct`, but its pixels are vertical strips of outputs, which share their loads.
    Strips { rows: usize, stride: usize },
    /// No LDS and no table. Runs anything.
    Direct,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Variant {
    pub method: Method,
    /// The tile of one workgroup.
    pub filters: usize,
    pub pixels: usize,
    /// How far the reduction advances in one step. For f16 see `crate::packing`.
    pub depth: usize,
    pub threads: usize,
    /// The filters and pixels of one thread, in an implicit GEMM.
    thread_tile: [usize; 2],
    /// Multiply-adds per unit of time on a full GPU, as a share of its peak. See `crate::cost`.
    pub efficiency: f64,
}

const fn gemm(
    method: Method,
    [filters, pixels]: [usize; 2],
    thread_tile: [usize; 2],
    efficiency: f64,
) -> Variant {
    let threads = filters * pixels / (thread_tile[0] * thread_tile[1]);
    Variant { method, filters, pixels, depth: 8, threads, thread_tile, efficiency }
}

const fn winograd(copies_weights: bool, efficiency: f64) -> Variant {
    gemm(Method::Winograd { copies_weights }, [32, 32], [2, 2], efficiency)
}

const fn direct(filters: usize, pixels: usize, efficiency: f64) -> Variant {
    let (threads, thread_tile) = (DIRECT_THREADS, [filters, pixels / DIRECT_THREADS]);
    Variant { method: Method::Direct, filters, pixels, depth: 1, threads, thread_tile, efficiency }
}

const fn strips(filters: usize, rows: usize, stride: usize, efficiency: f64) -> Variant {
    Variant {
        method: Method::Strips { rows, stride },
        ..direct(filters, DIRECT_THREADS, efficiency)
    }
}

/// The workgroup of a convolution kernel whose threads work alone.
pub(super) const DIRECT_THREADS: Declared = 64;
/// The most rows of a filter that the kernels for strips take. The least is two.
const MOST_STRIP_TAPS: Declared = 7;

pub(super) const VARIANTS: &[Variant] = {
    use Method::{Gather, Pointwise, Ragged};
    &[
        gemm(Pointwise, [128, 128], [8, 8], 0.69),
        gemm(Gather, [128, 128], [8, 8], 0.68),
        gemm(Pointwise, [64, 128], [8, 8], 0.69),
        gemm(Gather, [64, 128], [8, 8], 0.62),
        gemm(Ragged, [64, 128], [8, 8], 0.57),
        gemm(Pointwise, [128, 64], [8, 8], 0.70),
        gemm(Gather, [128, 64], [8, 8], 0.62),
        gemm(Pointwise, [64, 64], [8, 4], 0.68),
        gemm(Gather, [64, 64], [8, 4], 0.55),
        gemm(Ragged, [64, 64], [8, 4], 0.43),
        gemm(Pointwise, [32, 128], [8, 4], 0.67),
        gemm(Ragged, [32, 128], [8, 4], 0.50),
        gemm(Pointwise, [16, 128], [4, 4], 0.60),
        gemm(Ragged, [16, 128], [4, 4], 0.39),
        winograd(false, 0.44),
        winograd(true, 0.50),
        strips(1, 8, 1, 0.148),
        strips(1, 4, 2, 0.092),
        strips(3, 8, 1, 0.337),
        direct(1, 64, 0.032),
        direct(1, 256, 0.064),
        direct(4, 64, 0.090),
        direct(4, 256, 0.155),
    ]
};

/// The lines of the module's list of kernels in `device/declared.h`.
pub(crate) fn entries() -> Vec<String> {
    VARIANTS.iter().map(Variant::entry).collect()
}

impl Variant {
    fn entry(&self) -> String {
        let Self { filters, pixels, depth, threads, thread_tile: [down, across], .. } = self;
        let tile = format!("{self}, {threads}, {filters}, {pixels}, {depth}, {down}, {across}");
        match self.method {
            Method::Pointwise => format!("POINTWISE({tile})"),
            Method::Gather => format!("GATHER({tile})"),
            Method::Ragged => format!("RAGGED({tile})"),
            Method::Winograd { copies_weights } => {
                format!(
                    "WINOGRAD({self}, {threads}, {})",
                    if copies_weights { "lines" } else { "terms" }
                )
            }
            Method::Strips { rows, stride } => {
                format!("STRIPS({self}, {filters}, {rows}, {stride})")
            }
            Method::Direct => format!("DIRECT({self}, {down}, {across})"),
        }
    }

    /// Whether the kernel is correct, and stays in bounds, on `problem`.
    pub(super) fn accepts(&self, problem: &Problem) -> bool {
        let whole_steps = self.reduction(problem).is_multiple_of(self.depth);
        match self.method {
            Method::Pointwise => {
                whole_steps && problem.is_pointwise() && problem.input_plane().is_multiple_of(4)
            }
            Method::Gather => whole_steps && taps::fit(problem),
            Method::Ragged => taps::fit(problem),
            Method::Winograd { .. } => whole_steps && problem.suits_winograd(),
            Method::Strips { stride, .. } => {
                let Axis { filter, dilation, .. } = problem.axes[0];
                problem.axes[0].stride == stride
                    && dilation == 1
                    && (2..=MOST_STRIP_TAPS).contains(&filter)
            }
            Method::Direct => true,
        }
    }

    pub(super) fn copies_weights(&self) -> bool {
        self.method == Method::Winograd { copies_weights: true }
    }

    /// Whether its threads work alone, each on a whole reduction.
    pub(super) fn is_direct(&self) -> bool {
        matches!(self.method, Method::Strips { .. } | Method::Direct)
    }

    /// The problem as the kernel sees it.
    pub(super) fn view(&self, problem: &Problem) -> Problem {
        problem.in_blocks(match self.method {
            Method::Winograd { .. } => [2, 2],
            Method::Strips { rows, .. } => [rows, 1],
            _ => [1, 1],
        })
    }

    /// The number of terms in each of its sums.
    pub(super) fn reduction(&self, problem: &Problem) -> usize {
        if matches!(self.method, Method::Winograd { .. }) {
            problem.group_channels
        } else {
            problem.reduction()
        }
    }

    /// How many sums one workgroup makes.
    pub(super) fn sums(&self) -> usize {
        let for_each_pixel = match self.method {
            Method::Winograd { .. } => 16,
            Method::Strips { rows, .. } => rows,
            _ => 1,
        };
        self.filters * self.pixels * for_each_pixel
    }
}

/// The end of the kernel's name.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { filters, pixels, depth, .. } = self;
        match self.method {
            Method::Pointwise => write!(f, "pointwise_{filters}x{pixels}x{depth}"),
            Method::Gather => write!(f, "gather_{filters}x{pixels}x{depth}"),
            Method::Ragged => write!(f, "ragged_{filters}x{pixels}x{depth}"),
            Method::Winograd { copies_weights } => {
                let copied = if copies_weights { "_copied" } else { "" };
                write!(f, "winograd{copied}_{filters}x{pixels}x{depth}")
            }
            Method::Strips { rows, stride } => write!(f, "strips_{filters}x{rows}_by_{stride}"),
            Method::Direct => write!(f, "direct_{filters}x{pixels}"),
        }
    }
}
