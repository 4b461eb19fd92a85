//! The table of kernels for the weights' gradient, from which `device/each_float/conv_weights.hip`
//! defines them.

use super::problem::Problem;
use super::variant::DIRECT_THREADS;
use crate::cost;
use crate::schedule::{Products, Tile};

/// How a kernel reads its operands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// Wide loads of both, for 1x1 filters.
    Pointwise,
    /// Both by element.
    Gather,
    /// Its terms are 2x2 blocks of outputs.
    Winograd,
    /// For 3x3 filters and this vertical stride. Its terms are strips of four outputs.
    Strips(usize),
    /// Runs anything.
    Direct,
}

#[derive(Debug)]
pub(super) struct Variant {
    method: Method,
    pub tile: Tile,
}

/// `size` has a tile's rows and columns, and the threads. `rest` is for the kernel's macro.
const fn variant(
    method: Method,
    name: &'static str,
    size: [usize; 3],
    rest: &'static str,
    efficiency: f64,
) -> Variant {
    let [rows, columns, threads] = size;
    let (kind, overhead) = match method {
        // For dot2 it would gather twice as many terms in a step, which GCN's registers cannot hold.
        Method::Gather if rows == 128 => ("UNPAIRED_GATHER", cost::GEMM.unpaired()),
        Method::Gather => ("GATHER", cost::GEMM),
        Method::Pointwise => ("POINTWISE", cost::GEMM),
        Method::Winograd => ("WINOGRAD", cost::WINOGRAD),
        Method::Strips(_) | Method::Direct => ("DIRECT", cost::DIRECT_GRADIENT),
    };
    let definition = (kind, rest);
    Variant {
        method,
        tile: Tile { name, definition, rows, columns, threads, efficiency, overhead },
    }
}

pub(super) static VARIANTS: &[Variant] = {
    use Method::{Direct, Gather, Pointwise, Strips, Winograd};
    const ALONE: [usize; 3] = [1, 9, DIRECT_THREADS];
    &[
        variant(Pointwise, "pointwise_128x128", [128, 128, 256], "8, 8", 0.70),
        variant(Pointwise, "pointwise_64x64", [64, 64, 128], "8, 4", 0.65),
        variant(Gather, "gather_128x128", [128, 128, 256], "8, 8", 0.63),
        variant(Gather, "gather_64x64", [64, 64, 128], "8, 4", 0.49),
        variant(Gather, "gather_32x32", [32, 32, 64], "4, 4", 0.38),
        // The nine taps of 32 channels.
        variant(Winograd, "winograd_32x32", [32, 9 * 32, 256], "", 0.25),
        variant(Strips(1), "strips_by_1", ALONE, "add_strips<4, 1>(schedule, size)", 0.034),
        variant(Strips(2), "strips_by_2", ALONE, "add_strips<4, 2>(schedule, size)", 0.018),
        variant(Direct, "direct_1x9", ALONE, "add_pixels(columns, schedule)", 0.045),
    ]
};

/// The lines of the module's list of kernels in `device/declared.h`.
pub(crate) fn entries() -> Vec<String> {
    VARIANTS.iter().map(|variant| variant.tile.entry()).collect()
}

impl Variant {
    /// Whether the kernel is correct, and stays in bounds, on `problem`.
    pub(super) fn accepts(&self, problem: &Problem) -> bool {
        // A window's rows and columns are counted in 16 bits.
        let is_near = problem.axes.iter().all(|axis| axis.reach() <= 1 << 16);
        match self.method {
            Method::Pointwise => problem.is_pointwise() && problem.input_plane().is_multiple_of(4),
            Method::Gather => is_near,
            Method::Winograd => problem.suits_winograd(),
            Method::Strips(stride) => problem.is_3x3() && problem.axes[0].stride == stride,
            Method::Direct => true,
        }
    }

    /// The problem as the kernel sees it.
    pub(super) fn view(&self, problem: &Problem) -> Problem {
        problem.in_blocks(match self.method {
            Method::Winograd => [2, 2],
            Method::Strips(_) => [4, 1],
            _ => [1, 1],
        })
    }

    pub(super) fn products(&self, problem: &Problem, images: usize) -> Products {
        Products {
            count: problem.groups,
            rows: problem.group_filters,
            columns: problem.reduction(),
            reduction: images * self.view(problem).output_plane(),
        }
    }
}
