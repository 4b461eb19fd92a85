//! Launches with wrong arguments or an impossible shape, and a fill that HIP gets wrong.

use std::ptr::{self, null_mut};

use anyhow::Result;
use hip_rs::ErrorKind::{InvalidLaunch, WrongDevice};
use hip_rs::LaunchConfig;
use hip_rs::hip_sys::*;

use super::before;
use crate::case::Outcome::*;
use crate::case::{Case, case};
use crate::kernels::ONE_BLOCK;
use crate::raw::{Raw, guarded};
use crate::setup::{Setup, ensure_refused, ensure_same};

/// With the kernel's own 256 bytes, more than a workgroup can have.
const TOO_MUCH_LDS: u32 = 64 << 10;

pub fn all() -> Vec<Case> {
    vec![
        case!(a_missing_argument_is_refused),
        case!(raw_short_argument_buffer, |hip| if hip.major() < 7 {
            &[Segfault]
        } else {
            &[Success]
        }),
        case!(a_block_whose_size_wraps_is_refused),
        case!(raw_block_whose_size_wraps, |hip| if hip.major() < 7 {
            &[GpuFault]
        } else {
            &[Status(1)]
        }),
        case!(a_host_pointer_is_refused),
        case!(raw_host_pointer, |_| &[GpuFault]),
        case!(another_devices_buffer_is_refused),
        case!(a_short_unaligned_fill_stays_short),
        case!(raw_short_unaligned_fill, |hip| match before(hip, 5, 7) {
            true => &[GpuFault],
            false => &[Success],
        }),
        case!(too_much_lds_is_refused),
        case!(raw_too_much_lds, |hip| if before(hip, 6, 3) { &[Status(2)] } else { &[GpuFault] }),
    ]
}

fn a_missing_argument_is_refused(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let mut state = stream.upload(&[1_u32])?;
    // SAFETY: hip-rs checks the arguments.
    let result = unsafe { stream.launch(&kernels.churn, ONE_BLOCK).arg(&mut state).enqueue() };
    ensure_refused(result, InvalidLaunch, "takes 2")
}

fn raw_short_argument_buffer(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (function, stream, mut size) = (raw.kernel(c"churn")?.1, raw.stream()?, 8_usize);
    let mut extra = [
        HIP_LAUNCH_PARAM_BUFFER_POINTER,
        guarded(&raw.words()?.addr().to_ne_bytes())?,
        HIP_LAUNCH_PARAM_BUFFER_SIZE,
        ptr::from_mut(&mut size).cast(),
        HIP_LAUNCH_PARAM_END,
    ];
    let extra = extra.as_mut_ptr();
    // SAFETY: none; the probe is alone in its process, and a crash is an outcome.
    Ok(raw.finish(unsafe {
        raw.api.hipModuleLaunchKernel(function, 1, 1, 1, 64, 1, 1, 0, stream, null_mut(), extra)
    }))
}

fn a_block_whose_size_wraps_is_refused(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let (locate, mut places) = (kernels.module.function("locate")?, stream.zeros::<u32>(64)?);
    let config = LaunchConfig::new([1; 3], [1 << 16, 1 << 16, 1]);
    // SAFETY: hip-rs checks the shape.
    let result = unsafe { stream.launch(&locate, config).arg(&mut places).enqueue() };
    ensure_refused(result, InvalidLaunch, "65536 threads")
}

fn raw_block_whose_size_wraps(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (function, stream, words) = (raw.kernel(c"locate")?.1, raw.stream()?, raw.words()?);
    // SAFETY: none, as above.
    Ok(raw.finish(unsafe { raw.launch(function, stream, ([1 << 16; 2], 0), (words, 0)) }))
}

fn a_host_pointer_is_refused(setup: &Setup) -> Result<()> {
    let ((stream, kernels), mut state) = (setup.start()?, 1_u32);
    let launch = stream.launch(&kernels.churn, ONE_BLOCK).arg(ptr::from_mut(&mut state).addr());
    // SAFETY: hip-rs checks the arguments.
    ensure_refused(unsafe { launch.arg(1_u32).enqueue() }, InvalidLaunch, "takes a pointer")
}

fn raw_host_pointer(setup: &Setup) -> Result<hipError_t> {
    let (raw, mut state) = (Raw::open(setup)?, 1_u32);
    let (function, stream) = (raw.kernel(c"churn")?.1, raw.stream()?);
    let arguments = (ptr::from_mut(&mut state).cast(), 1);
    // SAFETY: none, as above.
    Ok(raw.finish(unsafe { raw.launch(function, stream, ([64, 1], 0), arguments) }))
}

fn another_devices_buffer_is_refused(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let mut state = setup.second_device()?.create_stream()?.upload(&[1_u32])?;
    let launch = stream.launch(&kernels.churn, ONE_BLOCK).arg(&mut state).arg(1_u32);
    // SAFETY: hip-rs checks the arguments.
    ensure_refused(unsafe { launch.enqueue() }, WrongDevice, "belongs to")
}

fn too_much_lds_is_refused(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let (exchange, mut values) = (kernels.module.function("exchange")?, stream.zeros::<u32>(64)?);
    let launch = stream.launch(&exchange, ONE_BLOCK.shared_memory(TOO_MUCH_LDS as usize));
    // SAFETY: hip-rs checks the shape.
    let result = unsafe { launch.arg(&mut values).arg(64_u32).enqueue() };
    ensure_refused(result, InvalidLaunch, "shared memory")
}

fn raw_too_much_lds(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (function, stream, words) = (raw.kernel(c"exchange")?.1, raw.stream()?, raw.words()?);
    // SAFETY: none, as above.
    Ok(raw.finish(unsafe { raw.launch(function, stream, ([64, 1], TOO_MUCH_LDS), (words, 64)) }))
}

fn a_short_unaligned_fill_stays_short(setup: &Setup) -> Result<()> {
    let stream = setup.device()?.create_stream()?;
    for (start, end) in (1..9).flat_map(|start| (start..10).map(move |end| (start, end))) {
        let mut expected = [0xee_u8; 16];
        let mut buffer = stream.upload(&expected)?;
        stream.fill(7, buffer.slice_mut(start..end)?)?;
        expected[start..end].fill(7);
        ensure_same(&stream.download(&buffer)?, &expected)?;
    }
    Ok(())
}

fn raw_short_unaligned_fill(setup: &Setup) -> Result<hipError_t> {
    let raw = Raw::open(setup)?;
    let (second_byte, stream) = (raw.words()?.wrapping_byte_add(1), raw.stream()?);
    // SAFETY: the byte is inside the allocation.
    Ok(raw.finish(unsafe { raw.api.hipMemsetAsync(second_byte, 7, 1, stream) }))
}
