//! Failures on request, for testing how a program copes with them.

use hip_sys::hipError_t;

use crate::{Error, abi};

/// Something that can be made to go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Injection {
    /// The call does nothing and returns this status. One that means a fault loses the device.
    Status(hipError_t),
    /// The simulator panics inside the call.
    Panic,
}

/// Makes the next call of the HIP function `function` on a simulated `device` go wrong.
///
/// ```
/// use hip_rs::{ErrorKind, hip_sys::hipError_t};
/// use hip_sim::Injection;
///
/// let device = hip_sim::device("gfx803")?;
/// let fault = Injection::Status(hipError_t::hipErrorIllegalAddress);
/// hip_sim::inject(&device, "hipDeviceSynchronize", fault)?;
/// assert_eq!(device.synchronize().unwrap_err().kind(), ErrorKind::DeviceLost);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the device is not simulated, or `function` is not a simulated function that acts on a device.
pub fn inject(device: &hip_rs::Device, function: &str, injection: Injection) -> Result<(), Error> {
    abi::inject(device, function, injection)
}
