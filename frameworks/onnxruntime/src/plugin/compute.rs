//! Runs a compiled subgraph on the tensors that ONNX Runtime gives it.

use std::ffi::c_void;
use std::ptr;

use anyhow::{Result, ensure};
use hip_nn::{DataType, SharedTensor};

use super::api::{get, guard};
use super::generated::*;
use super::tensor::Foreign;
use super::transfer::Place;
use crate::gpu::{Gpu, Worker};
use crate::program::{Boundary, Program, Replays};
use crate::value::Data;

#[repr(C)]
pub struct Subgraph {
    table: OrtNodeComputeInfo,
    gpu: &'static Gpu,
    program: Program,
    replays: Option<Replays>,
}

impl Subgraph {
    pub fn new(gpu: &'static Gpu, program: Program, replays: Option<Replays>) -> Self {
        // Several threads may run it at once.
        fn shared<T: Sync>(program: T) -> T {
            program
        }
        let table = OrtNodeComputeInfo {
            ort_version_supported: ORT_API_VERSION,
            CreateState: Some(create_state),
            Compute: Some(compute),
            ReleaseState: Some(release_state),
        };
        Self { table, gpu, program: shared(program), replays: shared(replays) }
    }
}

struct Context {
    call: *mut OrtKernelContext,
    gpu: &'static Gpu,
}

impl Context {
    /// # Safety
    /// `value` must be one of the context's.
    unsafe fn lend(&self, value: *const OrtValue) -> Result<SharedTensor> {
        ensure!(!value.is_null(), "ONNX Runtime has no such tensor");
        // SAFETY: the memory is the GPU's, and this run has it to itself until it has waited for its work.
        unsafe {
            let tensor = Foreign::of(value)?;
            let is_here =
                matches!(Place::of_tensor(value), Some(Place::Gpu(gpu)) if ptr::eq(gpu, self.gpu));
            ensure!(is_here || tensor.bytes.count == 0, "a tensor is not on {}", self.gpu.device);
            tensor.on(&self.gpu.device)
        }
    }
}

impl Boundary for Context {
    fn input(&self, worker: &Worker, index: usize) -> Result<Data> {
        // SAFETY: the context is that of the call under way.
        unsafe {
            let value = get!(KernelContext_GetInput(self.call, index))?;
            // ONNX Runtime leaves the results of its CPU nodes where they are.
            let Some(Place::Host) = value.as_ref().and_then(|value| Place::of_tensor(value)) else {
                return Ok(self.lend(value)?.into());
            };
            let tensor = Foreign::of(value)?;
            Ok(match tensor.small()? {
                Some(host) => host.into(),
                None => worker.upload(tensor.data_type, &tensor.shape, tensor.host_bytes())?.into(),
            })
        }
    }

    fn output(&self, index: usize, data_type: DataType, shape: &[usize]) -> Result<SharedTensor> {
        let lengths = Vec::from_iter(shape.iter().map(|&length| length as i64));
        // SAFETY: the context is that of the call under way.
        let tensor = unsafe {
            self.lend(get!(KernelContext_GetOutput(
                self.call,
                index,
                lengths.as_ptr(),
                lengths.len()
            ))?)
        }?;
        let (given, needed) = ((tensor.data_type(), tensor.shape()), (data_type, shape));
        ensure!(given == needed, "its output is {needed:?}, and the tensor for it is {given:?}");
        Ok(tensor)
    }
}

/// A run keeps all of its state to itself.
unsafe extern "C" fn create_state(
    _: *mut OrtNodeComputeInfo,
    _: *mut OrtNodeComputeContext,
    state: *mut *mut c_void,
) -> OrtStatusPtr {
    // SAFETY: ONNX Runtime has room for the pointer.
    unsafe { state.write(ptr::null_mut()) };
    ptr::null_mut()
}

extern "C" fn release_state(_: *mut OrtNodeComputeInfo, _: *mut c_void) {}

unsafe extern "C" fn compute(
    this: *mut OrtNodeComputeInfo,
    _: *mut c_void,
    context: *mut OrtKernelContext,
) -> OrtStatusPtr {
    // SAFETY: it is a `Subgraph`.
    let Subgraph { gpu, program, replays, .. } = unsafe { &*this.cast::<Subgraph>() };
    guard(|| {
        gpu.work(|worker| program.run(worker, &Context { call: context, gpu }, replays.as_ref()))?;
        gpu.limit_cache()
    })
}
