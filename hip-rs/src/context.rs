//! Calling HIP for one device: selecting it, reading statuses, and noticing that it is lost.

use std::ffi::{CStr, c_char, c_int};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use hip_sys::{Api, hipError_t};

use crate::memory::Cache;
use crate::{Error, ErrorKind, Result, lock};

/// After one of these, nothing is known about what the device has done or still does.
const FATAL: [hipError_t; 6] = [
    hipError_t::hipErrorECCNotCorrectable,
    hipError_t::hipErrorIllegalAddress,
    hipError_t::hipErrorLaunchTimeOut,
    hipError_t::hipErrorContextIsDestroyed,
    hipError_t::hipErrorAssert,
    hipError_t::hipErrorLaunchFailure,
];

/// What a call returns when the device is full. A module that finds no room for its code gives the
/// second in HIP 5 and the third in HIP 6, as if the image were at fault.
const NO_ROOM: [hipError_t; 3] = [
    hipError_t::hipErrorOutOfMemory,
    hipError_t::hipErrorSharedObjectInitFailed,
    hipError_t::hipErrorNoBinaryForGpu,
];

/// Calls a HIP function through a [`Context`] or a `Runtime`, and turns its status into a `Result`.
macro_rules! call {
    ($owner:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $owner.check(stringify!($function), $owner.api().$function($($argument),*))
    };
}
pub(crate) use call;

/// As [`call`], for a function that creates or queues something. If it runs out of memory, the
/// device's cache is trimmed and the call is made again. The cache itself must not use this.
macro_rules! call_with_room {
    ($context:expr, $($call:tt)*) => {
        $context.with_room(|| $crate::context::call!($context, $($call)*))
    };
}
pub(crate) use call_with_room;

/// A handle or device address from HIP.
#[derive(Debug)]
#[repr(transparent)]
pub(crate) struct Handle<T>(pub(crate) *mut T);

// SAFETY: HIP's objects are not tied to a thread, and pinned memory holds only `Pod` values.
unsafe impl<T> Send for Handle<T> {}
// SAFETY: HIP's functions lock the objects that they are given.
unsafe impl<T> Sync for Handle<T> {}

/// One for each table and device, never freed, so its address identifies the device.
pub(crate) struct Context {
    api: &'static Api,
    ordinal: c_int,
    /// No other device can be current, so HIP need not be asked.
    is_only_device: bool,
    lost: OnceLock<Error>,
    cache: Mutex<Weak<Cache>>,
}

impl Context {
    pub(crate) fn new(api: &'static Api, ordinal: c_int) -> Context {
        let mut count = 0;
        // Only a real library's devices are fixed once it has started.
        let is_only_device = api.path().is_some()
            // SAFETY: `count` outlives the call.
            && unsafe { api.hipGetDeviceCount(&mut count) } == hipError_t::hipSuccess
            && count == 1;
        Context { api, ordinal, is_only_device, lost: OnceLock::new(), cache: Mutex::default() }
    }

    /// Names the cache that makes room for calls, for as long as that cache lives.
    pub(crate) fn set_cache(&self, cache: &Arc<Cache>) {
        *lock(&self.cache) = Arc::downgrade(cache);
    }

    #[inline]
    pub(crate) fn api(&self) -> &'static Api {
        self.api
    }

    pub(crate) fn ordinal(&self) -> c_int {
        self.ordinal
    }

    /// Makes this the thread's current device until the guard is dropped.
    ///
    /// With several, HIP is asked every time: any other library on the thread may change it.
    #[inline]
    pub(crate) fn enter(&self) -> Result<Entered<'_>> {
        self.ensure_alive()?;
        let mut previous = self.ordinal;
        if !self.is_only_device {
            // SAFETY: `previous` outlives the call.
            unsafe { call!(self, hipGetDevice(&mut previous)) }?;
        }
        if previous != self.ordinal {
            // SAFETY: it takes no pointer.
            unsafe { call!(self, hipSetDevice(self.ordinal)) }?;
        }
        Ok(Entered { context: self, previous })
    }

    #[inline]
    pub(crate) fn ensure_alive(&self) -> Result<()> {
        match self.lost.get() {
            None => Ok(()),
            Some(cause) => Err(self.lost_earlier(cause)),
        }
    }

    #[inline]
    pub(crate) fn check(&self, function: &str, status: hipError_t) -> Result<()> {
        if status == hipError_t::hipSuccess { Ok(()) } else { Err(self.fail(function, status)) }
    }

    /// Makes `call`, and again if it found no room and trimming the cache has freed some.
    #[inline(always)]
    pub(crate) fn with_room(&self, mut call: impl FnMut() -> Result<()>) -> Result<()> {
        call().or_else(|error| self.trim_after(error).and_then(|()| call()))
    }

    #[cold]
    fn trim_after(&self, error: Error) -> Result<()> {
        let lacks_room = error.status().is_some_and(|status| NO_ROOM.contains(&status));
        let cache = lock(&self.cache).upgrade();
        match cache {
            Some(cache) if lacks_room && cache.trim()? => Ok(()),
            _ => Err(error),
        }
    }

    pub(crate) fn free_memory(&self) -> Result<usize> {
        let _entered = self.enter()?;
        let (mut free, mut total) = (0, 0);
        // SAFETY: both outlive the call.
        unsafe { call!(self, hipMemGetInfo(&mut free, &mut total)) }?;
        Ok(free)
    }

    pub(crate) fn synchronize(&self) -> Result<()> {
        let _entered = self.enter()?;
        // SAFETY: it takes no argument.
        unsafe { call!(self, hipDeviceSynchronize()) }
    }

    /// Reads the status of a query, in which "not ready" is an answer.
    pub(crate) fn is_ready(&self, function: &str, status: hipError_t) -> Result<bool> {
        if status != hipError_t::hipErrorNotReady {
            return self.check(function, status).map(|()| true);
        }
        // Some releases leave it as the thread's last error, for other libraries to find.
        // SAFETY: it takes no argument.
        let _ = unsafe { self.api.hipGetLastError() };
        Ok(false)
    }

    /// Gives the device up for good. From now on its resources are leaked, not freed.
    #[cold]
    pub(crate) fn lose(&self, cause: &Error) -> Error {
        let cause = cause.restate(ErrorKind::DeviceLost, cause);
        self.lost.get_or_init(|| cause.clone());
        cause
    }

    #[cold]
    fn fail(&self, function: &str, status: hipError_t) -> Error {
        let error = describe(self.api, function, status);
        if FATAL.contains(&status) || self.keeps_failing() { self.lose(&error) } else { error }
    }

    /// From HIP 7 on, an error on a GPU's queue fails every later call of the process, even the one
    /// that clears errors. Its status may be as ordinary as `hipErrorInvalidValue`.
    fn keeps_failing(&self) -> bool {
        self.api.has(c"hipGetLastError")
            // SAFETY: it takes no argument.
            && unsafe { self.api.hipGetLastError() } != hipError_t::hipSuccess
    }

    #[cold]
    fn lost_earlier(&self, cause: &Error) -> Error {
        let message = format_args!(
            "device {} is unusable until the process restarts, because earlier {cause}",
            self.ordinal
        );
        cause.restate(ErrorKind::DeviceLost, message)
    }
}

/// Restores the thread's current device when dropped.
pub(crate) struct Entered<'a> {
    context: &'a Context,
    previous: c_int,
}

impl Drop for Entered<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.previous != self.context.ordinal {
            // SAFETY: it takes no pointer.
            let _ = unsafe { call!(self.context, hipSetDevice(self.previous)) };
        }
    }
}

/// The error for a call that has just failed on this thread.
#[cold]
pub(crate) fn describe(api: &Api, function: &str, status: hipError_t) -> Error {
    // SAFETY: both take any status, and return a C string that lasts until the next call.
    let (text, name) = unsafe {
        (copy_text(api.hipGetErrorString(status)), copy_text(api.hipGetErrorName(status)))
    };
    // Other libraries on this thread would take our failure for theirs.
    // SAFETY: it takes no argument.
    let _ = unsafe { api.hipGetLastError() };

    let mut message = format!("{function} failed with {name} ({})", status.0);
    // HIP 5's text is only the name again.
    if text != name {
        message = format!("{message}: {text}");
    }
    let kind = match status {
        hipError_t::hipErrorOutOfMemory => ErrorKind::OutOfMemory,
        _ => ErrorKind::Runtime,
    };
    Error::from_status(kind, status, message)
}

/// # Safety
/// `text` must be null or a C string.
unsafe fn copy_text(text: *const c_char) -> String {
    if text.is_null() {
        return "an unknown error".to_owned();
    }
    // SAFETY: it is not null.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
