//! `cargo xtask conformance launch-cost`.

use anyhow::{Result, ensure};
use clap::Args;

use super::programs::{Programs, command};
use crate::process;
use crate::releases::Release;

const TARGET: &str = "gfx1030";

#[derive(Args)]
pub struct Arguments {
    /// The release of HIP to measure under.
    #[arg(long, default_value = "6.4")]
    release: String,
}

pub fn run(Arguments { release }: &Arguments) -> Result<()> {
    let runtime = Release::of_series(release)?.runtime()?;
    let programs = Programs::optimised(&[])?;
    let launcher = runtime.launcher(&programs.stand_in())?;
    let suite = |task, gpus| {
        let mut suite = command(&launcher, &programs.suite());
        suite.env("HSA_STAND_IN_GPUS", vec![TARGET; gpus].join(","));
        suite.args(["--host", release, task, TARGET]);
        suite
    };
    println!("host time under {}", runtime.packages);
    let mut is_cheap = true;
    // With two, hip-rs must ask HIP which is current.
    for gpus in [1, 2] {
        println!("\nsimulated GPUs     {gpus} x {TARGET}");
        is_cheap &= suite("launch-cost", gpus).status()?.success();
    }
    // In a process of its own, since HIP's log would slow the launches.
    let calls = process::output(suite("allocation-calls", 1).env("AMD_LOG_LEVEL", "3"))?;
    print!("\n{}", String::from_utf8(calls)?);
    ensure!(is_cheap, "a launch misses its target");
    Ok(())
}
