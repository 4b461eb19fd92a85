//! The `extern "C"` functions. They are reached only through the table, and export no symbols.

use std::ffi::{CStr, c_char, c_int, c_uint, c_ushort, c_void};

use hip_sys::*;

use super::devices::{self, on_current};
use super::out::Out;
use super::{calls, properties, status};
use crate::gpu::{Gpu, Shape};

/// Declares each function by its name, its parameters, its type in hip-sys, and what it does.
///
/// Those after `on_device` are given the calling thread's GPU.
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
    (
        { $($general:tt)* }
        on_device { $($name:ident $parameters:tt as $type:ty => $body:expr;)* }
    ) => {
        pub(super) const DEVICE_FUNCTIONS: &[&str] = &[$(stringify!($name)),*];
        entry_points! {
            $($general)*
            $($name $parameters as $type => on_current(stringify!($name), $body);)*
        }
    };
}

entry_points! {{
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
    hipMemcpyPeerAsync(
        to: *mut c_void, to_device: c_int, from: *const c_void, from_device: c_int, len: usize,
        stream: hipStream_t
    ) as PFN_hipMemcpyPeerAsync => calls::copy_from_peer(to, to_device, from, from_device, len, stream);
} on_device {
    hipDeviceSynchronize() as PFN_hipDeviceSynchronize => Gpu::synchronize;

    hipStreamCreateWithFlags(stream: *mut hipStream_t, flags: c_uint)
        as PFN_hipStreamCreateWithFlags => |gpu| calls::create_stream(gpu, Out::new(stream), flags);
    hipStreamQuery(stream: hipStream_t) as PFN_hipStreamQuery =>
        |gpu| gpu.query_stream(stream.addr());
    hipStreamSynchronize(stream: hipStream_t) as PFN_hipStreamSynchronize =>
        |gpu| gpu.synchronize_stream(stream.addr());
    hipStreamWaitEvent(stream: hipStream_t, event: hipEvent_t, flags: c_uint)
        as PFN_hipStreamWaitEvent => |gpu| calls::wait_for_event(gpu, stream, event, flags);
    hipStreamDestroy(stream: hipStream_t) as PFN_hipStreamDestroy =>
        |gpu| gpu.destroy_stream(stream.addr());

    hipEventCreateWithFlags(event: *mut hipEvent_t, flags: c_uint) as PFN_hipEventCreateWithFlags =>
        |gpu| calls::create_event(gpu, Out::new(event), flags);
    hipEventRecord(event: hipEvent_t, stream: hipStream_t) as PFN_hipEventRecord =>
        |gpu| gpu.record_event(event.addr(), stream.addr());
    hipEventQuery(event: hipEvent_t) as PFN_hipEventQuery => |gpu| gpu.query_event(event.addr());
    hipEventSynchronize(event: hipEvent_t) as PFN_hipEventSynchronize =>
        |gpu| gpu.synchronize_event(event.addr());
    hipEventElapsedTime(ms: *mut f32, start: hipEvent_t, stop: hipEvent_t)
        as PFN_hipEventElapsedTime =>
        |gpu| Out::new(ms).fill(|| gpu.streams.elapsed_ms(start.addr(), stop.addr()));
    hipEventDestroy(event: hipEvent_t) as PFN_hipEventDestroy =>
        |gpu| gpu.streams.destroy_event(event.addr());

    hipMemGetInfo(free: *mut usize, total: *mut usize) as PFN_hipMemGetInfo =>
        |gpu| calls::memory_info(gpu, Out::new(free), Out::new(total));
    hipMalloc(pointer: *mut *mut c_void, len: usize) as PFN_hipMalloc =>
        |gpu| calls::allocate(gpu, Out::new(pointer), len);
    hipFree(pointer: *mut c_void) as PFN_hipFree => |gpu| calls::free(gpu, pointer);
    hipHostMalloc(pointer: *mut *mut c_void, len: usize, flags: c_uint) as PFN_hipHostMalloc =>
        |gpu| calls::check_flags(flags, 0).and_then(|()| Out::new(pointer).fill(|| gpu.memory.pin(len)));
    hipHostFree(pointer: *mut c_void) as PFN_hipHostFree =>
        |gpu| gpu.free_pinned(pointer.addr() as u64);
    hipMemsetAsync(to: *mut c_void, value: c_int, len: usize, stream: hipStream_t)
        as PFN_hipMemsetAsync => |gpu| calls::fill(gpu, to, &[value as u8], len, stream);
    hipMemsetD16Async(to: *mut c_void, value: c_ushort, count: usize, stream: hipStream_t)
        as PFN_hipMemsetD16Async => |gpu| calls::fill(gpu, to, &value.to_le_bytes(), count, stream);
    hipMemsetD32Async(to: *mut c_void, value: c_int, count: usize, stream: hipStream_t)
        as PFN_hipMemsetD32Async => |gpu| calls::fill(gpu, to, &value.to_le_bytes(), count, stream);
    hipMemcpyAsync(
        to: *mut c_void, from: *const c_void, len: usize, kind: hipMemcpyKind, stream: hipStream_t
    ) as PFN_hipMemcpyAsync => |gpu| calls::copy(gpu, to, from, len, kind, stream);

    hipModuleLoadData(module: *mut hipModule_t, image: *const c_void) as PFN_hipModuleLoadData =>
        |gpu| calls::load_module(gpu, Out::new(module), image);
    hipModuleGetFunction(function: *mut hipFunction_t, module: hipModule_t, name: *const c_char)
        as PFN_hipModuleGetFunction =>
        |gpu| calls::find_function(gpu, Out::new(function), module, name);
    hipModuleGetGlobal(
        pointer: *mut *mut c_void, len: *mut usize, module: hipModule_t, name: *const c_char
    ) as PFN_hipModuleGetGlobal =>
        |gpu| calls::find_global(gpu, Out::new(pointer), Out::new(len), module, name);
    hipModuleUnload(module: hipModule_t) as PFN_hipModuleUnload =>
        |gpu| gpu.modules.unload(module.addr(), &mut gpu.memory);
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks: *mut c_int, function: hipFunction_t, threads: c_int, dynamic_lds: usize
    ) as PFN_hipModuleOccupancyMaxActiveBlocksPerMultiprocessor =>
        |gpu| Out::new(blocks).fill(|| gpu.modules.occupancy(function.addr(), threads, dynamic_lds));
    hipModuleLaunchKernel(
        function: hipFunction_t, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint,
        block_y: c_uint, block_z: c_uint, dynamic_lds: c_uint, stream: hipStream_t,
        parameters: *mut *mut c_void, extra: *mut *mut c_void
    ) as PFN_hipModuleLaunchKernel =>
        |gpu| {
            let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
            let shape = Shape { grid, block, dynamic_lds };
            calls::launch(gpu, function, shape, stream, parameters, extra)
        };
}}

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
