//! Every simulated device of the process, and the one that each thread has chosen.
//!
//! HIP's functions take no context, so the ordinal is all that can tell two devices apart. None is
//! used twice: hip-rs remembers for good that the device with an ordinal was lost. What stays
//! here after a device's resources are released is a few hundred bytes.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::{PoisonError, RwLock};

use crate::device::Device;
use crate::failure::{Outcome, failure};
use crate::gpu::Gpu;

static DEVICES: RwLock<Vec<&'static Device>> = RwLock::new(Vec::new());

thread_local! {
    // It has no destructor, so it can be used from other thread-locals' destructors.
    static CURRENT: Cell<c_int> = const { Cell::new(0) };
}

/// Returns the new device's ordinal.
pub(super) fn add(device: Device) -> usize {
    let mut devices = DEVICES.write().unwrap_or_else(PoisonError::into_inner);
    devices.push(Box::leak(Box::new(device)));
    devices.len() - 1
}

pub(super) fn count() -> c_int {
    DEVICES.read().unwrap_or_else(PoisonError::into_inner).len() as c_int
}

pub(super) fn get(ordinal: c_int) -> Outcome<&'static Device> {
    let devices = DEVICES.read().unwrap_or_else(PoisonError::into_inner);
    let device = usize::try_from(ordinal).ok().and_then(|index| devices.get(index).copied());
    device.ok_or_else(|| failure!(hipErrorInvalidDevice, "there is no device {ordinal}"))
}

pub(super) fn current() -> c_int {
    CURRENT.get()
}

pub(super) fn set_current(ordinal: c_int) -> Outcome {
    get(ordinal).map(|_| CURRENT.set(ordinal))
}

/// Runs `body`, which is the HIP function called `function`, on the calling thread's device.
pub(super) fn on_current(function: &str, body: impl FnOnce(&mut Gpu) -> Outcome) -> Outcome {
    get(current())?.call(|gpu| gpu.begin_call(function).and_then(|()| body(gpu)))
}
