//! Chooses among builds of the same kernels.

use crate::bundle::Bundle;
use crate::code_object::CodeObject;
use crate::compatibility::HipVersion;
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
/// have suited cannot be read, and otherwise [`ErrorKind::WrongTarget`].
pub fn choose(files: &[&[u8]], gpu: Target, hip: HipVersion) -> Result<CodeObject> {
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
    candidates.sort_by_cached_key(|(_, image)| Kinship::of(header_target(image), gpu));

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
    Err(no_match(gpu, &refusals))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    SameProcessor,
    GenericFamily,
    Sibling,
    Unknown,
    Unrelated,
}

impl Kinship {
    fn of(code: Option<Target>, gpu: Target) -> Self {
        match code {
            None => Self::Unknown,
            Some(code) if code.processor == gpu.processor => Self::SameProcessor,
            Some(code) if !code.is_portable_to(gpu) => Self::Unrelated,
            Some(code) if code.is_generic() => Self::GenericFamily,
            Some(_) => Self::Sibling,
        }
    }
}

struct Refusal {
    index: usize,
    target: Option<Target>,
    cause: Error,
}

fn header_target(image: &[u8]) -> Option<Target> {
    Header::parse(image).ok()?.target()
}

fn no_match(gpu: Target, refusals: &[Refusal]) -> Error {
    let mut lines = vec![format!("no code object can run on a {gpu}. On offer:")];
    let mut kind = ErrorKind::WrongTarget;
    for Refusal { index, target, cause } in refusals {
        let label = target.map_or_else(|| format!("image {index}"), |target| target.to_string());
        let might_suit = Kinship::of(*target, gpu) != Kinship::Unrelated;
        let reason = match cause.kind() {
            ErrorKind::WrongTarget if !might_suit => "built for another processor".into(),
            ErrorKind::NotACodeObject | ErrorKind::Damaged | ErrorKind::Unsupported
                if might_suit =>
            {
                kind = ErrorKind::Damaged;
                cause.to_string()
            }
            _ => cause.to_string(),
        };
        lines.push(format!("  {label}: {reason}"));
    }
    if refusals.is_empty() {
        lines.push("  nothing".to_owned());
    }
    lines.push(format!(
        "Build the kernels with --offload-arch={} -mcode-object-version=4 and add the result, or \
         choose another device.",
        gpu.processor
    ));
    Error::new(kind, lines.join("\n"))
}
