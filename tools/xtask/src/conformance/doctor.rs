//! `cargo xtask conformance doctor`: the paths of hip-doctor that need a real HIP.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::Value;

use super::programs::{Programs, command};
use super::targets::MAIN_TARGETS;
use crate::process;
use crate::releases::Release;

/// A HIP that is the real one, except that one bit is wrong in whatever is copied to the host.
const FAULTY_HIP: &str = r#"
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>
int hipStreamSynchronize(void *stream);
int hipMemcpyAsync(void *to, const void *from, size_t len, int kind, void *stream) {
    enum { DEVICE_TO_HOST = 2 };
    __typeof__(&hipMemcpyAsync) real = dlsym(RTLD_NEXT, "hipMemcpyAsync");
    int status = real(to, from, len, kind, stream);
    if (kind == DEVICE_TO_HOST && len > 0 && !status && !hipStreamSynchronize(stream))
        ((unsigned char *)to)[len - 1] ^= 0x40;
    return status;
}
"#;

/// Enough for the self-test. A corrupted count asks for gigabytes, which is then refused at once.
const MEMORY_MIB: &str = "512";

#[derive(Args)]
pub struct Arguments {
    /// The release of HIP to run on.
    #[arg(long, default_value = "6.4")]
    release: String,
    /// The GPUs to simulate.
    #[arg(long, num_args = 1.., default_values = MAIN_TARGETS)]
    target: Vec<String>,
}

struct Doctor {
    launcher: Vec<OsString>,
    program: PathBuf,
    folder: tempfile::TempDir,
}

pub fn run(Arguments { release, target: targets }: &Arguments) -> Result<()> {
    let runtime = Release::of_series(release)?.runtime()?;
    let programs = Programs::unoptimised()?;
    let launcher = runtime.launcher(&programs.stand_in())?;
    let doctor = Doctor { launcher, program: programs.doctor(), folder: tempfile::tempdir()? };
    println!("under {}", runtime.packages);

    doctor.diagnose(release)?;
    println!("the diagnosis starts HIP, and picks the better of two GPUs");
    for target in targets {
        let (passed, report) = doctor.selftest(target, None)?;
        ensure!(passed && report["result"] == "passed", "{report:#}");
        println!("{target}: {} cases passed", sum(&report, |check| check["cases"].as_u64()));
    }

    let faulty = doctor.faulty_hip(runtime.folders(), release)?;
    let (passed, report) = doctor.selftest(&targets[0], Some(&faulty))?;
    let right = sum(&report, |check| Some((check["result"] != "failed").into()));
    ensure!(!passed && report["result"] == "failed" && right == 0, "not caught: {report:#}");
    let failures = sum(&report, |check| Some(check["failures"].as_array()?.len() as u64));
    println!("with a wrong bit in each result, every check fails, in {failures} cases");
    println!("The GPUs were simulated: no Radeon took part.");
    Ok(())
}

impl Doctor {
    fn command(&self, gpus: &str) -> Command {
        let mut doctor = command(&self.launcher, &self.program);
        doctor.env("HSA_STAND_IN_GPUS", gpus).current_dir(&self.folder);
        doctor
    }

    fn diagnose(&self, release: &str) -> Result<()> {
        // HIP 5.2 is older than the integrated GPU.
        let gpus = if release == "5.2" { "gfx803,gfx906" } else { "gfx1036,gfx906" };
        let output = process::output(self.command(gpus).arg("--json"))?;
        let diagnosis: Value = serde_json::from_slice(&output)?;
        let runtime = &diagnosis["runtime"];
        let devices = runtime["devices"].as_array().context("HIP was not started")?;
        ensure!(
            runtime["version"] == release
                && runtime["best_device"] == 1
                && devices.len() == 2
                && devices.iter().all(|device| device["error"].is_null()),
            "{diagnosis:#}"
        );
        Ok(())
    }

    fn selftest(&self, target: &str, library: Option<&Path>) -> Result<(bool, Value)> {
        let mut selftest = self.command(target);
        selftest.env("HSA_STAND_IN_MEMORY_MIB", MEMORY_MIB);
        selftest.args(["selftest", "--output", "report.json"]);
        let output = selftest.envs(library.map(|path| ("HIP_RS_LIBRARY", path))).output()?;
        let (stdout, stderr) = (String::from_utf8(output.stdout)?, output.stderr.escape_ascii());
        ensure!(matches!(output.status.code(), Some(0 | 1)), "{}: {stderr}", output.status);
        let path = self.folder.path().join("report.json");
        let report: Value =
            serde_json::from_slice(&std::fs::read(&path).context(stderr.to_string())?)?;
        std::fs::remove_file(path)?;

        let timings = sum(&report, |check| Some(check["timings"].as_array()?.len() as u64));
        ensure!(
            report["ran_on"] == "stand-in" && timings == 0 && stdout.starts_with("Not a real GPU"),
            "it passes for a card:\n{stdout}{report:#}"
        );
        Ok((output.status.success(), report))
    }

    fn faulty_hip(&self, folders: &[PathBuf], release: &str) -> Result<PathBuf> {
        let (source, library) =
            (self.folder.path().join("faulty.c"), self.folder.path().join("faulty.so"));
        std::fs::write(&source, FAULTY_HIP)?;
        let major = release.split('.').next().unwrap_or(release);
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o"]).arg(&library).arg(source);
        cc.args(
            folders
                .iter()
                .map(|folder| folder.join(format!("libamdhip64.so.{major}")))
                .find(|path| path.exists()),
        );
        process::output(&mut cc)?;
        Ok(library)
    }
}

fn sum(report: &Value, of_check: impl Fn(&Value) -> Option<u64>) -> u64 {
    report["checks"].as_array().into_iter().flatten().filter_map(of_check).sum()
}
