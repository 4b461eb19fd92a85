//! Calls into ONNX Runtime, and the guards around its calls into us.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use anyhow::{Result, anyhow};

use super::devices::is_exiting;
use super::generated::*;

/// Before 1.24.4, ONNX Runtime gave two branches' subgraphs one name, and then failed to load the model.
const OLDEST_RELEASE: u32 = 25;

static API: AtomicPtr<OrtApi> = AtomicPtr::new(ptr::null_mut());

/// Takes ONNX Runtime's table. A release only adds to it, so it starts with the one that our bindings are from.
///
/// # Safety
/// `base` must be ONNX Runtime's.
pub unsafe fn connect(base: &OrtApiBase) -> Result<(), OrtStatusPtr> {
    let (Some(get_api), Some(get_version)) = (base.GetApi, base.GetVersionString) else {
        return Err(ptr::null_mut());
    };
    // SAFETY: both may be called at any time.
    let (api, version) = unsafe { (get_api(OLDEST_RELEASE), text(get_version())) };
    if !api.is_null() {
        API.store(api.cast_mut(), Ordering::Release);
        return Ok(());
    }
    let message = c_text(format!(
        "this plugin needs ONNX Runtime 1.{OLDEST_RELEASE} or later, and this is {version}: upgrade ONNX Runtime"
    ));
    // SAFETY: every release has the first table, whose first entry makes a status. No other entry is read.
    Err(unsafe {
        let create = (*get_api(1)).CreateStatus;
        create.map_or(ptr::null_mut(), |create| create(OrtErrorCode::ORT_EP_FAIL, message.as_ptr()))
    })
}

pub fn api() -> &'static OrtApi {
    // SAFETY: ONNX Runtime calls nothing else of ours before `connect` has succeeded, or after it is unloaded.
    unsafe { &*API.load(Ordering::Acquire) }
}

pub fn plugin_api() -> &'static OrtEpApi {
    // SAFETY: it gives a static table.
    unsafe { &*ort!(GetEpApi()) }
}

/// Calls a function of the main table, or with `plugin`, of the table for providers.
macro_rules! ort {
    (plugin $name:ident $arguments:tt) => { $crate::plugin::api::ort!(@ plugin_api $name $arguments) };
    ($name:ident $arguments:tt) => { $crate::plugin::api::ort!(@ api $name $arguments) };
    (@ $table:ident $name:ident $arguments:tt) => {
        $crate::plugin::api::$table().$name.expect(concat!("ONNX Runtime has ", stringify!($name))) $arguments
    };
}
pub(super) use ort;

/// Calls a function that gives a status, and writes its result through its last argument.
macro_rules! get {
    ($($words:ident)+ ($($argument:expr),*)) => {{
        let mut result = std::mem::zeroed();
        $crate::plugin::api::check($crate::plugin::api::ort!($($words)+ ($($argument,)* &mut result))).map(|()| result)
    }};
}
pub(super) use get;

/// Calls a pair of functions that count some pointers, and then list them.
macro_rules! list {
    ($count:ident, $fill:ident, $of:expr) => {
        $crate::plugin::api::get!($count($of)).and_then(|count| {
            let mut all = vec![std::ptr::null(); count];
            $crate::plugin::api::check($crate::plugin::api::ort!($fill(
                $of,
                all.as_mut_ptr(),
                count
            )))
            .map(|()| all)
        })
    };
}
pub(super) use list;

/// # Safety
/// `status` must be null, or one that the caller owns.
pub unsafe fn check(status: OrtStatusPtr) -> Result<()> {
    if status.is_null() {
        return Ok(());
    }
    // SAFETY: the message is copied before its status is released.
    unsafe {
        let message = text(ort!(GetErrorMessage(status)));
        ort!(ReleaseStatus(status));
        Err(anyhow!(message))
    }
}

/// # Safety
/// `pointer` must be null, or a C string.
pub unsafe fn text(pointer: *const c_char) -> String {
    if pointer.is_null() {
        return String::new();
    }
    // SAFETY: as the caller promises.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into()
}

/// # Safety
/// `start` must lead to `count` elements that last for `'a`. With none, it may be null.
pub unsafe fn slice<'a, T>(start: *const T, count: usize) -> &'a [T] {
    // SAFETY: as the caller promises.
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, count) } }
}

pub fn c_text(text: impl AsRef<str>) -> CString {
    CString::new(text.as_ref().replace('\0', "\\0")).unwrap_or_default()
}

/// Turns a panic into an error, since none may unwind into ONNX Runtime.
pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(anyhow!("the plugin has a bug: {}", message.unwrap_or("it panicked")))
    })
}

/// The body of a function that ONNX Runtime calls, and that gives a status.
pub fn guard(work: impl FnOnce() -> Result<()>) -> OrtStatusPtr {
    let Err(error) = contain(work) else { return ptr::null_mut() };
    // SAFETY: it copies the message.
    unsafe { ort!(CreateStatus(OrtErrorCode::ORT_FAIL, c_text(format!("{error:#}")).as_ptr())) }
}

/// Drops what was handed over as a `Box<T>`. Once the process is exiting HIP may be gone, so it then leaks.
///
/// # Safety
/// `object` must be null, or such a box that is not used again.
pub unsafe fn release<T>(object: *mut T) {
    if !object.is_null() && !is_exiting() {
        // SAFETY: as the caller promises.
        let owned = unsafe { Box::from_raw(object) };
        let _ = catch_unwind(AssertUnwindSafe(|| drop(owned)));
    }
}

/// A logger of ONNX Runtime's. A session's is gone before its provider is dropped, so no destructor may log.
#[derive(Clone, Copy)]
pub struct Log(pub *const OrtLogger);

// SAFETY: ONNX Runtime's loggers may be used from any thread.
unsafe impl Send for Log {}
// SAFETY: as above.
unsafe impl Sync for Log {}

impl Log {
    pub fn is_verbose(self) -> bool {
        // SAFETY: the logger is alive.
        let level = unsafe { get!(Logger_GetLoggingSeverityLevel(self.0)) };
        level.is_ok_and(|level| level == OrtLoggingLevel::ORT_LOGGING_LEVEL_VERBOSE)
    }

    #[track_caller]
    pub fn warn(self, message: &str) {
        self.write(OrtLoggingLevel::ORT_LOGGING_LEVEL_WARNING, message);
    }

    #[track_caller]
    pub fn inform(self, message: &str) {
        self.write(OrtLoggingLevel::ORT_LOGGING_LEVEL_INFO, message);
    }

    #[track_caller]
    fn write(self, level: OrtLoggingLevel, message: &str) {
        let place = Location::caller();
        let (message, file, line) = (c_text(message), c_text(place.file()), place.line() as i32);
        // SAFETY: the logger is alive, and copies the strings. A message that it refuses has nowhere else to go.
        let _ = unsafe {
            check(ort!(Logger_LogMessage(
                self.0,
                level,
                message.as_ptr(),
                file.as_ptr(),
                line,
                super::NAME.as_ptr()
            )))
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_with_its_message() {
        let axis = std::hint::black_box(3);
        let error = contain::<()>(|| panic!("no axis {axis}")).unwrap_err();
        assert_eq!(error.to_string(), "the plugin has a bug: no axis 3");
    }
}
