//! A `libhsa-runtime64.so.1` with simulated GPUs, under which AMD's real HIP runs.
//!
//! Each queue and each copy engine is a thread, and kernels run in `hip-sim-isa`. Device addresses
//! are closed to the CPU, except an integrated GPU's or an Instinct's. A fault aborts the process with a
//! message, and whatever is not implemented says so on standard error. `docs/internals/conformance.md` lists
//! the environment variables.
//!
//! The exported functions trust their callers to keep to the HSA specification, as ROCr's do.

#![cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]

mod abi;
mod agent;
mod exports;
mod loader;
mod memory;
mod queue;
mod report;
mod signal;
mod system;

#[allow(unused, nonstandard_style, clippy::all, clippy::undocumented_unsafe_blocks)]
mod sys {
    include!("generated.rs");
}
