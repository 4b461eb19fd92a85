//! `cargo xtask conformance miopen`.

mod examples;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::programs::{Programs, command};
use super::targets::{MAIN_TARGETS, targets};
use crate::releases::Release;

/// Debian's MIOpen of ROCm 6.4 calls a compiler by a path in its build folder, so it cannot be used.
const SERIES: &str = "7.2";

/// Each case's name, verdict and detail.
type Cases = Vec<[String; 3]>;

#[derive(Args)]
pub struct Arguments {
    /// The GPUs to simulate.
    #[arg(long, num_args = 1.., value_parser = targets(), default_values = MAIN_TARGETS)]
    target: Vec<String>,
    /// Run only the cases whose names contain one of these.
    #[arg(long, num_args = 1..)]
    only: Vec<String>,
}

/// A private MIOpen, and the programs that run on it.
struct Machine {
    programs: Programs,
    packages: String,
    launcher: Vec<OsString>,
    /// Some of MIOpen's kernels include HIP's headers from under here.
    rocm_path: PathBuf,
}

impl Machine {
    fn new(programs: Programs) -> Result<Self> {
        let release = Release::of_series(SERIES)?;
        let (runtime, headers) = (release.miopen_runtime()?, release.headers()?);
        let (launcher, rocm_path) = (runtime.launcher(&programs.stand_in())?, headers.join(".."));
        Ok(Self { programs, packages: runtime.packages, launcher, rocm_path })
    }

    /// `home` gets MIOpen's database and our cache, so that simulated timings never reach the user's.
    fn command(&self, program: &Path, target: &str, home: &Path) -> Command {
        let mut command = command(&self.launcher, program);
        command
            .env("HSA_STAND_IN_GPUS", format!("{target},{target}"))
            .env("HSA_STAND_IN_LENIENT", "1");
        command.env("HOME", home).env("ROCM_PATH", &self.rocm_path);
        command
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let machine = Machine::new(Programs::unoptimised()?)?;
    let columns = arguments.target.par_iter().map(|target| {
        let home = tempfile::tempdir()?;
        let mut cases = suite(&machine, target, home.path(), &arguments.only)?;
        cases.extend(examples::run(&machine, target, home.path(), &arguments.only));
        eprintln!("{target}: {} cases ran", cases.len());
        Ok(cases)
    });
    let columns: Vec<Cases> = columns.collect::<Result<_>>()?;
    print_table(&arguments.target, &columns);
    println!("\nOn {}.\nThe GPUs were simulated: no Radeon took part.", machine.packages);
    let verdicts = || columns.iter().flatten().map(|[_, verdict, _]| verdict.as_str());
    ensure!(verdicts().all(|verdict| verdict != "FAILED"), "some cases failed");
    ensure!(verdicts().any(|verdict| verdict == "passed"), "no case passed");
    Ok(())
}

pub fn measure_cost() -> Result<()> {
    let suite = ["--bin", "miopen-conformance"];
    let (machine, home) = (Machine::new(Programs::optimised(&suite)?)?, tempfile::tempdir()?);
    println!("host time on {}, with one simulated gfx1030", machine.packages);
    let mut suite = machine.command(&machine.programs.miopen_suite(), "gfx1030", home.path());
    suite.env("HSA_STAND_IN_GPUS", "gfx1030").arg("--cost");
    ensure!(suite.status()?.success(), "a planned call misses its target");
    Ok(())
}

/// A kernel's fault ends the process, so the suite is started again after each one.
fn suite(machine: &Machine, target: &str, home: &Path, only: &[String]) -> Result<Cases> {
    let mut cases = Cases::new();
    loop {
        let mut suite = machine.command(&machine.programs.miopen_suite(), target, home);
        let output = suite.args(["--skip", &cases.len().to_string()]).args(only).output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let last_words = errors.lines().last().unwrap_or_default();
        let ran_before = cases.len();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            cases.push(match line.splitn(3, '\t').collect::<Vec<_>>()[..] {
                [name, verdict, detail] => [name, verdict, detail].map(str::to_owned),
                _ => [line.trim(), "FAILED", last_words].map(str::to_owned),
            });
        }
        let has_ended =
            output.status.success() || (output.status.code().is_some() && cases.len() > ran_before);
        if has_ended && output.stdout.last().is_none_or(|&byte| byte == b'\n') {
            return Ok(cases);
        }
        ensure!(cases.len() > ran_before, "the suite does not run on {target}: {errors}");
    }
}

fn print_table(targets: &[String], columns: &[Cases]) {
    let mut names: Vec<&str> = Vec::new();
    for [name, ..] in columns.iter().flatten() {
        names.extend(Some(name.as_str()).filter(|name| !names.contains(name)));
    }
    let mut reasons: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    println!(
        "\n{:48}{}",
        "",
        targets.iter().map(|target| format!("{target:22}")).collect::<String>().trim_end()
    );
    for name in names {
        let cells = targets.iter().zip(columns).map(|(target, cases)| {
            let text = match cases.iter().find(|[other, ..]| other == name) {
                None => "not run".to_owned(),
                Some([_, verdict, detail]) if verdict == "passed" => {
                    format!("passed {}", detail.replace("solution ", "by "))
                }
                Some([_, verdict, detail]) => {
                    reasons.entry((name, detail)).or_default().push(target);
                    verdict.clone()
                }
            };
            format!("{text:22}")
        });
        println!("{name:48}{}", cells.collect::<String>().trim_end());
    }
    for ((name, reason), targets) in reasons {
        println!("\n{name}, on {}:\n  {reason}", targets.join(", "));
    }
}
