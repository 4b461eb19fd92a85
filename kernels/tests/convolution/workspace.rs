//! Temporary memory stays within its limit.

use half::f16;
use hip_kernels::Float;
use hip_kernels::conv::{DataGradient, Forward, Pass, Problem, WeightGradient};
use hip_nn_reference::Conv2d;

use crate::problem;

/// The most bytes that any choice takes beside its tensors, which have these shapes.
fn most_bytes<T: Float, P: Pass<T>>(problem: &Problem, shapes: [[usize; 4]; 3]) -> usize {
    let device = hip_sim::Options::new().report_without_running().device("gfx906").unwrap();
    let stream = device.create_stream().unwrap();
    let [a, b, mut result] = shapes.map(|shape| stream.zeros::<T>(shape.iter().product()).unwrap());
    let bytes = |choice: &P::Choice| {
        let pass = P::with_choice(&stream, choice).unwrap();
        // With this, the peak from now on is the call's, and not an earlier choice's.
        let memory = device.memory_statistics();
        let _ballast = stream.zeros::<u8>(memory.peak_in_use - memory.in_use).unwrap();
        pass.apply(&stream, [&a, &b], &mut result).unwrap();
        let memory = device.memory_statistics();
        memory.peak_in_use - memory.in_use
    };
    P::choices(problem, &device).unwrap().iter().map(bytes).max().unwrap()
}

fn check<T: Float>(conv: Conv2d) {
    let [x, w, y] = [conv.input, conv.weights, conv.output_shape()];
    let bytes = |shape: [usize; 4]| shape.iter().product::<usize>() * size_of::<T>();
    let (plain, tensors) = (problem::<T>(&conv), bytes(x) + bytes(w) + bytes(y));
    let limits =
        [0, tensors / 3, 4 * tensors].map(|limit| (plain.with_workspace_limit(limit), limit));
    for (problem, limit) in limits.into_iter().chain([(plain, tensors)]) {
        let forward = most_bytes::<T, Forward<T>>(&problem, [x, w, y]);
        let data = most_bytes::<T, DataGradient<T>>(&problem, [y, w, x]);
        let weights = most_bytes::<T, WeightGradient<T>>(&problem, [x, y, w]);
        let context = format!("{forward}, {data} and {weights} of {limit} bytes for {conv:?}");
        assert!(forward.max(weights) <= limit, "{context}");
        assert!(data <= limit.max(bytes(w)), "{context}");
        assert!(limit <= tensors || forward.min(weights) > tensors / 2, "too few: {context}");
    }
}

#[test]
fn no_choice_takes_more_than_the_tensors_size_or_the_limit_that_is_set() {
    let padded = |input, weights| Conv2d { padding: [1, 1], ..Conv2d::new(input, weights) };
    for conv in [padded([2, 64, 7, 7], [64, 64, 3, 3]), padded([4, 16, 16, 16], [32, 16, 3, 3])] {
        check::<f32>(conv);
        check::<f16>(conv);
    }
}

#[test]
fn the_sum_of_many_parts_has_its_own_workspace_within_the_limit_too() {
    let conv = Conv2d::new([8, 1, 66, 66], [1, 1, 3, 3]);
    let limit = 1024 * 9 * size_of::<f32>();
    let problem = problem::<f32>(&conv).with_workspace_limit(limit);
    let shapes = [conv.input, conv.output_shape(), conv.weights];
    let bytes = most_bytes::<f32, WeightGradient<f32>>(&problem, shapes);
    assert!((limit / 2..=limit).contains(&bytes), "{bytes} of {limit}");
}
