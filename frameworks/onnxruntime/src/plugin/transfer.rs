//! Copies ONNX Runtime's tensors to, from and between our GPUs.

use std::ops::Range;
use std::sync::LazyLock;
use std::{panic, ptr, thread};

use anyhow::{Result, bail, ensure};
use hip_nn::hip_rs::DeviceBuffer;

use super::api::{guard, ort, release, slice};
use super::generated::*;
use super::tensor::Bytes;
use super::{AMD, devices};
use crate::gpu::Gpu;

/// One thread cannot copy to pinned memory as fast as the bus takes it from there.
const MOST_THREADS: usize = 8;
/// For less, starting a thread is not worth it.
const LEAST_BYTES_FOR_A_THREAD: usize = 2 << 20;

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
    // SAFETY: each tensor's bytes are where its place says. No two threads have the same part of one, and each copy
    // has ended when its stream is given back.
    unsafe {
        let (from, to) = (Bytes::of(source)?, Bytes::of(target)?);
        ensure!(
            from.count == to.count,
            "cannot copy {} bytes to a tensor of {}",
            from.count,
            to.count
        );
        let (count, [from, to]) =
            (from.count, [from, to].map(|end| end.address.expose_provenance()));
        let at = |start: usize, part: &Range<usize>| {
            ptr::with_exposed_provenance_mut::<u8>(start + part.start)
        };
        let on = |gpu: &Gpu, start, part: &Range<usize>| {
            DeviceBuffer::from_raw(&gpu.device, at(start, part), part.len())
        };
        let whole = &(0..count);
        match [source, target].map(|value| Place::of_tensor(value)) {
            _ if count == 0 => Ok(()),
            [Some(Place::Host), Some(Place::Gpu(gpu))] => in_parts(count, |part| {
                let host = slice(at(from, part), part.len());
                gpu.copy(|stream, staging| staging.write(stream, host, &mut on(gpu, to, part)?))
            }),
            [Some(Place::Gpu(gpu)), Some(Place::Host)] => in_parts(count, |part| {
                let host = std::slice::from_raw_parts_mut(at(to, part), part.len());
                gpu.copy(|stream, staging| staging.read(stream, &on(gpu, from, part)?, host))
            }),
            [Some(Place::Gpu(giver)), Some(Place::Gpu(gpu))] if !ptr::eq(giver, gpu) => {
                let mut host = vec![0; count];
                giver.copy(|stream, _| stream.read(&on(giver, from, whole)?, &mut host))?;
                gpu.copy(|stream, _| stream.write(&host, &mut on(gpu, to, whole)?))
            }
            [Some(Place::Gpu(_)), Some(Place::Gpu(_))] if from == to => Ok(()),
            [Some(Place::Gpu(_)), Some(Place::Gpu(gpu))] => {
                gpu.copy(|stream, _| stream.copy(&on(gpu, from, whole)?, &mut on(gpu, to, whole)?))
            }
            _ => bail!("the copy is neither to nor from an AMD GPU"),
        }
    }
}

/// Shares `count` bytes among threads, of which this is one.
fn in_parts(count: usize, copy: impl Fn(&Range<usize>) -> Result<()> + Sync) -> Result<()> {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    let threads = (count / LEAST_BYTES_FOR_A_THREAD).clamp(1, MOST_THREADS.min(*CORES));
    let each = count.div_ceil(threads).next_multiple_of(4096);
    let part = |start: usize| copy(&(start..count.min(start + each)));
    thread::scope(|scope| {
        let others = Vec::from_iter(
            (each..count).step_by(each).map(|start| scope.spawn(move || part(start))),
        );
        let first = part(0);
        let outcomes = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        outcomes.fold(first, Result::and)
    })
}
