//! Which of the shipped code objects each GPU would get.

use std::collections::{BTreeMap, BTreeSet};

use hsaco::{Header, HipVersion, Target};
use rocm_probe::{Diagnosis, Finding, Severity, codes};

#[derive(Clone, Copy)]
pub enum Code {
    Own(Target),
    Relabelled(Target),
    Missing,
}

/// Gives each GPU's code, and adds a finding for each processor that has none.
pub fn choose(diagnosis: &mut Diagnosis, hip: HipVersion) -> Vec<Option<Code>> {
    // A HIP that is too old for any code has a finding of its own.
    let hip = hip.max(HipVersion::new(5, 0));
    let mut by_target = BTreeMap::new();
    let mut for_gpu = |gpu| *by_target.entry(gpu).or_insert_with(|| code_for(gpu, hip));
    let code = diagnosis.gpus.iter().map(|gpu| gpu.target.map(&mut for_gpu)).collect();

    let lacking = by_target.iter().filter(|(_, code)| matches!(code, Code::Missing));
    for processor in lacking.map(|(gpu, _)| gpu.processor()).collect::<BTreeSet<_>>() {
        diagnosis.add(missing(&processor));
    }
    code
}

fn code_for(gpu: Target, hip: HipVersion) -> Code {
    let mut code = Code::Missing;
    for module in hip_kernels::modules() {
        code = match hsaco::choose(module.images(), gpu, hip) {
            Ok(object) if object.built_for() == object.target() => Code::Own(object.target()),
            Ok(object) => Code::Relabelled(object.built_for()),
            Err(_) => return Code::Missing,
        };
    }
    code
}

/// Not an error: the GPU still runs MIOpen's kernels, and a program's own.
fn missing(processor: &str) -> Finding {
    let images = hip_kernels::modules().into_iter().take(1).flat_map(|module| module.images());
    let shipped = images.filter_map(|image| Some(Header::parse(image).ok()?.target()?.processor()));
    Finding::new(
        codes::NO_CODE_OBJECT,
        Severity::Warning,
        format!(
            "hip-nn ships no kernels for {processor}, only for {} and their siblings",
            shipped.collect::<Vec<_>>().join(", ")
        ),
        format!(
            "on this GPU, use MIOpen, or kernels of your own built with `--offload-arch={processor}`; \
             do not set HSA_OVERRIDE_GFX_VERSION, since another family's code can hang it"
        ),
    )
}
