use std::ffi::c_int;

use hip_sys::hipError_t;

/// Lets the simulator check each buffer by itself, though several share one `hipMalloc`.
///
/// Each function's first argument is the device's number.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct BufferChecker {
    /// Replaces a new buffer's address by one that reaches just its bytes, as yet unwritten.
    pub open: fn(c_int, address: &mut usize, bytes: usize) -> hipError_t,
    /// Says that no more work will be queued on an address from `open`.
    pub close: fn(c_int, address: usize),
}
