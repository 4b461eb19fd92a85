//! The matrix tile, whose lanes differ with the family and the type. Edges are the other tests' concern.

use std::collections::BTreeSet;

use half::{bf16, f16};
use hip_kernels::Float;
use hip_kernels::conv::{DataGradient, Forward, Pass, WeightGradient};
use hip_nn_reference::{Comparison, Conv2d, Number, Operands, Tolerance, seeded};
use hip_rs::Stream;

use crate::gradients::result_of;
use crate::roomy_problem;

/// Runs each tiled kernel that is not in `ran` yet, and one split reduction of each pass.
fn check_new_kernels<T: Float + Number, P: Pass<T>>(
    stream: &Stream,
    conv: &Conv2d,
    (operands, length): ([&[T]; 2], usize),
    ran: &mut BTreeSet<String>,
    compare: impl Fn(&[T]) -> Comparison,
) {
    for choice in P::choices(&roomy_problem::<T>(conv), stream.device()).unwrap() {
        let name = choice.to_string();
        let is_tiled = ["pointwise", "gather", "ragged"].iter().any(|it| name.starts_with(it));
        let key = if name.ends_with(" parts") { std::any::type_name::<P>() } else { &name };
        if is_tiled && ran.insert(key.into()) {
            let comparison = compare(&result_of::<T, P>(stream, &choice, operands, length));
            assert_eq!(comparison.wrong, 0, "{} {name} on {conv:?}: {comparison}", T::KERNEL_TYPE);
        }
    }
}

fn check<T: Float + Number>(target: &str) {
    let device = hip_sim::device(target).unwrap();
    device.set_cache_limit(0).unwrap();
    let stream = &device.create_stream().unwrap();
    // A sample has results from every wave, and nearly every lane.
    let (tolerance, sample) = (Tolerance::RandomSigns, 2048);
    let padded = |input, weights| Conv2d { padding: [1, 1], ..Conv2d::new(input, weights) };
    let mut ran = BTreeSet::new();

    // Each fills the largest tile, and takes whole steps and part of one.
    for conv in [padded([2, 8, 8, 8], [128, 8, 3, 3]), Conv2d::new([2, 72, 8, 8], [128, 72, 1, 1])]
    {
        let operands = Operands { bias: None, ..conv.seeded_operands::<T>(1) };
        let launch = ([&operands.input[..], &operands.weights], 128 * 128);
        check_new_kernels::<T, Forward<T>>(stream, &conv, launch, &mut ran, |y| {
            conv.compare_sample(&operands, y, tolerance, sample)
        });
    }
    for conv in
        [padded([2, 14, 6, 6], [128, 14, 3, 3]), Conv2d::new([2, 128, 6, 6], [128, 128, 1, 1])]
    {
        let shapes = [(conv.input, 2), (conv.output_shape(), 3)];
        let [x, dy] = shapes.map(|(shape, seed)| seeded::<T>(shape.iter().product(), seed));
        let launch = ([&x[..], &dy], conv.weights.iter().product());
        check_new_kernels::<T, WeightGradient<T>>(stream, &conv, launch, &mut ran, |dw| {
            conv.compare_weight_gradient_sample([&x, &dy], dw, tolerance, sample)
        });
    }
    // 14 forward kernels, 5 for the weights, and a split of each.
    assert_eq!(ran.len(), 21, "{ran:?}");

    // The input's gradient runs the forward kernels, with interleaved outputs.
    let conv = Conv2d { stride: [2, 2], ..padded([1, 24, 7, 6], [24, 24, 3, 3]) };
    let shapes = [(conv.output_shape(), 4), (conv.weights, 5)];
    let [dy, w] = shapes.map(|(shape, seed)| seeded::<T>(shape.iter().product(), seed));
    let choices = DataGradient::<T>::choices(&roomy_problem::<T>(&conv), &device).unwrap();
    let choice = choices.iter().find(|it| it.to_string().contains("gather_64x64")).unwrap();
    let dx = result_of::<T, DataGradient<T>>(stream, choice, [&dy, &w], 24 * 7 * 6);
    let comparison = conv.compare_input_gradient_sample([&dy, &w], &dx, tolerance, sample);
    assert_eq!(comparison.wrong, 0, "{} {choice}: {comparison}", T::KERNEL_TYPE);
}

macro_rules! on_targets {
    ($($target:ident: $($element:ty),+;)+) => {$(
        #[test]
        fn $target() {
            $(check::<$element>(stringify!($target));)+
        }
    )+};
}

on_targets! {
    gfx1100: bf16;
    gfx1151: f16, bf16;
    gfx1201: f16, bf16;
    gfx908: f32, f16, bf16;
    gfx90a: f32, f16, bf16;
    gfx942: f32, f16, bf16;
}
