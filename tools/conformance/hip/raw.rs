//! HIP's own functions, with none of hip-rs's checks. Probes misuse these on purpose.

use std::ffi::{CStr, c_void};
use std::ptr::{self, null_mut};

use anyhow::{Result, ensure};
use hip_rs::Device;
use hip_rs::hip_sys::*;

use crate::kernels;
use crate::setup::Setup;

/// Far enough that no offset in one of the suite's images leads past it.
const GUARD_LEN: usize = 1 << 20;

pub fn succeed(status: hipError_t) -> Result<()> {
    ensure!(status == hipError_t::hipSuccess, "a HIP call gave status {}", status.0);
    Ok(())
}

/// A copy of `bytes` after which memory ends, so that reading too far always crashes.
pub fn guarded(bytes: &[u8]) -> Result<*mut c_void> {
    let open = bytes.len().next_multiple_of(GUARD_LEN);
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: the mapping is new and never freed, and the copy lies in the part that was opened.
    unsafe {
        let start = libc::mmap(null_mut(), open + GUARD_LEN, libc::PROT_NONE, flags, -1, 0);
        ensure!(start != libc::MAP_FAILED, "cannot map memory");
        ensure!(libc::mprotect(start, open, libc::PROT_READ | libc::PROT_WRITE) == 0);
        let copy = start.byte_add(open - bytes.len().next_multiple_of(8));
        copy.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
        Ok(copy)
    }
}

/// The first device, made current. Nothing that it hands out is ever freed.
pub struct Raw {
    pub api: &'static Api,
    pub device: Device,
}

impl Raw {
    pub fn open(setup: &Setup) -> Result<Raw> {
        let device = setup.device()?;
        let api = device.runtime().api();
        // SAFETY: it takes no pointer.
        succeed(unsafe { api.hipSetDevice(device.index().try_into()?) })?;
        Ok(Raw { api, device })
    }

    pub fn stream(&self) -> Result<hipStream_t> {
        let mut stream = null_mut();
        // SAFETY: `stream` outlives the call.
        succeed(unsafe { self.api.hipStreamCreateWithFlags(&mut stream, hipStreamNonBlocking) })?;
        Ok(stream)
    }

    /// 64 words of device memory, each 1.
    pub fn words(&self) -> Result<*mut c_void> {
        let mut words = null_mut();
        // SAFETY: `words` outlives the call, and then has room for the fill.
        unsafe {
            succeed(self.api.hipMalloc(&mut words, 256))?;
            succeed(self.api.hipMemsetD32Async(words, 1, 64, self.stream()?))?;
            succeed(self.api.hipDeviceSynchronize())?;
        }
        Ok(words)
    }

    /// Loads `image` and looks up a kernel, since some releases load only then.
    ///
    /// # Safety
    /// HIP trusts the image's headers, and may crash.
    pub unsafe fn load(&self, image: &[u8]) -> Result<Result<hipModule_t, hipError_t>> {
        let (mut module, mut function, image) = (null_mut(), null_mut(), guarded(image)?);
        // SAFETY: the results outlive the calls, and the caller answers for the image.
        let status = unsafe {
            match self.api.hipModuleLoadData(&mut module, image) {
                hipError_t::hipSuccess => {
                    self.api.hipModuleGetFunction(&mut function, module, c"churn".as_ptr())
                }
                refusal => refusal,
            }
        };
        Ok(if status == hipError_t::hipSuccess { Ok(module) } else { Err(status) })
    }

    /// One of the suite's kernels, in a module of its own.
    pub fn kernel(&self, name: &CStr) -> Result<(hipModule_t, hipFunction_t)> {
        let image = kernels::image(&format!("{}-v4.hsaco", self.device.target().processor()))?;
        // SAFETY: the image is whole.
        let module =
            unsafe { self.load(&image) }?.or_else(|status| succeed(status).map(|()| null_mut()))?;
        let mut function = null_mut();
        // SAFETY: the module is loaded, and `function` outlives the call.
        succeed(unsafe { self.api.hipModuleGetFunction(&mut function, module, name.as_ptr()) })?;
        Ok((module, function))
    }

    /// Queues one block of a kernel that takes a pointer and at most a `u32`.
    ///
    /// # Safety
    /// Nothing is checked.
    pub unsafe fn launch(
        &self,
        function: hipFunction_t,
        stream: hipStream_t,
        ([x, y], lds_bytes): ([u32; 2], u32),
        mut arguments: (*mut c_void, u32),
    ) -> hipError_t {
        let mut addresses =
            [ptr::from_mut(&mut arguments.0).cast(), ptr::from_mut(&mut arguments.1).cast()];
        let (api, addresses, extra) = (self.api, addresses.as_mut_ptr(), null_mut());
        // SAFETY: the arguments outlive the call, and the caller answers for the rest.
        unsafe {
            api.hipModuleLaunchKernel(
                function, 1, 1, 1, x, y, 1, lds_bytes, stream, addresses, extra,
            )
        }
    }

    /// `status`, or if that is success, what waiting for the device gives.
    pub fn finish(&self, status: hipError_t) -> hipError_t {
        if status != hipError_t::hipSuccess {
            return status;
        }
        // SAFETY: it takes no argument.
        unsafe { self.api.hipDeviceSynchronize() }
    }
}
