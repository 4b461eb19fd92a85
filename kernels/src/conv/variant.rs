//! The shipped convolution kernels. Mirrors `device/conv/forward.h`.

use std::fmt;
use std::ops::RangeInclusive;

use super::problem::{Axis, Problem};
use super::taps;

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
    /// Multiply-adds per unit of time on a full GPU, as a share of its peak. See `crate::cost`.
    pub efficiency: f64,
}

const fn gemm(method: Method, tile: [usize; 3], threads: usize, efficiency: f64) -> Variant {
    Variant { method, filters: tile[0], pixels: tile[1], depth: tile[2], threads, efficiency }
}

const fn direct(filters: usize, pixels: usize, efficiency: f64) -> Variant {
    Variant { method: Method::Direct, filters, pixels, depth: 1, threads: 64, efficiency }
}

const fn strips(filters: usize, rows: usize, stride: usize, efficiency: f64) -> Variant {
    Variant { method: Method::Strips { rows, stride }, ..direct(filters, 64, efficiency) }
}

/// Mirrors `device/conv/strips.h`.
const STRIP_TAPS: RangeInclusive<usize> = 2..=7;

pub(super) const VARIANTS: &[Variant] = {
    use Method::{Gather, Pointwise, Ragged, Winograd};
    &[
        gemm(Pointwise, [128, 128, 8], 256, 0.69),
        gemm(Gather, [128, 128, 8], 256, 0.68),
        gemm(Pointwise, [64, 128, 8], 128, 0.69),
        gemm(Gather, [64, 128, 8], 128, 0.62),
        gemm(Ragged, [64, 128, 8], 128, 0.57),
        gemm(Pointwise, [128, 64, 8], 128, 0.70),
        gemm(Gather, [128, 64, 8], 128, 0.62),
        gemm(Pointwise, [64, 64, 8], 128, 0.68),
        gemm(Gather, [64, 64, 8], 128, 0.55),
        gemm(Ragged, [64, 64, 8], 128, 0.43),
        gemm(Pointwise, [32, 128, 8], 128, 0.67),
        gemm(Ragged, [32, 128, 8], 128, 0.50),
        gemm(Pointwise, [16, 128, 8], 128, 0.60),
        gemm(Ragged, [16, 128, 8], 128, 0.39),
        gemm(Winograd { copies_weights: false }, [32, 32, 8], 256, 0.44),
        gemm(Winograd { copies_weights: true }, [32, 32, 8], 256, 0.50),
        strips(1, 8, 1, 0.148),
        strips(1, 4, 2, 0.092),
        strips(3, 8, 1, 0.337),
        direct(1, 64, 0.032),
        direct(1, 256, 0.064),
        direct(4, 64, 0.090),
        direct(4, 256, 0.155),
    ]
};

impl Variant {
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
                problem.axes[0].stride == stride && dilation == 1 && STRIP_TAPS.contains(&filter)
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::super::launcher::{ADD_PARTIALS, kernel_name};
    use super::*;
    use crate::Float;

    fn assert_list_matches_objects<T: Float>() {
        let listed: BTreeMap<String, usize> = VARIANTS
            .iter()
            .map(|variant| (kernel_name::<T>(variant), variant.threads))
            .chain([(kernel_name::<T>(ADD_PARTIALS), crate::launch::THREADS)])
            .collect();
        for image in T::CONV_FORWARD.images() {
            let object = hsaco::CodeObject::parse(image).unwrap();
            let shipped: BTreeMap<String, usize> = object
                .kernels()
                .iter()
                .map(|kernel| (kernel.name().to_owned(), kernel.max_workgroup_size() as usize))
                .collect();
            assert_eq!(listed, shipped, "{}", object.target());
        }
    }

    #[test]
    fn the_list_names_exactly_the_shipped_kernels() {
        assert_list_matches_objects::<f32>();
        assert_list_matches_objects::<half::f16>();
    }
}
