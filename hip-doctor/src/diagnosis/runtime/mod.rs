//! Corrects what the files suggested with what the real runtime did.

#[cfg(test)]
mod tests;

use rocm_probe::{Diagnosis, Finding, Gpu, Severity, codes};

use crate::trial::{Trial, TriedDevice, Trouble};

const ASK_FOR_LOGS: &str = "run `AMD_LOG_LEVEL=3 hip-doctor selftest` for HIP's own log, and \
                            `sudo dmesg | grep -i -e amdgpu -e kfd` for the driver's";

pub fn reconcile(diagnosis: &mut Diagnosis, trial: &Trial) {
    if let Some(Trouble::NotTried(cause)) = &trial.trouble {
        let summary = format!("the runtime was not tried, since no child process starts: {cause}");
        let fix = "run `hip-doctor selftest`, which starts it in its own process";
        return diagnosis.add(Finding::new(codes::RUNTIME_FAILED, Severity::Warning, summary, fix));
    }
    let surprises = reconcile_gpus(&mut diagnosis.gpus, trial);
    drop_disproved(diagnosis, trial);

    let severity = if diagnosis.has_usable_gpu() { Severity::Warning } else { Severity::Error };
    let is_explained = diagnosis.errors().next().is_some();
    let said = trial.messages.last().map(|line| format!("; its last message was {line:?}"));
    let said = said.unwrap_or_default();
    let mut add = |code, summary: String, fix: &str| {
        diagnosis.add(Finding::new(code, severity, summary, fix));
    };
    match &trial.trouble {
        Some(Trouble::Crashed { step, status }) => add(
            codes::RUNTIME_CRASHED,
            format!("HIP crashed ({status}) while {step}{said}"),
            &format!(
                "reinstall ROCm from one source, or name another HIP in HIP_RS_LIBRARY; if it \
                 still crashes, {ASK_FOR_LOGS}"
            ),
        ),
        Some(Trouble::Hung { step, limit }) => add(
            codes::RUNTIME_HUNG,
            format!("HIP gave no answer for {} s while {step}{said}", limit.as_secs()),
            "look for a GPU reset or timeout with `sudo dmesg | grep -i amdgpu`, and reboot if there \
             is one; on a slow or busy machine, allow longer with `--time-limit`",
        ),
        Some(Trouble::Failed(error)) if !is_explained => add(
            codes::RUNTIME_FAILED,
            format!("the files show nothing wrong, yet HIP does not start: {}{said}", gist(error)),
            ASK_FOR_LOGS,
        ),
        Some(_) => {}
        None => {
            surprises.into_iter().for_each(|text| add(codes::RUNTIME_FAILED, text, ASK_FOR_LOGS))
        }
    }
}

/// An error's first line and its details, without the general advice that hip-rs adds.
fn gist(error: &str) -> String {
    let lines = error.lines().take_while(|line| !line.starts_with("If ")).map(str::trim);
    lines.take(4).collect::<Vec<_>>().join(" ")
}

/// Returns a sentence for each GPU that looked usable and is not.
fn reconcile_gpus(gpus: &mut Vec<Gpu>, trial: &Trial) -> Vec<String> {
    let mut tried: Vec<Option<&TriedDevice>> = vec![None; gpus.len()];
    // Those with an address first, so that no guess takes their place.
    let (opened, unopened): (Vec<_>, Vec<_>) =
        trial.devices.iter().partition(|device| device.pci_address.is_some());
    for device in opened.into_iter().chain(unopened) {
        let free = (0..gpus.len()).filter(|&at| tried[at].is_none() && may_be(&gpus[at], device));
        match free.min_by_key(|&at| gpus[at].hip_index != Some(device.index)) {
            Some(at) => tried[at] = Some(device),
            None => {
                gpus.push(Gpu::default());
                tried.push(Some(device));
            }
        }
    }

    let mut surprises = Vec::new();
    for (gpu, device) in gpus.iter_mut().zip(tried) {
        let Some(device) = device else {
            if gpu.is_usable() {
                surprises
                    .push(format!("the files show nothing wrong, yet HIP does not list {gpu}"));
                let obstacle =
                    trial.trouble.as_ref().map_or("HIP does not list it", |_| "HIP fails");
                (gpu.hip_index, gpu.obstacle) = (None, Some(obstacle.into()));
            }
            continue;
        };
        let reported = device.target.as_ref().and_then(|target| target.parse().ok());
        gpu.hip_index = Some(device.index);
        gpu.is_integrated |= device.integrated;
        gpu.name = device.name.clone().filter(|name| name != "AMD GPU").or(gpu.name.take());
        gpu.reported_target = reported.or(gpu.reported_target);
        // The files can only forecast the xnack mode.
        gpu.target = match (gpu.target, reported) {
            (Some(actual), Some(reported)) => Some(actual.in_modes_of(reported)),
            (actual, reported) => actual.or(reported),
        };
        match &device.error {
            None => gpu.obstacle = None,
            Some(error) if gpu.is_usable() => {
                surprises.push(format!(
                    "HIP cannot use device {}, {gpu}: {}",
                    device.index,
                    gist(error)
                ));
                gpu.obstacle = Some("HIP cannot use it".into());
            }
            Some(_) => {}
        }
    }
    surprises
}

fn may_be(gpu: &Gpu, device: &TriedDevice) -> bool {
    match (gpu.pci_address, &device.pci_address) {
        // The partitions of one card differ in their function, which HIP does not report.
        (Some(own), Some(reported)) => {
            rocm_probe::PciAddress { function: 0, ..own }.to_string() == *reported
        }
        _ => gpu.hip_index == Some(device.index),
    }
}

/// The loader can find a library, and HIP a GPU, in ways that no file shows.
fn drop_disproved(diagnosis: &mut Diagnosis, trial: &Trial) {
    let has_usable_gpu = diagnosis.has_usable_gpu();
    for mut finding in std::mem::take(&mut diagnosis.findings) {
        let is_disproved = match finding.code {
            codes::HIP_NOT_FOUND | codes::HIP_CHOICE_NOT_FOUND | codes::HIP_DEPENDENCY_MISSING => {
                trial.library.is_some()
            }
            codes::NO_AMD_GPU => !trial.devices.is_empty(),
            _ => false,
        };
        if has_usable_gpu {
            finding.severity = finding.severity.max(Severity::Warning);
        }
        if !is_disproved {
            diagnosis.add(finding);
        }
    }
}
