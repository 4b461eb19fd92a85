//! HIP's functions over the CUDA driver's. Handles, device pointers and flags pass through as
//! they are: HIP copied the values of CUDA's stream and event flags.

use std::ffi::{c_char, c_int, c_uint, c_ulonglong, c_ushort, c_void};

use cudarc::driver::sys::{self, CUdeviceptr, CUresult};
use hip_sys::internal::{EntryPoint, address_in};
use hip_sys::*;

use crate::status::{self, Failure, Outcome};
use crate::{driver, memory, modules};

/// HIP 6.4, which loads every kind of code object.
const RUNTIME_VERSION: c_int = 60_400_000;

fn cuda(result: CUresult) -> Outcome {
    Ok(result.result()?)
}

/// # Safety
/// `place` is null or valid for a write.
unsafe fn give<T>(place: *mut T, value: impl FnOnce() -> Outcome<T>) -> Outcome {
    if place.is_null() {
        let text = "the pointer for the result is null";
        return Err(Failure::new(hipError_t::hipErrorInvalidValue, text));
    }
    let value = value()?;
    // SAFETY: the caller vouches for it.
    unsafe { place.write(value) };
    Ok(())
}

fn in_context(_function: &str, body: impl FnOnce() -> Outcome) -> hipError_t {
    driver::call(body)
}

const CALLS: &[EntryPoint] = entry_points! {
    impl Api -> hipError_t, through in_context;

    hipInit(flags: c_uint) => || cuda(sys::cuInit(flags));
    hipRuntimeGetVersion(version: *mut c_int) => || give(version, || Ok(RUNTIME_VERSION));

    hipGetDeviceCount(count: *mut c_int) => || give(count, || Ok(1));
    hipGetDevice(ordinal: *mut c_int) => || give(ordinal, || Ok(0));
    hipSetDevice(ordinal: c_int) => || driver::check_ordinal(ordinal);
    hipGetDevicePropertiesR0600(properties: *mut hipDeviceProp_tR0600, ordinal: c_int) =>
        || driver::check_ordinal(ordinal).and_then(|()| give(properties, driver::properties));
    hipDeviceSynchronize() => || cuda(sys::cuCtxSynchronize());

    hipStreamCreateWithFlags(stream: *mut hipStream_t, flags: c_uint) =>
        || cuda(sys::cuStreamCreate(stream.cast(), flags));
    hipStreamQuery(stream: hipStream_t) => || cuda(sys::cuStreamQuery(stream.cast()));
    hipStreamSynchronize(stream: hipStream_t) => || cuda(sys::cuStreamSynchronize(stream.cast()));
    hipStreamWaitEvent(stream: hipStream_t, event: hipEvent_t, flags: c_uint) =>
        || cuda(sys::cuStreamWaitEvent(stream.cast(), event.cast(), flags));
    hipStreamDestroy(stream: hipStream_t) => || {
        // HIP waits for the stream's work, and CUDA does not.
        cuda(sys::cuStreamSynchronize(stream.cast()))?;
        cuda(sys::cuStreamDestroy_v2(stream.cast()))
    };

    hipEventCreateWithFlags(event: *mut hipEvent_t, flags: c_uint) =>
        || cuda(sys::cuEventCreate(event.cast(), flags));
    hipEventRecord(event: hipEvent_t, stream: hipStream_t) =>
        || cuda(sys::cuEventRecord(event.cast(), stream.cast()));
    hipEventQuery(event: hipEvent_t) => || cuda(sys::cuEventQuery(event.cast()));
    hipEventSynchronize(event: hipEvent_t) => || cuda(sys::cuEventSynchronize(event.cast()));
    hipEventElapsedTime(ms: *mut f32, start: hipEvent_t, stop: hipEvent_t) =>
        || cuda(sys::cuEventElapsedTime_v2(ms, start.cast(), stop.cast()));
    hipEventDestroy(event: hipEvent_t) => || cuda(sys::cuEventDestroy_v2(event.cast()));

    hipMemGetInfo(free: *mut usize, total: *mut usize) =>
        || cuda(sys::cuMemGetInfo_v2(free, total));
    hipHostMalloc(pointer: *mut *mut c_void, len: usize, flags: c_uint) =>
        || cuda(sys::cuMemHostAlloc(pointer, len, flags));
    hipHostFree(pointer: *mut c_void) => || cuda(sys::cuMemFreeHost(pointer));
    hipMalloc(pointer: *mut *mut c_void, len: usize) => || give(pointer, || memory::allocate(len));
    hipFree(pointer: *mut c_void) => || memory::free(pointer);
    hipMemsetAsync(destination: *mut c_void, value: c_int, len: usize, stream: hipStream_t) =>
        || cuda(sys::cuMemsetD8Async(destination as CUdeviceptr, value as u8, len, stream.cast()));
    hipMemsetD16Async(to: *mut c_void, value: c_ushort, count: usize, stream: hipStream_t) =>
        || cuda(sys::cuMemsetD16Async(to as CUdeviceptr, value, count, stream.cast()));
    hipMemsetD32Async(to: *mut c_void, value: c_int, count: usize, stream: hipStream_t) =>
        || cuda(sys::cuMemsetD32Async(to as CUdeviceptr, value.cast_unsigned(), count, stream.cast()));
    hipMemcpyPeerAsync(
        to: *mut c_void, to_device: c_int, from: *const c_void, from_device: c_int, len: usize,
        stream: hipStream_t
    ) => || driver::check_ordinal(to_device | from_device).and_then(|()| {
        memory::copy(to, from, len, hipMemcpyKind::hipMemcpyDeviceToDevice, stream.cast())
    });
    hipMemcpyAsync(
        to: *mut c_void, from: *const c_void, len: usize, kind: hipMemcpyKind, stream: hipStream_t
    ) => || memory::copy(to, from, len, kind, stream.cast());

    hipModuleLoadData(module: *mut hipModule_t, image: *const c_void) =>
        || give(module.cast(), || modules::load(image));
    hipModuleGetFunction(function: *mut hipFunction_t, module: hipModule_t, name: *const c_char) =>
        || cuda(sys::cuModuleGetFunction(function.cast(), module.cast(), name));
    hipModuleGetGlobal(
        pointer: *mut *mut c_void, len: *mut usize, module: hipModule_t, name: *const c_char
    ) => || cuda(sys::cuModuleGetGlobal_v2(pointer.cast(), len, module.cast(), name));
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks: *mut c_int, function: hipFunction_t, threads: c_int, dynamic_lds: usize
    ) => || cuda(
        sys::cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function.cast(), threads, dynamic_lds)
    );
    hipModuleUnload(module: hipModule_t) => || cuda(sys::cuModuleUnload(module.cast()));
    hipModuleLaunchKernel(
        function: hipFunction_t, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint,
        block_x: c_uint, block_y: c_uint, block_z: c_uint, dynamic_lds: c_uint,
        stream: hipStream_t, parameters: *mut *mut c_void, extra: *mut *mut c_void
    ) => || {
        let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
        modules::launch(function.cast(), grid, block, dynamic_lds, stream.cast(), parameters, extra)
    };

    hipGraphCreate(graph: *mut hipGraph_t, flags: c_uint) => || cuda(sys::cuGraphCreate(graph.cast(), flags));
    hipGraphAddKernelNode(
        node: *mut hipGraphNode_t, graph: hipGraph_t, after: *const hipGraphNode_t, count: usize,
        kernel: *const hipKernelNodeParams
    ) => || {
        let kernel = modules::node(&*kernel)?;
        cuda(sys::cuGraphAddKernelNode_v2(node.cast(), graph.cast(), after.cast(), count, &kernel))
    };
    hipGraphInstantiateWithFlags(executable: *mut hipGraphExec_t, graph: hipGraph_t, flags: c_ulonglong) =>
        || cuda(sys::cuGraphInstantiateWithFlags(executable.cast(), graph.cast(), flags));
    hipGraphLaunch(executable: hipGraphExec_t, stream: hipStream_t) =>
        || cuda(sys::cuGraphLaunch(executable.cast(), stream.cast()));
    hipGraphDestroy(graph: hipGraph_t) => || cuda(sys::cuGraphDestroy(graph.cast()));
    hipGraphExecDestroy(executable: hipGraphExec_t) => || cuda(sys::cuGraphExecDestroy(executable.cast()));
};

const ERRORS: &[EntryPoint] = entry_points! {
    impl Api;

    hipGetLastError() -> hipError_t => status::get_last_error();
    hipGetErrorName(code: hipError_t) -> *const c_char => status::get_error_name(code);
    hipGetErrorString(code: hipError_t) -> *const c_char => status::get_error_string(code);
};

pub(crate) fn api() -> Api {
    // SAFETY: `entry_points!` has checked each signature.
    unsafe { Api::from_lookup(|name| address_in(&[CALLS, ERRORS], name)) }
}
