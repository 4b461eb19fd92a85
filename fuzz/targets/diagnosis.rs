//! What must hold of any machine's diagnosis.

use rocm_probe::{Machine, Variables};

#[allow(dead_code)]
#[path = "../../internal/rocm-probe/tests/machines/fixture.rs"]
pub mod fixture;

/// Captures take ten times as long, so they are for one input in eight.
pub fn check(machine: &Machine, input_len: usize) {
    let diagnosis = machine.diagnose();
    assert!(diagnosis.has_usable_gpu() || diagnosis.errors().count() > 0, "{diagnosis:#?}");
    for finding in &diagnosis.findings {
        assert!(!finding.to_string().contains(char::is_control), "{finding:?}");
    }
    if input_len.is_multiple_of(8) {
        let folder = tempfile::tempdir().unwrap();
        if machine.capture(folder.path()).is_ok() {
            Machine::with_variables(folder.path(), Variables::default()).unwrap().diagnose();
        }
    }
}
