//! The file for a bug report. It holds no path, user name, host name or serial number.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hip_files::{Claim, Draft};
use serde::Serialize;

use super::subject::{Evidence, Subject};
use crate::output::{self, JSON_FORMAT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed,
    /// The process ended meanwhile, as it does when HIP meets a GPU fault.
    Unfinished,
}

#[derive(Serialize)]
pub struct Report {
    format: u32,
    hip_doctor: &'static str,
    pub result: Status,
    ran_on: Evidence,
    notice: Option<String>,
    device: DeviceFacts,
    /// `None` on the simulator, which uses no HIP library.
    hip: Option<String>,
    system: String,
    pub checks: Vec<Outcome>,
}

#[derive(Serialize)]
struct DeviceFacts {
    name: String,
    target: String,
    multiprocessors: u32,
    clock_mhz: u32,
    memory_bytes: usize,
    integrated: bool,
}

/// What one check found.
#[derive(Debug, Serialize)]
pub struct Outcome {
    pub name: &'static str,
    pub result: Status,
    /// How many launches had their results compared.
    pub cases: usize,
    pub failures: Vec<String>,
    /// Only from a card.
    pub timings: Vec<Timing>,
}

#[derive(Debug, Serialize)]
pub struct Timing {
    pub kernel: String,
    pub problem: String,
    pub microseconds: f64,
    pub gigaflops: f64,
    /// `None` for a processor that is not simulated.
    pub estimate: Option<Estimate>,
}

/// What the timing model expects of the same work.
#[derive(Debug, Serialize)]
pub struct Estimate {
    /// It has the tested card's processor, but may differ in size and clock.
    pub card: String,
    pub microseconds: f64,
}

impl Outcome {
    pub fn unfinished(name: &'static str) -> Self {
        let result = Status::Unfinished;
        Self { name, result, cases: 0, failures: Vec::new(), timings: Vec::new() }
    }
}

impl Report {
    pub fn new(subject: &Subject) -> Self {
        let device = &subject.device;
        let uses_hip = subject.evidence != Evidence::Simulator;
        Self {
            format: JSON_FORMAT,
            hip_doctor: env!("CARGO_PKG_VERSION"),
            result: Status::Unfinished,
            ran_on: subject.evidence,
            notice: subject.notice.clone(),
            device: DeviceFacts {
                name: device.name().to_owned(),
                target: device.target().to_string(),
                multiprocessors: device.compute_units(),
                clock_mhz: device.clock_khz() / 1000,
                memory_bytes: device.total_memory(),
                integrated: device.is_integrated(),
            },
            hip: uses_hip.then(|| device.runtime().version().to_string()),
            system: system(),
            checks: Vec::new(),
        }
    }

    fn save(&self, path: &Path) -> Result<()> {
        let text = output::json(self)?;
        hip_files::replace(path, |file| file.write_all(text.as_bytes()))
            .with_context(|| failure(path))
    }
}

/// Where one run saves its report. An earlier one stays whole until this run has finished.
pub struct Destination {
    finished: PathBuf,
    /// Holds the results so far. It is never the file of an earlier run, which may show a crash.
    pub unfinished: PathBuf,
    _claim: Claim,
}

impl Destination {
    /// Fails now if `path` cannot be written, or if another run is going to write it.
    pub fn new(path: &Path) -> Result<Self> {
        let claim =
            Draft::new(path).and_then(|_| Claim::new(path)).with_context(|| failure(path))?;
        let mut names =
            (1..).map(|number| path.with_extension(format!("unfinished-{number}.json")));
        let unfinished =
            names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
        Ok(Self { finished: path.into(), unfinished, _claim: claim })
    }

    pub fn save_unfinished(&self, report: &Report) -> Result<()> {
        report.save(&self.unfinished)
    }

    pub fn finish(self, report: &Report) -> Result<()> {
        report.save(&self.finished)?;
        // The whole report is safe, so a part that stays behind does no harm.
        let _ = std::fs::remove_file(&self.unfinished);
        Ok(())
    }
}

fn failure(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}

/// Only the kernel's numbers: the rest of its release is free text, and may name its builder.
fn system() -> String {
    let release = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    let numbers = release.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or("");
    format!("{} {} {numbers}", std::env::consts::ARCH, std::env::consts::OS).trim_end().to_owned()
}
