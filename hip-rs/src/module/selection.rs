//! Chooses the code object for a device.
//!
//! HIP answers a wrong image with a bare number and a damaged one with a crash, so it only ever
//! gets one that is known to fit.

use hsaco::{Bundle, CodeObject, Header, Target};

use crate::{CodeObjects, Device, Error, ErrorKind, Result};

struct Refusal {
    index: usize,
    target: Option<Target>,
    cause: hsaco::Error,
}

pub(super) fn choose(device: &Device, images: &CodeObjects) -> Result<CodeObject> {
    let files = images.images();
    // HIP is never given a bundle: some releases crash on a compressed one, or on a missing target.
    let unpack = |file: &&[u8]| Bundle::is_bundle(file).then(|| Bundle::parse(file));
    let bundles: Vec<_> = files.iter().map(unpack).collect();
    let (mut candidates, mut refusals) = (Vec::new(), Vec::new());
    for (index, (file, bundle)) in files.into_iter().zip(&bundles).enumerate() {
        match bundle {
            None => candidates.push((index, file)),
            Some(Ok(bundle)) => candidates.extend(bundle.images().map(|image| (index, image))),
            Some(Err(cause)) => {
                refusals.push(Refusal { index, target: None, cause: cause.clone() })
            }
        }
    }
    // The device's own processor first, so that a success parses one image.
    candidates.sort_by_key(|(_, image)| !is_same_processor(header_target(image), device));

    for (index, image) in candidates {
        let (target, cause) = match CodeObject::parse(image) {
            Ok(object) => {
                match object.check_runs_on(*device.target(), device.runtime().version()) {
                    Ok(()) => return Ok(object),
                    Err(cause) => (Some(object.target()), cause),
                }
            }
            Err(cause) => (header_target(image), cause),
        };
        refusals.push(Refusal { index, target, cause });
    }
    Err(no_match(device, &refusals))
}

fn header_target(image: &[u8]) -> Option<Target> {
    Header::parse(image).ok()?.target()
}

fn is_same_processor(target: Option<Target>, device: &Device) -> bool {
    target.is_some_and(|target| target.processor() == device.target().processor())
}

fn no_match(device: &Device, refusals: &[Refusal]) -> Error {
    let mut lines = vec![format!("no code object can run on {device}. On offer:")];
    let mut kind = ErrorKind::NoCodeObject;
    for Refusal { index, target, cause } in refusals {
        let label = target.map_or_else(|| format!("image {index}"), |target| target.to_string());
        let may_be_ours = target.is_none() || is_same_processor(*target, device);
        let reason = match cause.kind() {
            hsaco::ErrorKind::WrongTarget if !may_be_ours => "built for another processor".into(),
            hsaco::ErrorKind::WrongTarget | hsaco::ErrorKind::RuntimeTooOld => cause.to_string(),
            _ => {
                if may_be_ours {
                    kind = ErrorKind::InvalidCodeObject;
                }
                cause.to_string()
            }
        };
        lines.push(format!("  {label}: {reason}"));
    }
    if refusals.is_empty() {
        lines.push("  nothing".to_owned());
    }
    lines.push(format!(
        "Build the kernels with --offload-arch={} -mcode-object-version=4 and add the result, or \
         choose another device.",
        device.target().processor()
    ));
    Error::new(kind, lines.join("\n"))
}
