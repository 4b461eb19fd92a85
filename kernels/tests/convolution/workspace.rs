//! Temporary memory stays within its limit.

use half::f16;
use hip_kernels::Float;
use hip_kernels::conv::{DataGradient, Forward, Pass, Problem, WeightGradient};
use hip_nn_reference::{Comparison, Conv2d, Operands, Tolerance, seeded};

use crate::gradients::result_of;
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
    assert_eq!(plain.workspace_limit(), 256 << 20);
    for (problem, limit) in
        limits.into_iter().chain([(plain.with_workspace_limit(tensors), tensors)])
    {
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
fn no_choice_takes_more_than_the_limit() {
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

#[test]
fn a_large_layers_default_limit_is_the_size_of_its_tensors() {
    let conv = Conv2d::new([1, 64, 1024, 1024], [64, 64, 1, 1]);
    assert_eq!(problem::<f32>(&conv).workspace_limit(), (512 << 20) + 64 * 64 * 4);
}

/// Runs the best choice of `family` within `limit`, and gives how many times it launched the kernel `last`.
fn rounds<P: Pass<f32>>(
    conv: &Conv2d,
    (family, limit, last): (&str, usize, &str),
    [a, b, like]: [&[f32]; 3],
    compare: impl Fn(&[f32]) -> Comparison,
) -> usize {
    let device = hip_sim::Options::new().reports(true).device("gfx906").unwrap();
    let stream = device.create_stream().unwrap();
    let choices = P::choices(&problem::<f32>(conv).with_workspace_limit(limit), &device).unwrap();
    let choice = choices.iter().find(|choice| choice.to_string().contains(family)).unwrap();
    let comparison = compare(&result_of::<f32, P>(&stream, choice, [a, b], like.len()));
    assert_eq!(comparison.wrong, 0, "{choice}: {comparison}");
    let taken = device.memory_statistics().peak_in_use - 4 * (a.len() + b.len() + like.len());
    // A table of taps is not temporary.
    assert!(taken <= limit + 256, "{choice} took {taken} bytes");
    hip_sim::take_reports(&device).unwrap().iter().filter(|it| it.kernel().contains(last)).count()
}

#[test]
fn a_batch_passes_through_a_small_workspace_in_rounds() {
    let (bound, all) = (Tolerance::RandomSigns, usize::MAX);
    let tensors = |conv: &Conv2d| {
        [conv.input, conv.weights, conv.output_shape()]
            .map(|shape| seeded(shape.iter().product(), shape[1] as u64))
    };

    // Its 150 blocks are cut in the middle of an image.
    let conv = Conv2d { padding: [0, 1], ..Conv2d::new([3, 32, 10, 19], [16, 32, 1, 3]) };
    let [x, w, dy] = &tensors(&conv);
    let operands = Operands { input: x.clone(), weights: w.clone(), bias: None };
    let judge = |y: &[f32]| conv.compare(&operands, y, bound);
    assert_eq!(rounds::<Forward<f32>>(&conv, ("unfused", 200_000, "output"), [x, w, dy], judge), 2);
    let judge = |dw: &[f32]| conv.compare_weight_gradient_sample([x, dy], dw, bound, all);
    assert_eq!(
        rounds::<WeightGradient<f32>>(&conv, ("unfused", 180_000, "gradient"), [x, dy, w], judge),
        2
    );

    let conv = Conv2d { stride: [2, 2], ..Conv2d::new([5, 3, 9, 9], [8, 3, 3, 3]) };
    let [x, w, dy] = &tensors(&conv);
    let judge = |dx: &[f32]| conv.compare_input_gradient_sample([dy, w], dx, bound, all);
    assert_eq!(
        rounds::<DataGradient<f32>>(&conv, ("contributions", 4_500, "add_"), [dy, w, x], judge),
        3
    );
}
