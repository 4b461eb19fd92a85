//! The shipped convolution kernels. Mirrors `device/conv/forward.h`.

use std::fmt;

use super::problem::Problem;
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

pub(super) const VARIANTS: &[Variant] = {
    use Method::{Gather, Pointwise, Ragged};
    &[
        gemm(Pointwise, [128, 128, 8], 256, 0.70),
        gemm(Gather, [128, 128, 8], 256, 0.68),
        gemm(Pointwise, [64, 128, 8], 128, 0.69),
        gemm(Gather, [64, 128, 8], 128, 0.66),
        gemm(Ragged, [64, 128, 8], 128, 0.61),
        gemm(Pointwise, [128, 64, 8], 128, 0.67),
        gemm(Gather, [128, 64, 8], 128, 0.67),
        gemm(Pointwise, [64, 64, 8], 128, 0.68),
        gemm(Gather, [64, 64, 8], 128, 0.58),
        gemm(Ragged, [64, 64, 8], 128, 0.47),
        gemm(Pointwise, [32, 128, 8], 128, 0.61),
        gemm(Ragged, [32, 128, 8], 128, 0.50),
        gemm(Pointwise, [16, 128, 8], 128, 0.48),
        gemm(Ragged, [16, 128, 8], 128, 0.41),
        direct(1, 64, 0.033),
        direct(1, 256, 0.063),
        direct(4, 64, 0.094),
        direct(4, 256, 0.174),
    ]
};

impl Variant {
    /// Whether the kernel is correct, and stays in bounds, on `problem`.
    pub(super) fn accepts(&self, problem: &Problem) -> bool {
        let whole_steps = problem.reduction().is_multiple_of(self.depth);
        let is_pointwise = problem.axes.iter().all(|axis| {
            (axis.filter, axis.stride, axis.padding, axis.output) == (1, 1, 0, axis.input)
        });
        match self.method {
            Method::Pointwise => {
                whole_steps && is_pointwise && problem.input_plane().is_multiple_of(4)
            }
            Method::Gather => whole_steps && taps::fit(problem),
            Method::Ragged => taps::fit(problem),
            Method::Direct => true,
        }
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
