//! Which memory a kernel may touch. These also show that the stand-in enforces it.

use std::ffi::c_void;
use std::ptr::null_mut;

use anyhow::Result;
use hip_rs::hip_sys::hipError_t;

use super::before;
use crate::case::Outcome::*;
use crate::case::{Case, case};
use crate::kernels::churned;
use crate::raw::{Raw, guarded, succeed};
use crate::setup::{Setup, ensure_same};

/// Naming the GPUs keeps a case off hip-sim, which lacks the functions that grant access.
const TWO_GPUS: &str = "gfx1030,gfx1030";

pub fn all() -> Vec<Case> {
    vec![
        case!(raw_freed_memory, |_| &[GpuFault]),
        case!(raw_registered_host_memory, |_| &[Success]).on(TWO_GPUS),
        case!(raw_unregistered_host_memory, |_| &[GpuFault]).on(TWO_GPUS),
        case!(raw_other_devices_buffer, |_| &[GpuFault]),
        case!(raw_other_devices_buffer_with_peer_access, |_| &[Success]).on(TWO_GPUS),
        case!(raw_launch_with_another_device_current, |hip| match before(hip, 7, 0) {
            true => &[Success],
            false => &[Status(400)],
        }),
    ]
}

/// Runs one round of `churn` on the word at `address`.
///
/// # Safety
/// The address is not checked.
unsafe fn churn(raw: &Raw, address: *mut c_void) -> Result<hipError_t> {
    let (function, stream) = (raw.kernel(c"churn")?.1, raw.stream()?);
    // SAFETY: the caller answers for the address.
    Ok(raw.finish(unsafe { raw.launch(function, stream, ([64, 1], 0), (address, 1)) }))
}

fn raw_freed_memory(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (function, stream, words) = (raw.kernel(c"churn")?.1, raw.stream()?, raw.words()?);
    // SAFETY: none; the probe is alone in its process, and a crash is an outcome.
    unsafe {
        succeed(raw.api.hipFree(words))?;
        Ok(raw.finish(raw.launch(function, stream, ([64, 1], 0), (words, 1))))
    }
}

/// A word of host memory that holds 1, and its address for the GPU.
fn register(raw: &Raw) -> Result<(*mut c_void, *mut c_void)> {
    let (host, mut device) = (guarded(&1_u32.to_ne_bytes())?, null_mut());
    // SAFETY: the word is never freed, and `device` outlives the call.
    unsafe {
        succeed(raw.api.hipHostRegister(host, 4, 0))?;
        succeed(raw.api.hipHostGetDevicePointer(&mut device, host, 0))?;
    }
    Ok((host, device))
}

fn raw_registered_host_memory(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (host, device) = register(&raw)?;
    // SAFETY: the word is registered, and is read once the kernel has ended.
    unsafe {
        let status = churn(&raw, device)?;
        ensure_same(&[host.cast::<u32>().read()], &[churned(1, 1)]).map(|()| status)
    }
}

fn raw_unregistered_host_memory(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (function, stream) = (raw.kernel(c"churn")?.1, raw.stream()?);
    let (host, device) = register(&raw)?;
    // SAFETY: none, as above.
    unsafe {
        succeed(raw.api.hipHostUnregister(host))?;
        Ok(raw.finish(raw.launch(function, stream, ([64, 1], 0), (device, 1))))
    }
}

fn use_other_devices_buffer(setup: &Setup, enables_access: bool) -> Result<hipError_t> {
    let other = setup.second_device()?.create_stream()?;
    let mut state = other.upload(&[1_u32])?;
    let address = other.submit(|access| access.write(&mut state))??;
    let raw = Raw::open(setup)?;
    if enables_access {
        // SAFETY: it takes no pointer.
        succeed(unsafe { raw.api.hipDeviceEnablePeerAccess(1, 0) })?;
    }
    // SAFETY: none, as above.
    let status = unsafe { churn(&raw, address.cast()) }?;
    if status == hipError_t::hipSuccess {
        ensure_same(&other.download(&state)?, &[churned(1, 1)])?;
    }
    Ok(status)
}

fn raw_other_devices_buffer(setup: &Setup) -> Result<hipError_t> {
    use_other_devices_buffer(setup, false)
}

fn raw_other_devices_buffer_with_peer_access(setup: &Setup) -> Result<hipError_t> {
    use_other_devices_buffer(setup, true)
}

/// This is why hip-rs asks for the current device at each launch.
fn raw_launch_with_another_device_current(setup: &Setup) -> Result<hipError_t> {
    let (raw, other) = (Raw::open(setup)?, setup.second_device()?);
    let (function, stream, words) = (raw.kernel(c"churn")?.1, raw.stream()?, raw.words()?);
    // SAFETY: every handle is alive, and the kernel touches only the first word.
    unsafe {
        succeed(raw.api.hipSetDevice(other.index().try_into()?))?;
        let status = raw.launch(function, stream, ([64, 1], 0), (words, 1));
        succeed(raw.api.hipSetDevice(raw.device.index().try_into()?))?;
        Ok(raw.finish(status))
    }
}
