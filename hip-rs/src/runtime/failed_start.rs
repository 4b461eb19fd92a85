//! Says why HIP did not load or found no GPU, which HIP itself does not.

use std::fmt;

use hip_sys::{Api, LoadError, LoadErrorKind};
use rocm_probe::{Diagnosis, Machine, codes, escape};

use crate::{Error, ErrorKind};

pub(super) fn library_error(error: LoadError) -> Error {
    let kind = match error.kind() {
        LoadErrorKind::NotInstalled => ErrorKind::NoLibrary,
        _ => ErrorKind::UnusableLibrary,
    };
    Error::new(kind, diagnosed(&error).unwrap_or_else(|| error.to_string()))
}

fn diagnosed(symptom: impl fmt::Display) -> Option<String> {
    cfg!(target_os = "linux").then(|| explain(&Machine::this().diagnose(), symptom))?
}

pub(super) fn library_name(api: &Api) -> String {
    match api.path() {
        Some(path) => format!("the HIP runtime {}", path.display()),
        None => "the HIP runtime".to_owned(),
    }
}

pub(super) fn no_device(api: &Api, finding: impl fmt::Display) -> String {
    let symptom = format!("{} finds no usable AMD GPU: {finding}", library_name(api));
    // A table that no library filled has nothing to do with this machine's driver.
    if let Some(message) = api.path().and_then(|_| diagnosed(&symptom)) {
        return message;
    }
    format!(
        "{symptom}\n\
         If this machine has one, check that:\n  \
         - /dev/kfd exists, and you may open it and /dev/dri/renderD* (group render);\n  \
         - HIP_VISIBLE_DEVICES, CUDA_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES do not hide it;\n  \
         - this HIP supports it. HIP 7 refuses gfx803 (RX 400 and 500 series): install HIP 5 or \
         6, and set HIP_RS_LIBRARY to its library."
    )
}

/// The causes that the machine shows, each with its fix, and then the `symptom` as it was seen.
///
/// `None` if the machine shows none.
fn explain(diagnosis: &Diagnosis, symptom: impl fmt::Display) -> Option<String> {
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
