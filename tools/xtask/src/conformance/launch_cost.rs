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
    let programs = Programs::build(true, &[])?;
    let launcher = runtime.launcher(&programs.stand_in())?;
    let suite = |task| {
        let mut suite = command(&launcher, &programs.suite());
        suite.env("HSA_STAND_IN_GPUS", TARGET).args(["--host", release, task, TARGET]);
        suite
    };
    println!("host time under {}, with a simulated {TARGET}", runtime.packages);
    let is_cheap = suite("launch-cost").status()?.success();
    // In a process of its own, since HIP's log would slow the launches.
    let calls = process::output(suite("allocation-calls").env("AMD_LOG_LEVEL", "3"))?;
    print!("{}", String::from_utf8(calls)?);
    ensure!(is_cheap, "a launch misses its target");
    Ok(())
}
