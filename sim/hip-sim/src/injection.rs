//! Failures on request, for testing how a program copes with them.

use hip_sys::hipError_t;

use crate::gpu::Injection;
use crate::{Error, abi};

/// Makes the next call of the HIP function `function` on a simulated `device` do nothing and return
/// `status`. A status that means a fault loses the device.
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
/// If the device is not simulated, `function` is not a simulated function that acts on a device, or
/// `status` is success.
pub fn inject(device: &hip_rs::Device, function: &str, status: hipError_t) -> Result<(), Error> {
    abi::inject(device, function, Injection::Status(status))
}

/// Makes the simulator panic inside that call.
#[doc(hidden)]
pub fn inject_panic(device: &hip_rs::Device, function: &str) -> Result<(), Error> {
    abi::inject(device, function, Injection::Panic)
}
