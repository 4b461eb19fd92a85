//! Turns diagnoses into text for snapshots, and checks on the way that each capture agrees.

use std::fmt::Write;

use rocm_probe::{Diagnosis, Machine, codes};
use tempfile::TempDir;

use crate::fixture::Fixture;

/// Snapshots the machines' diagnoses, each under its title.
macro_rules! assert_diagnoses {
    ($($title:expr => $machine:expr),+ $(,)?) => {
        let text = [$($crate::transcript::of($title, &$machine)),+].join("\n");
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(text) });
    };
}
pub(crate) use assert_diagnoses;

pub fn of(title: &str, fixture: &Fixture) -> String {
    let diagnosis = checked(&fixture.machine());
    assert!(diagnosis.has_usable_gpu() || diagnosis.errors().count() > 0, "{title}: no cause");
    let mut text = format!("## {title}\n");
    for gpu in &diagnosis.gpus {
        let index = gpu.hip_index.map_or("-".to_owned(), |index| index.to_string());
        writeln!(text, "[{index}] {gpu}: {}", gpu.obstacle.as_deref().unwrap_or("usable")).unwrap();
    }
    // Most of the machines have no MIOpen.
    for finding in
        diagnosis.findings.iter().filter(|f| !f.summary.starts_with("MIOpen is not installed"))
    {
        let rocm_probe::Finding { code, severity, summary, fix } = finding;
        writeln!(text, "{severity} {code}: {summary}\n  fix: {fix}").unwrap();
    }
    text
}

/// The diagnosis, which is safe to print, and which a capture repeats.
pub fn checked(machine: &Machine) -> Diagnosis {
    let diagnosis = machine.diagnose();
    assert!(diagnosis.findings.is_sorted_by_key(|finding| finding.severity));
    for finding in &diagnosis.findings {
        assert!(codes::ALL.contains(&finding.code) && !finding.fix.is_empty());
        assert!(!finding.to_string().contains(char::is_control), "{finding:?}");
    }
    assert_eq!(replay(&capture(machine)), diagnosis, "the capture differs");
    diagnosis
}

pub fn capture(machine: &Machine) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    machine.capture(folder.path()).unwrap();
    folder
}

/// With variables that would change every diagnosis, if they counted.
pub fn replay(capture: &TempDir) -> Diagnosis {
    let others = [("ROCR_VISIBLE_DEVICES", "none"), ("HIP_RS_LIBRARY", "/elsewhere")];
    Machine::with_variables(capture.path(), others.into_iter().collect()).unwrap().diagnose()
}

pub fn codes_of(diagnosis: &Diagnosis) -> Vec<&'static str> {
    diagnosis.findings.iter().map(|finding| finding.code).collect()
}
