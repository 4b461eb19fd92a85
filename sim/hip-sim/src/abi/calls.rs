//! HIP's functions, from their C arguments to calls on a [`Gpu`], where that takes more than a line.
//!
//! Handles and device pointers are only numbers, and are looked up. Host pointers are followed, so
//! the `unsafe` functions ask of their callers what HIP's do.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::without_provenance_mut;
use std::slice;

use hip_sys::{
    dim3, hipEvent_t, hipFunction_t, hipGraph_t, hipGraphNode_t, hipKernelNodeParams,
    hipMemcpyKind, hipModule_t, hipStream_t,
};
use hsaco::{CodeObject, Header};

use super::devices;
use super::out::Out;
use crate::failure::{Outcome, failure, require};
use crate::gpu::{Gpu, Launch, Shape};

fn address_of(pointer: *const c_void) -> u64 {
    pointer.addr() as u64
}

pub(super) fn check_flags(flags: c_uint, known: c_uint) -> Outcome {
    require!(flags & !known == 0, hipErrorInvalidValue, "the flags {flags:#x} are not supported");
    Ok(())
}

pub(super) fn create_stream(gpu: &mut Gpu, stream: Out<hipStream_t>, flags: c_uint) -> Outcome {
    check_flags(flags, hip_sys::hipStreamNonBlocking)?;
    stream.fill(|| Ok(without_provenance_mut(gpu.streams.create())))
}

pub(super) fn wait_for_event(
    gpu: &mut Gpu,
    stream: hipStream_t,
    event: hipEvent_t,
    flags: c_uint,
) -> Outcome {
    check_flags(flags, 0)?;
    gpu.wait_for_event(stream.addr(), event.addr())
}

pub(super) fn create_event(gpu: &mut Gpu, event: Out<hipEvent_t>, flags: c_uint) -> Outcome {
    check_flags(flags, hip_sys::hipEventBlockingSync | hip_sys::hipEventDisableTiming)?;
    let is_timed = flags & hip_sys::hipEventDisableTiming == 0;
    event.fill(|| Ok(without_provenance_mut(gpu.streams.create_event(is_timed))))
}

pub(super) fn allocate(gpu: &mut Gpu, pointer: Out<*mut c_void>, len: usize) -> Outcome {
    pointer.fill(|| {
        let address = if len == 0 { 0 } else { gpu.allocate(len)? };
        Ok(without_provenance_mut(address as usize))
    })
}

pub(super) fn free(gpu: &mut Gpu, pointer: *mut c_void) -> Outcome {
    if pointer.is_null() { Ok(()) } else { gpu.free(address_of(pointer)) }
}

pub(super) fn memory_info(gpu: &mut Gpu, free: Out<usize>, total: Out<usize>) -> Outcome {
    free.fill(|| Ok(gpu.memory.free_bytes() as usize))?;
    total.fill(|| Ok(gpu.memory.capacity as usize))
}

/// Sets `count` units of 1, 2 or 4 bytes.
pub(super) fn fill(
    gpu: &mut Gpu,
    destination: *mut c_void,
    unit: &[u8],
    count: usize,
    stream: hipStream_t,
) -> Outcome {
    let is_aligned = destination.addr().is_multiple_of(unit.len());
    require!(is_aligned, hipErrorInvalidValue, "{destination:?} is not aligned for {unit:?}");
    let pattern = std::array::from_fn(|index| unit[index % unit.len()]);
    match count.saturating_mul(unit.len()) {
        0 => Ok(()),
        len => gpu.fill(stream.addr(), address_of(destination), len, pattern),
    }
}

/// The source is read at once, whatever its own device has queued, and lands when the stream runs.
pub(super) fn copy_from_peer(
    destination: *mut c_void,
    destination_device: c_int,
    source: *const c_void,
    source_device: c_int,
    len: usize,
    stream: hipStream_t,
) -> Outcome {
    let mut contents = None;
    devices::get(source_device)?.call(|gpu| {
        contents = Some(gpu.memory.snapshot(address_of(source), len)?);
        Ok(())
    })?;
    devices::get(destination_device)?.call(|gpu| {
        contents.map_or(Ok(()), |contents| {
            gpu.receive(stream.addr(), address_of(destination), contents)
        })
    })
}

/// # Safety
/// The host side of the copy, if it has one, is valid for `len` bytes.
pub(super) unsafe fn copy(
    gpu: &mut Gpu,
    destination: *mut c_void,
    source: *const c_void,
    len: usize,
    kind: hipMemcpyKind,
    stream: hipStream_t,
) -> Outcome {
    let stream = stream.addr();
    let (to, from) = (address_of(destination), address_of(source));
    match kind {
        _ if len == 0 => Ok(()),
        hipMemcpyKind::hipMemcpyDeviceToDevice => gpu.copy(stream, to, from, len),
        hipMemcpyKind::hipMemcpyHostToDevice => {
            gpu.check_host_copy(to, from, len)?;
            if gpu.memory.is_pinned(from) {
                return gpu.copy(stream, to, from, len);
            }
            // SAFETY: the caller vouches for the host's bytes.
            gpu.write(stream, to, unsafe { slice::from_raw_parts(source.cast(), len) })
        }
        hipMemcpyKind::hipMemcpyDeviceToHost => {
            gpu.check_host_copy(from, to, len)?;
            if gpu.memory.is_pinned(to) {
                return gpu.copy(stream, to, from, len);
            }
            // SAFETY: the caller vouches for the host's bytes, which are initialised here first.
            let bytes = unsafe {
                destination.write_bytes(0, len);
                slice::from_raw_parts_mut(destination.cast(), len)
            };
            gpu.read(stream, from, bytes)
        }
        _ => Err(failure!(hipErrorNotSupported, "copies of kind {} are not simulated", kind.0)),
    }
}

/// # Safety
/// `image` is null, or holds an ELF header and as many bytes as that declares.
pub(super) unsafe fn load_module(
    gpu: &mut Gpu,
    module: Out<hipModule_t>,
    image: *const c_void,
) -> Outcome {
    require!(!image.is_null(), hipErrorInvalidValue, "the image is null");
    let invalid = |cause| failure!(hipErrorInvalidImage, "{cause}");
    // SAFETY: the caller vouches for the header, and for the length that it gives.
    let image = unsafe {
        let header = Header::parse(slice::from_raw_parts(image.cast(), Header::LEN));
        slice::from_raw_parts(image.cast(), header.map_err(invalid)?.image_len())
    };
    let object = CodeObject::parse(image).map_err(invalid)?;
    module.fill(|| gpu.modules.load(object, &mut gpu.memory).map(without_provenance_mut))
}

/// # Safety
/// `name` is null or a C string.
pub(super) unsafe fn find_function(
    gpu: &mut Gpu,
    function: Out<hipFunction_t>,
    module: hipModule_t,
    name: *const c_char,
) -> Outcome {
    // SAFETY: the caller vouches for it.
    let name = unsafe { read_name(name) }?;
    function.fill(|| gpu.modules.find_function(module.addr(), &name).map(without_provenance_mut))
}

/// # Safety
/// `name` is null or a C string.
pub(super) unsafe fn find_global(
    gpu: &mut Gpu,
    pointer: Out<*mut c_void>,
    len: Out<usize>,
    module: hipModule_t,
    name: *const c_char,
) -> Outcome {
    // SAFETY: the caller vouches for it.
    let addresses = gpu.modules.find_global(module.addr(), &unsafe { read_name(name) }?)?;
    pointer.fill(|| Ok(without_provenance_mut(addresses.start as usize)))?;
    len.fill(|| Ok((addresses.end - addresses.start) as usize))
}

/// # Safety
/// `name` is null or a C string.
unsafe fn read_name(name: *const c_char) -> Outcome<String> {
    require!(!name.is_null(), hipErrorInvalidValue, "the name is null");
    // SAFETY: the caller vouches for it.
    Ok(unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned())
}

/// # Safety
/// `parameters` is null, or holds for each of the kernel's own arguments a pointer that is null or
/// valid for the argument's size.
pub(super) unsafe fn read_launch(
    gpu: &Gpu,
    function: hipFunction_t,
    shape: Shape,
    parameters: *mut *mut c_void,
    extra: *mut *mut c_void,
) -> Outcome<Launch> {
    require!(extra.is_null(), hipErrorNotSupported, "pass arguments in kernelParams, not in extra");
    let function = gpu.modules.function(function.addr())?;
    let arguments = function.metadata.arguments().iter().filter(|argument| !argument.is_hidden());
    let mut values = Vec::new();
    for (index, argument) in arguments.enumerate() {
        require!(!parameters.is_null(), hipErrorInvalidValue, "the list of arguments is null");
        // SAFETY: the caller vouches for one pointer an argument.
        let value = unsafe { parameters.add(index).read() };
        require!(!value.is_null(), hipErrorInvalidValue, "the pointer to argument {index} is null");
        // SAFETY: the caller vouches for its size.
        values.push(unsafe { slice::from_raw_parts(value.cast(), argument.size()) });
    }
    Launch::new(function, shape, &values)
}

/// # Safety
/// `after` holds `count` nodes, and `kernel` is null or has arguments that [`read_launch`] can take.
pub(super) unsafe fn add_kernel_node(
    gpu: &mut Gpu,
    graph: hipGraph_t,
    (after, count): (*const hipGraphNode_t, usize),
    kernel: *const hipKernelNodeParams,
) -> Outcome<hipGraphNode_t> {
    let is_whole = !kernel.is_null() && (count == 0 || !after.is_null());
    require!(is_whole, hipErrorInvalidValue, "the kernel or the list of dependencies is null");
    // SAFETY: the caller vouches for both.
    let (after, launch) = unsafe {
        let (kernel, axes) = (&*kernel, |size: dim3| [size.x, size.y, size.z]);
        let (grid, block) = (axes(kernel.gridDim), axes(kernel.blockDim));
        let shape = Shape { grid, block, dynamic_lds: kernel.sharedMemBytes };
        (
            Vec::from_iter((0..count).map(|index| after.add(index).read().addr())),
            read_launch(gpu, kernel.func.cast(), shape, kernel.kernelParams, kernel.extra)?,
        )
    };
    gpu.graphs.add(graph.addr(), &after, launch).map(without_provenance_mut)
}
