//! Which of the shipped code objects each GPU would get, or whether hipRTC would compile for it.

use std::collections::{BTreeMap, BTreeSet};

use hsaco::{HipVersion, Target};
use rocm_probe::{Diagnosis, Finding, Severity, codes};

#[derive(Clone, Copy)]
pub enum Code {
    Own(Target),
    Relabelled(Target),
    /// By hipRTC, at first use.
    Compiled,
    Missing,
}

/// Gives each GPU's code, and adds a finding for each processor that has none.
pub fn choose(diagnosis: &mut Diagnosis, hip: HipVersion) -> Vec<Option<Code>> {
    // A HIP that is too old for any code has a finding of its own.
    let hip = hip.max(HipVersion::new(5, 0));
    let mut by_target = BTreeMap::new();
    let otherwise = if diagnosis.libraries.lacks_hiprtc { Code::Missing } else { Code::Compiled };
    let mut for_gpu =
        |gpu| *by_target.entry(gpu).or_insert_with(|| prebuilt(gpu, hip).unwrap_or(otherwise));
    let code = diagnosis.gpus.iter().map(|gpu| gpu.target.map(&mut for_gpu)).collect();

    let lacking = by_target.iter().filter(|(_, code)| matches!(code, Code::Missing));
    for processor in lacking.map(|(gpu, _)| gpu.processor()).collect::<BTreeSet<_>>() {
        diagnosis.add(missing(&processor, hip));
    }
    code
}

fn prebuilt(gpu: Target, hip: HipVersion) -> Option<Code> {
    let mut code = None;
    for module in hip_kernels::modules() {
        code = Some(match hsaco::choose(module.images(), gpu, hip).ok()? {
            object if object.built_for() == object.target() => Code::Own(object.target()),
            object => Code::Relabelled(object.built_for()),
        });
    }
    code
}

/// Not an error: the GPU still runs a program's own prebuilt kernels.
fn missing(processor: &str, hip: HipVersion) -> Finding {
    // `hip` may stand for any release.
    let major = if hip == super::ANY_HIP { "N".to_owned() } else { hip.major().to_string() };
    Finding::new(
        codes::NO_CODE_OBJECT,
        Severity::Warning,
        format!("hip-nn has no prebuilt kernels for {processor}, and no hipRTC to compile them"),
        format!(
            "install the hipRTC of this HIP (the package is libhiprtc{major} on Debian and Ubuntu, \
             and hip-runtime-amd from AMD); do not set HSA_OVERRIDE_GFX_VERSION, since another \
             family's code can hang the GPU"
        ),
    )
}
