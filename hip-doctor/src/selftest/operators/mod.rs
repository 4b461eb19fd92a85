//! The checks of the shipped kernels against the CPU reference.

mod conv2d;

use half::f16;

use super::session::Check;

/// Together they must launch every kernel of `hip_kernels::modules()`.
pub const CHECKS: &[Check] = &[
    Check { name: "conv2d f32", run: conv2d::forward::<f32> },
    Check { name: "conv2d f16", run: conv2d::forward::<f16> },
];

#[cfg(test)]
mod tests {
    use hsaco::CodeObject;
    use indicatif::ProgressBar;

    use super::*;
    use crate::selftest::device::Subject;
    use crate::selftest::report::Status;

    #[test]
    fn every_shipped_kernel_is_launched() {
        let subject = Subject::simulated("gfx1030", "").unwrap();
        for check in CHECKS {
            let outcome = check.run_on(&subject, &ProgressBar::hidden());
            assert_eq!(outcome.result, Status::Passed, "{outcome:#?}");
        }
        let images = hip_kernels::modules().into_iter().flat_map(|module| module.images());
        let objects: Vec<_> = images.map(|image| CodeObject::parse(image).unwrap()).collect();
        let mut missed: std::collections::BTreeSet<_> =
            objects.iter().flat_map(CodeObject::kernels).map(hsaco::Kernel::name).collect();
        assert!(!missed.is_empty());
        for name in hip_sim::launched_kernels(&subject.device) {
            missed.remove(name.as_str());
        }
        assert!(missed.is_empty(), "no check in CHECKS launches {missed:#?}");
    }
}
