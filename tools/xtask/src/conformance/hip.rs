//! `cargo xtask conformance hip`.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::programs::{Programs, command};
use super::table::{Cell, Row, Table};
use crate::process;
use crate::releases::{RELEASES, Release};

const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];
/// The series that are older than a target. The suite checks that they pass over such a GPU.
const UNKNOWN_TARGETS: [(&str, &str); 1] = [("5.2", "gfx1100")];
const CONV2D_RUNS: [&[&str]; 2] = [&[], &["--dtype", "f16", "--stride", "2", "--padding", "1"]];

#[derive(Args)]
pub struct Arguments {
    /// The releases of HIP to run on.
    #[arg(long, num_args = 1.., value_parser = series(), default_values = series())]
    release: Vec<String>,
    /// The GPUs to simulate.
    #[arg(long, num_args = 1.., value_parser = TARGETS, default_values = TARGETS)]
    target: Vec<String>,
}

fn series() -> [&'static str; RELEASES.len()] {
    RELEASES.each_ref().map(Release::series)
}

enum Host<'a> {
    Real { series: &'a str, launcher: Vec<OsString> },
    Simulator,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let programs = Programs::build(false, &["--package", "hip-examples", "--example", "conv2d"])?;
    let targets = &arguments.target;
    let cells = |host: Host<'_>| {
        targets.par_iter().map(|target| cell(&programs, &host, target)).collect::<Vec<_>>()
    };
    let mut rows = Vec::new();
    for series in &arguments.release {
        let release = Release::of_series(series)?;
        let (cells, packages) = match release.runtime() {
            Ok(runtime) => {
                let launcher = runtime.launcher(&programs.stand_in())?;
                (cells(Host::Real { series, launcher }), runtime.packages)
            }
            Err(error) => {
                eprintln!("cannot fetch HIP {}: {error:#}", release.version);
                (targets.iter().map(|_| Cell::NotFetched).collect(), String::new())
            }
        };
        rows.push(Row { runtime: format!("HIP {}", release.version), cells, packages });
    }
    let cells = cells(Host::Simulator);
    rows.push(Row { runtime: "hip-sim".into(), cells, packages: String::new() });

    let table = Table { targets, rows };
    println!("\n{table}\nThe GPUs were simulated: no Radeon took part.");
    ensure!(!table.has_failure(), "some checks failed or did not run");
    Ok(())
}

fn cell(programs: &Programs, host: &Host<'_>, target: &str) -> Cell {
    let name = match host {
        Host::Real { series, .. } if UNKNOWN_TARGETS.contains(&(series, target)) => {
            return Cell::UnknownTarget;
        }
        Host::Real { series, .. } => format!("HIP {series} on {target}"),
        Host::Simulator => format!("hip-sim on {target}"),
    };
    match check(programs, host, target) {
        Ok(checks) => {
            eprintln!("{name}: passed");
            Cell::Passed(checks)
        }
        Err(error) => {
            eprintln!("{name}: {error:#}");
            Cell::Failed
        }
    }
}

fn check(programs: &Programs, host: &Host<'_>, target: &str) -> Result<usize> {
    // The example checks its own numbers, and never falls back from a numbered GPU.
    let (launcher, device) = match host {
        Host::Real { launcher, .. } => (&launcher[..], "0".into()),
        Host::Simulator => (&[][..], format!("sim:{target}")),
    };
    for options in CONV2D_RUNS {
        let mut conv2d = command(launcher, &programs.conv2d());
        process::output(
            conv2d.env("HSA_STAND_IN_GPUS", target).args(["--device", &device]).args(options),
        )?;
    }
    Ok(CONV2D_RUNS.len())
}
