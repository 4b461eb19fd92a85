//! The `extern "C"` functions. They are reached only through the table, and export no symbols.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

use hip_sys::*;

use super::devices::{self, on_current};
use super::out::Out;
use super::{calls, properties, status};
use crate::gpu::{Gpu, Shape};

/// Declares each function by its name, its parameters, its type in hip-sys, and what it does.
macro_rules! entry_points {
    ($($name:ident($($arg:ident: $arg_type:ty),*) as $type:ty => $body:expr;)*) => {
        fn address(name: &CStr) -> *const c_void {
            $(if name.to_bytes() == stringify!($name).as_bytes() {
                #[allow(unused_unsafe)]
                unsafe extern "C" fn entry($($arg: $arg_type),*) -> hipError_t {
                    // SAFETY: each body asks only what the HIP function asks of its caller.
                    status::report(unsafe { $body })
                }
                return entry as $type as *const c_void;
            })*
            std::ptr::null()
        }
    };
}

entry_points! {
    hipInit(flags: c_uint) as PFN_hipInit => calls::check_flags(flags, 0);
    hipRuntimeGetVersion(version: *mut c_int) as PFN_hipRuntimeGetVersion =>
        Out::new(version).fill(|| Ok(properties::RUNTIME_VERSION));

    hipGetDeviceCount(count: *mut c_int) as PFN_hipGetDeviceCount =>
        Out::new(count).fill(|| Ok(devices::count()));
    hipGetDevice(ordinal: *mut c_int) as PFN_hipGetDevice =>
        Out::new(ordinal).fill(|| Ok(devices::current()));
    hipSetDevice(ordinal: c_int) as PFN_hipSetDevice => devices::set_current(ordinal);
    hipGetDevicePropertiesR0600(result: *mut hipDeviceProp_tR0600, ordinal: c_int)
        as PFN_hipGetDevicePropertiesR0600 =>
        Out::new(result).fill(|| Ok(properties::of(&devices::get(ordinal)?.card)));
    hipDeviceSynchronize() as PFN_hipDeviceSynchronize => on_current(Gpu::synchronize);

    hipStreamCreateWithFlags(stream: *mut hipStream_t, flags: c_uint)
        as PFN_hipStreamCreateWithFlags =>
        on_current(|gpu| calls::create_stream(gpu, Out::new(stream), flags));
    hipStreamSynchronize(stream: hipStream_t) as PFN_hipStreamSynchronize =>
        on_current(|gpu| gpu.synchronize_stream(stream.addr()));
    hipStreamWaitEvent(stream: hipStream_t, event: hipEvent_t, flags: c_uint)
        as PFN_hipStreamWaitEvent =>
        on_current(|gpu| calls::wait_for_event(gpu, stream, event, flags));
    hipStreamDestroy(stream: hipStream_t) as PFN_hipStreamDestroy =>
        on_current(|gpu| gpu.destroy_stream(stream.addr()));

    hipEventCreateWithFlags(event: *mut hipEvent_t, flags: c_uint) as PFN_hipEventCreateWithFlags =>
        on_current(|gpu| calls::create_event(gpu, Out::new(event), flags));
    hipEventRecord(event: hipEvent_t, stream: hipStream_t) as PFN_hipEventRecord =>
        on_current(|gpu| gpu.record_event(event.addr(), stream.addr()));
    hipEventSynchronize(event: hipEvent_t) as PFN_hipEventSynchronize =>
        on_current(|gpu| gpu.synchronize_event(event.addr()));
    hipEventElapsedTime(ms: *mut f32, start: hipEvent_t, stop: hipEvent_t)
        as PFN_hipEventElapsedTime =>
        on_current(|gpu| Out::new(ms).fill(|| gpu.streams.elapsed_ms(start.addr(), stop.addr())));
    hipEventDestroy(event: hipEvent_t) as PFN_hipEventDestroy =>
        on_current(|gpu| gpu.streams.destroy_event(event.addr()));

    hipMalloc(pointer: *mut *mut c_void, len: usize) as PFN_hipMalloc =>
        on_current(|gpu| calls::allocate(gpu, Out::new(pointer), len));
    hipFree(pointer: *mut c_void) as PFN_hipFree =>
        on_current(|gpu| calls::free(gpu, pointer));
    hipMemsetAsync(destination: *mut c_void, value: c_int, len: usize, stream: hipStream_t)
        as PFN_hipMemsetAsync =>
        on_current(|gpu| calls::fill(gpu, destination, value, len, stream));
    hipMemcpyAsync(
        to: *mut c_void, from: *const c_void, len: usize, kind: hipMemcpyKind, stream: hipStream_t
    ) as PFN_hipMemcpyAsync =>
        on_current(|gpu| calls::copy(gpu, to, from, len, kind, stream));

    hipModuleLoadData(module: *mut hipModule_t, image: *const c_void) as PFN_hipModuleLoadData =>
        on_current(|gpu| calls::load_module(gpu, Out::new(module), image));
    hipModuleGetFunction(function: *mut hipFunction_t, module: hipModule_t, name: *const c_char)
        as PFN_hipModuleGetFunction =>
        on_current(|gpu| calls::find_function(gpu, Out::new(function), module, name));
    hipModuleUnload(module: hipModule_t) as PFN_hipModuleUnload =>
        on_current(|gpu| gpu.modules.unload(module.addr()));
    hipModuleLaunchKernel(
        function: hipFunction_t, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint,
        block_y: c_uint, block_z: c_uint, dynamic_lds: c_uint, stream: hipStream_t,
        parameters: *mut *mut c_void, extra: *mut *mut c_void
    ) as PFN_hipModuleLaunchKernel =>
        on_current(|gpu| {
            let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
            let shape = Shape { grid, block, dynamic_lds };
            calls::launch(gpu, function, shape, stream, parameters, extra)
        });
}

pub(super) fn api() -> Api {
    let lookup = |name: &CStr| match name.to_bytes() {
        b"hipGetLastError" => status::get_last_error as PFN_hipGetLastError as _,
        b"hipGetErrorName" => status::get_error_name as PFN_hipGetErrorName as _,
        b"hipGetErrorString" => status::get_error_string as PFN_hipGetErrorString as _,
        _ => address(name),
    };
    // SAFETY: every address went through a cast to the alias for its name.
    unsafe { Api::from_lookup(lookup) }
}
