//! Things that are destroyed too early, and which calls wait for queued work.

use std::ffi::c_void;
use std::ptr::{self, null_mut};

use anyhow::Result;
use hip_rs::hip_sys::*;

use crate::case::Outcome::{self, *};
use crate::case::{Case, case};
use crate::kernels::{Kernels, ONE_BLOCK, SLOW, churned};
use crate::raw::{Raw, succeed};
use crate::setup::{Setup, ensure_same};

const WAITS: &[Outcome] = &[Success];
const DOES_NOT_WAIT: &[Outcome] = &[Status(hipError_t::hipErrorNotReady.0)];
const BLOCK: ([u32; 2], u32) = ([64, 1], 0);

pub fn all() -> Vec<Case> {
    vec![
        case!(a_function_keeps_its_module),
        case!(raw_function_of_an_unloaded_module, |_| &[Segfault, Hang]),
        case!(queued_work_keeps_its_module_and_stream),
        case!(raw_unload_does_not_wait, |_| DOES_NOT_WAIT),
        case!(raw_destroyed_stream, |hip| match (hip.major(), hip.minor()) {
            (5, 2) => &[Segfault],
            (5 | 6, _) => &[Status(1)],
            _ => &[Status(709)],
        }),
        case!(raw_free_waits, |_| WAITS),
        case!(raw_host_free_waits, |_| WAITS),
        case!(raw_stream_destroy_waits, |_| WAITS),
        case!(a_read_waits_for_another_streams_write),
        case!(raw_memcpy_does_not_wait, |_| DOES_NOT_WAIT),
    ]
}

fn a_function_keeps_its_module(setup: &Setup) -> Result<()> {
    let stream = setup.device()?.create_stream()?;
    let (churn, mut state) = (Kernels::load(stream.device())?.churn, stream.upload(&[1_u32])?);
    // SAFETY: the kernel touches only the first element.
    unsafe { stream.launch(&churn, ONE_BLOCK).arg(&mut state).arg(3_u32).enqueue() }?;
    ensure_same(&stream.download(&state)?, &[churned(1, 3)])
}

fn raw_function_of_an_unloaded_module(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let ((module, function), stream, words) = (raw.kernel(c"churn")?, raw.stream()?, raw.words()?);
    // SAFETY: none; the probe is alone in its process, and a crash is an outcome.
    unsafe {
        succeed(raw.api.hipModuleUnload(module))?;
        Ok(raw.finish(raw.launch(function, stream, BLOCK, (words, 1))))
    }
}

fn queued_work_keeps_its_module_and_stream(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let (reader, mut state) = (stream.device().create_stream()?, stream.upload(&[1])?);
    kernels.churn(&stream, &mut state, SLOW)?;
    kernels.churn(&stream, &mut state, 1)?;
    drop((kernels, stream));
    ensure_same(&reader.download(&state)?, &[churned(1, SLOW + 1)])
}

/// The queued kernel must still run: HIP keeps its code until then.
fn raw_unload_does_not_wait(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (module, function) = raw.kernel(c"churn")?;
    let busy = Busy::start(&raw)?;
    // SAFETY: none, as above.
    unsafe {
        succeed(raw.launch(function, busy.stream, BLOCK, (busy.words, 1)))?;
        let status = busy.after(&raw, raw.api.hipModuleUnload(module))?;
        let end = raw.api.hipDeviceSynchronize();
        Ok(if end == hipError_t::hipSuccess { status } else { end })
    }
}

fn raw_destroyed_stream(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (function, stream, words) = (raw.kernel(c"churn")?.1, raw.stream()?, raw.words()?);
    // SAFETY: none, as above.
    unsafe {
        succeed(raw.api.hipStreamDestroy(stream))?;
        Ok(raw.finish(raw.launch(function, stream, BLOCK, (words, 1))))
    }
}

/// A non-blocking stream that runs a slow kernel.
struct Busy {
    stream: hipStream_t,
    words: *mut c_void,
    end: hipEvent_t,
}

impl Busy {
    fn start(raw: &Raw) -> Result<Busy> {
        let (function, stream, words) = (raw.kernel(c"churn")?.1, raw.stream()?, raw.words()?);
        let mut end = null_mut();
        // SAFETY: every handle is alive, and the kernel touches only the first word.
        unsafe {
            succeed(raw.api.hipEventCreateWithFlags(&mut end, 0))?;
            succeed(raw.launch(function, stream, BLOCK, (words, 10 * SLOW)))?;
            succeed(raw.api.hipEventRecord(end, stream))?;
        }
        Ok(Busy { stream, words, end })
    }

    /// Success if the kernel has ended by the time that a call has given `status`.
    fn after(&self, raw: &Raw, status: hipError_t) -> Result<hipError_t> {
        succeed(status)?;
        // SAFETY: the event is alive.
        Ok(unsafe { raw.api.hipEventQuery(self.end) })
    }
}

fn raw_free_waits(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (unused, busy) = (raw.words()?, Busy::start(&raw)?);
    // SAFETY: nothing uses the memory.
    busy.after(&raw, unsafe { raw.api.hipFree(unused) })
}

fn raw_host_free_waits(setup: &Setup) -> Result<hipError_t> {
    let (raw, mut unused) = (Raw::open(setup)?, null_mut());
    // SAFETY: `unused` outlives the call.
    succeed(unsafe { raw.api.hipHostMalloc(&mut unused, 256, 0) })?;
    let busy = Busy::start(&raw)?;
    // SAFETY: nothing uses the memory.
    busy.after(&raw, unsafe { raw.api.hipHostFree(unused) })
}

fn raw_stream_destroy_waits(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let busy = Busy::start(&raw)?;
    // SAFETY: the stream is not used again.
    busy.after(&raw, unsafe { raw.api.hipStreamDestroy(busy.stream) })
}

fn a_read_waits_for_another_streams_write(setup: &Setup) -> Result<()> {
    let (writer, kernels) = setup.start()?;
    let (reader, mut state) = (writer.device().create_stream()?, writer.upload(&[1])?);
    kernels.churn(&writer, &mut state, SLOW)?;
    ensure_same(&reader.download(&state)?, &[churned(1, SLOW)])
}

fn raw_memcpy_does_not_wait(setup: &Setup) -> Result<hipError_t> {
    let (raw, mut word) = (Raw::open(setup)?, 0_u32);
    let (busy, to) = (Busy::start(&raw)?, ptr::from_mut(&mut word).cast());
    let kind = hipMemcpyKind::hipMemcpyDeviceToHost;
    // SAFETY: both sides have 4 bytes.
    match unsafe { raw.api.hipMemcpy(to, busy.words, 4, kind) } {
        // hip-sim has only the functions that hip-rs calls.
        hipError_t::hipErrorNotSupported => Ok(hipError_t::hipErrorNotSupported),
        status => busy.after(&raw, status),
    }
}
