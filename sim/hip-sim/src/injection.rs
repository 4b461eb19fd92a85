//! Failures on request, for testing how a program copes with them.

use hip_sys::hipError_t;

use crate::gpu::Injection;
use crate::{Error, abi};

/// Makes the next call of the HIP function `function` on a simulated `device` do nothing and return
/// `status`. If `status` is one that reports a kernel's fault, the device is lost from then on.
///
/// ```
/// use hip_rs::{ErrorKind, hip_sys::hipError_t};
///
/// let device = hip_sim::device("gfx803")?;
/// hip_sim::inject(&device, "hipDeviceSynchronize", hipError_t::hipErrorIllegalAddress)?;
/// assert_eq!(device.synchronize().unwrap_err().kind(), ErrorKind::DeviceLost);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails with [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the device is not simulated,
/// if `status` is success, or if `function` is not a simulated function that acts on a device. In the
/// last case, the message lists the functions that can be made to fail.
pub fn inject(device: &hip_rs::Device, function: &str, status: hipError_t) -> Result<(), Error> {
    abi::inject(device, function, Injection::Status(status))
}

/// Makes the simulator panic inside the next call of `function` on `device`.
#[doc(hidden)]
pub fn inject_panic(device: &hip_rs::Device, function: &str) -> Result<(), Error> {
    abi::inject(device, function, Injection::Panic)
}
