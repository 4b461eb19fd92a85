//! Images that are damaged, too new, or for another GPU.

use anyhow::Result;
use hip_rs::ErrorKind::{self, InvalidCodeObject, NoCodeObject};
use hip_rs::hip_sys::hipError_t;
use hip_rs::hsaco::HipVersion;

use super::{before, images};
use crate::case::Outcome::{self, *};
use crate::case::{Case, case};
use crate::kernels::{Kernels, image};
use crate::raw::Raw;
use crate::setup::{Setup, ensure_refused};

pub fn all() -> Vec<Case> {
    vec![
        case!(newer_formats_load_or_name_the_release_they_need),
        case!(raw_version_5, |hip| if before(hip, 5, 7) { refused(hip) } else { &[Success] }),
        case!(raw_version_6, |hip| if before(hip, 6, 3) { refused(hip) } else { &[Success] }),
        case!(raw_generic, |hip| if before(hip, 6, 4) { refused(hip) } else { &[Success] }),
        case!(another_target_is_named),
        case!(raw_other_target, refused),
        case!(another_feature_is_named).on("gfx906"),
        case!(raw_other_feature, refused).on("gfx906"),
        case!(a_relabelled_sibling_runs).on("gfx1031"),
        case!(raw_relabelled_sibling, |_| &[Success]).on("gfx1031"),
        // Debian patches its 5.7 to pass it on, and its ROCr to take it. The stand-in does not.
        case!(raw_unchanged_sibling, refused).on("gfx1031"),
        case!(a_bundle_without_the_target_is_refused),
        case!(raw_bundle_without_the_target, |hip| match (hip.major(), hip.minor()) {
            (5, 2) => &[Abort],
            (5, _) | (6, 3) => &[Status(209)],
            (6, _) => &[Status(1)],
            _ => &[Status(200)],
        }),
        case!(raw_plain_bundle, |_| &[Success]),
        // clang 22 writes the third version of the format, which 6.3 takes for the second.
        case!(raw_compressed_bundle, |hip| match (hip.major(), hip.minor()) {
            (5, _) => &[Status(218)],
            (6, 3) => &[Status(1)],
            _ => &[Success],
        }),
        case!(damaged_images_are_refused),
        case!(raw_corrupt_metadata, refused),
        case!(raw_truncated_image, |_| &[Segfault]),
        case!(raw_empty_image, |_| &[Segfault]),
        case!(raw_text, |hip| if hip.major() < 6 { &[Status(218)] } else { &[Status(200)] }),
        case!(raw_host_program, |hip| if hip.major() < 7 { &[Segfault] } else { &[Status(200)] }),
    ]
}

/// HIP has one code for every reason.
fn refused(hip: HipVersion) -> &'static [Outcome] {
    if before(hip, 6, 1) { &[Status(303)] } else { &[Status(209)] }
}

fn refuses(setup: &Setup, image: Vec<u8>, kind: ErrorKind, words: &str) -> Result<()> {
    ensure_refused(Kernels::from_image(&setup.device()?, image), kind, words)
}

fn newer_formats_load_or_name_the_release_they_need(setup: &Setup) -> Result<()> {
    let device = setup.device()?;
    for (name, major, minor) in
        [("gfx1030-v5.hsaco", 5, 7), ("gfx1030-v6.hsaco", 6, 3), ("gfx10-3-generic-v6.hsaco", 6, 4)]
    {
        let loaded = Kernels::from_image(&device, image(name)?);
        match before(device.runtime().version(), major, minor) {
            true => ensure_refused(loaded, NoCodeObject, "needs HIP")?,
            false => loaded?.try_out()?,
        }
    }
    Ok(())
}

fn another_target_is_named(setup: &Setup) -> Result<()> {
    refuses(setup, image("gfx803-v4.hsaco")?, NoCodeObject, "gfx803")
}

fn another_feature_is_named(setup: &Setup) -> Result<()> {
    refuses(setup, images::gfx906_that_needs_xnack()?, NoCodeObject, "xnack+")
}

fn a_relabelled_sibling_runs(setup: &Setup) -> Result<()> {
    Kernels::from_image(&setup.device()?, images::relabelled_as_gfx1031()?)?.try_out()
}

fn a_bundle_without_the_target_is_refused(setup: &Setup) -> Result<()> {
    refuses(setup, image("gfx803.bundle")?, NoCodeObject, "gfx803")
}

fn damaged_images_are_refused(setup: &Setup) -> Result<()> {
    let damaged = [
        images::with_corrupt_metadata()?,
        images::truncated()?,
        Vec::new(),
        images::text(),
        images::host_program()?,
    ];
    for image in damaged {
        refuses(setup, image, InvalidCodeObject, "no code object can run")?;
    }
    Kernels::load(&setup.device()?)?.try_out()
}

macro_rules! raw_loads {
    ($($name:ident: $image:expr,)*) => {$(
        fn $name(setup: &Setup) -> Result<hipError_t> {
            let (raw, image) = (Raw::open(setup)?, $image);
            // SAFETY: none; the probe is alone in its process, and a crash is an outcome.
            Ok(unsafe { raw.load(&image) }?.err().unwrap_or(hipError_t::hipSuccess))
        }
    )*};
}

raw_loads! {
    raw_version_5: image("gfx1030-v5.hsaco")?,
    raw_version_6: image("gfx1030-v6.hsaco")?,
    raw_generic: image("gfx10-3-generic-v6.hsaco")?,
    raw_other_target: image("gfx803-v4.hsaco")?,
    raw_other_feature: images::gfx906_that_needs_xnack()?,
    raw_relabelled_sibling: images::relabelled_as_gfx1031()?,
    raw_unchanged_sibling: image("gfx1030-v4.hsaco")?,
    raw_bundle_without_the_target: image("gfx803.bundle")?,
    raw_plain_bundle: image("all.bundle")?,
    raw_compressed_bundle: image("all-compressed.bundle")?,
    raw_corrupt_metadata: images::with_corrupt_metadata()?,
    raw_truncated_image: images::truncated()?,
    raw_empty_image: [],
    raw_text: images::text(),
    raw_host_program: images::host_program()?,
}
