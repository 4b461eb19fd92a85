//! `cargo xtask conformance hip`.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::programs::{Programs, command};
use super::table::{Cell, Row, Table};
use crate::process;
use crate::releases::{RELEASES, Release};

pub const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];
/// The series that are older than a target. The suite checks that they pass over such a GPU.
const UNKNOWN_TARGETS: [(&str, &str); 1] = [("5.2", "gfx1100")];
/// The group of cases that is the same for all targets.
const PITFALLS: &str = "pitfalls";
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

pub(super) fn series() -> [&'static str; RELEASES.len()] {
    RELEASES.each_ref().map(Release::series)
}

enum Host<'a> {
    Real { series: &'a str, launcher: Vec<OsString> },
    Simulator,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let programs = Programs::unoptimised()?;
    let columns = &[&arguments.target[..], &[PITFALLS.into()]].concat();
    let cells = |host: Host<'_>| {
        columns.par_iter().map(|column| cell(&programs, &host, column)).collect::<Vec<_>>()
    };
    let mut rows = Vec::new();
    for series in &arguments.release {
        let release = Release::of_series(series)?;
        let (cells, packages) = match release.runtime_with_hiprtc() {
            Ok(runtime) => {
                let launcher = runtime.launcher(&programs.stand_in())?;
                (cells(Host::Real { series, launcher }), runtime.packages)
            }
            Err(error) => {
                eprintln!("cannot fetch HIP {}: {error:#}", release.version);
                (columns.iter().map(|_| Cell::NotFetched).collect(), String::new())
            }
        };
        rows.push(Row { runtime: format!("HIP {}", release.version), cells, packages });
    }
    let cells = cells(Host::Simulator);
    rows.push(Row { runtime: "hip-sim".into(), cells, packages: String::new() });

    let table = Table { columns, rows };
    println!("\n{table}\nThe GPUs were simulated: no Radeon took part.");
    ensure!(!table.has_failure(), "some checks failed or did not run");
    Ok(())
}

fn cell(programs: &Programs, host: &Host<'_>, column: &str) -> Cell {
    let name = match host {
        Host::Real { series, .. } if UNKNOWN_TARGETS.contains(&(series, column)) => {
            return Cell::UnknownTarget;
        }
        Host::Real { series, .. } => format!("HIP {series}, {column}"),
        Host::Simulator => format!("hip-sim, {column}"),
    };
    let mut parts = vec![run_suite(programs, host, column)];
    if column != PITFALLS {
        parts.extend(CONV2D_RUNS.map(|options| run_conv2d(programs, host, column, options)));
    }
    let (mut checks, mut remarks, mut has_failed) = (0, String::new(), false);
    for part in parts {
        match part {
            Ok(passed) => (checks, remarks) = (checks + passed.checks, remarks + &passed.remarks),
            Err(error) => (has_failed, remarks) = (true, format!("{remarks}{error:#}\n")),
        }
    }
    let cell = if has_failed { Cell::Failed } else { Cell::Passed(checks) };
    eprint!("{name}: {cell}\n{remarks}");
    cell
}

struct Passed {
    checks: usize,
    remarks: String,
}

fn run_suite(programs: &Programs, host: &Host<'_>, group: &str) -> Result<Passed> {
    let mut suite = command(&[], &programs.suite());
    match host {
        Host::Real { series, launcher } => {
            suite.args(["--host", series, "run", group, "--"]).args(launcher)
        }
        Host::Simulator => suite.args(["--host", "hip-sim", "run", group]),
    };
    let output = suite.output()?;
    let remarks = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "{remarks}the suite ended with {}", output.status);
    Ok(Passed { checks: String::from_utf8(output.stdout)?.trim().parse()?, remarks })
}

/// The example checks its own numbers, and never falls back from a numbered GPU.
fn run_conv2d(
    programs: &Programs,
    host: &Host<'_>,
    target: &str,
    options: &[&str],
) -> Result<Passed> {
    let (launcher, device) = match host {
        Host::Real { launcher, .. } => (&launcher[..], "0".into()),
        Host::Simulator => (&[][..], format!("sim:{target}")),
    };
    let mut conv2d = command(launcher, &programs.conv2d());
    conv2d.env("HSA_STAND_IN_GPUS", target).args(["--device", &device]).args(options);
    process::output(&mut conv2d)?;
    Ok(Passed { checks: 1, remarks: String::new() })
}
