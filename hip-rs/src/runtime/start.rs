//! Starts a HIP that has all that this crate needs.

use std::ffi::CStr;

use hip_sys::internal::{NEWEST_KNOWN_HIP, load_hip};
use hip_sys::{Api, LoadError, hipError_t};
use hsaco::HipVersion;

use super::failed_start::{library_name, no_device, start_error};
use crate::context::describe;
use crate::{Error, ErrorKind, Result};

const OLDEST_SUPPORTED: HipVersion = HipVersion::new(5, 0);

/// Every function that this crate calls, besides one of the two for device properties.
const REQUIRED: &[&CStr] = &[
    c"hipDeviceSynchronize",
    c"hipEventCreateWithFlags",
    c"hipEventDestroy",
    c"hipEventElapsedTime",
    c"hipEventQuery",
    c"hipEventRecord",
    c"hipEventSynchronize",
    c"hipFree",
    c"hipGetDevice",
    c"hipGetDeviceCount",
    c"hipGetErrorName",
    c"hipGetErrorString",
    c"hipGetLastError",
    c"hipHostFree",
    c"hipHostMalloc",
    c"hipInit",
    c"hipMalloc",
    c"hipMemGetInfo",
    c"hipMemcpyAsync",
    c"hipMemcpyPeerAsync",
    c"hipMemsetAsync",
    c"hipMemsetD16Async",
    c"hipMemsetD32Async",
    c"hipModuleGetFunction",
    c"hipModuleGetGlobal",
    c"hipModuleLaunchKernel",
    c"hipModuleLoadData",
    c"hipModuleOccupancyMaxActiveBlocksPerMultiprocessor",
    c"hipModuleUnload",
    c"hipRuntimeGetVersion",
    c"hipSetDevice",
    c"hipStreamCreateWithFlags",
    c"hipStreamDestroy",
    c"hipStreamQuery",
    c"hipStreamSynchronize",
    c"hipStreamWaitEvent",
];

/// As [`Api::system`], but passes over a HIP with a dependency that is cut short, on which the
/// system's loader would crash.
pub fn load() -> Result<&'static Api, LoadError> {
    load_hip(&|name| rocm_probe::find_cut_short(name, None))
}

pub(super) fn check(api: &Api, function: &str, status: hipError_t) -> Result<()> {
    if status == hipError_t::hipSuccess { Ok(()) } else { Err(describe(api, function, status)) }
}

pub(super) fn start(api: &Api) -> Result<HipVersion> {
    let incomplete = |error| {
        let fix = match version(api) {
            Ok(version) if version.major() > NEWEST_KNOWN_HIP => format!(
                "it is HIP {version}, which is newer than this hip-rs: update hip-rs, or name a \
                 HIP {NEWEST_KNOWN_HIP} in HIP_RS_LIBRARY"
            ),
            _ => format!("install HIP {OLDEST_SUPPORTED} or later"),
        };
        Error::new(ErrorKind::UnusableLibrary, format_args!("{error}; {fix}"))
    };
    api.require(REQUIRED).map_err(incomplete)?;
    if !api.has(c"hipGetDevicePropertiesR0600") {
        api.require(&[c"hipGetDeviceProperties"]).map_err(incomplete)?;
    }

    // SAFETY: it takes no pointer.
    let initialised = check(api, "hipInit", unsafe { api.hipInit(0) });
    initialised.map_err(|error| match error.status() {
        // HIP 5.2 says "invalid device" where later releases say "no device".
        Some(hipError_t::hipErrorNoDevice | hipError_t::hipErrorInvalidDevice) => {
            error.restate(ErrorKind::NoDevice, no_device(api, &error))
        }
        _ => start_error(api, error),
    })?;

    let version = version(api)?;
    if version < OLDEST_SUPPORTED {
        let message = format_args!(
            "{} is version {version}; install HIP {OLDEST_SUPPORTED} or later",
            library_name(api)
        );
        return Err(Error::new(ErrorKind::UnusableLibrary, message));
    }
    Ok(version)
}

fn version(api: &Api) -> Result<HipVersion> {
    let mut number = 0;
    // SAFETY: `number` outlives the call.
    check(api, "hipRuntimeGetVersion", unsafe { api.hipRuntimeGetVersion(&mut number) })?;
    let number = u32::try_from(number).unwrap_or(0);
    Ok(HipVersion::new(number / 10_000_000, number / 100_000 % 100))
}
