use hip_rs::rtc::Program;
use hip_rs::{CodeObjects, Device, ErrorKind, Module};
use insta::assert_debug_snapshot;

use super::is_rerun_with;
use crate::mock::rtc::{FUTURE, compiler, requests};
use crate::mock::{Mock, world};
use crate::{GFX803, load};

fn card(target: &'static str) -> Device {
    world(|world| world.target = Some(target));
    let runtime = Mock::new().runtime.clone();
    runtime.set_compiler(compiler("mock", None));
    runtime.device(0).unwrap()
}

#[test]
fn source_is_compiled_once_and_only_for_a_card_that_no_image_fits() {
    static KERNELS: CodeObjects =
        CodeObjects::from_static(&[GFX803]).with_fallback(|| Program::new("fallback.hip", ""));
    for (target, compilations) in [("gfx803", 0), ("gfx1030", 1), (FUTURE, 2)] {
        let device = card(target);
        assert_eq!(KERNELS.compiler_for(&device).is_some(), compilations > 0);
        for _ in 0..2 {
            // SAFETY: the mock runs no code.
            let module = unsafe { Module::load_once(&device, &KERNELS) }.unwrap();
            assert_eq!(module.target().to_string(), target);
            module.function("axpy").unwrap();
        }
        assert_eq!(requests("fallback.hip").len(), compilations, "{target}");
    }
}

#[test]
fn a_variable_forces_it() {
    if is_rerun_with("a_variable_forces_it", "HIP_RS_FORCE_COMPILE", "1") {
        let (device, images) = (card("gfx803"), CodeObjects::from_static(&[GFX803]));
        load(&device, &images).unwrap();
        load(&device, &images.with_fallback(|| Program::new("forced.hip", ""))).unwrap();
        assert_eq!(requests("forced.hip").len(), 1);
    }
}

#[test]
fn a_damaged_image_is_not_papered_over() {
    let images = CodeObjects::from_owned([GFX803[..500].to_vec()]);
    let error = load(&card("gfx803"), &images.with_fallback(|| Program::new("unused.hip", "")));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::InvalidCodeObject);
}

#[test]
fn a_failure_says_why_hiprtc_was_needed() {
    let images =
        CodeObjects::from_static(&[GFX803]).with_fallback(|| Program::new("mine.hip", "#error"));
    assert_debug_snapshot!(load(&Mock::new().runtime.device(1).unwrap(), &images).unwrap_err(), @"
    NoCodeObject: cannot load kernels on device 1 (AMD Radeon VII, gfx906:sramecc+:xnack-): no prebuilt code fits, so hipRTC is needed
    cannot compile mine.hip: this runtime is not AMD's library, so it has no hipRTC; build the kernels beforehand, or with an installed ROCm's `rtc::Compiler::system()`
    ");
    assert_eq!(load(&card("gfx1201"), &images).unwrap_err().kind(), ErrorKind::NoCodeObject);
    let error = load(&card("gfx1030"), &images).unwrap_err();
    assert!(error.kind() == ErrorKind::Compilation && error.compiler_log().is_some(), "{error}");
}
