//! The table of forward kernels, from which `device/each_float/conv_forward.hip` defines them.

use std::fmt;

use super::problem::{Axis, Problem};
use super::taps;
use crate::cost::{Builds, Fitted};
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
    pub efficiency: Fitted,
}

const fn gemm(
    method: Method,
    [filters, pixels]: [usize; 2],
    thread_tile: [usize; 2],
    efficiency: Fitted,
) -> Variant {
    let threads = filters * pixels / (thread_tile[0] * thread_tile[1]);
    Variant { method, filters, pixels, depth: 8, threads, thread_tile, efficiency }
}

const fn winograd(copies_weights: bool, efficiency: Fitted) -> Variant {
    gemm(Method::Winograd { copies_weights }, [32, 32], [2, 2], efficiency)
}

const fn direct(filters: usize, pixels: usize, efficiency: Fitted) -> Variant {
    let (threads, thread_tile) = (DIRECT_THREADS, [filters, pixels / DIRECT_THREADS]);
    Variant { method: Method::Direct, filters, pixels, depth: 1, threads, thread_tile, efficiency }
}

const fn strips(filters: usize, rows: usize, stride: usize, efficiency: Fitted) -> Variant {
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
        gemm(Pointwise, [128, 128], [8, 8], [0.967, 0.866, 1.72, 0.699]),
        gemm(Gather, [128, 128], [8, 8], [0.882, 0.848, 1.6, 0.675]),
        gemm(Pointwise, [128, 128], [16, 8], [0.784, 0.846, 1.76, 0.639]),
        gemm(Gather, [128, 128], [16, 8], [0.733, 0.841, 1.6, 0.597]),
        gemm(Pointwise, [64, 128], [8, 8], [0.955, 0.925, 1.56, 0.675]),
        gemm(Gather, [64, 128], [8, 8], [0.872, 0.827, 1.49, 0.608]),
        gemm(Ragged, [64, 128], [8, 8], [0.845, 0.7, 1.07, 0.511]),
        gemm(Pointwise, [128, 64], [8, 8], [0.902, 0.63, 0.79, 0.686]),
        gemm(Gather, [128, 64], [8, 8], [0.824, 0.61, 0.68, 0.611]),
        gemm(Pointwise, [64, 64], [8, 4], [0.881, 0.829, 1.15, 0.675]),
        gemm(Gather, [64, 64], [8, 4], [0.781, 0.798, 1.12, 0.556]),
        gemm(Ragged, [64, 64], [8, 4], [0.739, 0.434, 0.584, 0.409]),
        gemm(Pointwise, [32, 128], [8, 4], [0.871, 0.834, 1.12, 0.665]),
        gemm(Ragged, [32, 128], [8, 4], [0.753, 0.66, 0.896, 0.485]),
        gemm(Pointwise, [16, 128], [4, 4], [0.767, 0.565, 0.746, 0.534]),
        gemm(Ragged, [16, 128], [4, 4], [0.657, 0.481, 0.649, 0.377]),
        winograd(false, [0.652, 0.771, 1.25, 0.421]),
        winograd(true, [0.644, 0.774, 1.33, 0.475]),
        strips(1, 8, 1, [0.114, 0.0985, 0.131, 0.293]),
        strips(1, 4, 2, [0.0646, 0.0519, 0.0727, 0.158]),
        strips(3, 8, 1, [0.251, 0.217, 0.289, 0.477]),
        direct(1, 64, [0.054, 0.0665, 0.0715, 0.043]),
        direct(1, 256, [0.0603, 0.0768, 0.0998, 0.0852]),
        direct(4, 64, [0.14, 0.173, 0.186, 0.12]),
        direct(4, 256, [0.157, 0.2, 0.26, 0.155]),
    ]
};

/// The lines of the module's list of kernels in `device/declared.h`.
pub(crate) fn entries() -> Vec<String> {
    let joined =
        joinable().map(|variant| format!("PHASES({}, {})", variant.joined_name(), variant.sizes()));
    VARIANTS.iter().map(Variant::entry).chain(joined).collect()
}

/// Those that also have a kernel for all the phases of an input's gradient.
pub(super) fn joinable() -> impl Iterator<Item = &'static Variant> {
    VARIANTS.iter().filter(|variant| variant.method == Method::Gather && variant.filters == 64)
}

impl Variant {
    pub(super) fn joined_name(&self) -> String {
        format!("phases_{}x{}x{}", self.filters, self.pixels, self.depth)
    }

    fn sizes(&self) -> String {
        let Self { filters, pixels, threads, thread_tile: [down, across], .. } = self;
        format!("{threads}, {filters}, {pixels}, {down}, {across}")
    }

    fn entry(&self) -> String {
        let Self { filters, threads, thread_tile: [down, across], .. } = self;
        let tile = format!("{self}, {}", self.sizes());
        let roomy = self.builds().prefix();
        match self.method {
            Method::Pointwise => format!("{roomy}POINTWISE({tile})"),
            Method::Gather => format!("{roomy}GATHER({tile})"),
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

    pub(super) fn builds(&self) -> Builds {
        if self.thread_tile == [16, 8] { Builds::Roomy } else { Builds::All }
    }

    /// Whether it reads its input by a table of taps.
    pub(super) fn gathers(&self) -> bool {
        matches!(self.method, Method::Gather | Method::Ragged)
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
        let roomy = if self.builds() == Builds::Roomy { "_roomy" } else { "" };
        match self.method {
            Method::Pointwise => write!(f, "pointwise{roomy}_{filters}x{pixels}x{depth}"),
            Method::Gather => write!(f, "gather{roomy}_{filters}x{pixels}x{depth}"),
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
