//! The `extern "C"` functions. They are reached only through the table, and export no symbols.

use std::ffi::{c_char, c_int, c_uint, c_ulonglong, c_ushort, c_void};
use std::ptr::without_provenance_mut;

use hip_sys::internal::{EntryPoint, address_in};
use hip_sys::*;

use super::devices::{self, on_current};
use super::out::Out;
use super::{calls, properties, status};
use crate::failure::Outcome;
use crate::gpu::{Gpu, Shape};

fn report(_function: &str, outcome: Outcome) -> hipError_t {
    status::report(outcome)
}

fn report_on_device(function: &str, body: impl FnOnce(&mut Gpu) -> Outcome) -> hipError_t {
    status::report(on_current(function, body))
}

const GENERAL: &[EntryPoint] = entry_points! {
    impl Api -> hipError_t, through report;

    hipInit(flags: c_uint) => calls::check_flags(flags, 0);
    hipRuntimeGetVersion(version: *mut c_int) =>
        Out::new(version).fill(|| Ok(properties::RUNTIME_VERSION));

    hipGetDeviceCount(count: *mut c_int) => Out::new(count).fill(|| Ok(devices::count()));
    hipGetDevice(ordinal: *mut c_int) => Out::new(ordinal).fill(|| Ok(devices::current()));
    hipSetDevice(ordinal: c_int) => devices::set_current(ordinal);
    hipGetDevicePropertiesR0600(result: *mut hipDeviceProp_tR0600, ordinal: c_int) =>
        Out::new(result).fill(|| Ok(properties::of(&devices::get(ordinal)?.card)));
    hipMemcpyPeerAsync(
        to: *mut c_void, to_device: c_int, from: *const c_void, from_device: c_int, len: usize,
        stream: hipStream_t
    ) => calls::copy_from_peer(to, to_device, from, from_device, len, stream);
};

/// The functions that act on the calling thread's GPU.
pub(super) const ON_DEVICE: &[EntryPoint] = entry_points! {
    impl Api -> hipError_t, through report_on_device;

    hipDeviceSynchronize() => Gpu::synchronize;

    hipStreamCreateWithFlags(stream: *mut hipStream_t, flags: c_uint) =>
        |gpu| calls::create_stream(gpu, Out::new(stream), flags);
    hipStreamQuery(stream: hipStream_t) => |gpu| gpu.query_stream(stream.addr());
    hipStreamSynchronize(stream: hipStream_t) => |gpu| gpu.synchronize_stream(stream.addr());
    hipStreamWaitEvent(stream: hipStream_t, event: hipEvent_t, flags: c_uint) =>
        |gpu| calls::wait_for_event(gpu, stream, event, flags);
    hipStreamDestroy(stream: hipStream_t) => |gpu| gpu.destroy_stream(stream.addr());

    hipEventCreateWithFlags(event: *mut hipEvent_t, flags: c_uint) =>
        |gpu| calls::create_event(gpu, Out::new(event), flags);
    hipEventRecord(event: hipEvent_t, stream: hipStream_t) =>
        |gpu| gpu.record_event(event.addr(), stream.addr());
    hipEventQuery(event: hipEvent_t) => |gpu| gpu.query_event(event.addr());
    hipEventSynchronize(event: hipEvent_t) => |gpu| gpu.synchronize_event(event.addr());
    hipEventElapsedTime(ms: *mut f32, start: hipEvent_t, stop: hipEvent_t) =>
        |gpu| Out::new(ms).fill(|| gpu.streams.elapsed_ms(start.addr(), stop.addr()));
    hipEventDestroy(event: hipEvent_t) => |gpu| gpu.streams.destroy_event(event.addr());

    hipMemGetInfo(free: *mut usize, total: *mut usize) =>
        |gpu| calls::memory_info(gpu, Out::new(free), Out::new(total));
    hipMalloc(pointer: *mut *mut c_void, len: usize) =>
        |gpu| calls::allocate(gpu, Out::new(pointer), len);
    hipFree(pointer: *mut c_void) => |gpu| calls::free(gpu, pointer);
    hipHostMalloc(pointer: *mut *mut c_void, len: usize, flags: c_uint) =>
        |gpu| calls::check_flags(flags, 0).and_then(|()| Out::new(pointer).fill(|| gpu.memory.pin(len)));
    hipHostFree(pointer: *mut c_void) => |gpu| gpu.free_pinned(pointer.addr() as u64);
    hipMemsetAsync(to: *mut c_void, value: c_int, len: usize, stream: hipStream_t) =>
        |gpu| calls::fill(gpu, to, &[value as u8], len, stream);
    hipMemsetD16Async(to: *mut c_void, value: c_ushort, count: usize, stream: hipStream_t) =>
        |gpu| calls::fill(gpu, to, &value.to_le_bytes(), count, stream);
    hipMemsetD32Async(to: *mut c_void, value: c_int, count: usize, stream: hipStream_t) =>
        |gpu| calls::fill(gpu, to, &value.to_le_bytes(), count, stream);
    hipMemcpyAsync(
        to: *mut c_void, from: *const c_void, len: usize, kind: hipMemcpyKind, stream: hipStream_t
    ) => |gpu| calls::copy(gpu, to, from, len, kind, stream);

    hipModuleLoadData(module: *mut hipModule_t, image: *const c_void) =>
        |gpu| calls::load_module(gpu, Out::new(module), image);
    hipModuleGetFunction(function: *mut hipFunction_t, module: hipModule_t, name: *const c_char) =>
        |gpu| calls::find_function(gpu, Out::new(function), module, name);
    hipModuleGetGlobal(
        pointer: *mut *mut c_void, len: *mut usize, module: hipModule_t, name: *const c_char
    ) => |gpu| calls::find_global(gpu, Out::new(pointer), Out::new(len), module, name);
    hipModuleUnload(module: hipModule_t) =>
        |gpu| gpu.modules.unload(module.addr(), &mut gpu.memory);
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks: *mut c_int, function: hipFunction_t, threads: c_int, dynamic_lds: usize
    ) =>
        |gpu| Out::new(blocks).fill(|| gpu.modules.occupancy(function.addr(), threads, dynamic_lds));
    hipModuleLaunchKernel(
        function: hipFunction_t, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint,
        block_y: c_uint, block_z: c_uint, dynamic_lds: c_uint, stream: hipStream_t,
        parameters: *mut *mut c_void, extra: *mut *mut c_void
    ) =>
        |gpu| {
            let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
            let shape = Shape { grid, block, dynamic_lds };
            gpu.launch(stream.addr(), calls::read_launch(gpu, function, shape, parameters, extra)?)
        };

    hipGraphCreate(graph: *mut hipGraph_t, flags: c_uint) => |gpu| {
        calls::check_flags(flags, 0)?;
        Out::new(graph).fill(|| Ok(without_provenance_mut(gpu.graphs.create())))
    };
    hipGraphAddKernelNode(
        node: *mut hipGraphNode_t, graph: hipGraph_t, after: *const hipGraphNode_t, count: usize,
        kernel: *const hipKernelNodeParams
    ) => |gpu| Out::new(node).fill(|| calls::add_kernel_node(gpu, graph, (after, count), kernel));
    hipGraphInstantiateWithFlags(executable: *mut hipGraphExec_t, graph: hipGraph_t, flags: c_ulonglong) =>
        |gpu| {
            calls::check_flags(flags.try_into().unwrap_or(c_uint::MAX), 0)?;
            Out::new(executable).fill(|| gpu.graphs.instantiate(graph.addr()).map(without_provenance_mut))
        };
    hipGraphLaunch(executable: hipGraphExec_t, stream: hipStream_t) =>
        |gpu| gpu.launch_graph(executable.addr(), stream.addr());
    hipGraphDestroy(graph: hipGraph_t) => |gpu| gpu.graphs.destroy(graph.addr());
    hipGraphExecDestroy(executable: hipGraphExec_t) =>
        |gpu| gpu.graphs.destroy_executable(executable.addr());
};

const ERRORS: &[EntryPoint] = entry_points! {
    impl Api;

    hipGetLastError() -> hipError_t => status::get_last_error();
    hipGetErrorName(code: hipError_t) -> *const c_char => status::get_error_name(code);
    hipGetErrorString(code: hipError_t) -> *const c_char => status::get_error_string(code);
};

pub(super) fn api() -> Api {
    // SAFETY: `entry_points!` has checked each signature.
    unsafe { Api::from_lookup(|name| address_in(&[GENERAL, ON_DEVICE, ERRORS], name)) }
}
