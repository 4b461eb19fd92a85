//! Times a checked launch against a bare `hipModuleLaunchKernel` of the same kernel and arguments.
//!
//! A stream callback holds the queue while a batch is timed. So the stand-in's threads sleep, and
//! all that it does in a launch is to move an index and store to a doorbell that nobody watches.

use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::{self, null_mut};
use std::sync::Barrier;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hip_rs::hip_sys::{hipError_t, hipStream_t};
use hip_rs::{DeviceBuffer, Stream};

use super::heap;
use crate::kernels::{Kernels, ONE_BLOCK, affine};
use crate::raw::succeed;
use crate::setup::{Setup, ensure_same, pattern};

/// Enforced with one GPU.
const MOST_RATIO: f64 = 1.15;
/// Few enough that neither the queue nor HIP's pool of arguments fills while it is held.
const BATCH: u32 = 250;
const WARM_UP_ROUNDS: usize = 20;
const ROUNDS: usize = 900;

/// The callback meets the timing thread here twice: as it starts, and to be let go.
static GATE: Barrier = Barrier::new(2);

#[derive(Clone, Copy)]
enum Way {
    Raw,
    Checked,
    /// The same as `Raw`, so that the two differ by noise alone.
    RawAgain,
}

struct Bench {
    stream: Stream,
    kernels: Kernels,
    x: DeviceBuffer<u32>,
    y: DeviceBuffer<u32>,
}

pub fn measure(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let (x, y) = (stream.upload(&pattern(64))?, stream.zeros(64)?);
    let mut bench = Bench { stream, kernels, x, y };
    ensure!(heap::allocations() > 0, "allocations are not being counted");

    let (mut ways, mut times) =
        ([Way::Raw, Way::Checked, Way::RawAgain], [const { Vec::new() }; 3]);
    let mut allocations = 0;
    for round in 0..WARM_UP_ROUNDS + ROUNDS {
        ways.rotate_left(1);
        for way in ways {
            let (time, allocated) = bench.batch(way)?;
            if round >= WARM_UP_ROUNDS {
                times[way as usize].push(time.as_secs_f64() * 1e9 / f64::from(BATCH));
                allocations += allocated;
            }
        }
    }

    let [raw, checked, raw_again] = times;
    let over_raw = |times: &[f64]| quartiles(times.iter().zip(&raw).map(|(a, b)| a / b).collect());
    let (ratio, noise) = (over_raw(&checked), over_raw(&raw_again));
    println!("medians and quartiles of {ROUNDS} interleaved batches of {BATCH} launches");
    for (label, [low, median, high], digits, unit) in [
        ("raw launch", quartiles(raw), 0, " ns"),
        ("checked launch", quartiles(checked), 0, " ns"),
        ("checked / raw", ratio, 3, ""),
        ("raw / raw", noise, 3, ""),
    ] {
        println!("{label:18} {median:.digits$}{unit} ({low:.digits$} to {high:.digits$})");
    }
    println!("heap allocations   {allocations} of ours");
    // With more GPUs, a launch includes a `hipGetDevice`, which takes most of that allowance.
    let has_one_gpu = bench.stream.device().runtime().devices()?.len() == 1;
    ensure!(
        ratio[1] <= MOST_RATIO || !has_one_gpu,
        "a checked launch costs over {MOST_RATIO} times a raw one"
    );
    ensure!(allocations == 0, "a checked launch allocates");
    Ok(())
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}

extern "C" fn hold(_: hipStream_t, _: hipError_t, _: *mut c_void) {
    GATE.wait();
    GATE.wait();
}

impl Bench {
    /// The time that a batch takes to queue, and the allocations that we make meanwhile.
    fn batch(&mut self, way: Way) -> Result<(Duration, u64)> {
        self.stream.fill(0, &mut self.y)?;
        let addresses = self.stream.submit(|access| {
            Ok::<_, hip_rs::Error>((access.read(&self.x)?, access.write(&mut self.y)?))
        })??;
        let api = self.stream.device().runtime().api();
        // SAFETY: the stream is alive, and the callback takes no data.
        succeed(unsafe {
            api.hipStreamAddCallback(self.stream.as_raw(), Some(hold), null_mut(), 0)
        })?;
        GATE.wait();

        let (allocated_before, start) = (heap::allocations(), Instant::now());
        let queued = match way {
            Way::Checked => self.launch_checked(),
            Way::Raw | Way::RawAgain => self.launch_raw(addresses),
        };
        let cost = (start.elapsed(), heap::allocations() - allocated_before);

        GATE.wait();
        queued?;
        let expected: Vec<_> = pattern(64).into_iter().map(affine).collect();
        ensure_same(&self.stream.download(&self.y)?, &expected)?;
        Ok(cost)
    }

    fn launch_checked(&mut self) -> Result<()> {
        for _ in 0..BATCH {
            let launch = self.stream.launch(&self.kernels.affine, black_box(ONE_BLOCK));
            let launch = launch.arg(&self.x).arg(&mut self.y).arg(3_u32).arg(7_u32).arg(64_u32);
            // SAFETY: both buffers have 64 elements.
            unsafe { launch.enqueue() }?;
        }
        Ok(())
    }

    fn launch_raw(&self, (mut x, mut y): (*const u32, *mut u32)) -> Result<()> {
        let [scale, offset, len] = &mut [3_u32, 7, 64];
        let [scale, offset, len] = [scale, offset, len].map(|value| ptr::from_mut(value).cast());
        let mut arguments = [(&raw mut x).cast(), (&raw mut y).cast(), scale, offset, len];
        let (api, arguments) = (self.stream.device().runtime().api(), arguments.as_mut_ptr());
        let (function, stream) = (self.kernels.affine.as_raw(), self.stream.as_raw());
        (0..BATCH).try_for_each(|_| {
            // SAFETY: these are the kernel's arguments, and both buffers outlive the batch.
            succeed(unsafe {
                api.hipModuleLaunchKernel(
                    function,
                    1,
                    1,
                    1,
                    64,
                    1,
                    1,
                    0,
                    stream,
                    arguments,
                    null_mut(),
                )
            })
        })
    }
}
