//! `cargo xtask conformance hiprtc`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};

use super::hip::series;
use super::programs::{Programs, command};
use super::targets::targets;
use crate::process;
use crate::releases::Release;

/// gfx950 and gfx1250 have no build of their own, and the second stands for those whose buffers we do
/// not know. gfx90a is for the oldest hipRTC, which knows neither.
const CARDS: [&str; 3] = ["gfx90a", "gfx950", "gfx1250"];
/// Hides the target's generation from the source, as a future card's would be.
const AS_IF_UNKNOWN: &str =
    "-U__GFX8__ -U__GFX9__ -U__GFX10__ -U__GFX11__ -U__gfx1200__ -U__gfx1201__";
const ROUNDS: usize = 9;
const LEAST_SPEED_UP: f64 = 50.0;

#[derive(Args)]
pub struct Arguments {
    /// A release of HIP to use. Give it once for each.
    #[arg(long, global = true, value_parser = series(), default_values = ["5.7", "6.4", "7.2"])]
    release: Vec<String>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Compile our modules for the cards that have no prebuilt code.
    Cards {
        #[arg(long, num_args = 1.., default_values = CARDS)]
        card: Vec<String>,
        /// By default, all.
        #[arg(long, num_args = 1..)]
        module: Vec<String>,
    },
    /// Run hip-doctor's self-test on a simulated GPU, with every module compiled by hipRTC.
    Selftest {
        #[arg(long, default_value = "gfx1030", value_parser = targets())]
        target: String,
        /// Use plain pointers, as on a card newer than the source. Needs HIP 6.4 or later.
        #[arg(long)]
        as_if_unknown: bool,
    },
    /// Compare the time of a compilation with that of a cache hit in a new process.
    Cost,
}

pub fn run(Arguments { release, task }: &Arguments) -> Result<()> {
    let programs = Programs::unoptimised()?;
    for series in release {
        let launcher =
            Release::of_series(series)?.runtime_with_hiprtc()?.launcher(&programs.stand_in())?;
        let host = Host { programs: &programs, series, launcher };
        let scratch = tempfile::tempdir()?;
        println!("HIP {series}");
        match task {
            Task::Cards { card, module } => host.compile(scratch.path(), card, module)?,
            Task::Selftest { target, as_if_unknown } => {
                host.self_test(scratch.path(), target, *as_if_unknown)?
            }
            Task::Cost => host.measure(scratch.path())?,
        }
    }
    Ok(())
}

fn count_compiled(caches: &Path) -> Result<usize> {
    Ok(caches.join("hiprtc").read_dir().context("nothing was compiled")?.count())
}

struct Host<'a> {
    programs: &'a Programs,
    series: &'a str,
    launcher: Vec<OsString>,
}

impl Host<'_> {
    /// comgr has a cache too, which would hide the compiler and fill the user's home.
    fn command(&self, program: &Path, caches: &Path, gpu: &str) -> Command {
        let mut command = command(&self.launcher, program);
        command
            .env("HIP_RS_CACHE", caches)
            .env("AMD_COMGR_CACHE", "0")
            .env("HSA_STAND_IN_GPUS", gpu);
        command
    }

    fn suite(&self, caches: &Path, task: &str) -> Command {
        let mut suite = self.command(&self.programs.suite(), caches, "gfx1030");
        suite.args(["--host", self.series, task]);
        suite
    }

    fn compile(&self, caches: &Path, cards: &[String], modules: &[String]) -> Result<()> {
        for card in cards {
            let status = self.suite(caches, "compile-kernels").arg(card).args(modules).status()?;
            ensure!(status.success(), "our kernels do not compile for {card}: {status}");
        }
        count_compiled(caches).map(drop)
    }

    fn self_test(&self, caches: &Path, target: &str, as_if_unknown: bool) -> Result<()> {
        let mut doctor = self.command(&self.programs.doctor(), caches, target);
        doctor.current_dir(caches).env("HIP_RS_FORCE_COMPILE", "1");
        // clang 17 puts some of softmax's private values in LDS, and loads one along with unwritten
        // bytes beside it. Those then read as NaNs, so a use of them would still show.
        if self.series < "6" {
            doctor.env("HSA_STAND_IN_LENIENT", "1");
        }
        if as_if_unknown {
            ensure!(
                self.series >= "6.4",
                "an older hipRTC may not read the variable that this sets"
            );
            doctor.env("HIPRTC_COMPILE_OPTIONS_APPEND", AS_IF_UNKNOWN);
        }
        ensure!(
            doctor.args(["selftest", "--device", "0"]).status()?.success(),
            "the self-test failed"
        );
        let compiled = count_compiled(caches)?;
        println!("hipRTC compiled {compiled} modules. The GPU was simulated: no Radeon took part.");
        Ok(())
    }

    fn measure(&self, scratch: &Path) -> Result<()> {
        let (mut misses, mut hits) = (Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            let caches = scratch.join(round.to_string());
            for (times, expected) in [(&mut misses, "compiled"), (&mut hits, "cached")] {
                let line = String::from_utf8(process::output(
                    &mut self.suite(&caches, "time-compilation"),
                )?)?;
                let seconds = line
                    .strip_prefix(expected)
                    .with_context(|| format!("not {expected}: {line}"))?;
                times.push(seconds.trim().parse::<f64>()? * 1e3);
            }
        }
        let [miss, hit] = [misses, hits].map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        println!(
            "  compiling {miss:.0} ms, a cache hit {hit:.2} ms: {:.0} times faster",
            miss / hit
        );
        ensure!(miss / hit >= LEAST_SPEED_UP, "the target is {LEAST_SPEED_UP} times");
        Ok(())
    }
}
