//! `f16` parameters learn from updates that are far smaller than their last place.

use hip_nn::half::f16;
use hip_nn::hip_rs::Stream;
use hip_nn::{Adam, AdamState, Float, Sgd, Tensor};

const START: [f32; 4] = [1.0, 0.3, 0.1, 5.0];
const STEPS: usize = 1000;

fn simulated(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

/// Of values that `f16` holds exactly, so that both types start from the same ones.
fn tensor<T: Float>(stream: &Stream, values: &[f32]) -> Tensor<T> {
    let values = Vec::from_iter(values.iter().copied().map(f16::from_f32));
    Tensor::from_slice(stream, &values, &[values.len()]).unwrap().cast(stream).unwrap()
}

fn values<T: Float>(stream: &Stream, tensor: &Tensor<T>) -> Vec<f32> {
    tensor.cast(stream).unwrap().to_vec(stream).unwrap()
}

fn after_adam<T: Float>(stream: &Stream, adam: Adam) -> Vec<f32> {
    let (mut parameters, gradient) = (tensor::<T>(stream, &START), tensor(stream, &[0.02; 4]));
    let mut state = AdamState::initial(stream, &[4]).unwrap();
    (0..STEPS).for_each(|_| adam.step(stream, &mut parameters, &gradient, &mut state).unwrap());
    values(stream, &parameters)
}

fn after_sgd<T: Float>(stream: &Stream, sgd: Sgd, has_velocity: bool) -> Vec<f32> {
    let (mut parameters, gradient) = (tensor::<T>(stream, &START), tensor(stream, &[0.02; 4]));
    let mut velocity = has_velocity.then(|| Tensor::zeros(stream, &[4]).unwrap());
    (0..STEPS)
        .for_each(|_| sgd.step(stream, &mut parameters, &gradient, velocity.as_mut()).unwrap());
    values(stream, &parameters)
}

fn rounded(values: Vec<f32>) -> Vec<f32> {
    values.into_iter().map(|value| f16::from_f32(value).to_f32()).collect()
}

fn check_state_keeps_what_rounding_takes(stream: &Stream) {
    let plain = Adam::new(1e-4);
    for adam in [plain, plain.weight_decay(0.1), plain.decoupled_weight_decay(0.1)] {
        assert_eq!(after_adam::<f16>(stream, adam), rounded(after_adam::<f32>(stream, adam)));
    }
    for (found, expected) in after_adam::<f16>(stream, plain).iter().zip([0.9, 0.2, 0.0, 4.9]) {
        assert!((found - expected).abs() < 2e-3, "{found}, not {expected}");
    }
    let sgd = Sgd::new(1e-4).momentum(0.9).weight_decay(0.01).nesterov(true);
    assert_eq!(after_sgd::<f16>(stream, sgd, true), rounded(after_sgd::<f32>(stream, sgd, true)));
}

#[test]
fn with_state_f16_follows_f32_to_its_last_place() {
    check_state_keeps_what_rounding_takes(&simulated("gfx803"));
    check_state_keeps_what_rounding_takes(&simulated("gfx1100"));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_follows_too() {
    check_state_keeps_what_rounding_takes(&hip_cuda::device().unwrap().create_stream().unwrap());
}

#[test]
fn without_state_the_updates_add_up_and_repeat() {
    let (stream, sgd) = (&simulated("gfx906"), Sgd::new(2e-3).weight_decay(0.01));
    let (found, exact) =
        (after_sgd::<f16>(stream, sgd, false), after_sgd::<f32>(stream, sgd, false));
    for ((found, exact), start) in found.iter().zip(exact).zip(START) {
        let last_place = start.log2().floor().exp2() / 1024.0;
        assert!((start - exact) > 30.0 * last_place, "{start} moved too little to tell");
        assert!((found - exact).abs() <= 3.0 * last_place, "{found}, not {exact}");
    }
    assert_eq!(after_sgd::<f16>(stream, sgd, false), found);
}

#[test]
fn a_single_step_without_state_is_right_on_average() {
    let stream = &simulated("gfx1030");
    let (mut parameters, gradient) =
        (tensor::<f16>(stream, &[1.5; 40_000]), tensor(stream, &[1.0; 40_000]));
    Sgd::new(1e-4).step(stream, &mut parameters, &gradient, None).unwrap();
    let mean = values(stream, &parameters).iter().map(|&value| f64::from(1.5 - value)).sum::<f64>()
        / 40_000.0;
    assert!((mean - 1e-4).abs() < 5e-6, "{mean}");
}

#[test]
fn values_that_are_special_or_not_updated_stay_as_they_are() {
    let stream = &simulated("gfx803");
    let start = [0.0, -0.0, 6e-8, 65504.0, f32::INFINITY, f32::NEG_INFINITY, 0.3];
    for has_velocity in [false, true] {
        let (mut parameters, zeros) = (tensor::<f16>(stream, &start), tensor(stream, &[0.0; 7]));
        let mut velocity = has_velocity.then(|| Tensor::zeros(stream, &[7]).unwrap());
        (0..20).for_each(|_| {
            Sgd::new(0.1).step(stream, &mut parameters, &zeros, velocity.as_mut()).unwrap()
        });
        assert_eq!(values(stream, &parameters), rounded(start.into()));
    }
}

#[test]
fn a_parameter_that_the_caller_sets_drops_its_remainder() {
    let (stream, adam) = (&simulated("gfx803"), Adam::new(1e-4));
    let (gradient, mut state) =
        (tensor::<f16>(stream, &[1.0]), AdamState::initial(stream, &[1]).unwrap());
    adam.step(stream, &mut tensor(stream, &[5.0]), &gradient, &mut state).unwrap();
    assert!(state.remainders.as_ref().unwrap().item(stream).unwrap() < -9e-5);
    let mut pruned = tensor::<f16>(stream, &[0.0]);
    Adam::new(0.0).step(stream, &mut pruned, &gradient, &mut state).unwrap();
    assert_eq!(values(stream, &pruned), [0.0]);
}

#[test]
fn a_step_that_fails_leaves_the_state_usable() {
    let (stream, other, adam) = (&simulated("gfx803"), &simulated("gfx803"), Adam::new(0.5));
    let (mut parameters, gradient) = (tensor::<f16>(stream, &[1.0]), tensor(stream, &[1.0]));
    let mut state = AdamState::initial(stream, &[1]).unwrap();
    adam.step(other, &mut parameters, &gradient, &mut state).unwrap_err();
    adam.step(stream, &mut parameters, &gradient, &mut state).unwrap();
    assert_eq!(values(stream, &parameters), [0.5]);

    state.remainders = Some(Tensor::zeros(stream, &[2]).unwrap());
    let error = adam.step(stream, &mut parameters, &gradient, &mut state).unwrap_err();
    assert!(error.to_string().contains("remainders"), "{error}");
}
