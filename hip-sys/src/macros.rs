//! The header's macros that contain a cast, which bindgen cannot translate.

#![allow(non_upper_case_globals)]

use std::ffi::{c_int, c_void};
use std::ptr::without_provenance_mut;

use crate::hipStream_t;

/// In a launch's `extra` list, comes before the address of the argument buffer.
pub const HIP_LAUNCH_PARAM_BUFFER_POINTER: *mut c_void = without_provenance_mut(1);
/// In a launch's `extra` list, comes before the address of the argument buffer's size.
pub const HIP_LAUNCH_PARAM_BUFFER_SIZE: *mut c_void = without_provenance_mut(2);
/// Ends a launch's `extra` list.
pub const HIP_LAUNCH_PARAM_END: *mut c_void = without_provenance_mut(3);

/// The default stream that synchronises with all blocking streams.
///
/// Not in HIP 5.2 or 5.7.
pub const hipStreamLegacy: hipStream_t = without_provenance_mut(1);
/// The calling thread's own default stream.
pub const hipStreamPerThread: hipStream_t = without_provenance_mut(2);

/// Stands for the host where a device ordinal is expected.
pub const hipCpuDeviceId: c_int = -1;
/// Stands for no device.
pub const hipInvalidDeviceId: c_int = -2;
