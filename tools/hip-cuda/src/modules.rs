//! Loads a code object's twin, and launches its kernels.

use std::ffi::{CStr, CString, c_void};
use std::{ptr, slice};

use cudarc::driver::sys::{
    self, CUfunction, CUfunction_attribute, CUjit_option, CUmodule, CUstream,
};
use hip_sys::{hipError_t, hipKernelNodeParams};
use hsaco::{CodeObject, Header};

use crate::driver::LDS_SIZE;
use crate::status::{Failure, Outcome};
use crate::twins::Twin;

/// # Safety
/// `image` holds an ELF header and as many bytes as that declares.
pub(crate) unsafe fn load(image: *const c_void) -> Outcome<CUmodule> {
    let invalid = |cause| Failure::new(hipError_t::hipErrorInvalidImage, cause);
    // SAFETY: the caller vouches for the header, and for the length that it gives.
    let image = unsafe {
        let header = Header::parse(slice::from_raw_parts(image.cast(), Header::LEN));
        slice::from_raw_parts(image.cast(), header.map_err(invalid)?.image_len())
    };
    let twin = Twin::of(&CodeObject::parse(image).map_err(invalid)?)
        .map_err(|reason| Failure::new(hipError_t::hipErrorNoBinaryForGpu, reason))?;
    compile(twin)
}

fn compile(twin: &Twin) -> Outcome<CUmodule> {
    let ptx = CString::new(twin.ptx)
        .map_err(|cause| Failure::new(hipError_t::hipErrorInvalidImage, cause))?;
    let mut log = [0_u8; 4096];
    let mut options =
        [CUjit_option::CU_JIT_ERROR_LOG_BUFFER, CUjit_option::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
    let mut values = [log.as_mut_ptr().cast(), ptr::without_provenance_mut(log.len() - 1)];
    let mut module = ptr::null_mut();
    // SAFETY: the text ends with a NUL, each option has its value, and the log is as long as said.
    let result = unsafe {
        sys::cuModuleLoadDataEx(
            &mut module,
            ptx.as_ptr().cast(),
            options.len() as u32,
            options.as_mut_ptr(),
            values.as_mut_ptr(),
        )
    };
    result.result().map_err(|cause| {
        let log = CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy();
        Failure::from(cause).with_detail(&format!("compiling {}\n{log}", twin.file))
    })?;
    Ok(module)
}

/// # Safety
/// As for `hipModuleLaunchKernel`.
pub(crate) unsafe fn launch(
    function: CUfunction,
    grid: [u32; 3],
    block: [u32; 3],
    dynamic_lds: u32,
    stream: CUstream,
    parameters: *mut *mut c_void,
    extra: *mut *mut c_void,
) -> Outcome {
    // SAFETY: the caller vouches for the function.
    unsafe { prepare(function, dynamic_lds, extra) }?;
    let ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]) = (grid, block);
    // SAFETY: the caller vouches for the handles and the arguments, and `Twin::of` saw that the
    // twin's parameters have the same sizes.
    let result = unsafe {
        sys::cuLaunchKernel(
            function,
            grid_x,
            grid_y,
            grid_z,
            block_x,
            block_y,
            block_z,
            dynamic_lds,
            stream,
            parameters,
            extra,
        )
    };
    result.result().map_err(|cause| {
        Failure::from(cause).with_detail(&format!("a grid of {grid:?} blocks of {block:?}"))
    })
}

/// The same launch, as a node of a graph.
///
/// # Safety
/// The node's function is a loaded kernel.
pub(crate) unsafe fn node(kernel: &hipKernelNodeParams) -> Outcome<sys::CUDA_KERNEL_NODE_PARAMS> {
    let hipKernelNodeParams { gridDim: grid, blockDim: block, func, extra, .. } = *kernel;
    // SAFETY: the caller vouches for the function.
    unsafe { prepare(func.cast(), kernel.sharedMemBytes, extra) }?;
    Ok(sys::CUDA_KERNEL_NODE_PARAMS {
        func: func.cast(),
        gridDimX: grid.x,
        gridDimY: grid.y,
        gridDimZ: grid.z,
        blockDimX: block.x,
        blockDimY: block.y,
        blockDimZ: block.z,
        sharedMemBytes: kernel.sharedMemBytes,
        kernelParams: kernel.kernelParams,
        extra,
        kern: ptr::null_mut(),
        ctx: ptr::null_mut(),
    })
}

/// # Safety
/// `function` is a loaded kernel.
unsafe fn prepare(function: CUfunction, dynamic_lds: u32, extra: *mut *mut c_void) -> Outcome {
    // CUDA has such a list too, but ends it with another marker.
    if !extra.is_null() {
        let text = "pass arguments in kernelParams, not in extra";
        return Err(Failure::new(hipError_t::hipErrorNotSupported, text));
    }
    // SAFETY: the caller vouches for the function.
    if dynamic_lds > 0 { unsafe { allow_all_shared_memory(function) } } else { Ok(()) }
}

/// CUDA stops at 48 KiB unless asked. The value is the same for every launch, so threads agree.
///
/// # Safety
/// `function` is a loaded kernel.
unsafe fn allow_all_shared_memory(function: CUfunction) -> Outcome {
    let own = CUfunction_attribute::CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES;
    let limit = CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
    let mut own_size = 0;
    // SAFETY: the caller vouches for the function, and `own_size` outlives the call.
    unsafe {
        sys::cuFuncGetAttribute(&mut own_size, own, function).result()?;
        Ok(sys::cuFuncSetAttribute(function, limit, LDS_SIZE - own_size).result()?)
    }
}
