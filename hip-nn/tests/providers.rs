//! The choice between our kernels and MIOpen, where MIOpen cannot be used.

use hip_nn::hip_rs::hip_sys::hipError_t;
use hip_nn::{Conv2d, Conv2dPlan, ErrorKind, Provider, Tensor, miopen_rs};

/// Plans on a device whose next `hipMemGetInfo` fails, if it `is_faulty`, and runs the plan.
fn convolve(target: &str, provider: Provider, is_faulty: bool) -> hip_nn::Result<Conv2dPlan<f32>> {
    let stream = hip_sim::device(target).unwrap().create_stream()?;
    if is_faulty {
        let invalid = hipError_t::hipErrorInvalidValue;
        hip_sim::inject(stream.device(), "hipMemGetInfo", invalid).unwrap();
    }
    let plan = Conv2d::new().provider(provider).plan(&stream, &[1; 4], &[1; 4])?;
    let three = Tensor::from_slice(&stream, &[3.0], &[1; 4])?;
    assert_eq!(plan.forward(&stream, &three, &three, None)?.to_vec(&stream)?, [9.0]);
    assert_eq!(plan.provider(), Provider::Builtin);
    Ok(plan)
}

#[test]
fn auto_says_why_it_passed_over_miopen() {
    let reason = |target, is_faulty| {
        convolve(target, Provider::Auto, is_faulty).unwrap().reason().to_owned()
    };
    insta::assert_snapshot!(
        [reason("gfx803", true), reason("gfx906", true), reason("gfx906", false)].join("\n")
    );
}

#[test]
fn a_provider_that_is_asked_for_never_falls_back() {
    assert_eq!(convolve("gfx906", Provider::Builtin, true).unwrap().reason(), "it was asked for");
    for (is_faulty, kind) in [
        (true, miopen_rs::ErrorKind::UnusableLibrary),
        (false, miopen_rs::ErrorKind::RuntimeMismatch),
    ] {
        let error = convolve("gfx803", Provider::Miopen, is_faulty).unwrap_err();
        assert_eq!((error.kind(), error.miopen().unwrap().kind()), (ErrorKind::Miopen, kind));
    }
}
