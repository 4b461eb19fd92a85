//! Convolutions beside extreme values, as a user plans them. The expected values are PyTorch 2.13's.

use hip_nn::half::f16;
use hip_nn::hip_rs::Stream;
use hip_nn::{Conv2d, ConvTranspose2d, Float, Result, Tensor};

const INF: f32 = f32::INFINITY;
const IMAGE: [usize; 4] = [1, 32, 16, 16];
const FILTERS: [usize; 4] = [32, 32, 3, 3];

fn stream() -> Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}

/// A flat tensor with `value` at each of `places`.
fn tensor<T: Float>(
    stream: &Stream,
    shape: &[usize],
    ground: f32,
    (value, places): (f32, impl IntoIterator<Item = usize>),
) -> Result<Tensor<T>> {
    let mut values = vec![ground; shape.iter().product()];
    places.into_iter().for_each(|place| values[place] = value);
    Tensor::from_slice(stream, &values, shape)?.cast(stream)
}

fn check_identity<T: Float>(ground: f32, value: f32) -> Result<()> {
    let s = &stream();
    let x = tensor::<T>(s, &IMAGE, ground, (value, [17]))?;
    let identity = tensor(s, &FILTERS, 0.0, (1.0, (0..32).map(|channel| 33 * 9 * channel + 4)))?;
    // With no room to split a reduction, so small a layer goes to Winograd.
    let plan = Conv2d::new().padding([1, 1]).workspace_limit(0).plan(s, &IMAGE, &FILTERS)?;
    assert!(plan.kernel().contains("winograd"), "{plan:?}");
    let expected = x.cast::<f32>(s)?.to_vec(s)?;
    for result in [plan.forward(s, &x, &identity, None)?, plan.backward_data(s, &identity, &x)?] {
        for (found, expected) in result.cast::<f32>(s)?.to_vec(s)?.iter().zip(&expected) {
            assert!((found / expected - 1.0).abs() < 1e-6, "{found}, not {expected}");
        }
    }
    Ok(())
}

#[test]
fn an_identity_filter_copies_an_extreme_value_and_its_neighbours() -> Result<()> {
    check_identity::<f32>(1.0, 1e8)?;
    check_identity::<f32>(1.0, f32::MIN)?;
    check_identity::<f32>(0.001, -9999.0)?;
    check_identity::<f16>(0.001, 60_000.0)
}

#[test]
fn an_infinite_input_reaches_its_nine_windows_and_makes_no_nan() -> Result<()> {
    let s = &stream();
    let (x, ones) = (tensor::<f32>(s, &IMAGE, 1.0, (-INF, [17]))?, Tensor::ones(s, &FILTERS)?);
    let plan = Conv2d::new().padding([1, 1]).plan(s, &IMAGE, &FILTERS)?;
    for (at, found) in plan.forward(s, &x, &ones, None)?.to_vec(s)?.into_iter().enumerate() {
        let is_reached = at / 16 % 16 < 3 && at % 16 < 3;
        assert!(if is_reached { found == -INF } else { found.is_finite() }, "{found} at {at}");
    }
    Ok(())
}

#[test]
fn an_infinite_input_reaches_only_the_taps_that_meet_it() -> Result<()> {
    let (s, shape) = (&stream(), [8, 32, 28, 28]);
    let plan = Conv2d::new().plan(s, &shape, &FILTERS)?;
    let (x, slopes) =
        (tensor::<f32>(s, &shape, 1.0, (INF, [29]))?, Tensor::ones(s, plan.output_shape())?);
    let gradient = plan.backward_weights(s, &x, &slopes)?.to_vec(s)?;
    assert_eq!(gradient[..9], [INF, INF, 5408., INF, INF, 5408., 5408., 5408., 5408.]);
    assert_eq!(gradient[9..18], [5408.; 9]);
    Ok(())
}

#[test]
fn an_infinite_weight_of_a_transposed_convolution_reaches_one_output() -> Result<()> {
    let s = &stream();
    let (x, weights) =
        (Tensor::ones(s, &[1; 4])?, tensor::<f32>(s, &[1, 1, 3, 3], 1.0, (INF, [0]))?);
    let plan = ConvTranspose2d::new().plan(s, x.shape(), weights.shape())?;
    assert_eq!(
        plan.forward(s, &x, &weights, None)?.to_vec(s)?,
        [INF, 1., 1., 1., 1., 1., 1., 1., 1.]
    );
    let biased = plan.forward(s, &x, &weights, Some(&Tensor::full(s, &[1], 2.0)?))?;
    assert_eq!(biased.to_vec(s)?, [INF, 3., 3., 3., 3., 3., 3., 3., 3.]);
    Ok(())
}

#[test]
fn a_sum_that_is_made_again_still_gets_its_bias_residual_and_relu() -> Result<()> {
    let s = &stream();
    let x = tensor::<f32>(s, &IMAGE, 1.0, (-1e8, [17]))?;
    let identity = tensor(s, &FILTERS, 0.0, (1.0, (0..32).map(|channel| 33 * 9 * channel + 4)))?;
    let (bias, residual) = (Tensor::full(s, &[32], 2.0)?, Tensor::full(s, &IMAGE, 4.0)?);
    let plan = Conv2d::new().padding([1, 1]).workspace_limit(0).plan(s, &IMAGE, &FILTERS)?;
    assert_eq!(plan.kernel(), "conv_f32_winograd_32x32x8");
    let fusion = hip_nn::Fusion::new().bias(&bias).residual(&residual).relu();
    let expected = tensor::<f32>(s, &IMAGE, 7.0, (0.0, [17]))?;
    assert_eq!(plan.forward_fused(s, &x, &identity, fusion)?.to_vec(s)?, expected.to_vec(s)?);
    Ok(())
}
