//! WSL 2 has no amdgpu, no topology and no `/dev/kfd`: Windows lends its GPU through `/dev/dxg`.

use std::path::Path;

use super::{Exam, Listed};
use crate::Severity::{Error, Note};
use crate::files::Fault;
use crate::hardware::windows_shares_amd_gpu;
use crate::libraries::hip::Hip;
use crate::{Gpu, codes};

const DXG: &str = "/dev/dxg";
const UPDATE: &str = "in Windows, install AMD's current Adrenalin driver, then run `wsl --update` \
                      and `wsl --shutdown`";

pub(super) fn check_gpu(exam: &mut Exam) {
    match exam.root.open_device(Path::new(DXG)) {
        Err(Fault::ABSENT) => {
            let fix = match exam.host.container {
                Some(_) => {
                    "start the container with `--device=/dev/dxg -v /usr/lib/wsl:/usr/lib/wsl`"
                }
                None => UPDATE,
            };
            let summary =
                "this is WSL, and /dev/dxg, through which WSL 2 shares a GPU, does not exist";
            exam.report(codes::WSL_NO_GPU, Error, summary, fix);
        }
        Err(fault) => {
            let summary = format!("this is WSL, and opening {DXG} fails: {}", fault.with_errno());
            exam.report(codes::DEVICE_OPEN_FAILED, Error, summary, UPDATE);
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

pub(super) fn check_runtime(exam: &mut Exam, hip: &Hip) {
    if exam.listed.is_empty() {
        return;
    }
    let names = ["librocdxg.so", "librocdxg.so.1"].map(Path::new);
    let beside_hip = names.map(|name| hip.path.with_file_name(name));
    let has_bridge = (names.into_iter().chain(beside_hip.iter().map(AsRef::as_ref)))
        .any(|name| matches!(exam.loader.open(name, hip.library.as_ref()), Some(Ok(_))));
    if has_bridge || hip.process.find("libdxcore").is_some() {
        let summary = "this is WSL, where files do not tell which GPU Windows shares, or whether \
                       ROCm supports it";
        let fix = "if HIP finds none, check AMD's list of GPUs for WSL; librocdxg may also need \
                   `export HSA_ENABLE_DXG_DETECTION=1`";
        return exam.report(codes::WSL, Note, summary, fix);
    }
    exam.stop("this ROCm is not made for WSL");
    let summary = "this is WSL, and the installed ROCm needs /dev/kfd, which WSL never has";
    let fix = match exam.release.is_at_least(7, 2) {
        true => "install AMD's librocdxg beside HIP; do not install the amdgpu driver in WSL",
        false => {
            "install ROCm's build for WSL with `amdgpu-install --usecase=wsl,rocm --no-dkms`, or \
                  ROCm 7.2 or later with librocdxg"
        }
    };
    exam.report(codes::WSL_RUNTIME_MISSING, Error, summary, fix);
}
