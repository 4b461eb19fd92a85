//! Says why HIP did not load or found no GPU, which HIP itself does not.

use std::fmt;

use rocm_probe::{Diagnosis, codes, escape};

/// The causes that the machine shows, each with its fix, and then the `symptom` as it was seen.
///
/// `None` if the machine shows none.
pub(crate) fn explain(diagnosis: &Diagnosis, symptom: impl fmt::Display) -> Option<String> {
    // HIP starts under such an override. It is refused when the device is opened.
    let causes = diagnosis.errors().filter(|cause| cause.code != codes::OVERRIDE_INCOMPATIBLE);
    let causes: String =
        causes.map(|cause| format!("{}\n  fix: {}\n", cause.summary, cause.fix)).collect();
    let symptom = Vec::from_iter(symptom.to_string().lines().map(escape)).join("\n  ");
    (!causes.is_empty()).then(|| format!("{causes}  seen as: {symptom}"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use rocm_probe::{Linkage, Machine};

    use super::*;

    /// A machine with HIP and the given files.
    fn explained(files: &[(&str, &str)]) -> Option<String> {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, contents: &[u8]| {
            fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
            fs::write(root.path().join(path), contents).unwrap();
        };
        write("usr/lib/libamdhip64.so.6", &Linkage::default().to_elf());
        files.iter().for_each(|(path, text)| write(path, text.as_bytes()));
        let machine = Machine::with_variables(root.path(), Default::default()).unwrap();
        explain(&machine.diagnose(), "hipInit failed with hipErrorNoDevice (100)")
    }

    const GPU: (&str, &str) = (
        "sys/class/kfd/kfd/topology/nodes/1/properties",
        "simd_count 80\ngfx_target_version 100301\n",
    );

    #[test]
    fn the_cause_and_its_fix_come_before_the_number() {
        let record = "hip-doctor capture, version 1\nfault open /dev/kfd 13\n\
                      owner /dev/kfd 660 109 render outsider\n";
        let message = explained(&[GPU, ("dev/kfd", ""), ("hip-doctor-capture.txt", record)]);
        insta::assert_snapshot!(message.unwrap(), @r#"
        your user is not in the group render, so it may not open /dev/kfd (EACCES)
          fix: run `sudo usermod -aG render "$USER"`, then log out and in again
          seen as: hipInit failed with hipErrorNoDevice (100)
        "#);
    }

    #[test]
    fn a_machine_without_an_amd_gpu_is_told_so() {
        let message = explained(&[("sys/bus/pci/devices/0000:01:00.0/vendor", "0x10de")]).unwrap();
        assert!(message.starts_with("this machine has no AMD GPU"), "{message}");
    }

    #[test]
    fn a_healthy_machine_explains_nothing() {
        assert_eq!(explained(&[GPU, ("dev/kfd", "")]), None);
    }
}
