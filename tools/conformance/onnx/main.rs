//! Runs ONNX's own test data on hip-nn's operators, on simulated GPUs.
//!
//! `cargo xtask conformance onnx` fetches the data and starts this.

#![forbid(unsafe_code)]

mod call;
mod case;
mod left_out;
mod operators;
mod proto;
mod tally;
mod value;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::case::Case;
use crate::tally::Tally;

/// Runs ONNX's own test data on hip-nn's operators, on simulated GPUs.
#[derive(Parser)]
struct Arguments {
    /// Folders that have a folder for each case.
    #[arg(long, num_args = 1.., required = true)]
    data: Vec<PathBuf>,
    /// The GPUs to simulate.
    #[arg(long, num_args = 1.., required = true)]
    target: Vec<String>,
    /// How many cases must pass on each, so that a rule cannot quietly leave more out.
    #[arg(long)]
    at_least: usize,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (ours, others): (Vec<_>, Vec<_>) =
        Case::find_all(&arguments.data)?.into_iter().partition(Case::is_ours);
    println!("{} cases are of hip-nn's operators, and {} are of others", ours.len(), others.len());

    let mut tallies = Vec::new();
    for target in &arguments.target {
        let mut tally = Tally::default();
        for case in &ours {
            // A device of its own, because a fault in a kernel would fail all later work on it.
            let stream = hip_sim::device(target)?.create_stream()?;
            tally.record(&case.name, case.run(&stream));
        }
        println!("simulated {target}: {tally}");
        tallies.push(tally);
    }
    // The rules do not look at the target.
    print!("{}", tallies[0].left_out_by_reason());
    let least = arguments.at_least;
    ensure!(
        tallies.iter().all(|tally| tally.is_success(least)),
        "on each target, no case may fail and at least {least} must pass"
    );
    Ok(())
}
