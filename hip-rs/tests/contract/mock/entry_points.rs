//! The mock's C functions.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::without_provenance_mut as handle;
use std::slice;

use hip_rs::hip_sys::internal::{EntryPoint, address_in};
use hip_rs::hip_sys::*;
use hip_rs::hsaco::{CodeObject, Header};

use super::world::{Address, Dispatch, Marker, Queue, Work};
use super::{World, world};

const CARDS: [(&str, &str); 2] =
    [("Radeon RX 580 Series", "gfx803"), ("AMD Radeon VII", "gfx906:sramecc+:xnack-")];

/// hip-rs asks that these exist. The simulator's tests are the ones that call them.
const UNUSED: [&str; 8] = [
    "hipEventQuery",
    "hipHostFree",
    "hipHostMalloc",
    "hipMemcpyPeerAsync",
    "hipMemsetD16Async",
    "hipMemsetD32Async",
    "hipModuleGetGlobal",
    "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor",
];

extern "C" fn unused() {
    unreachable!("the mock lacks this function");
}

/// Logs the call, and runs `body` unless a failure was asked for.
fn call(name: &'static str, body: impl FnOnce(&mut World)) -> hipError_t {
    world(|world| {
        world.calls.push(name);
        if let Some(status) = world.sticky_error {
            return status;
        }
        if !world.failures.iter().any(|(function, _)| *function == name) {
            body(world);
        }
        let Some(index) = world.failures.iter().position(|(function, _)| *function == name) else {
            return hipError_t::hipSuccess;
        };
        *world.last_error.insert(world.failures.remove(index).1)
    })
}

macro_rules! fill_properties {
    ($world:expr, $out:expr, $ordinal:expr) => {{
        let (out, (name, target)) = (&mut *$out, CARDS[$ordinal as usize]);
        let target =
            $world.target.or($world.first_target.filter(|_| $ordinal == 0)).unwrap_or(target);
        *out = Default::default();
        out.name[..name.len()].copy_from_slice(hip_rs::bytemuck::cast_slice(name.as_bytes()));
        out.gcnArchName[..target.len()]
            .copy_from_slice(hip_rs::bytemuck::cast_slice(target.as_bytes()));
        (out.multiProcessorCount, out.totalGlobalMem, out.sharedMemPerBlock) =
            (36, $world.capacity(), 65_536);
        (out.pciBusID, out.warpSize) = (0x2a + $ordinal, 64);
        (out.clockRate, out.integrated) = $world.clocks_and_integration[$ordinal as usize];
        (out.maxThreadsPerBlock, out.maxThreadsDim) = (1024, [1024; 3]);
    }};
}

const CALLS: &[EntryPoint] = entry_points! {
    impl Api -> hipError_t, through call;

    hipInit(_flags: c_uint) => |_| {};
    hipRuntimeGetVersion(out: *mut c_int) =>
        |world| *out = world.version.unwrap_or(60_443_484);
    hipGetDeviceCount(out: *mut c_int) => |_| *out = CARDS.len() as c_int;
    hipGetDevice(out: *mut c_int) => |world| *out = world.current_device;
    hipSetDevice(ordinal: c_int) => |world| world.current_device = ordinal;
    hipGetDeviceProperties(out: *mut hipDeviceProp_tR0000, ordinal: c_int) =>
        |world| fill_properties!(world, out, ordinal);
    hipGetDevicePropertiesR0600(out: *mut hipDeviceProp_tR0600, ordinal: c_int) =>
        |world| fill_properties!(world, out, ordinal);
    hipDeviceSynchronize() =>
        |world| (1..=world.streams.len()).for_each(|stream| world.drain(stream));

    hipStreamCreateWithFlags(out: *mut hipStream_t, _flags: c_uint) =>
        |world| {
            let device = world.current_device;
            world.streams.push(Queue { device, work: Default::default(), is_destroyed: false });
            *out = handle(world.streams.len());
        };
    hipStreamSynchronize(stream: hipStream_t) =>
        |world| world.drain(stream.addr());
    hipStreamQuery(stream: hipStream_t) =>
        |world| if !world.streams[stream.addr() - 1].work.is_empty() {
            world.failures.push(("hipStreamQuery", hipError_t::hipErrorNotReady));
        };
    hipStreamWaitEvent(stream: hipStream_t, event: hipEvent_t, _flags: c_uint) =>
        |world| world.queue(stream.addr(), Work::WaitFor(event.addr()));
    hipStreamDestroy(stream: hipStream_t) => |world| {
        let queue = &mut world.streams[stream.addr() - 1];
        queue.is_destroyed = true;
        if !queue.work.is_empty() {
            world.misuse.push("a stream was destroyed with work queued".to_owned());
        }
    };

    hipEventCreateWithFlags(out: *mut hipEvent_t, _flags: c_uint) =>
        |world| {
            world.events.push(Marker::default());
            world.live_events.insert(world.events.len());
            *out = handle(world.events.len());
        };
    hipEventRecord(event: hipEvent_t, stream: hipStream_t) => |world| {
        world.events[event.addr() - 1].stream = stream.addr();
        world.queue(stream.addr(), Work::Reach(event.addr()));
    };
    hipEventSynchronize(event: hipEvent_t) =>
        |world| _ = world.reach(event.addr());
    hipEventElapsedTime(out: *mut f32, start: hipEvent_t, end: hipEvent_t) =>
        |world| {
            let time = |event: hipEvent_t| world.events[event.addr() - 1].reached_at;
            *out = time(end).zip(time(start)).map_or(f32::NAN, |(to, from)| to as f32 - from as f32);
        };
    hipEventDestroy(event: hipEvent_t) =>
        |world| _ = world.live_events.remove(&event.addr());

    hipMemGetInfo(free: *mut usize, total: *mut usize) =>
        |world| (*free, *total) = (world.free_bytes(), world.capacity());
    hipMalloc(out: *mut *mut c_void, bytes: usize) =>
        |world| match world.allocate(bytes) {
            Some(address) => *out = handle(address),
            None => world.failures.push(("hipMalloc", hipError_t::hipErrorOutOfMemory)),
        };
    hipFree(address: *mut c_void) => |world| _ = world.memory.remove(&address.addr());
    hipMemsetAsync(to: *mut c_void, value: c_int, bytes: usize, stream: hipStream_t) =>
        |world| world.queue(stream.addr(), Work::Fill { to: to.addr(), value: value as u8, bytes });
    hipMemcpyAsync(
        to: *mut c_void, from: *const c_void, bytes: usize, kind: hipMemcpyKind, stream: hipStream_t
    ) =>
        |world| {
            let to = side(to, kind == hipMemcpyKind::hipMemcpyDeviceToHost);
            let from = side(from.cast_mut(), kind == hipMemcpyKind::hipMemcpyHostToDevice);
            world.queue(stream.addr(), Work::Copy { to, from, bytes });
        };

    hipModuleLoadData(out: *mut hipModule_t, image: *const c_void) => |world| {
        let header = Header::parse(slice::from_raw_parts(image.cast(), Header::LEN)).unwrap();
        let image = slice::from_raw_parts(image.cast::<u8>(), header.image_len());
        world.images.push(image.as_ptr().addr());
        world.modules.push(CodeObject::parse(image).unwrap());
        *out = handle(world.modules.len());
    };
    hipModuleGetFunction(out: *mut hipFunction_t, module: hipModule_t, name: *const c_char) =>
        |world| {
            let name = CStr::from_ptr(name).to_str().unwrap();
            let arguments = world.modules[module.addr() - 1].kernel(name).unwrap().arguments();
            let explicit = arguments.iter().filter(|argument| !argument.is_hidden());
            world.functions.push(explicit.map(|argument| argument.size()).collect());
            *out = handle(world.functions.len());
        };
    hipModuleUnload(_module: hipModule_t) => |world| {
        let mut work = world.streams.iter().flat_map(|queue| &queue.work);
        if work.any(|work| matches!(work, Work::Kernel)) {
            world.misuse.push("a module was unloaded with a kernel queued".to_owned());
        }
    };
    hipModuleLaunchKernel(
        function: hipFunction_t, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint,
        block_y: c_uint, block_z: c_uint, shared_memory: c_uint, stream: hipStream_t,
        parameters: *mut *mut c_void, _extra: *mut *mut c_void
    ) =>
        |world| {
            let sizes = world.functions[function.addr() - 1].iter().enumerate();
            let copy = |(index, &size)| slice::from_raw_parts((*parameters.add(index)).cast(), size);
            let arguments = sizes.map(copy).map(<[u8]>::to_vec).collect();
            let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
            world.dispatches.push(Dispatch { grid, block, shared_memory, arguments });
            world.queue(stream.addr(), Work::Kernel);
        };
};

const ERRORS: &[EntryPoint] = entry_points! {
    impl Api;

    hipGetLastError() -> hipError_t => last_error();
    hipGetErrorName(status: hipError_t) -> *const c_char => error_name(status);
    hipGetErrorString(status: hipError_t) -> *const c_char => error_string(status);
};

pub fn address(name: &CStr) -> *const c_void {
    match UNUSED.contains(&name.to_str().unwrap()) {
        true => unused as *const c_void,
        false => address_in(&[CALLS, ERRORS], name),
    }
}

fn side(address: *mut c_void, is_host: bool) -> Address {
    if is_host { Address::Host(address.cast()) } else { Address::Device(address.addr()) }
}

fn last_error() -> hipError_t {
    world(|world| world.sticky_error.or(world.last_error.take()).unwrap_or(hipError_t::hipSuccess))
}

fn error_name(status: hipError_t) -> *const c_char {
    match status {
        hipError_t::hipErrorOutOfMemory => c"hipErrorOutOfMemory".as_ptr(),
        hipError_t::hipErrorNoDevice => c"hipErrorNoDevice".as_ptr(),
        hipError_t::hipErrorIllegalAddress => c"hipErrorIllegalAddress".as_ptr(),
        _ => c"hipErrorUnknown".as_ptr(),
    }
}

/// Has details only until the error is cleared.
fn error_string(status: hipError_t) -> *const c_char {
    match world(|world| world.last_error) {
        Some(hipError_t::hipErrorIllegalAddress) => c"lane 3 read past a buffer".as_ptr(),
        _ => error_name(status),
    }
}
