//! WSL 2 has no amdgpu, no topology and no `/dev/kfd`: Windows lends its GPU through `/dev/dxg`.
//!
//! ROCm reaches it in one of two ways. Older releases have a build of ROCr for WSL. From 7.1, the
//! ordinary ROCr opens the bridge `librocdxg.so` (ROCm/librocdxg, and ROCr's `flag.h`).

use std::path::Path;

use super::{Exam, Listed};
use crate::Severity::{Error, Note};
use crate::files::Fault;
use crate::hardware::windows_shares_amd_gpu;
use crate::libraries::hip::Hip;
use crate::text::quoted;
use crate::{Gpu, Sandbox, codes, shell_quote};

const DXG: &str = "/dev/dxg";
const BRIDGE: &str = "librocdxg.so";
/// Where the bridge's own installation puts it.
const BRIDGE_FOLDER: &str = "/opt/rocm/lib";
const DETECTION: &str = "HSA_ENABLE_DXG_DETECTION";
const UPDATE: &str = "in Windows, install AMD's current Adrenalin driver, then run `wsl --update` \
                      and `wsl --shutdown`";
const CONTAINER_FLAGS: &str = "start the container with `--device=/dev/dxg -v \
                               /usr/lib/wsl/lib/libdxcore.so:/usr/lib/libdxcore.so -v \
                               /opt/rocm/lib/librocdxg.so:/usr/lib/librocdxg.so -e \
                               HSA_ENABLE_DXG_DETECTION=1`";
/// How to get a runtime that works here.
pub(super) const INSTALL: &str = "install AMD's ROCm 7.2 or later with its bridge for WSL, \
                                  librocdxg, and before ROCm 7.13 run `export \
                                  HSA_ENABLE_DXG_DETECTION=1`; or an older ROCm's build for WSL, \
                                  with `amdgpu-install --usecase=wsl,rocm --no-dkms`. An ordinary \
                                  HIP package alone does not work on WSL";

fn is_in_a_container(exam: &Exam) -> bool {
    matches!(exam.host.sandbox, Some(Sandbox::Docker | Sandbox::Podman))
}

pub(super) fn check_gpu(exam: &mut Exam) {
    match exam.root.open_device(Path::new(DXG)) {
        Err(Fault::ABSENT) => report_no_device(exam),
        Err(fault) => {
            let summary = format!("this is WSL, and opening {DXG} fails: {}", fault.with_errno());
            let fix = if is_in_a_container(exam) { CONTAINER_FLAGS } else { UPDATE };
            exam.report(codes::DEVICE_OPEN_FAILED, Error, summary, fix);
        }
        Ok(()) if windows_shares_amd_gpu(exam.root) => {
            exam.gpus.push(Gpu {
                name: Some("the GPU that Windows shares".to_owned()),
                ..Gpu::default()
            });
            exam.listed.push(Listed { gpu: 0, unique_id: 0 });
        }
        Ok(()) => {
            let summary =
                "this is WSL, and Windows has no AMD GPU to share: its drivers are other vendors'";
            exam.report(codes::NO_AMD_GPU, Error, summary, format!("if it has one: {UPDATE}"));
        }
    }
}

fn report_no_device(exam: &mut Exam) {
    // WSL 1 has no Linux kernel, and claims this one.
    let (system, fix) = match &exam.host.sandbox {
        _ if exam.host.kernel.as_deref() == Some("4.4.0") => (
            "WSL 1",
            "in Windows, run `wsl --set-version NAME 2` with this distribution's name".into(),
        ),
        _ if is_in_a_container(exam) => ("a container on WSL", CONTAINER_FLAGS.into()),
        Some(sandbox) => {
            ("WSL", format!("let this {sandbox} pass {DXG}; if WSL lacks it too, {UPDATE}"))
        }
        None => ("WSL", UPDATE.to_owned()),
    };
    let summary =
        format!("this is {system}, and {DXG}, through which WSL 2 shares a GPU, does not exist");
    exam.report(codes::WSL_NO_GPU, Error, summary, fix);
}

pub(super) fn check_runtime(exam: &mut Exam, hip: &Hip) {
    if exam.listed.is_empty() || exam.has_started() {
        return;
    }
    let opens = |name: &Path| matches!(exam.loader.open(name, hip.library.as_ref()), Some(Ok(_)));
    let can_use_a_bridge = !exam.release.is_before(7, 1);
    let has_bridge =
        can_use_a_bridge && (opens(BRIDGE.as_ref()) || opens(&hip.path.with_file_name(BRIDGE)));
    let is_off_the_path = can_use_a_bridge && opens(&Path::new(BRIDGE_FOLDER).join(BRIDGE));
    let is_built_for_wsl = !has_bridge && hip.process.find("libdxcore").is_some();

    if is_built_for_wsl || has_bridge && looks_for_the_bridge(exam) {
        let summary = "this is WSL, where files do not tell which GPU Windows shares, or whether \
                       ROCm supports it";
        let fix = "nothing, if HIP finds it; else check AMD's list of GPUs for WSL";
        return exam.report(codes::WSL, Note, summary, fix);
    }
    if has_bridge {
        exam.stop(format!("{DETECTION} is not 1"));
        let value = exam.variables.get(DETECTION).map_or("unset".to_owned(), quoted);
        let summary = format!(
            "this is WSL, and {DETECTION} is {value}, so {} does not load {BRIDGE}",
            exam.release.name()
        );
        let fix = format!("run `export {DETECTION}=1`");
        return exam.report(codes::WSL_DETECTION_OFF, Error, summary, fix);
    }
    exam.stop("this ROCm is not made for WSL");
    let summary = "this is WSL, and the installed ROCm needs /dev/kfd, which WSL never has";
    let enabling = match looks_for_the_bridge(exam) {
        true => String::new(),
        false => format!(", and run `export {DETECTION}=1`"),
    };
    let fix = if is_off_the_path {
        let beside_hip = shell_quote(hip.path.with_file_name(BRIDGE));
        format!(
            "HIP does not find its bridge: run `ln -s {BRIDGE_FOLDER}/{BRIDGE} {beside_hip}`{enabling}"
        )
    } else if can_use_a_bridge && is_in_a_container(exam) {
        format!("install AMD's librocdxg in WSL, and {CONTAINER_FLAGS}")
    } else if exam.release.is_at_least(7, 2) {
        format!("install AMD's librocdxg beside HIP{enabling}; do not install the amdgpu driver")
    } else {
        INSTALL.to_owned()
    };
    exam.report(codes::WSL_RUNTIME_MISSING, Error, summary, fix);
}

/// Before ROCm 7.13 only `1` turns that on, and since then only `0` turns it off.
fn looks_for_the_bridge(exam: &Exam) -> bool {
    let value = exam.variables.get(DETECTION).unwrap_or_default();
    if exam.release.is_before(7, 13) { value == "1" } else { value != "0" }
}
