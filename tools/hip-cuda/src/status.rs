//! CUDA's errors as HIP's, and each thread's last one.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char};

use cudarc::driver::DriverError;
use cudarc::driver::sys::CUresult;
use hip_sys::hipError_t;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    code: hipError_t,
    /// CUDA's name for the error, if it is CUDA's.
    name: Option<CString>,
    pub(crate) text: String,
}

impl Failure {
    pub(crate) fn new(code: hipError_t, text: impl ToString) -> Self {
        Self { code, name: None, text: text.to_string() }
    }

    pub(crate) fn with_detail(self, detail: &str) -> Self {
        Self { text: format!("{}: {detail}", self.text), ..self }
    }
}

impl From<DriverError> for Failure {
    fn from(error: DriverError) -> Self {
        let name = error.error_name().ok().map(CStr::to_owned);
        let text = error.error_string().unwrap_or(c"unknown error").to_string_lossy();
        let text = format!("{text} (CUDA error {})", error.0 as u32);
        Self { code: hip_code(error.0), name, text }
    }
}

/// HIP took its numbers from CUDA, but has none for some of the faults that end a context.
fn hip_code(result: CUresult) -> hipError_t {
    match result {
        CUresult::CUDA_ERROR_HARDWARE_STACK_ERROR
        | CUresult::CUDA_ERROR_ILLEGAL_INSTRUCTION
        | CUresult::CUDA_ERROR_MISALIGNED_ADDRESS
        | CUresult::CUDA_ERROR_INVALID_ADDRESS_SPACE
        | CUresult::CUDA_ERROR_INVALID_PC => hipError_t::hipErrorLaunchFailure,
        other => hipError_t(other as u32),
    }
}

struct Explanation {
    code: hipError_t,
    name: Option<CString>,
    text: Option<CString>,
}

// A HIP call may come from a thread-local's destructor, after `EXPLANATION` is gone.
thread_local! {
    static LAST_ERROR: Cell<hipError_t> = const { Cell::new(hipError_t::hipSuccess) };
    static EXPLANATION: RefCell<Option<Explanation>> = const { RefCell::new(None) };
}

pub(crate) fn report(outcome: Outcome) -> hipError_t {
    let Err(Failure { code, name, text }) = outcome else { return hipError_t::hipSuccess };
    LAST_ERROR.set(code);
    let explanation = Explanation { code, name, text: CString::new(text).ok() };
    let _ = EXPLANATION.try_with(|last| last.replace(Some(explanation)));
    code
}

pub(crate) fn get_last_error() -> hipError_t {
    LAST_ERROR.replace(hipError_t::hipSuccess)
}

pub(crate) fn get_error_name(code: hipError_t) -> *const c_char {
    explained(code, |explanation| &explanation.name).unwrap_or(c"hip-cuda error".as_ptr())
}

pub(crate) fn get_error_string(code: hipError_t) -> *const c_char {
    explained(code, |explanation| &explanation.text).unwrap_or(c"no details".as_ptr())
}

/// Unlike HIP's fixed strings, these last only until this thread's next failure.
fn explained(
    code: hipError_t,
    part: fn(&Explanation) -> &Option<CString>,
) -> Option<*const c_char> {
    let find = |last: &RefCell<Option<Explanation>>| {
        let last = last.borrow();
        Some(part(last.as_ref().filter(|last| last.code == code)?).as_ref()?.as_ptr())
    };
    EXPLANATION.try_with(find).ok().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_keep_their_meaning() {
        for (cuda, hip) in [
            (CUresult::CUDA_ERROR_OUT_OF_MEMORY, hipError_t::hipErrorOutOfMemory),
            (CUresult::CUDA_ERROR_NOT_READY, hipError_t::hipErrorNotReady),
            (CUresult::CUDA_ERROR_NOT_FOUND, hipError_t::hipErrorNotFound),
            (CUresult::CUDA_ERROR_ILLEGAL_ADDRESS, hipError_t::hipErrorIllegalAddress),
            (CUresult::CUDA_ERROR_MISALIGNED_ADDRESS, hipError_t::hipErrorLaunchFailure),
        ] {
            assert_eq!(hip_code(cuda), hip);
        }
    }

    #[test]
    fn a_failure_explains_its_own_code_only() {
        // SAFETY: it is a C string, and no failure comes before it is copied.
        let text = |code| unsafe { CStr::from_ptr(get_error_string(code)) }.to_owned();
        let code = report(Err(Failure::new(hipError_t::hipErrorNotFound, "why")));
        assert_eq!(text(code), c"why");
        assert_eq!(text(hipError_t::hipErrorNotReady), c"no details");
        assert_eq!([get_last_error(), get_last_error()], [code, hipError_t::hipSuccess]);
    }
}
