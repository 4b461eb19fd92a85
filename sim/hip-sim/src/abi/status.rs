//! Each thread's last failure, and the three functions that report it.
//!
//! A HIP call may come from a thread-local's destructor, after the storage here is gone.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char};

use hip_sys::hipError_t;

use crate::failure::Outcome;

thread_local! {
    static LAST_ERROR: Cell<hipError_t> = const { Cell::new(hipError_t::hipSuccess) };
    static EXPLANATION: RefCell<Option<(hipError_t, CString)>> = const { RefCell::new(None) };
}

pub(super) fn report(outcome: Outcome) -> hipError_t {
    let Err(failure) = outcome else { return hipError_t::hipSuccess };
    LAST_ERROR.set(failure.code);
    let text = CString::new(failure.text.replace('\0', "\\0")).unwrap_or_default();
    let _ = EXPLANATION.try_with(|explanation| explanation.replace(Some((failure.code, text))));
    failure.code
}

pub(super) fn get_last_error() -> hipError_t {
    LAST_ERROR.replace(hipError_t::hipSuccess)
}

/// Unlike HIP's fixed strings, an explanation lasts only until this thread's next failure.
pub(super) fn get_error_string(code: hipError_t) -> *const c_char {
    let explanation = EXPLANATION.try_with(|explanation| match &*explanation.borrow() {
        Some((explained, text)) if *explained == code => Some(text.as_ptr()),
        _ => None,
    });
    explanation.ok().flatten().unwrap_or_else(|| get_error_name(code))
}

pub(super) fn get_error_name(code: hipError_t) -> *const c_char {
    let name: &CStr = match code {
        hipError_t::hipSuccess => c"hipSuccess",
        hipError_t::hipErrorInvalidValue => c"hipErrorInvalidValue",
        hipError_t::hipErrorOutOfMemory => c"hipErrorOutOfMemory",
        hipError_t::hipErrorInvalidConfiguration => c"hipErrorInvalidConfiguration",
        hipError_t::hipErrorInvalidDevice => c"hipErrorInvalidDevice",
        hipError_t::hipErrorInvalidImage => c"hipErrorInvalidImage",
        hipError_t::hipErrorNoBinaryForGpu => c"hipErrorNoBinaryForGpu",
        hipError_t::hipErrorInvalidHandle => c"hipErrorInvalidHandle",
        hipError_t::hipErrorNotFound => c"hipErrorNotFound",
        hipError_t::hipErrorNotReady => c"hipErrorNotReady",
        hipError_t::hipErrorIllegalAddress => c"hipErrorIllegalAddress",
        hipError_t::hipErrorLaunchTimeOut => c"hipErrorLaunchTimeOut",
        hipError_t::hipErrorLaunchFailure => c"hipErrorLaunchFailure",
        hipError_t::hipErrorNotSupported => c"hipErrorNotSupported",
        _ => c"hipErrorUnknown",
    };
    name.as_ptr()
}
