//! Says why HIP did not load, found no GPU or made no stream, which HIP itself does not.

use std::fmt;

use hip_sys::{Api, LoadError, LoadErrorKind};
use hsaco::HipVersion;
use rocm_probe::{Diagnosis, Gpu, Machine, Start, codes, escape};

use crate::{Device, Error, ErrorKind};

pub(super) fn library_error(error: LoadError) -> Error {
    let kind = match error.kind() {
        LoadErrorKind::NotInstalled => ErrorKind::NoLibrary,
        _ => ErrorKind::UnusableLibrary,
    };
    let cause =
        this_machine().and_then(|machine| explain(&machine.diagnose(), format!("{error:#}")));
    Error::new(kind, cause.unwrap_or_else(|| error.to_string()))
}

fn this_machine() -> Option<Machine> {
    cfg!(target_os = "linux").then(Machine::this)
}

/// A table that no library filled has nothing to do with this machine's driver.
fn machine_behind(api: &Api) -> Option<Machine> {
    api.path().and_then(|_| this_machine())
}

/// The diagnosis of a machine on which HIP has failed for the GPUs that `has_failed` picks.
/// There is a `version` if HIP had started.
fn after_failure(
    machine: &Machine,
    version: Option<HipVersion>,
    has_failed: impl Fn(&Gpu) -> bool,
) -> Diagnosis {
    let gpus = machine.diagnose().gpus;
    let failed = (0..gpus.len()).filter(|&gpu| has_failed(&gpus[gpu])).collect();
    machine.diagnose_after(&Start { version, failed, working: Vec::new() })
}

/// The error of a `hipInit` that failed in another way than by finding no GPU.
pub(super) fn start_error(api: &Api, error: Error) -> Error {
    let error = error.during("start HIP");
    let cause =
        machine_behind(api).and_then(|m| explain(&after_failure(&m, None, |_| true), &error));
    cause.map_or(error.clone(), |message| error.restate(error.kind(), message))
}

/// The error of a device's first stream, which is where a bad pairing of versions shows.
#[cold]
pub(crate) fn first_stream_error(device: &Device, error: Error) -> Error {
    let (api, slot) = (device.runtime().api(), device.properties().pci_address);
    let cause = machine_behind(api).and_then(|machine| {
        explain_first_stream(&machine, device.runtime().version(), slot, &error)
    });
    // HIP says that it is out of memory, which would send the caller after the wrong cause.
    cause.map_or(error.clone(), |message| error.restate(ErrorKind::UnusableDevice, message))
}

fn explain_first_stream(
    machine: &Machine,
    version: HipVersion,
    slot: [u32; 3],
    symptom: impl fmt::Display,
) -> Option<String> {
    let is_in_slot = |gpu: &Gpu| gpu.pci_address.is_some_and(|address| address.slot() == slot);
    let mut diagnosis = after_failure(machine, Some(version), is_in_slot);
    // HIP has started, which disproves every other error.
    diagnosis.findings.retain(|finding| finding.code == codes::BAD_PAIRING);
    explain(&diagnosis, symptom)
}

pub(super) fn library_name(api: &Api) -> String {
    match api.path() {
        Some(path) => format!("the HIP runtime {}", path.display()),
        None => "the HIP runtime".to_owned(),
    }
}

pub(super) fn no_device(api: &Api, finding: impl fmt::Display) -> String {
    let symptom = format!("{} finds no usable AMD GPU: {finding}", library_name(api));
    let diagnosis = machine_behind(api).map(|machine| after_failure(&machine, None, |_| true));
    if let Some(message) = diagnosis.and_then(|diagnosis| explain(&diagnosis, &symptom)) {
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

    /// What `explain` makes of a machine with HIP 6 and the given files.
    fn on_machine(
        files: &[(&str, &str)],
        explain: impl Fn(&Machine) -> Option<String>,
    ) -> Option<String> {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, contents: &[u8]| {
            fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
            fs::write(root.path().join(path), contents).unwrap();
        };
        write("usr/lib/libamdhip64.so.6", &Linkage::default().to_elf());
        files.iter().for_each(|(path, text)| write(path, text.as_bytes()));
        explain(&Machine::with_variables(root.path(), Default::default()).unwrap())
    }

    fn explained(files: &[(&str, &str)]) -> Option<String> {
        let symptom = "hipInit failed with hipErrorNoDevice (100)";
        on_machine(files, |machine| explain(&after_failure(machine, None, |_| true), symptom))
    }

    #[test]
    fn n1_a_bad_kernel_is_the_cause_for_the_card_that_it_strikes() {
        let files = [
            GPU,
            (
                "sys/class/kfd/kfd/topology/nodes/2/properties",
                "simd_count 128\ngfx_target_version 80003\nlocation_id 768\n",
            ),
            ("dev/kfd", ""),
            ("proc/sys/kernel/osrelease", "6.12.9-arch1-1\n"),
        ];
        let in_slot = |slot| {
            on_machine(&files, |m| {
                explain_first_stream(m, HipVersion::new(6, 3), slot, "out of memory")
            })
        };
        insta::assert_snapshot!(in_slot([0, 3, 0]).unwrap(), @r"
        HIP fails because Linux 6.12.9 has a known fault with the gfx803 at 0000:03:00.0: its driver refuses every compute queue on such a card (Debian bug 1093124)
          fix: boot Linux 6.15.8 or later, or a Linux 6.12 from 6.12.21 on; HIP 6.3 can stay
          seen as: out of memory
        ");
        assert_eq!(in_slot([0, 4, 0]), None);
        assert!(explained(&files).unwrap().starts_with("HIP fails because Linux 6.12.9 has"));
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
