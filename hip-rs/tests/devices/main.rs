//! hip-rs on devices that do the work: simulated ones, and under `--ignored nvidia` a real GPU.

/// Makes each function a test on the simulator, lazy and with seeds, and one on an NVIDIA GPU.
macro_rules! on_each_device {
    ($(fn $name:ident($device:ident: $type:ty) $body:block)+) => {$(
        mod $name {
            use super::*;

            fn check($device: $type) $body

            #[test]
            fn simulator() {
                check(&crate::support::simulated());
                (0..4).for_each(|seed| check(&crate::support::seeded("gfx1100", seed)));
            }

            #[test]
            #[ignore = "needs an NVIDIA GPU"]
            fn nvidia() {
                check(&hip_cuda::device().unwrap());
            }
        }
    )+};
}

mod exit;
mod failures;
mod graph_refusals;
mod graphs;
mod kernels;
mod memory;
mod pinned;
mod random;
mod staging;
mod streams;
mod support;
mod typed;
