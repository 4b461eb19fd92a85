use hip_rs::{CodeObjects, ErrorKind};
use insta::assert_debug_snapshot;

use crate::mock::{Mock, calls_of, world};
use crate::{GFX803, GFX906, GFX1030, IMAGES, load};

/// The refusal of `images` by a device, for which HIP must not have been called.
fn refusal(device: usize, images: &[&[u8]]) -> hip_rs::Error {
    let device = Mock::new().runtime.device(device).unwrap();
    let images = CodeObjects::from_owned(images.iter().map(|image| image.to_vec()));
    assert_eq!(calls_of(|| load(&device, &images)), [""; 0]);
    load(&device, &images).unwrap_err()
}

#[test]
fn each_device_gets_its_own_image() {
    let hip = Mock::new();
    for (device, expected) in hip.runtime.devices().unwrap().iter().zip(["gfx803", "gfx906"]) {
        assert_eq!(load(device, &IMAGES).unwrap().target().to_string(), expected);
        assert_eq!(world(|world| world.modules.last().unwrap().target().to_string()), expected);
    }
}

#[test]
fn hip_gets_an_image_in_pages_of_its_own() {
    let device = Mock::new().runtime.device(0).unwrap();
    let _module = load(&device, &CodeObjects::from_owned([GFX803.to_vec()])).unwrap();
    assert_eq!(world(|world| world.images[0]) % 4096, 0);
}

#[test]
fn a_damaged_image_does_not_hide_a_good_one() {
    let device = Mock::new().runtime.device(0).unwrap();
    let images = CodeObjects::from_owned([vec![], GFX803[..500].to_vec(), GFX803.to_vec()]);
    assert_eq!(load(&device, &images).unwrap().target(), device.target());
}

#[test]
fn no_match_names_the_card_the_offer_and_the_fix() {
    assert_debug_snapshot!(refusal(0, &[GFX906, GFX1030]), @"
    NoCodeObject: cannot load kernels on device 0 (Radeon RX 580 Series, gfx803): no code object can run on a gfx803. On offer:
      gfx906: built for another processor
      gfx1030: built for another processor
    Build the kernels with --offload-arch=gfx803 -mcode-object-version=4 and add the result, or choose another device.
    ");
    assert_debug_snapshot!(refusal(0, &[]), @"
    NoCodeObject: cannot load kernels on device 0 (Radeon RX 580 Series, gfx803): no code object can run on a gfx803. On offer:
      nothing
    Build the kernels with --offload-arch=gfx803 -mcode-object-version=4 and add the result, or choose another device.
    ");
}

#[test]
fn the_right_processor_in_the_wrong_mode_is_refused() {
    let mut xnack_on = GFX906.to_vec();
    xnack_on[49] |= 0b11;
    assert_debug_snapshot!(refusal(1, &[GFX803, &xnack_on]), @"
    NoCodeObject: cannot load kernels on device 1 (AMD Radeon VII, gfx906:sramecc+:xnack-): no code object can run on a gfx906:sramecc+:xnack-. On offer:
      gfx906:xnack+: the code object is built for gfx906:xnack+, but the GPU is gfx906:sramecc+:xnack-, whose xnack mode differs; build it with --offload-arch=gfx906
      gfx803: built for another processor
    Build the kernels with --offload-arch=gfx906 -mcode-object-version=4 and add the result, or choose another device.
    ");
}

#[test]
fn an_image_too_new_for_the_runtime_is_refused() {
    world(|world| world.version = Some(50_221_153));
    let mut version_6 = GFX803.to_vec();
    version_6[8] = 4;
    assert_debug_snapshot!(refusal(0, &[&version_6]), @"
    NoCodeObject: cannot load kernels on device 0 (Radeon RX 580 Series, gfx803): no code object can run on a gfx803. On offer:
      gfx803: a version 6 code object for gfx803 needs HIP 6.3 or later, but the runtime is HIP 5.2; update ROCm, or build it with -mcode-object-version=4 --offload-arch=gfx803
    Build the kernels with --offload-arch=gfx803 -mcode-object-version=4 and add the result, or choose another device.
    ");
}

#[test]
fn what_would_crash_hip_never_reaches_it() {
    let text = format!("{:?}", refusal(0, &[b"", b"some text", &GFX803[..100]]));
    insta::assert_snapshot!(text.replace(&GFX803.len().to_string(), "[all]"), @"
    InvalidCodeObject: cannot load kernels on device 0 (Radeon RX 580 Series, gfx803): no code object can run on a gfx803. On offer:
      gfx803: the code object is damaged: it ends after 100 of its [all] bytes; copy or build it again
      image 0: not an AMD GPU code object: it is empty
      image 1: not an AMD GPU code object: it is not an ELF file
    Build the kernels with --offload-arch=gfx803 -mcode-object-version=4 and add the result, or choose another device.
    ");
    assert_eq!(refusal(0, &[&GFX906[..100]]).kind(), ErrorKind::NoCodeObject);
}

#[test]
fn a_missing_kernel_lists_those_that_exist() {
    let module = load(&Mock::new().runtime.device(0).unwrap(), &IMAGES).unwrap();
    assert_debug_snapshot!(
        module.function("rev").unwrap_err(),
        @r#"NoFunction: the module has no kernel "rev". It has: reverse, axpy"#
    );
    assert_eq!(module.function("axpy\0").unwrap_err().kind(), ErrorKind::NoFunction);
}

#[test]
fn a_module_loaded_once_lasts_as_long_as_its_device() {
    let hip = Mock::new();
    let device = hip.runtime.device(0).unwrap();
    // SAFETY: the mock runs no code.
    let load_once = || drop(unsafe { hip_rs::Module::load_once(&device, &IMAGES) }.unwrap());
    assert_eq!(calls_of(load_once), ["hipModuleLoadData"]);
    assert_eq!(calls_of(load_once), [""; 0]);
    assert_eq!(calls_of(|| drop(device)), ["hipDeviceSynchronize", "hipModuleUnload"]);
}
