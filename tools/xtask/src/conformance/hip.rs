//! `cargo xtask conformance hip`.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::programs::{Programs, command};
use super::table::{Cell, Row, Table};
use super::targets::{is_too_old, targets};
use crate::process;
use crate::releases::{RELEASES, Release};

/// The group of cases that is the same for all targets.
const PITFALLS: &str = "pitfalls";
const CONV2D_RUNS: [&[&str]; 2] = [&[], &["--dtype", "f16", "--stride", "2", "--padding", "1"]];

#[derive(Args)]
pub struct Arguments {
    /// The releases of HIP to run on.
    #[arg(long, num_args = 1.., value_parser = series(), default_values = series())]
    release: Vec<String>,
    /// The GPUs to simulate.
    #[arg(long, num_args = 1.., value_parser = targets(), default_values = targets())]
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
        Host::Real { series, .. } => format!("HIP {series}, {column}"),
        Host::Simulator => format!("hip-sim, {column}"),
    };
    if matches!(host, Host::Real { series, .. } if is_too_old(series, column)) {
        let outcome = ensure_passed_over(programs, host, column);
        let outcome = outcome.inspect_err(|error| eprintln!("{name}: {error:#}"));
        return outcome.map_or(Cell::Failed, |()| Cell::UnknownTarget);
    }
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

/// The example never falls back from a numbered GPU.
fn conv2d(programs: &Programs, host: &Host<'_>, target: &str) -> Command {
    let (launcher, device) = match host {
        Host::Real { launcher, .. } => (&launcher[..], "0".into()),
        Host::Simulator => (&[][..], format!("sim:{target}")),
    };
    let mut conv2d = command(launcher, &programs.conv2d());
    conv2d.env("HSA_STAND_IN_GPUS", target).args(["--device", &device]);
    conv2d
}

/// The example checks its own numbers. Whatever hipRTC compiled would be in the cache.
fn run_conv2d(
    programs: &Programs,
    host: &Host<'_>,
    target: &str,
    options: &[&str],
) -> Result<Passed> {
    let caches = tempfile::tempdir()?;
    process::output(
        conv2d(programs, host, target).args(options).env("HIP_RS_CACHE", caches.path()),
    )?;
    ensure!(!caches.path().join("hiprtc").exists(), "the conv2d example used hipRTC");
    Ok(Passed { checks: 1, remarks: String::new() })
}

/// A release is excused from a GPU only if it really does not know it.
fn ensure_passed_over(programs: &Programs, host: &Host<'_>, target: &str) -> Result<()> {
    let output = conv2d(programs, host, target).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let is_refused = output.status.code() == Some(1) && errors.contains("no usable AMD GPU");
    ensure!(is_refused, "it should not know this GPU, but conv2d gave {}: {errors}", output.status);
    Ok(())
}
