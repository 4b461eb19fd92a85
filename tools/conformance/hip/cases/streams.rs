//! Streams, events, and the order of work.

use std::time::Instant;

use anyhow::{Result, ensure};
use hip_rs::hip_sys::hipMemcpyKind;

use crate::case::{Case, case};
use crate::kernels::{SLOW, affine, churned};
use crate::raw::succeed;
use crate::setup::{Setup, ensure_same};

pub fn all() -> Vec<Case> {
    vec![
        case!(work_runs_after_the_call_returns),
        case!(events_time_the_work_between_them),
        case!(a_stream_waits_for_an_event),
        case!(a_buffer_orders_the_streams_that_share_it),
        case!(reused_memory_waits_for_its_last_owner),
        case!(raw_handles_work_in_hip_calls),
    ]
}

fn work_runs_after_the_call_returns(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let mut state = stream.upload(&[1])?;
    kernels.churn(&stream, &mut state, 4 * SLOW)?;
    let event = stream.record()?;
    ensure_same(&[stream.is_idle()?, event.is_complete()?], &[false; 2])?;
    event.synchronize()?;
    ensure!(event.is_complete()?, "an event that was waited for is not complete");
    stream.synchronize()?;
    ensure!(stream.is_idle()?, "a stream that was waited for is not idle");
    ensure_same(&stream.download(&state)?, &[churned(1, 4 * SLOW)])
}

fn events_time_the_work_between_them(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let mut state = stream.upload(&[1])?;
    let clock = Instant::now();
    let start = stream.record()?;
    kernels.churn(&stream, &mut state, 4 * SLOW)?;
    let end = stream.record()?;
    end.synchronize()?;
    let (timed, whole) = (end.elapsed_since(&start)?, clock.elapsed());
    ensure!(whole / 10 < timed && timed <= whole, "events timed {timed:?} out of {whole:?}");
    Ok(())
}

fn a_stream_waits_for_an_event(setup: &Setup) -> Result<()> {
    let (first, kernels) = setup.start()?;
    let (second, mut state) = (first.device().create_stream()?, first.upload(&[1])?);
    kernels.churn(&first, &mut state, SLOW)?;
    let event = first.record()?;
    second.wait(&event)?;
    second.download(&second.zeros::<u32>(1)?)?;
    ensure!(event.is_complete()?, "later work ended before the event");
    Ok(())
}

/// More streams than HIP has queues, so that some share one.
fn a_buffer_orders_the_streams_that_share_it(setup: &Setup) -> Result<()> {
    let (first, kernels) = setup.start()?;
    let streams = (0..6).map(|_| first.device().create_stream()).collect::<Result<Vec<_>, _>>()?;
    let (mut state, mut expected) = (first.upload(&[1])?, 1);
    for pair in streams.windows(2) {
        kernels.churn(&pair[0], &mut state, SLOW / 4)?;
        state = kernels.affine(&pair[1], &state)?;
        expected = affine(churned(expected, SLOW / 4));
    }
    ensure_same(&first.download(&state)?, &[expected])
}

fn reused_memory_waits_for_its_last_owner(setup: &Setup) -> Result<()> {
    let (first, kernels) = setup.start()?;
    let (device, second) = (first.device(), first.device().create_stream()?);
    device.trim()?;
    kernels.churn(&first, &mut second.upload(&[1])?, SLOW)?;
    let reused_before = device.memory_statistics().reused_allocations;
    let successor = second.upload(&[5_u32])?;
    ensure!(device.memory_statistics().reused_allocations > reused_before, "nothing was reused");
    device.synchronize()?;
    ensure_same(&second.download(&successor)?, &[5])
}

fn raw_handles_work_in_hip_calls(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let (other, api) = (stream.device().create_stream()?, stream.device().runtime().api());
    let (mut state, mut copy) = (stream.upload(&[1])?, stream.zeros::<u32>(1)?);
    kernels.churn(&stream, &mut state, SLOW)?;
    other.submit(|access| {
        let (from, to) = (access.read(&state)?.cast(), access.write(&mut copy)?.cast());
        let kind = hipMemcpyKind::hipMemcpyDeviceToDevice;
        // SAFETY: both hold 4 bytes, and their uses are recorded.
        succeed(unsafe { api.hipMemcpyAsync(to, from, 4, kind, access.raw_stream()) })
    })??;
    let (event, mut function) = (other.record()?, std::ptr::null_mut());
    // SAFETY: the handles' owners are alive, and `function` outlives the call.
    stream.submit(|_| unsafe {
        succeed(api.hipStreamWaitEvent(stream.as_raw(), event.as_raw(), 0))?;
        succeed(api.hipModuleGetFunction(&mut function, kernels.module.as_raw(), c"churn".as_ptr()))
    })??;
    ensure_same(&stream.download(&copy)?, &[churned(1, SLOW)])
}
