//! Runs the PTX twins of the shipped kernels on an NVIDIA GPU, behind HIP's C interface.
//!
//! A twin is the same kernel source compiled for NVIDIA. It tests the algorithm and the Rust
//! around it at full size, with real asynchrony. It says nothing about the AMD machine code, and
//! its timings are not a Radeon's.
//!
//! The device poses as a gfx1030, so hip-rs chooses and checks a real code object. Loading that
//! object loads the file in `ptx/` that has the same kernels. Those files are not committed:
//! `cargo xtask twins` makes them.
//!
//! # Sharing with CUDA libraries
//!
//! Nothing is wrapped. `Access::raw_stream` is the `CUstream`, and the pointers from
//! `Access::read` and `Access::write` are CUDA device pointers. They belong to the primary context
//! of CUDA device 0, which cuDNN and the CUDA runtime use too. Every call makes that context
//! current on its thread and leaves it so, which includes the closure of `Stream::submit`.
//!
//! # Limits
//!
//! The driver must support CUDA 12.8, and the GPU compute capability 8.0. A grid has at most
//! 65,535 blocks along y and z, and a kernel at most 48 KiB of static shared memory.

mod driver;
mod memory;
mod modules;
mod status;
mod table;
mod twins;

use std::sync::LazyLock;

use hip_rs::{Device, Runtime};
use hip_sys::Api;

/// Why the NVIDIA GPU cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use an NVIDIA GPU: {0}")]
pub struct Error(String);

/// CUDA device 0. Every call gives the same device.
///
/// ```
/// match hip_cuda::device() {
///     Ok(device) => println!("{}", device.name()),
///     Err(error) => println!("{error}"),
/// }
/// ```
pub fn device() -> Result<Device, Error> {
    static API: LazyLock<Api> = LazyLock::new(table::api);

    twins::check_present().map_err(Error)?;
    driver::gpu().map_err(|failure| Error(failure.text))?;
    // SAFETY: the table's functions do what HIP's do.
    let runtime = unsafe { Runtime::from_api(&API) };
    runtime.and_then(|runtime| runtime.device(0)).map_err(|cause| Error(cause.to_string()))
}
