//! The device memory that ONNX Runtime owns: a subgraph's inputs and outputs, and the tensors that users bind.
//!
//! No work on it is queued when a call of ours returns.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use hip_nn::hip_rs::DeviceBuffer;

use super::api::{contain, guard, ort, release, slice};
use super::generated::*;
use super::tensor::{ALLOCATION_FAILURE, Bytes};
use super::{AMD, devices};
use crate::gpu::{Gpu, locked};

#[repr(C)]
pub struct Allocator {
    table: OrtAllocator,
    gpu: &'static Gpu,
    memory: *const OrtMemoryInfo,
    /// By address.
    buffers: Mutex<HashMap<usize, DeviceBuffer<u8>>>,
}

impl Allocator {
    pub fn new(gpu: &'static Gpu, memory: *const OrtMemoryInfo) -> Self {
        let table = OrtAllocator {
            version: ORT_API_VERSION,
            Alloc: Some(allocate),
            Reserve: Some(allocate),
            Free: Some(free),
            Info: Some(info),
            ..Default::default()
        };
        Self { table, gpu, memory, buffers: Mutex::default() }
    }

    fn allocate(&self, bytes: usize) -> Result<*mut c_void> {
        // The wait that follows is for any work of the memory's last owner.
        self.gpu.work(|worker| {
            // SAFETY: ONNX Runtime reads a tensor only after it has been written.
            let mut buffer = unsafe { worker.stream.uninit::<u8>(bytes) }?;
            let address = worker.stream.submit(|access| access.write(&mut buffer))??;
            locked(&self.buffers).insert(address.addr(), buffer);
            Ok(address.cast())
        })
    }
}

unsafe extern "C" fn allocate(this: *mut OrtAllocator, bytes: usize) -> *mut c_void {
    // SAFETY: it is an `Allocator`.
    let allocator = unsafe { &*this.cast::<Allocator>() };
    contain(|| allocator.allocate(bytes)).unwrap_or_else(|failure| {
        ALLOCATION_FAILURE.set(Some(failure));
        ptr::null_mut()
    })
}

unsafe extern "C" fn free(this: *mut OrtAllocator, address: *mut c_void) {
    // SAFETY: it is an `Allocator`, and the box is new.
    unsafe {
        let buffer = locked(&(*this.cast::<Allocator>()).buffers).remove(&address.addr());
        release(Box::into_raw(Box::new(buffer)));
    }
}

unsafe extern "C" fn info(this: *const OrtAllocator) -> *const OrtMemoryInfo {
    // SAFETY: it is an `Allocator`.
    unsafe { (*this.cast::<Allocator>()).memory }
}

#[repr(C)]
pub struct Transfer(OrtDataTransferImpl);

impl Transfer {
    pub fn new() -> Self {
        Self(OrtDataTransferImpl {
            ort_version_supported: ORT_API_VERSION,
            Release: Some(release_transfer),
            CanCopy: Some(can_copy),
            CopyTensors: Some(copy_tensors),
        })
    }
}

#[derive(Clone, Copy)]
pub enum Place {
    Host,
    Gpu(&'static Gpu),
}

impl Place {
    /// # Safety
    /// `value` must be valid.
    pub unsafe fn of_tensor(value: *const OrtValue) -> Option<Self> {
        // SAFETY: as the caller promises.
        unsafe { Self::of(ort!(plugin Value_GetMemoryDevice(value))) }
    }

    /// `None` for another provider's memory.
    unsafe fn of(memory: *const OrtMemoryDevice) -> Option<Self> {
        // SAFETY: they read a valid description.
        let (kind, vendor, number, access) = unsafe {
            memory.as_ref()?;
            (
                ort!(plugin MemoryDevice_GetDeviceType(memory)),
                ort!(plugin MemoryDevice_GetVendorId(memory)),
                ort!(plugin MemoryDevice_GetDeviceId(memory)),
                ort!(plugin MemoryDevice_GetMemoryType(memory)),
            )
        };
        match (kind, vendor, access) {
            (OrtMemoryInfoDeviceType::OrtMemoryInfoDeviceType_CPU, ..) => Some(Self::Host),
            (
                OrtMemoryInfoDeviceType::OrtMemoryInfoDeviceType_GPU,
                AMD,
                OrtDeviceMemoryType::OrtDeviceMemoryType_DEFAULT,
            ) => devices::numbered(number as usize).ok().map(Self::Gpu),
            _ => None,
        }
    }
}

unsafe extern "C" fn release_transfer(this: *mut OrtDataTransferImpl) {
    // SAFETY: it is a boxed `Transfer`.
    unsafe { release::<Transfer>(this.cast()) }
}

unsafe extern "C" fn can_copy(
    _: *const OrtDataTransferImpl,
    from: *const OrtMemoryDevice,
    to: *const OrtMemoryDevice,
) -> bool {
    // SAFETY: both are valid.
    let places = unsafe { (Place::of(from), Place::of(to)) };
    matches!(places, (Some(Place::Gpu(_)), Some(_)) | (Some(_), Some(Place::Gpu(_))))
}

unsafe extern "C" fn copy_tensors(
    _: *mut OrtDataTransferImpl,
    sources: *mut *const OrtValue,
    targets: *mut *mut OrtValue,
    _: *mut *mut OrtSyncStream,
    count: usize,
) -> OrtStatusPtr {
    // SAFETY: there are so many of each, and the targets are ours to write.
    guard(|| unsafe {
        slice(sources, count)
            .iter()
            .zip(slice(targets, count))
            .try_for_each(|(&from, &to)| copy(from, to))
    })
}

unsafe fn copy(source: *const OrtValue, target: *mut OrtValue) -> Result<()> {
    // SAFETY: each tensor's bytes are where its place says, and each copy has ended when `work` returns.
    unsafe {
        let (from, to) = (Bytes::of(source)?, Bytes::of(target)?);
        ensure!(
            from.count == to.count,
            "cannot copy {} bytes to a tensor of {}",
            from.count,
            to.count
        );
        let on = |gpu: &Gpu, bytes: &Bytes| {
            DeviceBuffer::from_raw(&gpu.device, bytes.address.cast::<u8>(), bytes.count)
        };
        match [source, target].map(|value| Place::of_tensor(value)) {
            _ if from.count == 0 => Ok(()),
            [Some(Place::Host), Some(Place::Gpu(gpu))] => gpu.work(|worker| {
                Ok(worker
                    .stream
                    .write(slice(from.address.cast(), from.count), &mut on(gpu, &to)?)?)
            }),
            [Some(Place::Gpu(gpu)), Some(Place::Host)] => {
                let host = std::slice::from_raw_parts_mut(to.address.cast(), to.count);
                gpu.work(|worker| Ok(worker.stream.read(&on(gpu, &from)?, host)?))
            }
            [Some(Place::Gpu(giver)), Some(Place::Gpu(gpu))] if !ptr::eq(giver, gpu) => {
                let bytes =
                    giver.work(|worker| Ok(worker.stream.download(&on(giver, &from)?)?))?;
                gpu.work(|worker| Ok(worker.stream.write(&bytes, &mut on(gpu, &to)?)?))
            }
            [Some(Place::Gpu(_)), Some(Place::Gpu(_))] if from.address == to.address => Ok(()),
            [Some(Place::Gpu(_)), Some(Place::Gpu(gpu))] => {
                gpu.work(|worker| Ok(worker.stream.copy(&on(gpu, &from)?, &mut on(gpu, &to)?)?))
            }
            _ => bail!("the copy is neither to nor from an AMD GPU"),
        }
    }
}
