//! A million rounds of allocating, launching and dropping must leave memory flat.
//!
//! It runs on the simulator, whose device memory is on the heap too, so one figure covers both.

use anyhow::{Result, ensure};
use hip_rs::{CodeObjects, LaunchConfig, Module};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

static IMAGES: CodeObjects = CodeObjects::from_static(&[include_bytes!(
    "../../hip-rs/tests/kernels/hsaco/gfx803/axpy.hsaco"
)]);

const CHECKPOINTS: usize = 10;
/// Under one byte for every ten rounds.
const MOST_GROWTH: usize = 64 << 10;

fn main() -> Result<()> {
    let rounds = if hip_benches::is_measuring() { 1_000_000 } else { 10_000 };
    let device = hip_sim::device("gfx803")?;
    device.set_cache_limit(usize::MAX)?;
    // SAFETY: the image is our own.
    let reverse = unsafe { Module::load(&device, &IMAGES) }?.function("reverse")?;
    let streams = [device.create_stream()?, device.create_stream()?, device.create_stream()?];

    let mut heap_sizes = Vec::with_capacity(CHECKPOINTS);
    for round in 1..=rounds {
        // Seven sizes, and a launch that two times in three is on another stream.
        let mut values = streams[round % 3].zeros::<u32>(64 + round % 7)?;
        let launch = streams[round / 3 % 3].launch(&reverse, LaunchConfig::new([1; 3], [64, 1, 1]));
        // SAFETY: `reverse(u32* values)` touches 64 elements.
        unsafe { launch.arg(&mut values).enqueue() }?;
        drop(values);
        if round % (rounds / CHECKPOINTS) == 0 {
            device.synchronize()?;
            heap_sizes.push(HEAP.current_usage());
        }
    }

    let statistics = device.memory_statistics();
    println!("{rounds} rounds; the heap's bytes after each tenth: {heap_sizes:?}\n{statistics:?}");
    let growth = heap_sizes[CHECKPOINTS - 1].saturating_sub(heap_sizes[0]);
    ensure!(statistics.in_use == 0, "{} bytes are still in use", statistics.in_use);
    ensure!(
        growth <= MOST_GROWTH || !hip_benches::is_measuring(),
        "the heap grew by {growth} bytes"
    );
    Ok(())
}
