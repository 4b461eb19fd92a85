//! How things end: a queue that stops with an error, and threads and processes that leave work behind.

use std::any::Any;
use std::cell::RefCell;
use std::ptr::null_mut;

use anyhow::{Result, anyhow};
use hip_rs::hip_sys::hipError_t;
use hip_rs::{DeviceBuffer, ErrorKind};

use super::before;
use crate::case::Outcome::*;
use crate::case::{Case, case};
use crate::kernels::{ONE_BLOCK, SLOW};
use crate::raw::Raw;
use crate::setup::{Host, Setup, ensure_refused};

/// `HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS`, which HIP 7 reports as an ordinary invalid value.
const QUEUE_ERROR: (&str, &str) = ("HSA_STAND_IN_QUEUE_ERROR", "4109");

pub fn all() -> Vec<Case> {
    let (variable, status) = QUEUE_ERROR;
    vec![
        case!(raw_queue_error, |hip| match before(hip, 7, 0) {
            true => &[Abort],
            false => &[Status(1)],
        })
        .with(variable, status),
        case!(a_queue_error_loses_the_device).with(variable, status),
        // A machine of its own gives it a process of its own, whose exit status is checked.
        case!(threads_and_the_process_end_with_work_queued).on("gfx1030,gfx1030,gfx1030"),
    ]
}

fn raw_queue_error(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (function, stream) = (raw.kernel(c"churn")?.1, raw.stream()?);
    // SAFETY: none; the probe is alone in its process, and a crash is an outcome.
    unsafe {
        let _ = raw.finish(raw.launch(function, stream, ([64, 1], 0), (null_mut(), 1)));
        Ok(raw.api.hipMalloc(&mut null_mut(), 256))
    }
}

fn a_queue_error_loses_the_device(setup: &Setup) -> Result<()> {
    if matches!(setup.host, Host::Real(hip) if before(hip, 7, 0)) {
        // The probe above shows that no library can survive it there.
        return Ok(());
    }
    let (stream, kernels) = setup.start()?;
    let launch = stream.launch(&kernels.churn, ONE_BLOCK).arg(None::<&mut DeviceBuffer<u32>>);
    // SAFETY: none; the fault is the point, and the stand-in catches it.
    let outcome = unsafe { launch.arg(1_u32).enqueue() }.and_then(|()| stream.synchronize());
    ensure_refused(outcome, ErrorKind::DeviceLost, "hipErrorInvalidValue")?;
    ensure_refused(stream.zeros::<u32>(1), ErrorKind::DeviceLost, "until the process restarts")
}

thread_local! {
    static KEPT: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
}

fn queue_and_keep(setup: &Setup) -> Result<()> {
    // Made before HIP's own thread-locals, so that it is destroyed after them.
    KEPT.with_borrow_mut(Vec::clear);
    let (stream, kernels) = setup.start()?;
    let (mut state, mut staging) = (stream.upload(&[1_u32])?, stream.device().pinned(1)?);
    kernels.churn(&stream, &mut state, SLOW)?;
    stream.read_pinned(&state, &mut staging)?;
    let kept = (stream.record()?, stream, kernels, state, staging);
    KEPT.with_borrow_mut(|all| all.push(Box::new(kept)));
    Ok(())
}

fn threads_and_the_process_end_with_work_queued(setup: &Setup) -> Result<()> {
    queue_and_keep(setup)?;
    let outcome = std::thread::scope(|scope| scope.spawn(|| queue_and_keep(setup)).join());
    outcome.map_err(|_| anyhow!("the thread panicked"))?
}
