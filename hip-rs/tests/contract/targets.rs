//! GPUs and images that are newer than hip-rs, and what is said when a target is missing.

use hip_rs::rtc::Program;
use hip_rs::{CodeObjects, Device, ErrorKind};
use insta::assert_debug_snapshot;

use crate::mock::rtc::{FUTURE, compiler, requests};
use crate::mock::{Mock, calls_of, world};
use crate::{GFX803, GFX1030, load};

const GFX1100: &[u8] = include_bytes!("../kernels/hsaco/gfx1100/axpy.hsaco");
const VERSION_AT: usize = 8;
const PROCESSOR_AT: usize = 48;

fn card(target: &'static str) -> Device {
    world(|world| world.target = Some(target));
    Mock::new().runtime.device(0).unwrap()
}

fn card_with_hiprtc(target: &'static str) -> Device {
    let device = card(target);
    device.runtime().set_compiler(compiler("mock", None));
    device
}

fn patched(image: &[u8], at: usize, byte: u8) -> Vec<u8> {
    [&image[..at], &[byte], &image[at + 1..]].concat()
}

#[test]
fn n9_rdna_3_5_takes_the_build_for_gfx1100() {
    for target in ["gfx1150", "gfx1151", "gfx1154"] {
        let module = load(&card(target), &CodeObjects::from_static(&[GFX1030, GFX1100])).unwrap();
        assert_eq!(module.target().to_string(), "gfx1100");
        assert_eq!(world(|world| world.modules.last().unwrap().target().to_string()), target);
    }
}

#[test]
fn n24_a_device_opens_whatever_its_processor_triple_and_modes() {
    for (reported, target) in [
        ("gfx1170", "gfx1170"),
        ("gfx1250-strict:sramecc+", "gfx1250-strict:sramecc+"),
        ("gfx1400:novel-:xnack+", "gfx1400:xnack+"),
        ("amdgpu13.10-amd-amdhsa-unknown-gfx1310", "gfx1310"),
    ] {
        assert_eq!(card(reported).target().to_string(), target);
    }
    world(|world| world.target = Some("cdna9"));
    assert_debug_snapshot!(Mock::new().runtime.device(0).unwrap_err(), @r#"Runtime: cannot open device 0: HIP names its GPU in a way that is newer than this release of hip-rs ("cdna9" is not a GPU target: expected a name such as gfx803, gfx90a, gfx1030 or gfx11-generic); update hip-rs"#);
}

#[test]
fn n24_an_image_that_is_too_new_gives_way_to_hiprtc() {
    let unknown_processor = patched(GFX803, PROCESSOR_AT, 0xf0);
    let (version_7, bundle) = (patched(GFX1030, VERSION_AT, 5), b"CCOB\x04\0\x01\0".to_vec());
    let images = CodeObjects::from_owned([unknown_processor, version_7, bundle]);
    assert_debug_snapshot!(load(&card("gfx1030"), &images).unwrap_err(), @"
    NoCodeObject: cannot load kernels on device 0 (Radeon RX 580 Series, gfx1030): no code object can run on a gfx1030. On offer:
      image 2: the offload bundle's compression format is version 4, which is newer than this release of hip-rs; update hip-rs, or build it with --no-offload-compress
      image 0: the code object is for processor number 0xf0, which is newer than this release of hip-rs; update hip-rs
      gfx1030: the code object is version 7, which is newer than HIP 6.4; update ROCm, or build it with -mcode-object-version=4 --offload-arch=gfx1030
    Build the kernels with --offload-arch=gfx1030 -mcode-object-version=4 and add the result, or choose another device.
    ");

    let images = images.with_fallback(|| Program::new("newer.hip", ""));
    for target in ["gfx1030", FUTURE] {
        assert_eq!(load(&card_with_hiprtc(target), &images).unwrap().target().to_string(), target);
    }
    assert_eq!(requests("newer.hip").len(), 2);
}

#[test]
fn a_later_hip_is_given_a_later_version() {
    world(|world| world.version = Some(80_000_000));
    let images = CodeObjects::from_owned([patched(GFX1030, VERSION_AT, 5)]);
    load(&card("gfx1030"), &images).unwrap().function("axpy").unwrap();
}

#[test]
fn a_missing_target_tells_a_user_of_hip_build_what_to_change() {
    let built = CodeObjects::from_build_script(Ok((&[GFX803], &[("gfx942", "it is irrelevant.")])));
    assert_debug_snapshot!(load(&card("gfx1201"), &built).unwrap_err(), @r#"
    NoCodeObject: cannot load kernels on device 0 (Radeon RX 580 Series, gfx1201): no code object can run on a gfx1201. On offer:
      gfx803: built for another processor
    To build these kernels for it, add `.target("gfx1201")` to the `Build` in their build.rs.
    "#);
    let with_source = built.with_fallback(|| Program::new("built.hip", ""));
    let refusal = load(&card("gfx1201"), &with_source).unwrap_err();
    assert!(refusal.to_string().contains("add `.target(\"gfx1201\")`"), "{refusal}");
}

#[test]
fn a_target_that_hip_build_left_out_gives_its_reason_on_each_card_that_it_would_serve() {
    let left_out = &[("gfx942", "the first reason."), ("gfx1200", "the second reason.")];
    let built = CodeObjects::from_build_script(Ok((&[GFX803], left_out)));
    for (gpu, target, reason) in [
        ("gfx942:sramecc+:xnack-", "gfx942", "the first reason."),
        ("gfx1201", "gfx1200", "the second reason."),
    ] {
        let refusal = load(&card(gpu), &built).unwrap_err().to_string();
        let fix = format!("hip-build left out {target}, which would serve this card: {reason}");
        assert_eq!(refusal.lines().last(), Some(&*fix));
    }
}

#[test]
fn an_image_with_no_symbol_table_never_reaches_hip() {
    let number = |at: usize| u32::from_le_bytes(*GFX803[at..].first_chunk().unwrap()) as usize;
    let symbol_table = (number(40)..).step_by(64).find(|section| number(section + 4) == 2).unwrap();
    let (device, images) =
        (card("gfx803"), CodeObjects::from_owned([patched(GFX803, symbol_table + 4, 1)]));
    assert_eq!(calls_of(|| load(&device, &images)), [""; 0]);
    assert_eq!(load(&device, &images).unwrap_err().kind(), ErrorKind::InvalidCodeObject);
}

#[test]
fn a_kernel_that_this_hip_would_crash_on_is_refused_and_the_others_are_not() {
    // The note keeps its length: a key that may be left out gives up what the new kind needs.
    let replaced = |image: &[u8], old: &[u8], new: &[u8]| {
        let at = image.windows(old.len()).position(|window| window == old).unwrap();
        [&image[..at], new, &image[at + old.len()..]].concat()
    };
    let image = replaced(GFX803, b"\xa8by_value", b"\xb7hidden_dynamic_lds_size");
    let images = CodeObjects::from_owned([replaced(&image, b"\xb1.sgpr_spill_count", b"\xa2.s")]);
    let refusals = |version| {
        world(|world| world.version = Some(version));
        let module = load(&card("gfx803"), &images).unwrap();
        ["axpy", "reverse"].into_iter().filter(|name| module.function(name).is_err()).count()
    };
    assert_eq!([50_700_000, 60_100_000].map(refusals), [1, 0]);
}
