//! Whether HIP would load a file's code on one GPU. It needs a match in every bundle.

use hsaco::{CodeObject, ErrorKind, HipVersion, Target};
use serde::Serialize;

use crate::output::as_text;

/// A GPU to judge a file for.
#[derive(Clone)]
pub struct Gpu {
    /// How the report refers to it.
    label: String,
    /// As HIP would report it.
    target: Target,
    /// What it really is, which an override makes differ.
    actual: Target,
}

impl Gpu {
    /// Any GPU of this target.
    pub fn of_target(target: Target) -> Self {
        Self { label: format!("A {target}"), target, actual: target }
    }

    /// `None` if its target is not known.
    pub(super) fn installed(gpu: &rocm_probe::Gpu) -> Option<Self> {
        let actual = gpu.target?;
        let target = gpu.reported_target.unwrap_or(actual);
        let mut label = gpu.to_string().replacen("the", "The", 1);
        if target.processor() != actual.processor() {
            label += &format!(", posing as a {},", target.processor());
        }
        Some(Self { label, target, actual })
    }
}

#[derive(Serialize)]
pub struct Verdict {
    pub gpu: String,
    #[serde(serialize_with = "as_text")]
    pub target: Target,
    /// Whether every bundle has code that HIP loads.
    pub runs: bool,
    pub bundles_that_load: usize,
    /// The first that does not, counting from 1, and why.
    pub failing_bundle: Option<usize>,
    pub reason: Option<String>,
    /// Whether hip-rs, which unpacks and relabels by itself, finds code in every bundle.
    pub runs_with_hip_rs: bool,
    /// The sibling whose code hip-rs would relabel.
    pub relabelled_from: Option<String>,
}

/// Builds a [`Verdict`] as the code objects go by.
pub struct Judge {
    verdict: Verdict,
    actual: Target,
    hip: HipVersion,
    bundle: Offer,
}

/// What the current bundle has offered so far.
#[derive(Default)]
struct Offer {
    has_match: bool,
    sibling: Option<Target>,
    /// Why code that is for this processor, or for a sibling, cannot be used.
    near_miss: Option<String>,
    has_spirv: bool,
}

impl Judge {
    pub fn new(gpu: &Gpu, hip: HipVersion) -> Self {
        let verdict = Verdict {
            gpu: gpu.label.clone(),
            target: gpu.target,
            runs: true,
            bundles_that_load: 0,
            failing_bundle: None,
            reason: None,
            runs_with_hip_rs: true,
            relabelled_from: None,
        };
        Self { verdict, actual: gpu.actual, hip, bundle: Offer::default() }
    }

    pub fn see(&mut self, object: &CodeObject) {
        let (code, offer) = (object.target(), &mut self.bundle);
        let gpu = with_open_modes_of(self.verdict.target, code);
        if offer.has_match || !code.is_portable_to(gpu) {
            return;
        }
        let Err(refusal) = object.check_runs_on(gpu, self.hip) else {
            // Under an override, HIP loads code without knowing what the GPU really is.
            match object.fit(self.actual.in_modes_of(gpu), self.hip) {
                Ok(_) => offer.has_match = true,
                Err(_) => {
                    offer.near_miss = Some(format!(
                        "HSA_OVERRIDE_GFX_VERSION makes HIP load its {code} code, which can hang \
                         a {}; unset that variable",
                        self.actual.processor()
                    ));
                }
            }
            return;
        };
        if code.is_generic() || code.processor() == gpu.processor() {
            offer.near_miss = Some(refusal.to_string());
        } else if offer.sibling.is_none() {
            match object.fit(self.actual.in_modes_of(gpu), self.hip) {
                Ok(_) => offer.sibling = Some(code),
                Err(cause) if cause.kind() == ErrorKind::TooManyRegisters => {
                    let reason = format!("it has no code for {}, and {cause}", gpu.processor());
                    offer.near_miss.get_or_insert(reason);
                }
                Err(_) => {}
            }
        }
    }

    /// `id` ends in the target that the entry was meant for.
    pub fn see_unreadable(&mut self, id: &str, cause: &hsaco::Error) {
        let target = id.rsplit_once("--").and_then(|(_, name)| name.parse::<Target>().ok());
        if target.is_some_and(|target| target.processor() == self.verdict.target.processor()) {
            self.bundle.near_miss = Some(cause.to_string());
        }
    }

    pub fn see_other(&mut self, id: &str) {
        self.bundle.has_spirv |= id.contains("spirv");
    }

    pub fn end_bundle(&mut self, compressed_format: Option<u32>) {
        let offer = std::mem::take(&mut self.bundle);
        let refusal = match offer.has_match {
            true => compressed_format.and_then(|format| too_new(format, self.hip)),
            false => Some(offer.refusal(self.verdict.target)),
        };
        let verdict = &mut self.verdict;
        match refusal {
            None => verdict.bundles_that_load += 1,
            Some(_) if !verdict.runs => {}
            Some(reason) => {
                verdict.failing_bundle = Some(verdict.bundles_that_load + 1);
                (verdict.runs, verdict.reason) = (false, Some(reason));
            }
        }
        verdict.runs_with_hip_rs &= offer.has_match || offer.sibling.is_some();
        if let Some(sibling) = offer.sibling.filter(|_| !offer.has_match) {
            verdict.relabelled_from.get_or_insert(sibling.to_string());
        }
    }

    pub fn finish(mut self) -> Verdict {
        self.verdict.relabelled_from.take_if(|_| !self.verdict.runs_with_hip_rs);
        self.verdict
    }
}

impl Offer {
    fn refusal(&self, gpu: Target) -> String {
        let processor = gpu.processor();
        let missing =
            || format!("it has no code for {processor}; build it with --offload-arch={processor}");
        let reason = self.near_miss.clone().unwrap_or_else(missing);
        match self.has_spirv {
            true => reason + " (it also has SPIR-V, which a recent HIP may compile for this GPU)",
            false => reason,
        }
    }
}

/// A mode that `gpu` leaves open, as a plain `gfx906` does both, is taken to be what `code` needs.
fn with_open_modes_of(gpu: Target, code: Target) -> Target {
    let modes =
        [(":sramecc", gpu.sramecc().or(code.sramecc())), (":xnack", gpu.xnack().or(code.xnack()))];
    let suffix =
        modes.map(|(name, on)| on.map(|on| format!("{name}{}", if on { '+' } else { '-' })));
    let name: String = [Some(gpu.processor())].into_iter().chain(suffix).flatten().collect();
    name.parse().unwrap_or(gpu)
}

fn too_new(compressed_format: u32, hip: HipVersion) -> Option<String> {
    let needed = HipVersion::new(6, if compressed_format >= 3 { 4 } else { 2 });
    (hip < needed).then(|| {
        format!(
            "it is compressed in format {compressed_format}, which needs HIP {needed} or later, \
             and the runtime is HIP {hip}; update ROCm, or build it with --no-offload-compress"
        )
    })
}
