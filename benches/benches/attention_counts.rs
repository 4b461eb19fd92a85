//! The simulator's counts for attention and its gradients. No figure here is a measured time.
//!
//! Words after `--` name the targets. With `in-full` among them, each launch's whole report is printed.

use std::time::Duration;

use anyhow::{Result, ensure};
use hip_nn::half::{bf16, f16};
use hip_nn::{Attention, Float, Tensor};
use hip_sim::{Options, Report};

const TARGETS: [&str; 3] = ["gfx1100", "gfx1201", "gfx942"];
const LENGTH: usize = 512;
/// One head is simulated, and its workgroups stand for those of this many.
const HEADS: u64 = 1024;
/// In percent.
const MOST_CONFLICTS: f64 = 5.0;

/// The launches of the forward pass, and those of the gradients.
fn simulate<T: Float>(target: &str, shape: [usize; 2]) -> Result<[Vec<Report>; 2]> {
    let stream = &Options::new().reports(true).device(target)?.create_stream()?;
    // The kernels do not branch on their data.
    let x = &Tensor::<T>::zeros(stream, &shape)?;
    hip_sim::take_reports(stream.device())?;
    Attention::new().forward(stream, x, x, x, None)?;
    let forward = hip_sim::take_reports(stream.device())?;
    Attention::new().backward(stream, [x; 3], None, x)?;
    Ok([forward, hip_sim::take_reports(stream.device())?])
}

fn print_rows<T: Float>(target: &str, shape: [usize; 2], in_full: bool) -> Result<()> {
    for (pass, reports) in ["forward", "gradients"].into_iter().zip(simulate::<T>(target, shape)?) {
        let sum = |count: fn(&Report) -> u64| reports.iter().map(count).sum::<u64>() as f64;
        let matrix = 100.0 * sum(Report::matrix_cycles) / sum(Report::issue_cycles);
        let lost = 100.0 * sum(Report::lds_conflict_cycles) / sum(Report::lds_cycles);
        let bound = |report: &Report| report.time_lower_bound_for(HEADS * report.workgroups());
        let ms = 1e3 * reports.iter().map(bound).sum::<Duration>().as_secs_f64();
        let (element, size) = (T::KERNEL_TYPE.to_string(), shape[1]);
        println!("{target:8} {element:5} {size:4} {pass:10} {ms:9.2} {matrix:10.1} {lost:13.1}");
        reports.iter().filter(|_| in_full).for_each(|report| println!("{report:#}"));
        ensure!(lost <= MOST_CONFLICTS, "over {MOST_CONFLICTS}% of LDS cycles are lost");
    }
    Ok(())
}

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let (switches, mut targets): (Vec<_>, Vec<_>) =
        words.iter().map(String::as_str).partition(|&word| word == "in-full");
    let is_small = words.is_empty() && !hip_benches::is_measuring();
    if targets.is_empty() {
        targets = TARGETS[..if is_small { 1 } else { TARGETS.len() }].into();
    }
    let length = if is_small { 32 } else { LENGTH };
    println!(
        "Simulated counts for {HEADS} heads of {length} positions. A bound is not a card's time."
    );
    println!("target   type  size pass       bound, ms  matrix, %  conflicts, %");
    for target in targets {
        for print in [print_rows::<f32>, print_rows::<f16>, print_rows::<bf16>] {
            for size in [64, 128] {
                print(target, [length, size], !switches.is_empty())?;
            }
        }
    }
    Ok(())
}
