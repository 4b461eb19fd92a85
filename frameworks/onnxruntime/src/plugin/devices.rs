//! The GPUs of this process. They stay open until it ends, since tensors may outlive the library's registration.

use std::env;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

use super::api::Log;
use crate::gpu::{self, DEVICE_VARIABLE, Gpu, locked};

static IS_EXITING: AtomicBool = AtomicBool::new(false);
static OPEN: Mutex<Vec<Offer>> = Mutex::new(Vec::new());

#[derive(Clone)]
pub struct Offer {
    pub gpu: &'static Gpu,
    /// The entry of `HIP_ORT_DEVICE` that it is for, unless it is a Radeon.
    pub stand_in: Option<String>,
}

pub fn is_exiting() -> bool {
    IS_EXITING.load(Ordering::Acquire)
}

/// The GPU that ONNX Runtime's devices and memory know by this number.
pub fn numbered(number: usize) -> Result<&'static Gpu> {
    locked(&OPEN)
        .get(number)
        .map(|offer| offer.gpu)
        .with_context(|| format!("there is no AMD GPU {number}"))
}

/// In the order of their numbers. With no usable GPU there are none, and the log says why.
pub fn offer(log: Log) -> Result<Vec<Offer>> {
    let mut open = locked(&OPEN);
    if open.is_empty() {
        *open = find(log)?;
        extern "C" fn note_exit() {
            IS_EXITING.store(true, Ordering::Release);
        }
        // SAFETY: the library is never unloaded. HIP has started by now, so this runs before its own handlers.
        unsafe { libc::atexit(note_exit) };
    }
    for name in open.iter().filter_map(|offer| offer.stand_in.as_ref()) {
        log.warn(&format!("Not a Radeon: {DEVICE_VARIABLE} has models run on {name}."));
    }
    Ok(open.clone())
}

fn find(log: Log) -> Result<Vec<Offer>> {
    let offer = |device, stand_in| Offer { gpu: Box::leak(Box::new(Gpu::new(device))), stand_in };
    let named = env::var_os(DEVICE_VARIABLE).unwrap_or_default().to_string_lossy().into_owned();
    if named.is_empty() {
        let found = gpu::radeons()
            .inspect_err(|cause| log.warn(&format!("No AMD GPU is offered: {cause}")));
        return Ok(found.into_iter().flatten().map(|device| offer(device, None)).collect());
    }
    let open = |name: &str| {
        let device = gpu::stand_in(name)
            .with_context(|| format!("cannot use {DEVICE_VARIABLE}={named:?}"))?;
        Ok(offer(device, Some(name.into())))
    };
    named.split(',').map(str::trim).map(open).collect()
}
