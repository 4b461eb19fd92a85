//! Allocation and copies.

use std::ffi::c_void;

use cudarc::driver::sys::{self, CUdeviceptr, CUstream};
use hip_sys::{hipError_t, hipMemcpyKind};

use crate::status::{Failure, Outcome};

pub(crate) fn allocate(len: usize) -> Outcome<*mut c_void> {
    let mut address = 0;
    // HIP answers a request for nothing with a null pointer, and CUDA with an error.
    if len > 0 {
        // SAFETY: `address` outlives the call.
        unsafe { sys::cuMemAlloc_v2(&mut address, len) }.result()?;
    }
    Ok(address as *mut c_void)
}

/// # Safety
/// As for `hipFree`.
pub(crate) unsafe fn free(pointer: *mut c_void) -> Outcome {
    // SAFETY: the caller vouches for the pointer. HIP promises to wait, and CUDA only may.
    unsafe {
        sys::cuCtxSynchronize().result()?;
        Ok(sys::cuMemFree_v2(pointer as CUdeviceptr).result()?)
    }
}

/// # Safety
/// As for `hipMemcpyAsync`.
pub(crate) unsafe fn copy(
    destination: *mut c_void,
    source: *const c_void,
    len: usize,
    kind: hipMemcpyKind,
    stream: CUstream,
) -> Outcome {
    let (to, from) = (destination as CUdeviceptr, source as CUdeviceptr);
    // SAFETY: the caller vouches for both ranges and the stream.
    let result = unsafe {
        match kind {
            hipMemcpyKind::hipMemcpyHostToDevice => {
                sys::cuMemcpyHtoDAsync_v2(to, source, len, stream)
            }
            hipMemcpyKind::hipMemcpyDeviceToHost => {
                sys::cuMemcpyDtoHAsync_v2(destination, from, len, stream)
            }
            hipMemcpyKind::hipMemcpyDeviceToDevice => {
                sys::cuMemcpyDtoDAsync_v2(to, from, len, stream)
            }
            _ => {
                let text = format!("copies of kind {} are not supported", kind.0);
                return Err(Failure::new(hipError_t::hipErrorNotSupported, text));
            }
        }
    };
    Ok(result.result()?)
}
