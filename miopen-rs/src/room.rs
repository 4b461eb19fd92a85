//! Makes room for the memory that MIOpen takes for itself, such as that of its kernels' code.

use hip_rs::Device;
use miopen_sys::miopenStatus_t;

use crate::Result;

/// Makes `call`, and again after trimming the device's cache if it may have run out of memory.
#[inline]
pub(crate) fn with_room(device: &Device, mut call: impl FnMut() -> Result<()>) -> Result<()> {
    match call() {
        Err(error) if may_lack_room(device, error.status())? => {
            device.trim()?;
            call()
        }
        outcome => outcome,
    }
}

/// MIOpen reports every failure of HIP as an unknown error, as it does a kernel that will not
/// compile. So memory is suspected only if the cache holds more of it than is free.
#[cold]
fn may_lack_room(device: &Device, status: Option<miopenStatus_t>) -> Result<bool> {
    let statuses =
        [miopenStatus_t::miopenStatusUnknownError, miopenStatus_t::miopenStatusAllocFailed];
    Ok(status.is_some_and(|status| statuses.contains(&status))
        && device.memory_statistics().cached > device.free_memory()?)
}
