//! What a step of 100 launches costs the host, when it is launched and when it is replayed.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use criterion::Throughput;
use hip_nn::{Binary, Tensor};
use hip_rs::Stream;

use crate::bench::Bench;

const LAUNCHES: usize = 100;
/// The most that a replay may cost, as a share of the launches.
const TARGET: f64 = 0.2;

pub fn run(bench: &mut Bench) -> Result<()> {
    let stream = &bench.stream.clone();
    // Each launch has weights of its own, since a replay orders each buffer. None allocates.
    let weights = (0..LAUNCHES).map(|_| bench.random(&[32])).collect::<Result<Vec<_>>>()?;
    let step = |x: &mut Tensor<f32>| {
        weights.iter().try_for_each(|each| Binary::Add.forward_in_place(stream, x, each))
    };
    let mut x = bench.random(&[32])?;
    let (mut graph, ()) = stream.capture(|| step(&mut x))?;
    let is_native = graph.native_steps() == LAUNCHES;

    let launched = median(bench, "100 launches", || Ok(step(&mut x)?));
    let replayed = median(bench, "a replay of 100 launches", || Ok(graph.replay(&mut [&mut x])?));
    if let (Some(launched), Some(replayed)) = (launched, replayed) {
        let share = replayed.div_duration_f64(launched);
        println!(
            "A replay takes {replayed:.1?}, which is {share:.3} of the launches' {launched:.1?}"
        );
        ensure!(share <= TARGET || !is_native || bench.is_simulated, "the target is {TARGET}");
    }
    Ok(())
}

/// `None` if the benchmark has been filtered out.
fn median(
    bench: &mut Bench,
    name: &str,
    mut queue: impl FnMut() -> Result<()>,
) -> Option<Duration> {
    let (stream, mut times) = (bench.stream.clone(), Vec::new());
    bench.add("host", name, Throughput::Elements(LAUNCHES as u64), |bencher| {
        bencher.iter_custom(|calls| {
            let first = times.len();
            times.extend((0..calls).map(|_| time(&stream, &mut queue).expect("it worked before")));
            times[first..].iter().sum()
        });
    });
    times.sort();
    times.get(times.len() / 2).copied()
}

fn time(stream: &Stream, queue: impl FnOnce() -> Result<()>) -> Result<Duration> {
    stream.synchronize()?;
    let start = Instant::now();
    queue().map(|()| start.elapsed())
}
