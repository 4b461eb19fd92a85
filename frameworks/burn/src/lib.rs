//! Runs [Burn](burn) programs on AMD GPUs, from the RX 580 on. Building needs no ROCm.
//!
//! One call gives an ordinary [`Device`], and from there on a program uses only Burn:
//!
//! ```
//! use burn::tensor::Tensor;
//!
//! // On a Radeon: hip_burn::best_device()?
//! let device = hip_burn::device(&hip_sim::device("gfx803")?)?.autodiff();
//! let x = Tensor::<1>::from_floats([1.0, 2.0, 3.0], &device).require_grad();
//! let gradients = x.clone().square().sum().backward();
//! let slopes = x.grad(&gradients).expect("x takes part");
//! assert_eq!(slopes.try_into_data()?.try_into_vec::<f32>()?, [2.0, 4.0, 6.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Burn's list of backends is closed, and others join it as a remote device. So the first call starts a server in this
//! process, which listens on loopback and takes only this process's random token. [`Server`] offers GPUs to
//! other programs, and [`backend`] is the backend itself, with no transport.

#![deny(unsafe_code)]

pub mod backend;
mod door;
mod error;

use burn::tensor::Device;
pub use door::{Server, Token};
pub use error::{Error, ErrorKind, Result};
pub use hip_nn::hip_rs;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/burn.md")]
struct Manual;

/// The best usable AMD GPU of this machine, as [`hip_rs::Runtime::best_device`] chooses it.
///
/// # Errors
/// With no usable GPU, the error has the cause and the fix that `hip-doctor` would give. It never falls back to
/// the CPU.
pub fn best_device() -> Result<Device> {
    device(&hip_rs::Runtime::system()?.best_device()?)
}

/// Every usable AMD GPU of this machine, for Burn's multi-device training.
///
/// # Errors
/// As for [`best_device`].
pub fn devices() -> Result<Vec<Device>> {
    hip_rs::Runtime::system()?.devices()?.iter().map(device).collect()
}

/// The Burn device for `gpu`, which may be a simulated one. The same GPU always gives the same device, and stays
/// open until the process ends.
///
/// # Errors
/// If this process cannot listen on loopback, or has opened 1,024 GPUs.
pub fn device(gpu: &hip_rs::Device) -> Result<Device> {
    door::open(gpu)
}
