//! The checks of the shipped kernels against the CPU reference.

mod conv2d;
mod conv_gradients;
mod copies;
mod elementwise;
mod extremes;
mod gemm;
mod layers;
mod optimizers;
mod reductions;
mod rewritten;
mod trial;
mod ways;

use half::f16;

use super::session::{Check, Session};

/// Together they must launch every kernel of `hip_kernels::modules()`.
pub const CHECKS: &[Check] = &[
    Check { name: "conv2d f32", run: conv2d::forward::<f32> },
    Check { name: "conv2d f16", run: conv2d::forward::<f16> },
    Check { name: "fused conv2d f32", run: conv_gradients::fusion::<f32> },
    Check { name: "fused conv2d f16", run: conv_gradients::fusion::<f16> },
    Check { name: "conv2d gradients f32", run: conv_gradients::gradients::<f32> },
    Check { name: "conv2d gradients f16", run: conv_gradients::gradients::<f16> },
    Check { name: "extreme values f32", run: extremes::convolutions::<f32> },
    Check { name: "extreme values f16", run: extremes::convolutions::<f16> },
    Check { name: "gemm f32", run: gemm::products::<f32> },
    Check { name: "gemm f16", run: gemm::products::<f16> },
    Check { name: "rewritten operands f32", run: rewritten::operands::<f32> },
    Check { name: "rewritten operands f16", run: rewritten::operands::<f16> },
    Check { name: "unary f32", run: elementwise::unary::<f32> },
    Check { name: "unary f16", run: elementwise::unary::<f16> },
    Check { name: "binary f32", run: elementwise::binary::<f32> },
    Check { name: "binary f16", run: elementwise::binary::<f16> },
    Check { name: "reductions f32", run: reductions::reduce::<f32> },
    Check { name: "reductions f16", run: reductions::reduce::<f16> },
    Check { name: "softmax f32", run: reductions::softmax::<f32> },
    Check { name: "softmax f16", run: reductions::softmax::<f16> },
    Check { name: "cross-entropy f32", run: reductions::cross_entropy::<f32> },
    Check { name: "cross-entropy f16", run: reductions::cross_entropy::<f16> },
    Check { name: "pooling f32", run: layers::pool::<f32> },
    Check { name: "pooling f16", run: layers::pool::<f16> },
    Check { name: "batch norm f32", run: layers::batch_norm::<f32> },
    Check { name: "batch norm f16", run: layers::batch_norm::<f16> },
    Check { name: "optimisers f32", run: optimizers::steps::<f32> },
    Check { name: "optimisers f16", run: optimizers::steps::<f16> },
    Check { name: "random f32", run: copies::random::<f32> },
    Check { name: "random f16", run: copies::random::<f16> },
    Check { name: "copies f32", run: copies::all::<f32> },
    Check { name: "copies f16", run: copies::all::<f16> },
    Check { name: "copies u32", run: copies::all::<u32> },
    Check { name: "copies u8", run: copies::all::<u8> },
    Check { name: "comparisons", run: comparisons },
];

fn comparisons(session: &mut Session) -> anyhow::Result<()> {
    let floats = [f32::NEG_INFINITY, -1.5, -0.0, 0.0, 2.0, f32::NAN];
    elementwise::compare(session, &floats)?;
    elementwise::compare(session, &floats.map(f16::from_f32))?;
    elementwise::compare(session, &[0, 1 << 31, u32::MAX - 1, u32::MAX])?;
    elementwise::compare(session, &[0u8, 1, 128, 255])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hsaco::CodeObject;
    use indicatif::ProgressBar;

    use super::*;
    use crate::selftest::{Evidence, Subject};

    fn assert_all_pass(subject: &Subject) {
        // Reused memory could hold an earlier kernel's right answer.
        subject.device.set_cache_limit(0).unwrap();
        let outcomes = CHECKS.iter().map(|check| check.run_on(subject, &ProgressBar::hidden()));
        let failed =
            outcomes.filter_map(|outcome| Some((outcome.name, outcome.failures.first()?.clone())));
        let failed = Vec::from_iter(failed);
        assert!(failed.is_empty(), "{failed:#?}");
    }

    fn assert_every_kernel_is_launched_and_right(target: &str) {
        // The targets take turns, so that the approximate instructions err to both sides.
        let rounds_up = matches!(target, "gfx803" | "gfx904" | "gfx1010" | "gfx1100");
        let device = hip_sim::Options::new().assume_least(rounds_up).device(target).unwrap();
        let subject = Subject { device, evidence: Evidence::Simulator, notice: None };
        assert_all_pass(&subject);
        let images = hip_kernels::modules().into_iter().flat_map(|module| module.images());
        let objects: Vec<_> = images.map(|image| CodeObject::parse(image).unwrap()).collect();
        let mut missed: BTreeSet<_> =
            objects.iter().flat_map(CodeObject::kernels).map(hsaco::Kernel::name).collect();
        assert!(!missed.is_empty());
        for name in hip_sim::launched_kernels(&subject.device) {
            missed.remove(name.as_str());
        }
        assert!(missed.is_empty(), "no check in CHECKS launches {missed:#?}");
    }

    macro_rules! every_kernel_is_launched_and_right_on {
        ($($target:ident),+) => {$(
            #[test]
            fn $target() {
                assert_every_kernel_is_launched_and_right(stringify!($target));
            }
        )+};
    }

    every_kernel_is_launched_and_right_on!(
        gfx803, gfx90c, gfx904, gfx906, gfx1010, gfx1030, gfx1100
    );

    #[test]
    #[ignore = "needs an NVIDIA GPU"]
    fn nvidia_passes_every_check() {
        // As with the simulator, nothing is timed.
        let device = hip_cuda::device().unwrap();
        assert_all_pass(&Subject { device, evidence: Evidence::Simulator, notice: None });
    }
}
