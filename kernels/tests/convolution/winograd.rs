//! The error of Winograd's method.

use half::f16;
use hip_kernels::Float;
use hip_kernels::conv::{Forward, candidates};
use hip_nn_reference::{Comparison, Conv2d, Number, Operands, Tolerance};

use crate::gradients::result_of;
use crate::roomy_problem;

fn layer(channels: usize) -> Conv2d {
    Conv2d { padding: [1, 1], ..Conv2d::new([2, channels, 9, 10], [32, channels, 3, 3]) }
}

/// Judges the unsplit kernel whose name starts with `family`.
fn compare<T: Float + Number>(
    family: &str,
    conv: &Conv2d,
    operands: &Operands<T>,
    tolerance: Tolerance,
) -> Comparison {
    let stream = hip_sim::device("gfx906").unwrap().create_stream().unwrap();
    let mut all = candidates(&roomy_problem::<T>(conv), stream.device()).into_iter();
    let chosen = all.find(|one| one.parts() == 1 && one.to_string().starts_with(family)).unwrap();
    let (values, length) =
        ([&operands.input[..], &operands.weights], conv.output_shape().iter().product());
    conv.compare(operands, &result_of::<T, Forward<T>>(&stream, &chosen, values, length), tolerance)
}

fn unbiased<T: Number>(conv: &Conv2d) -> Operands<T> {
    Operands { bias: None, ..conv.seeded_operands(1) }
}

#[test]
fn on_random_data_it_is_as_accurate_as_plain_sums() {
    fn check<T: Float + Number>(conv: Conv2d) {
        let [winograd, plain] = ["winograd_32x32", "gather"]
            .map(|family| compare(family, &conv, &unbiased::<T>(&conv), Tolerance::RandomSigns));
        assert_eq!(winograd.wrong, 0, "{winograd}");
        assert!(winograd.largest_error <= 1.1 * plain.largest_error, "{winograd:?}, {plain:?}");
    }
    check::<f32>(layer(64));
    check::<f16>(layer(32));
}

#[test]
fn larger_blocks_have_a_few_times_the_error_of_plain_sums() {
    let [unfused, plain] = ["winograd_unfused", "gather"].map(|family| {
        compare::<f32>(family, &layer(64), &unbiased(&layer(64)), Tolerance::RandomSigns)
    });
    assert_eq!(unfused.wrong, 0, "{unfused}");
    assert!(unfused.largest_error <= 3.0 * plain.largest_error, "{unfused:?}, {plain:?}");
}
