//! Which of the shipped code objects each GPU would get, or whether hipRTC would compile for it.

use std::collections::{BTreeMap, BTreeSet};

use hsaco::{HipVersion, Target};
use rocm_probe::{Diagnosis, Finding, Severity, codes};

pub const NO_CODE: &str = "our code for it needs hipRTC";

#[derive(Clone, Copy)]
pub enum Code {
    Own(Target),
    Relabelled(Target),
    /// By hipRTC, at first use.
    Compiled,
    Missing,
}

/// Gives each GPU's code. One that has none is not usable, and its processor gets a finding.
pub fn choose(diagnosis: &mut Diagnosis, hip: HipVersion) -> Vec<Option<Code>> {
    // A HIP that is too old for any code has a finding of its own.
    let hip = hip.max(HipVersion::new(5, 0));
    let mut by_target = BTreeMap::new();
    let otherwise = if diagnosis.libraries.lacks_hiprtc { Code::Missing } else { Code::Compiled };
    let mut for_gpu =
        |gpu| *by_target.entry(gpu).or_insert_with(|| prebuilt(gpu, hip).unwrap_or(otherwise));
    let code = Vec::from_iter(diagnosis.gpus.iter().map(|gpu| gpu.target.map(&mut for_gpu)));

    let had_usable_gpu = diagnosis.has_usable_gpu();
    for (gpu, code) in diagnosis.gpus.iter_mut().zip(&code) {
        if matches!(code, Some(Code::Missing)) {
            gpu.obstacle.get_or_insert_with(|| NO_CODE.to_owned());
        }
    }
    let took_the_last = had_usable_gpu && !diagnosis.has_usable_gpu();
    let severity = if took_the_last { Severity::Error } else { Severity::Warning };

    let lacking = by_target.iter().filter(|(_, code)| matches!(code, Code::Missing));
    for processor in lacking.map(|(gpu, _)| gpu.processor()).collect::<BTreeSet<_>>() {
        diagnosis.add(missing(&processor, hip, severity));
    }
    code
}

fn prebuilt(gpu: Target, hip: HipVersion) -> Option<Code> {
    Some(match hsaco::choose(hip_kernels::smallest_module().images(), gpu, hip).ok()? {
        object if object.built_for() == object.target() => Code::Own(object.target()),
        object => Code::Relabelled(object.built_for()),
    })
}

fn missing(processor: &str, hip: HipVersion, severity: Severity) -> Finding {
    // `hip` may stand for any release.
    let major = if hip == super::ANY_HIP { "N".to_owned() } else { hip.major().to_string() };
    Finding::new(
        codes::NO_CODE_OBJECT,
        severity,
        format!("hip-nn has no prebuilt kernels for {processor}, and no hipRTC to compile them"),
        format!(
            "install the hipRTC of this HIP (the package is libhiprtc{major} on Debian and Ubuntu, \
             and hip-runtime-amd from AMD); do not set HSA_OVERRIDE_GFX_VERSION, since another \
             family's code can hang the GPU"
        ),
    )
}
