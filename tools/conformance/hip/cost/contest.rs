//! Times a checked call against the raw one, in interleaved batches.
//!
//! A stream callback holds the queue while a batch is timed. So the stand-in's threads sleep, and
//! all that it does in a launch is to move an index and store to a doorbell that nobody watches.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Barrier;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hip_rs::Stream;
use hip_rs::hip_sys::{hipError_t, hipStream_t};

use super::heap;
use crate::raw::succeed;

const WARM_UP_ROUNDS: usize = 20;

/// The callback meets the timing thread here twice: as it starts, and to be let go.
static GATE: Barrier = Barrier::new(2);

/// Two ways to queue the same work.
pub trait Contest {
    /// Calls in a batch: few enough that no queue or pool of HIP's fills while the stream is held.
    const BATCH: u32;
    /// The stream that the work goes on.
    fn stream(&self) -> &Stream;
    /// Clears the output.
    fn reset(&mut self) -> Result<()>;
    /// Queues a batch through our safe interface.
    fn queue_checked(&mut self) -> Result<()>;
    /// Queues a batch through the library's own function.
    fn queue_raw(&mut self) -> Result<()>;
    /// Checks the output.
    fn verify(&self) -> Result<()>;
}

#[derive(Clone, Copy)]
enum Way {
    Raw,
    Checked,
    /// The same as `Raw`, so that the two differ by noise alone.
    RawAgain,
}

/// Prints the times, and gives the checked call's over the raw one's. It fails if we allocate.
pub fn compare<C: Contest>(contest: &mut C, rounds: usize) -> Result<f64> {
    ensure!(heap::allocations() > 0, "allocations are not being counted");
    let (mut ways, mut times) =
        ([Way::Raw, Way::Checked, Way::RawAgain], [const { Vec::new() }; 3]);
    let mut allocations = 0;
    for round in 0..WARM_UP_ROUNDS + rounds {
        ways.rotate_left(1);
        for way in ways {
            let (time, allocated) = batch(contest, way)?;
            if round >= WARM_UP_ROUNDS {
                times[way as usize].push(time.as_secs_f64() * 1e9 / f64::from(C::BATCH));
                allocations += allocated;
            }
        }
    }

    let [raw, checked, raw_again] = times;
    let over_raw = |times: &[f64]| quartiles(times.iter().zip(&raw).map(|(a, b)| a / b).collect());
    let (ratio, noise) = (over_raw(&checked), over_raw(&raw_again));
    println!("medians and quartiles of {rounds} interleaved batches of {} calls", C::BATCH);
    for (label, [low, median, high], digits, unit) in [
        ("raw", quartiles(raw), 0, " ns"),
        ("checked", quartiles(checked), 0, " ns"),
        ("checked / raw", ratio, 3, ""),
        ("raw / raw", noise, 3, ""),
    ] {
        println!("{label:18} {median:.digits$}{unit} ({low:.digits$} to {high:.digits$})");
    }
    println!("heap allocations   {allocations} of ours");
    ensure!(allocations == 0, "a checked call allocates");
    Ok(ratio[1])
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}

extern "C" fn hold(_: hipStream_t, _: hipError_t, _: *mut c_void) {
    GATE.wait();
    GATE.wait();
}

/// The time that a batch takes to queue, and the allocations that we make meanwhile.
fn batch(contest: &mut impl Contest, way: Way) -> Result<(Duration, u64)> {
    contest.reset()?;
    let (api, stream) = (contest.stream().device().runtime().api(), contest.stream().as_raw());
    // SAFETY: the stream is alive, and the callback takes no data.
    succeed(unsafe { api.hipStreamAddCallback(stream, Some(hold), null_mut(), 0) })?;
    GATE.wait();

    let (allocated_before, start) = (heap::allocations(), Instant::now());
    let queued = match way {
        Way::Checked => contest.queue_checked(),
        Way::Raw | Way::RawAgain => contest.queue_raw(),
    };
    let cost = (start.elapsed(), heap::allocations() - allocated_before);

    GATE.wait();
    queued?;
    contest.verify().map(|()| cost)
}
