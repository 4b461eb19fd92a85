//! Each special kernel is offered up to its limits, and not one step past them. Random shapes
//! seldom break just one rule.

use hip_kernels::conv::{Forward, Pass, WeightGradient};
use hip_nn_reference::Conv2d;

use crate::roomy_problem;

type Change = fn(&mut Conv2d);

/// `kernel` is the start of a name.
fn assert_limits<P: Pass<f32>>(kernel: &str, suited: Conv2d, changes: &[Change]) {
    let device = hip_sim::device("gfx803").unwrap();
    let is_offered = |conv: &Conv2d| {
        let choices = P::choices(&roomy_problem::<f32>(conv), &device).unwrap();
        choices.iter().any(|choice| choice.to_string().starts_with(kernel))
    };
    assert!(is_offered(&suited), "no {kernel} for {suited:?}");
    for change in changes {
        let mut conv = suited;
        change(&mut conv);
        assert!(!is_offered(&conv), "{kernel} for {conv:?}");
    }
}

fn layer(channels: usize, [rows, columns]: [usize; 2]) -> Conv2d {
    Conv2d::new([2, channels, 14, 14], [8, channels, rows, columns])
}

const NOT_3X3_OF_STRIDE_1: [Change; 5] = [
    |conv| conv.weights[2] = 4,
    |conv| conv.weights[3] = 2,
    |conv| conv.dilation[0] = 2,
    |conv| conv.dilation[1] = 2,
    |conv| conv.stride[0] = 2,
];

#[test]
fn winograd_takes_only_a_plain_3x3_and_forward_only_whole_steps_of_channels() {
    let changes = [&NOT_3X3_OF_STRIDE_1[..], &[|conv| conv.stride[1] = 2]].concat();
    assert_limits::<WeightGradient<f32>>("winograd", layer(5, [3, 3]), &changes);
    assert_limits::<Forward<f32>>("winograd", layer(8, [3, 3]), &changes);
    let twelve_channels: Change = |conv| *conv = layer(12, [3, 3]);
    assert_limits::<Forward<f32>>("winograd", layer(16, [3, 3]), &[twelve_channels]);
}

#[test]
fn strips_take_only_their_own_stride_and_rows_of_taps() {
    let changes: [Change; 4] = [
        |conv| conv.weights[2] = 1,
        |conv| conv.weights[2] = 8,
        |conv| conv.dilation[0] = 2,
        |conv| conv.stride[0] += 1,
    ];
    assert_limits::<Forward<f32>>("strips_1x8_by_1", layer(1, [2, 3]), &changes);
    let strided = Conv2d { stride: [2, 1], ..layer(1, [7, 3]) };
    assert_limits::<Forward<f32>>("strips_1x4_by_2", strided, &changes);
    assert_limits::<WeightGradient<f32>>("strips_by_1", layer(1, [3, 3]), &NOT_3X3_OF_STRIDE_1);
}

#[test]
fn the_weights_gradient_has_wide_loads_only_on_planes_of_whole_runs() {
    let changes: [Change; 3] =
        [|conv| conv.input[3] = 13, |conv| conv.stride[1] = 2, |conv| conv.padding[0] = 1];
    assert_limits::<WeightGradient<f32>>("pointwise", layer(3, [1, 1]), &changes);
}

#[test]
fn the_weights_gradient_gathers_only_within_16_bits() {
    let far = Conv2d { padding: [40_000; 2], dilation: [65_535; 2], ..layer(1, [2, 2]) };
    let changes: [Change; 2] = [|conv| conv.dilation[0] += 1, |conv| conv.dilation[1] += 1];
    assert_limits::<WeightGradient<f32>>("gather", Conv2d { stride: [5000; 2], ..far }, &changes);
}
