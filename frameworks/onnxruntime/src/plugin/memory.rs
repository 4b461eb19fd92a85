//! The device memory that ONNX Runtime owns: a subgraph's inputs and outputs, and the tensors that users bind.
//!
//! No work on it is queued when a call of ours returns.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;

use anyhow::Result;
use hip_nn::hip_rs::DeviceBuffer;

use super::api::{Log, contain, release};
use super::generated::*;
use super::tensor::ALLOCATION_FAILURE;
use crate::gpu::{Gpu, locked};

#[repr(C)]
pub struct Allocator {
    table: OrtAllocator,
    gpu: &'static Gpu,
    memory: *const OrtMemoryInfo,
    log: Log,
    /// By address.
    buffers: Mutex<HashMap<usize, DeviceBuffer<u8>>>,
}

impl Allocator {
    pub fn new(gpu: &'static Gpu, memory: *const OrtMemoryInfo, log: Log) -> Self {
        let table = OrtAllocator {
            version: ORT_API_VERSION,
            Alloc: Some(allocate),
            Reserve: Some(allocate),
            Free: Some(free),
            Info: Some(info),
            ..Default::default()
        };
        Self { table, gpu, memory, log, buffers: Mutex::default() }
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
        allocator.log.warn(&format!("A tensor gets no memory: {failure:#}"));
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
