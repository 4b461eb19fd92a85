//! Asks MIOpen's rocBLAS whose files it will look for. Distributions patch that answer.

use std::ffi::{CStr, c_int, c_void};

use hip_sys::hipError_t;
use hip_sys::internal::Library;

/// `std::string rocblas_internal_get_arch_name()`. The name fixes the string's layout too.
const FUNCTION: &CStr = c"_Z30rocblas_internal_get_arch_nameB5cxx11v";

/// A `std::string` of libstdc++. One of up to 15 bytes lies in `short`, and owns no memory.
#[repr(C)]
struct CxxString {
    text: *const u8,
    len: usize,
    short: [u8; 16],
}

/// On x86-64, the caller passes the place for such a result first, and gets it back.
type Function = unsafe extern "C" fn(*mut CxxString) -> *mut CxxString;

/// The processor that the rocBLAS behind `miopen` takes HIP's `device` for, if it tells.
pub(super) fn processor(miopen: &Library, device: c_int) -> Option<String> {
    let address = Some(miopen.address(FUNCTION)).filter(|address| !address.is_null())?;
    let hip = hip_sys::Api::system().ok().filter(|_| cfg!(target_arch = "x86_64"))?;
    let mut name = CxxString { text: std::ptr::null(), len: 0, short: [0; 16] };
    let mut previous = 0;
    // SAFETY: the function has that signature by its name. It only reads the properties of the
    // current device, which exists once it has been selected. Both pointers outlive the calls.
    unsafe {
        let success = hipError_t::hipSuccess;
        if hip.hipGetDevice(&mut previous) != success || hip.hipSetDevice(device) != success {
            return None;
        }
        std::mem::transmute::<*const c_void, Function>(address)(&mut name);
        let _ = hip.hipSetDevice(previous);
    }
    let text = name.short.get(..name.len).filter(|_| name.text == name.short.as_ptr())?;
    str::from_utf8(text).ok().filter(|text| text.starts_with("gfx")).map(str::to_owned)
}
