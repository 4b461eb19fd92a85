//! Weighs what the files only suggest against what HIP did when it was started.

use super::Exam;
use crate::Finding;
use crate::Severity::{Error, Warning};

/// A fault that may or may not keep HIP from some GPUs.
pub(super) struct Suspect {
    gpus: Vec<usize>,
    /// What to say while HIP has not been seen to fail.
    caution: Finding,
    fault: String,
    fix: String,
}

impl Exam<'_> {
    /// Whether HIP was seen to work on some GPU.
    pub(super) fn has_started(&self) -> bool {
        !self.start.working.is_empty()
    }

    /// Reports `caution`, or else names `fault` as the cause if HIP has failed on one of `gpus`.
    pub(super) fn suspect(&mut self, gpus: &[usize], caution: Finding, fault: &str, fix: &str) {
        let (gpus, fault, fix) = (gpus.to_vec(), fault.to_owned(), fix.to_owned());
        self.suspects.push(Suspect { gpus, caution, fault, fix });
    }

    /// Returns whether it blamed one, which it does only for a failure with no certain cause.
    pub(super) fn judge_suspects(&mut self) -> bool {
        let mut has_blamed = false;
        let mut unexplained = self.listed_where(|gpu| gpu.is_usable() && self.stopper.is_none());
        unexplained.retain(|gpu| self.start.failed.contains(gpu));
        for Suspect { mut gpus, caution, fault, fix } in std::mem::take(&mut self.suspects) {
            gpus.retain(|gpu| unexplained.contains(gpu));
            if gpus.is_empty() {
                self.findings.push(caution);
                continue;
            }
            for gpu in gpus {
                self.gpus[gpu].obstacle = Some("HIP fails on it, by a known fault".to_owned());
            }
            let severity = if self.has_started() { Warning } else { Error };
            self.report(caution.code, severity, format!("HIP fails because {fault}"), fix);
            has_blamed = true;
        }
        has_blamed
    }
}
