//! `hip-doctor`: what a machine's files say, what its runtime does, and what hip-rs makes of both.

mod code;
mod json;
mod runtime;
mod text;

use std::cmp::Reverse;
use std::time::Duration;

use hsaco::HipVersion;
use rocm_probe::{Diagnosis, Gpu, Machine, codes};

use crate::trial::{self, Trial};
use code::Code;

/// Later than any release, for a machine whose HIP is not known.
pub const ANY_HIP: HipVersion = HipVersion::new(u32::MAX, 0);

pub struct Report {
    diagnosis: Diagnosis,
    /// For each GPU whose target is known.
    code: Vec<Option<Code>>,
    /// The HIP index of the GPU that `auto` picks.
    auto: Option<usize>,
    /// Or why the runtime was not started.
    trial: Result<Trial, &'static str>,
}

/// With a `time_limit`, the real runtime of a live machine is started in a child process.
pub fn examine(machine: &Machine, time_limit: Option<Duration>) -> Report {
    let mut diagnosis = machine.diagnose();
    let is_harmful = |code| code == codes::OVERRIDE_INCOMPATIBLE;
    let trial = match time_limit {
        _ if !machine.is_live() => Err("the libraries in a folder are read, and never loaded"),
        _ if diagnosis.findings.iter().any(|finding| is_harmful(finding.code)) => {
            Err("with this override, starting it could hang the GPU")
        }
        None => Err("--no-start was given"),
        Some(limit) => Ok(trial::run(limit)),
    };
    if let Ok(trial) = &trial {
        diagnosis = runtime::reconciled(machine, &diagnosis, trial);
    }
    let hip =
        trial.as_ref().ok().and_then(|trial| trial.version).or(diagnosis.libraries.hip_version);
    let best = trial.as_ref().ok().and_then(|trial| trial.best_device);
    let auto = best.or_else(|| likely_best(&diagnosis.gpus));
    // Last, because `best_device` knows nothing of hip-nn's kernels.
    let code = code::choose(&mut diagnosis, hip.unwrap_or(ANY_HIP));
    Report { diagnosis, code, auto, trial }
}

/// As `Runtime::best_device` ranks them, but for the clock rate, which the files do not tell.
fn likely_best(gpus: &[Gpu]) -> Option<usize> {
    let rank = |gpu: &&Gpu| {
        (gpu.is_integrated, Reverse((gpu.compute_units, gpu.vram_bytes)), gpu.hip_index)
    };
    gpus.iter().filter(|gpu| gpu.is_usable()).min_by_key(rank)?.hip_index
}

impl Report {
    pub fn has_usable_gpu(&self) -> bool {
        self.diagnosis.has_usable_gpu()
    }

    fn is_auto(&self, gpu: &Gpu) -> bool {
        gpu.is_usable() && gpu.hip_index.is_some() && gpu.hip_index == self.auto
    }
}
