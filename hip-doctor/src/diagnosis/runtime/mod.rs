//! Corrects what the files suggested with what the real runtime did.

#[cfg(test)]
mod tests;

use rocm_probe::{Diagnosis, Finding, Gpu, Machine, Severity, Start, codes};

use crate::trial::{Trial, TriedDevice, Trouble};

const ASK_FOR_LOGS: &str = "run `AMD_LOG_LEVEL=3 hip-doctor selftest` for HIP's own log, and \
                            `sudo dmesg | grep -i -e amdgpu -e kfd` for the driver's";

/// The findings that say that HIP will not list some GPU.
const LOSSES: &[&str] = &[
    codes::DRIVER_NOT_BOUND,
    codes::GPU_NOT_IN_KFD,
    codes::GPU_UNIDENTIFIED,
    codes::GPU_WITHHELD,
    codes::GPU_HIDDEN,
    codes::OVERRIDE_UNKNOWN_TARGET,
    codes::VISIBLE_DEVICES_CUT,
];

/// The diagnosis of `machine` in the light of `trial`. `forecast` is the one from before it.
pub fn reconciled(machine: &Machine, forecast: &Diagnosis, trial: &Trial) -> Diagnosis {
    let mut diagnosis = machine.diagnose_after(&outcome(&forecast.gpus, trial));
    reconcile(&mut diagnosis, trial);
    diagnosis
}

/// On which of `gpus` HIP worked, and on which it failed.
fn outcome(gpus: &[Gpu], trial: &Trial) -> Start {
    let mut start = Start { version: trial.version, ..Start::default() };
    let tried = pair(gpus, &trial.devices);
    let broke_off = trial.trouble.is_some() && trial.library.is_some();
    for (at, (gpu, device)) in gpus.iter().zip(tried).enumerate() {
        let was_next = trial.version.is_none()
            || gpus.len() == 1
            || gpu.hip_index == Some(trial.devices.len());
        match device {
            Some(device) if device.error.is_none() => start.working.push(at),
            Some(_) => start.failed.push(at),
            None if broke_off && was_next => start.failed.push(at),
            None => {}
        }
    }
    start
}

fn reconcile(diagnosis: &mut Diagnosis, trial: &Trial) {
    if let Some(Trouble::NotTried(cause)) = &trial.trouble {
        let summary = format!("the runtime was not tried, since no child process starts: {cause}");
        let fix = "run `hip-doctor selftest`, which starts it in its own process";
        return diagnosis.add(Finding::new(codes::RUNTIME_FAILED, Severity::Warning, summary, fix));
    }
    let foresaw_a_loss = diagnosis.gpus.iter().any(|gpu| !gpu.is_usable());
    let surprises = reconcile_gpus(&mut diagnosis.gpus, trial);
    drop_disproved(diagnosis, trial, foresaw_a_loss);

    let severity = if diagnosis.has_usable_gpu() { Severity::Warning } else { Severity::Error };
    let has_a_known_cause = diagnosis.explains_failure;
    let is_explained = diagnosis.errors().next().is_some();
    let refusals = [codes::HIP_DAMAGED, codes::HIP_DEPENDENCY_MISSING, codes::HIP_REFUSED];
    let names_refusal = diagnosis.errors().any(|error| refusals.contains(&error.code));
    let said = trial.messages.last().map(|line| format!("; its last message was {line:?}"));
    let said = said.unwrap_or_default();
    let mut add = |code, summary: String, fix: &str| {
        diagnosis.add(match has_a_known_cause && code != codes::RUNTIME_FAILED {
            true => {
                Finding::new(code, Severity::Note, summary, "mend the cause that is named above")
            }
            false => Finding::new(code, severity, summary, fix),
        });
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
        // Some of the loader's reasons, such as a lack of static TLS, show in no file.
        Some(Trouble::Failed(error))
            if !names_refusal
                && trial.library.is_none()
                && let Some((_, fix)) = error.rsplit_once("\nfix: ") =>
        {
            let cause = Vec::from_iter(error.lines().take(2).map(str::trim)).join(": ");
            add(codes::HIP_REFUSED, cause, fix)
        }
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

/// The device that each of `gpus` is, followed by those that are none of them.
fn pair<'a>(gpus: &[Gpu], devices: &'a [TriedDevice]) -> Vec<Option<&'a TriedDevice>> {
    let mut tried = vec![None; gpus.len()];
    let mut unpaired = Vec::from_iter(devices);
    // The surest sign first, so that no guess takes another device's place.
    for may_be in [has_its_address, has_its_processor, could_be_any] {
        unpaired.retain(|&device| {
            let free =
                (0..gpus.len()).filter(|&at| tried[at].is_none() && may_be(&gpus[at], device));
            let place = free.min_by_key(|&at| gpus[at].hip_index != Some(device.index));
            place.map(|at| tried[at] = Some(device)).is_none()
        });
    }
    tried.extend(unpaired.into_iter().map(Some));
    tried
}

fn has_its_address(gpu: &Gpu, device: &TriedDevice) -> bool {
    // The partitions of one card differ in their function, which HIP does not report.
    let own = gpu.pci_address.map(|own| rocm_probe::PciAddress { function: 0, ..own }.to_string());
    own.is_some() && own == device.pci_address
}

fn has_its_processor(gpu: &Gpu, device: &TriedDevice) -> bool {
    let reported = device.target.as_ref().and_then(|target| target.split(':').next());
    reported.is_some_and(|name| gpu.reported_target.is_some_and(|own| own.processor() == name))
}

/// For a device that does not open, and for a GPU of which the files tell nothing, as on WSL.
fn could_be_any(gpu: &Gpu, device: &TriedDevice) -> bool {
    let is_unknown = gpu.pci_address.is_none() && gpu.target.is_none();
    is_unknown || device.target.is_none() && gpu.hip_index == Some(device.index)
}

/// Returns a sentence for each GPU that looked usable and is not.
fn reconcile_gpus(gpus: &mut Vec<Gpu>, trial: &Trial) -> Vec<String> {
    let tried = pair(gpus, &trial.devices);
    gpus.resize_with(tried.len(), Gpu::default);

    let mut surprises = Vec::new();
    for (gpu, device) in gpus.iter_mut().zip(tried) {
        let Some(device) = device else {
            // Its forecast may be another device's index by now.
            gpu.hip_index = None;
            if gpu.is_usable() {
                surprises
                    .push(format!("the files show nothing wrong, yet HIP does not list {gpu}"));
                let obstacle =
                    trial.trouble.as_ref().map_or("HIP does not list it", |_| "HIP fails");
                gpu.obstacle = Some(obstacle.into());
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

/// The loader can find a library, and HIP a GPU, in ways that no file shows.
fn drop_disproved(diagnosis: &mut Diagnosis, trial: &Trial, foresaw_a_loss: bool) {
    let has_usable_gpu = diagnosis.has_usable_gpu();
    let none_is_lost = foresaw_a_loss && diagnosis.gpus.iter().all(Gpu::is_usable);
    diagnosis.findings.retain(|finding| {
        let is_disproved = match finding.code {
            codes::HIP_NOT_FOUND | codes::HIP_CHOICE_NOT_FOUND | codes::HIP_DEPENDENCY_MISSING => {
                trial.library.is_some()
            }
            codes::HIP_REFUSED => trial.library.is_some(),
            codes::NO_AMD_GPU | codes::SYSFS_HIDDEN => !trial.devices.is_empty(),
            code => none_is_lost && LOSSES.contains(&code),
        };
        // An error says that no GPU can be used.
        !(is_disproved || has_usable_gpu && finding.severity == Severity::Error)
    });
}
