//! Each parser's time and heap, on an input of the usual size and on one ten times as large.
//!
//! Both must grow no faster than the input, with room for noise. Quadratic growth would be 100-fold.

mod code;
#[cfg(target_os = "linux")]
mod machine;
mod stored;

use std::time::Duration;

use anyhow::{Result, ensure};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MOST_GROWTH: f64 = 25.0;
const RUNS: usize = 5;

/// Parses an input that has been made, and checks the result.
type Parse = Box<dyn Fn() -> Result<()>>;

/// What is counted, how many of it are usual, and what makes an input of some number.
type Case = (&'static str, usize, fn(usize) -> Result<Parse>);

fn main() -> Result<()> {
    #[cfg(target_os = "linux")]
    let cases = [code::CASES, machine::CASES, stored::CASES].concat();
    #[cfg(not(target_os = "linux"))]
    let cases = [code::CASES, stored::CASES].concat();
    if !hip_benches::is_measuring() {
        return cases.iter().try_for_each(|(_, _, make)| make(2)?());
    }

    println!("| Input | Usual | Time, ms | Tenfold | Heap, kB | Tenfold |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut too_steep = Vec::new();
    for (name, usual, make) in cases {
        let (time, heap) = measure(&make(usual)?)?;
        let (tenfold_time, tenfold_heap) = measure(&make(10 * usual)?)?;
        let (slower, larger) = (tenfold_time / time, tenfold_heap / heap);
        let (ms, kb) = (time * 1e3, heap / 1e3);
        println!("| {name} | {usual} | {ms:.3} | ×{slower:.1} | {kb:.0} | ×{larger:.1} |");
        too_steep.extend((slower.max(larger) > MOST_GROWTH).then_some(name));
    }
    ensure!(too_steep.is_empty(), "these grew more than {MOST_GROWTH}-fold: {too_steep:?}");
    Ok(())
}

/// The least seconds of several runs, and the most bytes of heap beyond the input's.
fn measure(parse: &Parse) -> Result<(f64, f64)> {
    HEAP.reset_peak_usage();
    let (before, mut least) = (HEAP.current_usage(), Duration::MAX);
    for _ in 0..RUNS {
        let start = processor_time();
        parse()?;
        least = least.min(processor_time() - start);
    }
    Ok((least.as_secs_f64(), (HEAP.peak_usage() - before) as f64))
}

/// This thread's, so that a busy machine does not slow the long runs more than the short ones.
#[cfg(unix)]
fn processor_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.try_into().expect("it is not negative")
}

#[cfg(not(unix))]
fn processor_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
