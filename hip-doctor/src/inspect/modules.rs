//! The GPU code that a program embeds as data, and which of it hip-rs would load.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use hsaco::{CodeObject, Header, Target};
use memchr::memmem;

use super::outcome::{Answer, Outcome};
use super::setting::Setting;

/// A text of hip-rs's loading, which stripping leaves in a program.
const HIP_RS_MARK: &str = "HIP_RS_FORCE_COMPILE";
/// How HIP source declares a kernel.
const SOURCE_MARKS: [&str; 2] = ["__global__", "((global"];
/// How many modules back an image's siblings are looked for. Linkers keep them close.
const REACH: usize = 256;

/// What a program's text says of how it loads its code.
#[derive(Clone, Copy)]
pub struct Loader {
    pub is_hip_rs: bool,
    /// Whether it may have a fallback for hipRTC to compile.
    has_source: bool,
}

impl Loader {
    pub fn of(program: &[&[u8]]) -> Self {
        let has =
            |text: &str| program.iter().any(|part| memmem::find(part, text.as_bytes()).is_some());
        let is_hip_rs = has(HIP_RS_MARK);
        Self { is_hip_rs, has_source: is_hip_rs && SOURCE_MARKS.into_iter().any(has) }
    }
}

/// Builds of the same kernels, as one `CodeObjects` holds them.
#[derive(Default)]
pub struct Module<'a> {
    /// Code objects and bundles.
    pub files: BTreeSet<&'a [u8]>,
    builds: BTreeSet<(Target, u32)>,
    name_hashes: HashSet<u64>,
    /// The first in the alphabet, by which a report refers to the module.
    kernel: Option<String>,
}

impl<'a> Module<'a> {
    /// Takes note of an image of the file that is being read.
    pub fn see(&mut self, image: &[u8], object: Option<&CodeObject>) {
        let Some(object) = object else {
            let header = Header::parse(image).ok();
            return self.builds.extend(header.and_then(|h| Some((h.target()?, h.version()))));
        };
        self.builds.insert((object.target(), object.version()));
        for name in object.kernels().iter().map(hsaco::Kernel::name) {
            let mut hasher = DefaultHasher::new();
            name.hash(&mut hasher);
            self.name_hashes.insert(hasher.finish());
            if self.kernel.as_deref().is_none_or(|first| name < first) {
                self.kernel = Some(name.to_owned());
            }
        }
    }

    /// Adds `file`, whose images this has seen, to the module that it is another build of.
    ///
    /// A stripped program does not say which files belong together. They do if they are for
    /// different targets and have kernels in common, or if either has no kernel to go by.
    pub fn join(mut self, file: &'a [u8], modules: &mut Vec<Module<'a>>) {
        let kinship = |other: &Module<'_>| {
            let shared = self.name_hashes.intersection(&other.name_hashes).count();
            let (own, others) = (self.name_hashes.len(), other.name_hashes.len());
            let is_kin = 2 * shared > own.max(others) || own.min(others) == 0;
            (is_kin && self.builds.is_disjoint(&other.builds)).then_some(shared)
        };
        let near = modules.iter().enumerate().skip(modules.len().saturating_sub(REACH));
        // Of equals, the latest.
        match near.filter_map(|(index, other)| Some((kinship(other)?, index))).max() {
            Some((_, index)) => {
                let module = &mut modules[index];
                module.files.insert(file);
                module.builds.extend(self.builds);
                module.name_hashes.extend(self.name_hashes);
                module.kernel = module.kernel.take().or(self.kernel);
            }
            None => {
                self.files.insert(file);
                modules.push(self);
            }
        }
    }

    /// What `Module::load` would do, and the target of the code that it would take.
    pub fn judge(&self, setting: &Setting<'_>, loader: Loader) -> (Outcome, Option<Target>) {
        let Some(hardware) = setting.hardware() else {
            let reason = "HSA_OVERRIDE_GFX_VERSION names a target whose code is wrong for this GPU; \
                          run hip-doctor for the fix";
            return (Outcome::fails(reason), None);
        };
        let files = Vec::from_iter(self.files.iter().copied());
        let no_match = match hsaco::select(&files, hardware, setting.runtime.assumed()) {
            Ok(object) => {
                let launch = setting.launch(&object);
                let taken = (launch.answer == Answer::Runs).then(|| object.built_for());
                if loader.is_hip_rs {
                    return (launch, taken);
                }
                let doubt = Outcome::unknown(format_args!(
                    "its {} code suits this GPU, but it is not built with hip-rs, so how it \
                     chooses and loads its code is not known",
                    object.built_for()
                ));
                return (launch.and(doubt), taken);
            }
            Err(no_match) => no_match,
        };
        let processor = hardware.processor();
        let finding = no_match.near_miss().map_or_else(
            || {
                let kernel =
                    self.kernel.as_ref().map_or("it".to_owned(), |name| format!("kernel {name:?}"));
                let fix = match loader.is_hip_rs {
                    true => {
                        format!("if hip-build compiles it, add \"{processor}\" to `Build::targets`")
                    }
                    false => format!("build it with --offload-arch={processor}"),
                };
                format!("{kernel} has no code for {processor}; {fix}")
            },
            ToString::to_string,
        );
        let outcome = match loader.has_source && !no_match.is_damaged() {
            true if setting.runtime.lacks_hiprtc => Outcome::fails(format_args!(
                "{finding}. Or install hipRTC, which compiles kernels that come with their source, \
                 as hip-nn's do"
            )),
            true => Outcome::unknown(format_args!(
                "{finding}. That is needless if it comes with its source, as hip-nn's kernels do: \
                 hipRTC then compiles it at first use"
            )),
            false => Outcome::fails(finding),
        };
        (outcome, None)
    }
}
