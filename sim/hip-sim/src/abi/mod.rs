//! HIP's C interface, over simulated devices.

mod calls;
mod devices;
mod out;
mod properties;
mod status;
mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use hip_rs::Runtime;
use hip_sys::Api;

use crate::device::Device;

static API: LazyLock<Api> = LazyLock::new(table::api);

/// Adds `device` to the simulated runtime, and opens it through hip-rs.
pub(crate) fn attach(device: Device) -> hip_rs::Result<hip_rs::Device> {
    let ordinal = devices::add(device);
    // SAFETY: the table's functions do what HIP's do.
    unsafe { Runtime::from_api(&API) }?.device(ordinal)
}
