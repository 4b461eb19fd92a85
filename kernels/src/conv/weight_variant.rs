//! The table of kernels for the weights' gradient, from which `device/each_float/conv_weights.hip`
//! defines them.

use super::problem::Problem;
use super::variant::DIRECT_THREADS;
use crate::cost::{self, Builds, Fitted};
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
    /// For square filters of this side, and this vertical stride. Its terms are strips of so many outputs.
    Strips { side: usize, stride: usize, rows: usize },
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
    efficiency: Fitted,
) -> Variant {
    let [rows, columns, threads] = size;
    let (kind, overhead) = match method {
        // For dot2 it would gather twice as many terms in a step, which GCN's registers cannot hold.
        Method::Gather if rows == 128 => ("UNPAIRED_GATHER", cost::GRADIENT.unpaired()),
        Method::Gather => ("GATHER", cost::GRADIENT),
        Method::Pointwise => ("POINTWISE", cost::GRADIENT),
        Method::Winograd => ("WINOGRAD", cost::WINOGRAD),
        Method::Strips { .. } | Method::Direct => ("DIRECT", cost::DIRECT_GRADIENT),
    };
    let definition = (kind, rest);
    Variant {
        method,
        tile: Tile {
            name,
            definition,
            builds: Builds::All,
            rows,
            columns,
            threads,
            efficiency,
            overhead,
        },
    }
}

const fn strips(
    [side, rows, stride]: [usize; 3],
    name: &'static str,
    rest: &'static str,
    efficiency: Fitted,
) -> Variant {
    variant(
        Method::Strips { side, stride, rows },
        name,
        [1, side * side, DIRECT_THREADS],
        rest,
        efficiency,
    )
}

#[rustfmt::skip]
pub(super) static VARIANTS: &[Variant] = {
    use Method::{Direct, Gather, Pointwise, Winograd};
    &[
        variant(Pointwise, "pointwise_128x128", [128, 128, 256], "8, 8", [0.947, 0.931, 1.71, 0.677]),
        variant(Pointwise, "pointwise_64x64", [64, 64, 128], "8, 4", [0.803, 0.826, 0.927, 0.599]),
        variant(Gather, "gather_128x128", [128, 128, 256], "8, 8", [0.827, 0.848, 1.45, 0.607]),
        variant(Gather, "gather_64x64", [64, 64, 128], "8, 4", [0.673, 0.714, 0.946, 0.512]),
        variant(Gather, "gather_32x32", [32, 32, 64], "4, 4", [0.488, 0.364, 0.501, 0.394]),
        // The nine taps of 32 channels.
        variant(Winograd, "winograd_32x32", [32, 9 * 32, 256], "", [0.319, 0.395, 0.571, 0.251]),
        strips([3, 4, 1], "strips_by_1", "add_strips<4, 1>(schedule, size)", [0.0215, 0.029, 0.0279, 0.031]),
        strips([3, 4, 2], "strips_by_2", "add_strips<4, 2>(schedule, size)", [0.0114, 0.0154, 0.0148, 0.0165]),
        strips([5, 7, 1], "strips_5x5_by_1", "add_columns<5, 7, 1>(schedule, size)", [0.0211, 0.0149, 0.032, 0.0228]),
        strips([5, 7, 2], "strips_5x5_by_2", "add_columns<5, 7, 2>(schedule, size)", [0.0116, 0.0157, 0.0151, 0.0168]),
        strips([7, 7, 1], "strips_7x7_by_1", "add_columns<7, 7, 1>(schedule, size)", [0.0213, 0.0287, 0.0276, 0.0307]),
        variant(Direct, "direct_1x9", [1, 9, DIRECT_THREADS], "add_pixels(columns, schedule)", [0.0422, 0.05, 0.0489, 0.0408]),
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
            Method::Strips { side, stride, .. } => {
                problem.is_square(side) && problem.axes[0].stride == stride
            }
            Method::Direct => true,
        }
    }

    /// The problem as the kernel sees it.
    pub(super) fn view(&self, problem: &Problem) -> Problem {
        problem.in_blocks(match self.method {
            Method::Winograd => [2, 2],
            Method::Strips { rows, .. } => [rows, 1],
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
