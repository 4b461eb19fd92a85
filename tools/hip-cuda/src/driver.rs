//! Finds the driver and the GPU, and describes the GPU as HIP would.

use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cudarc::driver::CudaContext;
use cudarc::driver::sys::{self, CUdevice_attribute as Attribute};
use hip_sys::{hipDeviceProp_tR0600, hipError_t};
use once_cell::sync::OnceCell;

use crate::status::{self, Failure, Outcome};

/// The target that the GPU poses as. Its waves are as wide as NVIDIA's warps.
pub(crate) const TARGET: &str = "gfx1030";
/// What AMD cards have, so that a launch which they would refuse is refused here.
pub(crate) const LDS_SIZE: c_int = 64 << 10;
/// CUDA 12.8 has the newest function that is called, `cuEventElapsedTime_v2`.
const OLDEST_DRIVER: c_int = 12_080;

/// The primary context of device 0, kept for good. A failure is not remembered.
pub(crate) fn gpu() -> Outcome<&'static CudaContext> {
    static CONTEXT: OnceCell<Arc<CudaContext>> = OnceCell::new();
    Ok(CONTEXT.get_or_try_init(open)?)
}

fn open() -> Outcome<Arc<CudaContext>> {
    let unusable = |reason: &str| Failure::new(hipError_t::hipErrorInsufficientDriver, reason);
    // SAFETY: this loads NVIDIA's driver. Any other cudarc call would panic were it missing.
    if !unsafe { sys::is_culib_present() } {
        return Err(unusable("the driver's library, libcuda, was not found"));
    }
    let mut version = 0;
    // SAFETY: `version` outlives the call.
    unsafe { sys::cuDriverGetVersion(&mut version) }.result()?;
    if version < OLDEST_DRIVER {
        let (major, minor) = (version / 1000, version % 1000 / 10);
        return Err(unusable(&format!("the driver is for CUDA {major}.{minor}; 12.8 is needed")));
    }
    Ok(CudaContext::new(0)?)
}

/// Runs one HIP call with the GPU's context current on this thread.
pub(crate) fn call(body: impl FnOnce() -> Outcome) -> hipError_t {
    let in_context = || {
        // SAFETY: the context is never released.
        unsafe { sys::cuCtxSetCurrent(gpu()?.cu_ctx()) }.result()?;
        body()
    };
    status::report(catch_unwind(AssertUnwindSafe(in_context)).unwrap_or_else(|_| {
        Err(Failure::new(hipError_t::hipErrorLaunchFailure, "hip-cuda panicked"))
    }))
}

pub(crate) fn check_ordinal(ordinal: c_int) -> Outcome {
    match ordinal {
        0 => Ok(()),
        _ => Err(Failure::new(hipError_t::hipErrorInvalidDevice, "only device 0 is offered")),
    }
}

pub(crate) fn properties() -> Outcome<hipDeviceProp_tR0600> {
    let gpu = gpu()?;
    let mut memory_size = 0;
    // SAFETY: `memory_size` outlives the call.
    unsafe { sys::cuDeviceTotalMem_v2(&mut memory_size, gpu.cu_device()) }.result()?;
    Ok(hipDeviceProp_tR0600 {
        name: c_text(&format!("{} (PTX twins)", gpu.name()?)),
        gcnArchName: c_text(TARGET),
        totalGlobalMem: memory_size,
        sharedMemPerBlock: LDS_SIZE as usize,
        multiProcessorCount: gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
        clockRate: gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_CLOCK_RATE)?,
        warpSize: gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_WARP_SIZE)?,
        maxThreadsPerBlock: gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
        maxThreadsDim: [
            gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X)?,
            gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y)?,
            gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)?,
        ],
        maxGridSize: [
            gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X)?,
            gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y)?,
            gpu.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)?,
        ],
        ..Default::default()
    })
}

fn c_text<const N: usize>(text: &str) -> [c_char; N] {
    let mut array = [0; N];
    for (place, byte) in array[..N - 1].iter_mut().zip(text.bytes()) {
        *place = byte as c_char;
    }
    array
}
