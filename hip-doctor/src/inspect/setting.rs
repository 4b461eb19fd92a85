//! The GPUs and the runtime that a file is judged for.

use hsaco::{CodeObject, HipVersion, Portability, Target};
use rocm_probe::Diagnosis;

use super::outcome::Outcome;
use crate::diagnosis::ANY_HIP;

/// The latest HIP whose loader has been tried. A later one may take what this one refuses.
pub const LAST_TRIED_HIP: HipVersion = HipVersion::new(7, 2);

/// The installed HIP. By default there is none, and one that suits the file is assumed.
#[derive(Clone, Copy, Default)]
pub struct Runtime {
    pub(super) version: Option<HipVersion>,
    pub(super) links_kpack: bool,
    pub(super) lacks_hiprtc: bool,
}

impl Runtime {
    pub(super) fn of(diagnosis: &Diagnosis) -> Self {
        let libraries = &diagnosis.libraries;
        let mut needs = libraries.hip.iter().flat_map(|hip| &hip.needs);
        Self {
            version: libraries.hip_version,
            links_kpack: needs.any(|name| name.starts_with("librocm_kpack")),
            lacks_hiprtc: libraries.lacks_hiprtc,
        }
    }

    /// The version to apply a rule to.
    pub(super) fn assumed(&self) -> HipVersion {
        self.version.unwrap_or(ANY_HIP)
    }

    pub(super) fn is_before(&self, major: u32, minor: u32) -> bool {
        self.assumed() < HipVersion::new(major, minor)
    }

    /// As [`assumed`](Self::assumed), except for version 3, which only an older HIP suits.
    pub(super) fn assumed_for(&self, object: &CodeObject) -> HipVersion {
        let suitable = if object.version() == 3 { HipVersion::new(6, 4) } else { ANY_HIP };
        self.version.unwrap_or(suitable)
    }
}

/// A GPU to judge a file for.
#[derive(Clone)]
pub struct Gpu {
    /// How the report refers to it.
    pub(super) label: String,
    /// As HIP would report it, without the modes that are not known.
    pub(super) target: Target,
    /// `None` for one that is only asked about.
    pub(super) installed: Option<rocm_probe::Gpu>,
}

impl Gpu {
    /// Any GPU of this target.
    pub fn of_target(target: Target) -> Self {
        Self { label: format!("A {target}"), target, installed: None }
    }

    /// `None` if its target is not known.
    pub(super) fn installed(gpu: &rocm_probe::Gpu) -> Option<Self> {
        let actual = gpu.target?;
        let target = gpu.reported_target.unwrap_or(actual);
        let mut label = gpu.to_string().replacen("the", "The", 1);
        if target.processor() != actual.processor() {
            label += &format!(", posing as a {},", target.processor());
        }
        let target = if gpu.xnack_is_uncertain { target.with_open_xnack() } else { target };
        Some(Self { label, target, installed: Some(gpu.clone()) })
    }

    pub(super) fn hip_index(&self) -> Option<usize> {
        self.installed.as_ref()?.hip_index
    }

    /// Whether this HIP can use the GPU at all, whatever the file.
    pub(super) fn availability(&self, runtime: &Runtime) -> Outcome {
        let (Some(hip), processor) = (runtime.version, self.target.processor()) else {
            return Outcome::RUNS;
        };
        let is_unsupported = match self.target.is_recent() {
            true => hip <= LAST_TRIED_HIP,
            false => self.installed.is_none() && rocm_probe::is_unsupported(self.target, hip),
        };
        match self.installed.as_ref().and_then(|gpu| gpu.obstacle.as_ref()) {
            Some(obstacle) => Outcome::fails(format_args!(
                "the GPU cannot be used ({obstacle}); run hip-doctor for the fix"
            )),
            None if is_unsupported => Outcome::fails(format_args!(
                "HIP {hip} does not support the {processor}; install a ROCm release that does"
            )),
            None if self.target.is_recent() => Outcome::unknown(format_args!(
                "the {processor} is too new for hip-doctor to know whether HIP {hip} supports it; \
                 run hip-doctor beside the GPU, which starts HIP and tells"
            )),
            None => Outcome::RUNS,
        }
    }
}

/// One GPU in one of the combinations of modes that it may have, under one runtime.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub gpu: &'a Gpu,
    pub target: Target,
    pub runtime: &'a Runtime,
}

impl Setting<'_> {
    /// What the GPU really is, which an override makes differ from its target.
    fn actual(&self) -> Target {
        let actual = self.gpu.installed.as_ref().and_then(|gpu| gpu.target);
        actual.map_or(self.target, |actual| actual.in_modes_of(self.target))
    }

    /// What hip-rs chooses code for. `None` if it refuses the GPU.
    pub fn hardware(&self) -> Option<Target> {
        self.target.seen_through(self.actual()).ok()
    }

    /// Whether code with this label is for the GPU's processor or its generic family.
    pub fn is_processor_of(&self, label: Target) -> bool {
        label.processor() == self.target.processor()
            || label.is_generic() && label.is_portable_to(self.target)
    }

    /// Whether HIP would pick code with this label.
    pub fn matches(&self, label: Target) -> bool {
        let fits = |mode: fn(&Target) -> Option<bool>| {
            mode(&label).is_none() || mode(&label) == mode(&self.target)
        };
        self.is_processor_of(label) && fits(Target::xnack) && fits(Target::sramecc)
    }

    /// What happens when HIP is given `object` as it is.
    pub fn load(&self, object: &CodeObject) -> Outcome {
        match object.check_runs_on(self.target, self.runtime.assumed_for(object)) {
            Ok(()) => self.under_override(object).and(self.launch(object)),
            Err(refusal) => Outcome::fails(refusal),
        }
    }

    /// HIP loads code without knowing what the GPU really is.
    fn under_override(&self, object: &CodeObject) -> Outcome {
        let (code, actual) = (object.target(), self.actual());
        if code.is_generic() || actual == self.target {
            return Outcome::RUNS;
        }
        let processor = actual.processor();
        let reason = |flaw: &str| {
            format!(
                "HSA_OVERRIDE_GFX_VERSION makes HIP load its {code} code, which {flaw}; unset that \
                 variable, after which this and every other program needs code for {processor}"
            )
        };
        match code.portability_to(actual) {
            Portability::Harmful(harm) => Outcome::fails(reason(&harm)),
            Portability::Unknown => {
                Outcome::unknown(reason(&format!("is not known to suit a {processor}")))
            }
            Portability::Sound => match object.check_registers(actual) {
                Ok(()) => Outcome::RUNS,
                Err(_) => Outcome::fails(reason(&format!(
                    "has a kernel that can take more registers than a {processor} has"
                ))),
            },
        }
    }

    /// What happens to `object` once it is known to be for this GPU.
    pub fn launch(&self, object: &CodeObject) -> Outcome {
        let lacks_atomics = self.gpu.installed.as_ref().is_some_and(|gpu| gpu.lacks_pcie_atomics);
        for kernel in object.kernels() {
            if let Err(refusal) = kernel.check_launchable(self.runtime.assumed()) {
                return Outcome::fails(refusal);
            }
            let mut kinds = kernel.arguments().iter().map(hsaco::Argument::kind_name);
            if lacks_atomics && kinds.any(|kind| kind == "hidden_hostcall_buffer") {
                return Outcome::fails(format_args!(
                    "kernel {:?} asks for the buffer that printf and assert use, which needs PCIe \
                     atomics; build it optimised and without those, or move the card to a slot \
                     that is wired to the CPU",
                    kernel.name()
                ));
            }
        }
        if object.has_newer_version() {
            return Outcome::unknown(format_args!(
                "the code object is version {}, which is newer than this hip-doctor; only loading \
                 it will tell",
                object.version()
            ));
        }
        let is_guess = self.target.is_recent() || object.target().is_recent();
        match object.target().is_generic() && is_guess {
            true => self.doubt_family(object.target()),
            false => Outcome::RUNS,
        }
    }

    pub fn doubt_family(&self, generic: Target) -> Outcome {
        let (family, processor) = (generic.processor(), self.target.processor());
        Outcome::unknown(format_args!(
            "its code is for {family}, and not every HIP counts the {processor} in that family; \
             to be sure, build it with --offload-arch={processor}"
        ))
    }
}
