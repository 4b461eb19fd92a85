//! Types that have the C ABI of HSA's statuses and pointers, and are easier to use.

use std::ffi::{CStr, c_char, c_void};
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::sys::*;

/// Any `hsa_status_t` but success.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Failure(NonZeroU32);

/// Without a value, Rust guarantees it the ABI of `hsa_status_t`.
pub type Outcome<T = ()> = Result<T, Failure>;

pub fn failure(status: hsa_status_t) -> Failure {
    Failure(NonZeroU32::new(status).expect("success is no failure"))
}

pub fn ensure(condition: bool, otherwise: hsa_status_t) -> Outcome {
    if condition { Ok(()) } else { Err(failure(otherwise)) }
}

/// A panic aborts the process, so poison means nothing here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where the caller wants a result. Only C can make one.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn put(self, value: T) -> Outcome {
        ensure(!self.0.is_null(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
        // SAFETY: it is not null, and the caller gave it for a `T`.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }

    pub fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }
}

impl Out<c_void> {
    /// Answers a query. `T` must be the type that the header gives for the attribute.
    pub fn answer<T>(self, value: T) -> Outcome {
        Out(self.0.cast()).put(value)
    }

    /// Answers with `text` in an array of `len` bytes, padded with NULs.
    pub fn answer_text(self, text: &str, len: usize) -> Outcome {
        ensure(self.is_wanted(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
        let bytes = text.bytes().chain(std::iter::repeat(0)).take(len);
        bytes.enumerate().try_for_each(|(at, byte)| Out(self.0.wrapping_add(at)).answer(byte))
    }
}

/// An array or a string that the caller lends. Only C can make one.
#[repr(transparent)]
pub struct In<T>(*const T);

impl<T: Copy> In<T> {
    /// `count` must be the length that the caller gave.
    pub fn to_vec(&self, count: usize) -> Outcome<Vec<T>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        ensure(!self.0.is_null(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
        // SAFETY: it is not null, and the caller gave it for `count` values.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) }.to_vec())
    }
}

impl In<c_char> {
    pub fn text(&self) -> Outcome<String> {
        ensure(!self.0.is_null(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
        // SAFETY: it is not null, and the caller gave it for a C string.
        Ok(unsafe { CStr::from_ptr(self.0) }.to_string_lossy().into_owned())
    }
}

pub type Visitor<T> = Option<unsafe extern "C" fn(T, *mut c_void) -> hsa_status_t>;

/// Shows each item to the caller's `visitor`, until that gives anything but success.
pub fn visit<T>(
    items: impl IntoIterator<Item = T>,
    visitor: Visitor<T>,
    data: *mut c_void,
) -> Outcome {
    let visitor = visitor.ok_or(failure(HSA_STATUS_ERROR_INVALID_ARGUMENT))?;
    items.into_iter().try_for_each(|item| {
        // SAFETY: the caller gave `visitor` to be called with `data`.
        let status = unsafe { visitor(item, data) };
        ensure(status == HSA_STATUS_SUCCESS, status)
    })
}

/// A type, or a function, with the same C ABI as `C`.
pub trait StandsFor<C> {}

impl<T> StandsFor<T> for T {}
impl<T> StandsFor<*mut T> for Out<T> {}
impl<T> StandsFor<*const T> for In<T> {}
impl<T> StandsFor<*mut T> for In<T> {}
impl StandsFor<hsa_status_t> for Outcome {}

/// A function whose parameters and result each stand for those of `C`.
pub trait Implements<C> {}

macro_rules! implements {
    () => {
        impl<R: StandsFor<S>, S> Implements<unsafe extern "C" fn() -> S>
            for extern "C" fn() -> R {}
    };
    ($first:ident $c_first:ident $($ours:ident $c:ident)*) => {
        impl<R: StandsFor<S>, S, $first: StandsFor<$c_first>, $c_first, $($ours: StandsFor<$c>, $c),*>
            Implements<unsafe extern "C" fn($c_first, $($c),*) -> S>
            for extern "C" fn($first, $($ours),*) -> R {}
        implements!($($ours $c)*);
    };
}
implements!(A0 C0 A1 C1 A2 C2 A3 C3 A4 C4 A5 C5 A6 C6 A7 C7 A8 C8 A9 C9);
