//! The kernels of the two gradients.

use std::collections::BTreeSet;

use fastrand::Rng;
use hip_kernels::Float;
use hip_kernels::conv::{DataGradient, Pass, WeightGradient};
use hip_nn_reference::{Comparison, Conv2d, Number, Tolerance, seeded};
use hip_rs::{Device, Stream};

use crate::shapes::gradient_shapes;
use crate::{assert_every_kernel_ran, assert_reached, roomy_problem, whole_and_some_split};

/// Runs `choice` into a result of `length` NaNs.
pub fn result_of<T: Float + Number, P: Pass<T>>(
    stream: &Stream,
    choice: &P::Choice,
    operands: [&[T]; 2],
    length: usize,
) -> Vec<T> {
    let [a, b] = operands.map(|values| stream.upload(values).unwrap());
    let mut result = stream.upload(&vec![T::nearest(f64::NAN); length]).unwrap();
    P::with_choice(stream, choice)
        .and_then(|pass| pass.apply(stream, [&a, &b], &mut result))
        .and_then(|()| Ok(stream.download(&result)?))
        .unwrap_or_else(|error| panic!("{choice}: {error}"))
}

pub fn check_every_kernel<T: Float + Number>(device: Device, seed: u64) {
    // Reused memory could hold an earlier kernel's correct partial sums.
    device.set_cache_limit(0).unwrap();
    let (stream, mut random) = (device.create_stream().unwrap(), Rng::with_seed(seed));
    let (tolerance, all) = (Tolerance::RandomSigns, usize::MAX);
    let (mut ran, mut ran_for_data) = (BTreeSet::new(), BTreeSet::new());
    for conv in gradient_shapes(&mut random) {
        let problem = roomy_problem::<T>(&conv);
        // In a short sum, Winograd's roundings of other products would show. Sixteenths have none.
        let is_short = conv.input[2] * conv.input[3] < 16 && conv.weights[2..] == [3, 3];
        let coarse = |value: T| T::nearest((value.into() * 16.0).round() / 16.0);
        let [x, w, dy] = [conv.input, conv.weights, conv.output_shape()].map(|shape| {
            let values = seeded::<T>(shape.iter().product(), random.u64(..));
            if is_short { values.into_iter().map(coarse).collect() } else { values }
        });
        let judge = |choice: &str, comparison: Comparison| {
            assert_eq!(comparison.wrong, 0, "{choice} on {conv:?}: {comparison}");
        };

        let choices = WeightGradient::<T>::choices(&problem, &device).unwrap();
        for choice in whole_and_some_split(&mut random, choices) {
            let dw = result_of::<T, WeightGradient<T>>(&stream, &choice, [&x, &dy], w.len());
            let name = choice.to_string();
            judge(&name, conv.compare_weight_gradient_sample([&x, &dy], &dw, tolerance, all));
            ran.insert(name);
        }

        // The forward tests cover these kernels. New here are the phases and the reversed weights.
        let choices = DataGradient::<T>::choices(&problem, &device).unwrap();
        let (families, mut met) =
            (["winograd", "strips", "phases", "contributions"], BTreeSet::new());
        let is_large = conv.input[0] > 3;
        for (place, choice) in choices.iter().enumerate() {
            let name = choice.to_string();
            let kind = (name.split(' ').next().map(str::to_owned), name.ends_with(" parts"));
            let is_special = families.iter().any(|&family| name.starts_with(family));
            let is_new = is_special && (!is_large || name.contains("unfused")) && met.insert(kind);
            if is_new || !is_large && (place == 0 || random.usize(..choices.len()) == 0) {
                let dx = result_of::<T, DataGradient<T>>(&stream, choice, [&dy, &w], x.len());
                let comparison = conv.compare_input_gradient_sample([&dy, &w], &dx, tolerance, all);
                judge(&name, comparison);
                ran_for_data.insert(name);
            }
        }
    }
    assert_every_kernel_ran::<T>("conv_weights", &ran);
    assert_reached(&ran_for_data, &["unfused", "phases_64x128", "phases_64x64", "contributions"]);
}

#[test]
fn an_infinity_that_no_window_meets_leaves_the_weights_gradient_alone() {
    let conv = Conv2d { stride: [2, 2], ..Conv2d::new([1, 1, 6, 5], [1, 1, 3, 3]) };
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let mut x = [1.0; 30];
    x[25..].fill(f32::INFINITY);
    let choices = WeightGradient::<f32>::choices(&roomy_problem::<f32>(&conv), stream.device());
    for choice in choices.unwrap() {
        let dw = result_of::<f32, WeightGradient<f32>>(&stream, &choice, [&x, &[1.0; 4]], 9);
        assert_eq!(dw, [4.0; 9], "{choice}");
    }
}
