//! Allocation, the cache and fills.

use std::fmt::Debug;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use hip_rs::{DeviceBuffer, ErrorKind, Stream};

use crate::case::{Case, case};
use crate::cost::calls::{LOG_VARIABLE, a_cached_allocation_makes_no_hip_call};
use crate::setup::{MEMORY_MIB, Setup, ensure_refused, ensure_same};

const MIB: usize = 1 << 20;

pub fn all() -> Vec<Case> {
    vec![
        case!(zeros_are_zero_at_every_size),
        case!(fills_stay_inside_their_slice),
        // On gfx942 each stream holds 4 MiB of the GPU's memory, which HIP frees some time after it.
        case!(dropped_memory_is_reused_until_trimmed).alone(),
        case!(a_cached_allocation_makes_no_hip_call).with(LOG_VARIABLE.0, LOG_VARIABLE.1),
        case!(a_loop_that_fills_most_of_the_device_stops_allocating),
        case!(the_device_works_after_running_out_of_memory),
    ]
}

fn reserve(stream: &Stream, bytes: usize) -> hip_rs::Result<DeviceBuffer<u8>> {
    // SAFETY: these buffers are never read.
    unsafe { stream.uninit(bytes) }
}

fn zeros_are_zero_at_every_size(setup: &Setup) -> Result<()> {
    let stream = setup.device()?.create_stream()?;
    for len in [0, 1, 3, 7, 8, 17, 255, 4097, 300_001] {
        drop(stream.upload(&vec![0xee_u8; len])?);
        ensure_same(&stream.download(&stream.zeros::<u8>(len)?)?, &vec![0; len])?;
    }
    Ok(())
}

fn fills_stay_inside_their_slice(setup: &Setup) -> Result<()> {
    fn check<T: Pod + PartialEq + Debug>(stream: &Stream, around: T, value: T) -> Result<()> {
        for (start, len) in [(0, 1), (1, 1), (1, 2), (3, 13), (4, 64), (5, 1001), (16, 4096)] {
            let mut expected = vec![around; start + len + 9];
            let mut buffer = stream.upload(&expected)?;
            stream.fill(value, buffer.slice_mut(start..start + len)?)?;
            expected[start..][..len].fill(value);
            ensure_same(&stream.download(&buffer)?, &expected)
                .with_context(|| format!("filling {len} of {value:?} from {start}"))?;
        }
        Ok(())
    }
    let stream = setup.device()?.create_stream()?;
    check(&stream, 1_u8, 0x9c)?;
    check(&stream, 1_u16, 0x9c37)?;
    check(&stream, 1_u32, 0x9c37_51e2)?;
    check(&stream, 1.0_f64, 0.1)?;
    check(&stream, [1_u8; 3], [7, 8, 9])
}

fn dropped_memory_is_reused_until_trimmed(setup: &Setup) -> Result<()> {
    let device = setup.device()?;
    let stream = device.create_stream()?;
    device.trim()?;
    let (before, free_before) = (device.memory_statistics(), device.free_memory()?);
    let taken = || Ok::<_, hip_rs::Error>(free_before.saturating_sub(device.free_memory()?) / MIB);
    for _ in 0..3 {
        let _buffer = reserve(&stream, 32 * MIB)?;
        ensure_same(&[device.memory_statistics().in_use - before.in_use], &[32 * MIB])?;
    }
    let after = device.memory_statistics();
    ensure_same(
        &[after.fresh_allocations, after.reused_allocations],
        &[before.fresh_allocations + 1, before.reused_allocations + 2],
    )?;
    ensure_same(&[after.cached / MIB, taken()?], &[32, 32])?;
    device.trim()?;
    ensure_same(&[device.memory_statistics().cached, taken()?], &[0, 0])
}

/// Its two phases fit only if they take turns with the same memory, which is more than HIP gives
/// in one allocation.
fn a_loop_that_fills_most_of_the_device_stops_allocating(setup: &Setup) -> Result<()> {
    let stream = setup.device()?.create_stream()?;
    let phase = |percents: &[usize]| {
        let sizes = percents.iter().map(|percent| MEMORY_MIB * MIB / 100 * percent);
        let mut buffers =
            sizes.map(|size| reserve(&stream, size)).collect::<Result<Vec<_>, _>>()?;
        let ends = |buffer: &DeviceBuffer<u8>| [0..16, buffer.len() - 16..buffer.len()];
        for (mark, buffer) in (1..).zip(&mut buffers) {
            for end in ends(buffer) {
                stream.fill(mark, buffer.slice_mut(end)?)?;
            }
        }
        for (mark, buffer) in (1..).zip(&buffers) {
            for end in ends(buffer) {
                ensure_same(&stream.download(buffer.slice(end)?)?, &[mark; 16])?;
            }
        }
        Ok(stream.device().memory_statistics().fresh_allocations)
    };
    let step = |_| phase(&[40, 40]).and_then(|_| phase(&[26, 27, 27]));
    let fresh = (0..6).map(step).collect::<Result<Vec<_>>>()?;
    ensure!(fresh[3] == fresh[5], "the counts of fresh allocations are {fresh:?}");
    Ok(stream.device().trim()?)
}

fn the_device_works_after_running_out_of_memory(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    for bytes in [2 * MEMORY_MIB * MIB, 1 << 46] {
        ensure_refused(reserve(&stream, bytes), ErrorKind::OutOfMemory, "256 MiB")?;
    }
    let mut held = Vec::new();
    let refusal = loop {
        match reserve(&stream, 48 * MIB) {
            Ok(buffer) => held.push(buffer),
            refusal => break refusal,
        }
        ensure!(held.len() * 48 <= MEMORY_MIB, "it gave out more memory than the device has");
    };
    ensure_refused(refusal, ErrorKind::OutOfMemory, "256 MiB")?;
    ensure!(held.len() >= 4, "only {} buffers fitted", held.len());
    kernels.try_out()?;
    // This fits only if the cache gives the others back.
    drop(held);
    drop(reserve(&stream, 160 * MIB)?);
    kernels.try_out()?;
    Ok(stream.device().trim()?)
}
