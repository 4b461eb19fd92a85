//! The checks of the shipped kernels against the CPU reference.

mod attention;
mod conv2d;
mod conv_choices;
mod conv_gradients;
mod conv_ranks;
mod copies;
mod elementwise;
mod formulas;
mod gemm;
mod indexing;
mod integers;
mod layers;
mod losses;
mod masks;
mod norms;
mod optimizers;
mod ordering;
mod placing;
mod pooling;
mod quantized;
mod reductions;
mod resizing;
mod rewritten;
mod rotary;
mod samples;
mod sampling;
mod trial;
mod views;
mod ways;

use hip_kernels::types::*;

use super::session::Check;

/// Makes a row of each check for each type in the table of element types.
macro_rules! checks {
    (
        floats { $($_float:ident $float:ident,)+ }
        integers { $($_integer:ident $integer:ident,)+ }
        booleans { $_boolean:ident $boolean:ident, }
    ) => {
        checks!(rows [$($float)+]
            "conv2d": conv2d::forward,
            "fused conv2d": conv_gradients::fusion,
            "conv2d gradients": conv_gradients::gradients,
            "special convolutions": conv_choices::special_kernels,
            "extreme values": conv_choices::extreme_values,
            "gemm": gemm::products,
            "matrix by vectors": gemm::with_vectors,
            "quantised weights": quantized::all,
            "rewritten operands": rewritten::operands,
            "unary": elementwise::unary,
            "binary": elementwise::binary,
            "formulas": formulas::random,
            "reductions": reductions::reduce,
            "softmax": reductions::softmax,
            "cross-entropy": reductions::cross_entropy,
            "smoothed cross-entropy": losses::smoothed_cross_entropy,
            "losses": losses::pairs,
            "clipping": losses::clipping,
            "embedding": indexing::embedding,
            "conv1d and conv3d": conv_ranks::all,
            "pooling": pooling::all,
            "resizing": resizing::resizing,
            "dropout": resizing::dropout,
            "grid sampling": sampling::grid,
            "deformable convolution": sampling::deformable_convolution,
            "batch norm": layers::batch_norm,
            "layer, RMS and group norm": norms::all,
            "rotary embedding and KV cache": rotary::all,
            "attention": attention::all,
            "optimisers": optimizers::steps,
            "views": views::all,
            "random": copies::random;
            [$($integer)+ $boolean]
            "arithmetic": integers::arithmetic,
            "reductions": integers::reductions;
            [$($float)+ $($integer)+]
            "scans": ordering::scans,
            "sorts": ordering::sorts,
            "ranges": ordering::ranges;
            [$($float)+ $($integer)+ $boolean]
            "copies": copies::all,
            "indexing": indexing::gathers_and_scatters,
            "patterns": ordering::patterns,
            "masks": masks::all
        )
    };
    (rows $($types:tt $($name:literal: $module:ident::$function:ident),+);+) => {
        [$($(&checks!(row $name $module $function $types)[..],)+)+].concat()
    };
    (row $name:literal $module:ident $function:ident [$($type:ident)+]) => {
        [$(Check { name: concat!($name, " ", stringify!($type)), run: $module::$function::<$type> }),+]
    };
}

/// Together they must launch every kernel of `hip_kernels::modules()`.
pub fn checks() -> Vec<Check> {
    let mut checks = hip_kernels::element_types!([checks]);
    checks.push(Check { name: "deferred errors", run: indexing::deferred_errors });
    checks
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hip_kernels::targets::shipped_targets;
    use hsaco::CodeObject;
    use indicatif::ProgressBar;

    use super::*;
    use crate::selftest::{Evidence, Subject};

    fn assert_all_pass(subject: &Subject) {
        // Reused memory could hold an earlier kernel's right answer.
        subject.device.set_cache_limit(0).unwrap();
        let outcomes =
            checks().into_iter().map(|check| check.run_on(subject, &ProgressBar::hidden()));
        let failed =
            outcomes.filter_map(|outcome| Some((outcome.name, outcome.failures.first()?.clone())));
        let failed = Vec::from_iter(failed);
        assert!(failed.is_empty(), "{failed:#?}");
    }

    fn assert_every_kernel_is_launched_and_right(target: &str, rounds_up: bool) {
        let device = hip_sim::Options::new().assume_least(rounds_up).device(target).unwrap();
        let subject = Subject { device, evidence: Evidence::Simulator, notice: None };
        assert_all_pass(&subject);
        let modules = hip_kernels::modules().into_iter();
        let own = |object: &CodeObject| object.target().processor() == target;
        let objects =
            Vec::from_iter(modules.flat_map(|module| module.unpacked().unwrap()).filter(own));
        let mut missed: BTreeSet<_> =
            objects.iter().flat_map(CodeObject::kernels).map(hsaco::Kernel::name).collect();
        assert!(!missed.is_empty());
        for name in hip_sim::launched_kernels(&subject.device) {
            missed.remove(name.as_str());
        }
        assert!(missed.is_empty(), "no check in `checks` launches {missed:#?}");
    }

    #[test]
    fn every_kernel_of_every_build_is_launched_and_right() {
        std::thread::scope(|scope| {
            // The targets take turns, so that the approximate instructions err to both sides.
            for (target, rounds_up) in shipped_targets().zip([true, false].into_iter().cycle()) {
                let thread = std::thread::Builder::new().name(target.into());
                let check = move || assert_every_kernel_is_launched_and_right(target, rounds_up);
                thread.spawn_scoped(scope, check).unwrap();
            }
        });
    }

    #[test]
    #[ignore = "needs an NVIDIA GPU"]
    fn nvidia_passes_every_check() {
        // As with the simulator, nothing is timed.
        let device = hip_cuda::device().unwrap();
        assert_all_pass(&Subject { device, evidence: Evidence::Simulator, notice: None });
    }
}
