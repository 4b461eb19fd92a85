//! Chooses among builds of the same kernels.

use crate::bundle::Bundle;
use crate::code_object::CodeObject;
use crate::compatibility::{HipVersion, LAST_VERSION};
use crate::error::{Error, ErrorKind, Result};
use crate::header::Header;
use crate::target::Target;

/// The code object among `files` that suits `gpu` best, ready to be handed to version `hip` of HIP.
///
/// Each file is a code object or a [`Bundle`]. A build for the GPU's own processor comes first, then
/// one for its generic family, and then a sibling's that runs on it, which is relabelled.
///
/// ```
/// let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/axpy.hipfb");
/// let rx_6700_xt = "gfx1031".parse()?;
/// let object = hsaco::choose(&[&std::fs::read(file)?], rx_6700_xt, hsaco::HipVersion::new(5, 7))?;
/// assert_eq!(object.target(), rx_6700_xt);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The message gives the reason for each image. The kind is [`ErrorKind::Damaged`] if one that might
/// have suited is broken, and otherwise [`ErrorKind::WrongTarget`], also for one in a newer format.
pub fn choose(files: &[&[u8]], gpu: Target, hip: HipVersion) -> Result<CodeObject> {
    select(files, gpu, hip).map_err(|no_match| no_match.error(None))
}

/// As [`choose`], for callers that word the failure themselves.
pub fn select(
    files: &[&[u8]],
    gpu: Target,
    hip: HipVersion,
) -> std::result::Result<CodeObject, NoMatch> {
    let unpack = |file: &&[u8]| Bundle::is_bundle(file).then(|| Bundle::parse(file));
    let bundles: Vec<_> = files.iter().map(unpack).collect();
    let (mut candidates, mut refusals) = (Vec::new(), Vec::new());
    for (index, (&file, bundle)) in files.iter().zip(&bundles).enumerate() {
        match bundle {
            None => candidates.push((index, file)),
            Some(Ok(bundle)) => candidates.extend(bundle.images().map(|image| (index, image))),
            Some(Err(cause)) => {
                refusals.push(Refusal { index, target: None, cause: cause.clone() })
            }
        }
    }
    // The best first, so that a success parses one image.
    candidates.sort_by_cached_key(|(_, image)| rank(image, gpu));

    for (index, image) in candidates {
        let (target, fitted) = match CodeObject::parse(image) {
            Ok(object) => (Some(object.target()), object.fit(gpu, hip)),
            Err(cause) => (header_target(image), Err(cause)),
        };
        match fitted {
            Ok(object) => return Ok(object),
            Err(cause) => refusals.push(Refusal { index, target, cause }),
        }
    }
    Err(NoMatch { gpu, refusals })
}

/// Less for an image that is to be tried earlier.
fn rank(image: &[u8], gpu: Target) -> impl Ord + use<> {
    let is_newer = Header::parse(image).is_ok_and(|header| header.version() > LAST_VERSION);
    let kinship = match header_target(image) {
        // Only the metadata can name a processor that is newer than the table.
        None if gpu.elf_machine().is_none() => Kinship::SameProcessor,
        code => Kinship::of(code, gpu),
    };
    (is_newer, kinship)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    SameProcessor,
    GenericFamily,
    /// With the distance between the two names: a nearer sibling has more of the GPU's instructions.
    Sibling(u32),
    Unknown,
    Unrelated,
}

impl Kinship {
    fn of(code: Option<Target>, gpu: Target) -> Self {
        let Some(code) = code else { return Self::Unknown };
        match code.processor.number().zip(gpu.processor.number()) {
            _ if code.processor == gpu.processor => Self::SameProcessor,
            _ if !code.is_portable_to(gpu) => Self::Unrelated,
            None => Self::GenericFamily,
            Some((code, gpu)) => Self::Sibling(code.abs_diff(gpu)),
        }
    }
}

fn header_target(image: &[u8]) -> Option<Target> {
    Header::parse(image).ok()?.target()
}

/// Why each image does not suit a GPU.
pub struct NoMatch {
    gpu: Target,
    refusals: Vec<Refusal>,
}

struct Refusal {
    index: usize,
    target: Option<Target>,
    cause: Error,
}

impl NoMatch {
    /// What is wrong with the likeliest image. `None` if all are for other processors.
    pub fn near_miss(&self) -> Option<&Error> {
        self.near_misses().next()
    }

    /// Whether an image that might have suited is broken, so that compiling anew would hide a fault.
    pub fn is_damaged(&self) -> bool {
        use ErrorKind::{Damaged, NotACodeObject, Unsupported};
        let mut causes = self.near_misses().filter(|cause| !cause.is_newer());
        causes.any(|cause| matches!(cause.kind(), NotACodeObject | Damaged | Unsupported))
    }

    /// The error of [`choose`], with `fix` in place of its advice on clang's options.
    pub fn error(&self, fix: Option<&str>) -> Error {
        let gpu = self.gpu;
        let mut lines = vec![format!("no code object can run on a {gpu}. On offer:")];
        for refusal @ Refusal { index, target, cause } in &self.refusals {
            let label =
                target.map_or_else(|| format!("image {index}"), |target| target.to_string());
            lines.push(match cause.kind() {
                ErrorKind::WrongTarget if !self.might_suit(refusal) => {
                    format!("  {label}: built for another processor")
                }
                _ => format!("  {label}: {cause}"),
            });
        }
        if self.refusals.is_empty() {
            lines.push("  nothing".to_owned());
        }
        let processor = gpu.processor;
        if gpu.elf_machine().is_none() {
            lines.push(format!(
                "The {processor} is newer than this release of hip-rs, which therefore gives it no \
                 other processor's code."
            ));
        }
        let usual_fix = format!(
            "Build the kernels with --offload-arch={processor} -mcode-object-version=4 and add the \
             result, or choose another device."
        );
        lines.push(fix.map_or(usual_fix, str::to_owned));
        let kind = if self.is_damaged() { ErrorKind::Damaged } else { ErrorKind::WrongTarget };
        Error::new(kind, lines.join("\n"))
    }

    fn near_misses(&self) -> impl Iterator<Item = &Error> {
        let likely = self.refusals.iter().filter(|refusal| self.might_suit(refusal));
        likely.map(|refusal| &refusal.cause)
    }

    fn might_suit(&self, refusal: &Refusal) -> bool {
        Kinship::of(refusal.target, self.gpu) != Kinship::Unrelated
    }
}
