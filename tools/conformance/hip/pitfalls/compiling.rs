//! What hipRTC does with a target that it does not know. `cases::hiprtc` has hip-rs's answer.

use std::ptr::{null, null_mut};

use anyhow::{Result, ensure};
use hip_rs::hip_sys::{RtcApi, hipError_t, hiprtcResult};

use super::before;
use crate::case::Outcome::*;
use crate::case::{Case, case};
use crate::setup::Setup;

pub fn all() -> Vec<Case> {
    vec![
        case!(raw_compile_for_an_unknown_target, |hip| match before(hip, 7, 0) {
            true => &[Abort, Segfault],
            false => &[Status(hiprtcResult::HIPRTC_ERROR_COMPILATION.0)],
        })
        .on("gfx1030"),
    ]
}

fn raw_compile_for_an_unknown_target(_: &Setup) -> Result<hipError_t> {
    let (rtc, mut program) = (RtcApi::system()?, null_mut());
    let (source, name) = (c"__global__ void idle() {}".as_ptr(), c"idle.hip".as_ptr());
    // SAFETY: the strings outlive the call, and there are no headers.
    let created = unsafe { rtc.hiprtcCreateProgram(&mut program, source, name, 0, null(), null()) };
    ensure!(created == hiprtcResult::HIPRTC_SUCCESS, "{created:?}");
    let options = [c"--offload-arch=gfx1399".as_ptr()];
    // SAFETY: the arguments are valid, and this process is expendable.
    Ok(hipError_t(unsafe { rtc.hiprtcCompileProgram(program, 1, options.as_ptr()) }.0))
}
