//! Tables filled from a closure, and the layouts that hip-rs relies on.

use std::ffi::{CStr, c_int, c_void};
use std::mem::offset_of;

use hip_sys::*;

unsafe extern "C" fn count_three(count: *mut c_int) -> hipError_t {
    // SAFETY: HIP's callers pass a valid pointer.
    unsafe { count.write(3) };
    hipError_t(123_456)
}

fn with_one_function() -> Api {
    let lookup = |name: &CStr| match name.to_bytes() {
        b"hipGetDeviceCount" => count_three as PFN_hipGetDeviceCount as *const c_void,
        _ => std::ptr::null(),
    };
    // SAFETY: the cast above checks the signature.
    unsafe { Api::from_lookup(lookup) }
}

#[test]
fn a_present_function_is_called_and_any_status_comes_back() {
    let mut count = 0;
    // SAFETY: `count` outlives the call.
    let status = unsafe { with_one_function().hipGetDeviceCount(&mut count) };
    assert_eq!((status, count), (hipError_t(123_456), 3));
}

#[test]
fn an_absent_function_is_not_supported() {
    let api = with_one_function();
    assert!(api.has(c"hipGetDeviceCount") && !api.has(c"hipInit") && !api.has(c"nonsense"));
    // SAFETY: neither takes a pointer, and an error's text is a C string.
    unsafe {
        assert_eq!(api.hipInit(0), hipError_t::hipErrorNotSupported);
        assert_eq!(CStr::from_ptr(api.hipGetErrorName(hipError_t(1))), c"not supported");
    }
}

#[test]
fn require_names_every_missing_function() {
    let error = with_one_function().require(&[c"hipInit", c"hipGetDeviceCount", c"hipFree"]);
    assert_eq!(error.unwrap_err().to_string(), "the library lacks hipInit, hipFree");
}

/// The numbers are those of the C compiler with the headers of HIP 5 and of HIP 6.
#[test]
#[cfg(target_pointer_width = "64")]
fn device_properties_have_both_layouts() {
    assert_eq!(size_of::<hipDeviceProp_tR0000>(), 792);
    assert_eq!(offset_of!(hipDeviceProp_tR0000, gcnArchName), 396);
    assert_eq!(size_of::<hipDeviceProp_tR0600>(), 1472);
    assert_eq!(offset_of!(hipDeviceProp_tR0600, gcnArchName), 1160);
}
