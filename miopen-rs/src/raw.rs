//! MIOpen's objects, each destroyed with its owner.

use std::ffi::c_void;
use std::ptr;

use miopen_sys::{Api, miopenStatus_t};

use crate::{Error, Result};

/// Calls a MIOpen function, and turns its status into a `Result`.
///
/// One that takes a handle may need device memory, and is made `in` a [`Call`](crate::handle::Call).
macro_rules! call {
    (in $call:expr, $($rest:tt)*) => {
        $crate::room::with_room($call.stream.device(), || call!($call.api, $($rest)*))
    };
    ($api:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $crate::raw::check(stringify!($function), $api.$function($($argument),*))
    };
}
pub(crate) use call;

#[inline]
pub(crate) fn check(function: &str, status: miopenStatus_t) -> Result<()> {
    match status {
        miopenStatus_t::miopenStatusSuccess => Ok(()),
        _ => Err(Error::from_status(function, status)),
    }
}

/// The `alpha` and `beta` that make an operation overwrite its output. Few take any others.
pub(crate) const ONE: *const c_void = ptr::from_ref(&1.0_f32).cast();
pub(crate) const ZERO: *const c_void = ptr::from_ref(&0.0_f32).cast();

/// It is not `Sync`, because MIOpen fills caches inside a descriptor when it reads one.
pub(crate) struct Descriptor<T> {
    pub(crate) pointer: *mut T,
    api: &'static Api,
    destroy: unsafe fn(&Api, *mut T) -> miopenStatus_t,
}

// SAFETY: a descriptor is plain host data, which is tied to no thread.
unsafe impl<T> Send for Descriptor<T> {}

impl<T> Descriptor<T> {
    /// # Safety
    /// `create` and `destroy` must be MIOpen's pair for one kind of descriptor.
    pub(crate) unsafe fn new(
        api: &'static Api,
        create: unsafe fn(&Api, *mut *mut T) -> miopenStatus_t,
        destroy: unsafe fn(&Api, *mut T) -> miopenStatus_t,
    ) -> Result<Self> {
        let mut pointer = ptr::null_mut();
        // SAFETY: `pointer` outlives the call.
        check("creating a descriptor", unsafe { create(api, &mut pointer) })?;
        Ok(Self { pointer, api, destroy })
    }
}

impl<T> Drop for Descriptor<T> {
    fn drop(&mut self) {
        // SAFETY: this is its only owner, and queued work does not refer to it.
        let _ = unsafe { (self.destroy)(self.api, self.pointer) };
    }
}
