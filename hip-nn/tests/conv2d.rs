//! Convolution as a user sees it, on the simulator.

use hip_nn::half::f16;
use hip_nn::{Conv2d, ErrorKind, Float, Tensor};
use hip_nn_reference::{self as reference, Number, Tolerance};
use hip_rs::Stream;

const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];

fn stream(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

fn assert_matches<T: Float + Number>(
    stream: &Stream,
    conv: &reference::Conv2d,
    operands: &reference::Operands<T>,
) {
    let plan = Conv2d::new()
        .stride(conv.stride)
        .padding(conv.padding)
        .dilation(conv.dilation)
        .groups(conv.groups)
        .plan::<T>(stream, &conv.input, &conv.weights)
        .unwrap();
    let input = Tensor::from_slice(stream, &operands.input, &conv.input).unwrap();
    let weights = Tensor::from_slice(stream, &operands.weights, &conv.weights).unwrap();
    let bias = operands.bias.as_ref().map(|b| Tensor::from_slice(stream, b, &[b.len()]).unwrap());
    let output = plan.forward(stream, &input, &weights, bias.as_ref()).unwrap();

    assert_eq!(output.shape(), conv.output_shape());
    let comparison =
        conv.compare(operands, &output.to_vec(stream).unwrap(), Tolerance::RandomSigns);
    assert_eq!(comparison.wrong, 0, "{plan:?} on {conv:?}: {comparison}");
}

fn random_conv(random: &mut fastrand::Rng) -> reference::Conv2d {
    let mut pair = |from, to| [random.usize(from..=to), random.usize(from..=to)];
    let (filter, stride, padding, dilation) = (pair(1, 5), pair(1, 3), pair(0, 3), pair(1, 2));
    let (spare, [batch, groups], [channels, filters]) = (pair(0, 12), pair(1, 3), pair(1, 12));
    let size = |axis: usize| (filter[axis] - 1) * dilation[axis] + 1 + spare[axis];
    reference::Conv2d {
        input: [batch, groups * channels, size(0), size(1)],
        weights: [groups * filters, channels, filter[0], filter[1]],
        stride,
        padding,
        surplus: [0; 2],
        dilation,
        groups,
    }
}

#[test]
fn seeded_shapes_match_the_reference_on_every_target() {
    let mut random = fastrand::Rng::with_seed(1);
    for target in TARGETS {
        let stream = stream(target);
        for seed in 0..25 {
            let conv = random_conv(&mut random);
            assert_matches::<f32>(&stream, &conv, &conv.seeded_operands(seed));
            assert_matches::<f16>(&stream, &conv, &conv.seeded_operands(seed));
        }
    }
}

#[test]
fn nan_and_infinity_reach_only_the_outputs_that_read_them() {
    let conv = reference::Conv2d {
        padding: [1, 1],
        ..reference::Conv2d::new([2, 3, 9, 9], [20, 3, 3, 3])
    };
    let mut operands = conv.seeded_operands::<f32>(1);
    operands.input[0] = f32::NAN;
    operands.input[283] = f32::INFINITY;
    // The first weight of a filter follows the last of the one before, whose sum must not see it.
    operands.weights[27 * 5] = f32::NAN;
    for target in TARGETS {
        assert_matches(&stream(target), &conv, &operands);
    }
}

#[test]
fn the_plan_uses_the_code_object_of_its_device() {
    for target in TARGETS {
        let plan = Conv2d::new().plan::<f32>(&stream(target), &[1; 4], &[1; 4]).unwrap();
        assert_eq!(plan.target().unwrap().processor(), target);
    }
}

#[test]
fn an_empty_batch_gives_an_empty_result() {
    let stream = stream("gfx803");
    let input = Tensor::<f32>::zeros(&stream, &[0, 64, 8, 8]).unwrap();
    let weights = Tensor::zeros(&stream, &[4, 64, 3, 3]).unwrap();
    let plan = Conv2d::new().plan(&stream, input.shape(), weights.shape()).unwrap();
    let output = plan.forward(&stream, &input, &weights, None).unwrap();
    assert_eq!(output.shape(), [0, 4, 6, 6]);
    assert!(output.to_vec(&stream).unwrap().is_empty());
}

#[test]
fn a_plan_runs_again_on_another_stream_and_replaces_its_output() {
    let first = stream("gfx906");
    let second = first.device().create_stream().unwrap();
    let conv = reference::Conv2d::new([16, 76, 9, 9], [32, 76, 1, 1]);
    let operands = conv.seeded_operands::<f32>(2);
    let input = Tensor::from_slice(&first, &operands.input, &conv.input).unwrap();
    let weights = Tensor::from_slice(&first, &operands.weights, &conv.weights).unwrap();
    let plan = Conv2d::new().plan(&first, &conv.input, &conv.weights).unwrap();

    let mut output = plan.forward(&first, &input, &weights, None).unwrap();
    let once = output.to_vec(&first).unwrap();
    plan.forward_into(&second, &input, &weights, None, &mut output).unwrap();
    assert_eq!(output.to_vec(&first).unwrap(), once);
}

#[test]
fn bad_shapes_and_settings_name_their_cause() {
    use ErrorKind::{InvalidShape, TooLarge};
    let stream = stream("gfx803");
    let conv = Conv2d::new();
    let (image, filters) = ([1, 4, 8, 8], [6, 4, 3, 3]);
    let cases: [(Conv2d, &[usize], &[usize], ErrorKind); 18] = [
        (conv, &[4, 8, 8], &filters, InvalidShape),
        (conv, &image, &[6, 4, 3], InvalidShape),
        (conv, &[1, 4, 0, 8], &filters, InvalidShape),
        (conv, &image, &[6, 3, 3, 3], InvalidShape),
        (conv.groups(0), &image, &filters, InvalidShape),
        (conv.groups(2), &image, &filters, InvalidShape),
        (conv.groups(4), &image, &[6, 1, 3, 3], InvalidShape),
        (conv.groups(4), &[3, 2, 8, 8], &[4, 2, 4, 4], InvalidShape),
        (conv.stride([1, 0]), &image, &filters, InvalidShape),
        (conv.dilation([0, 1]), &image, &filters, InvalidShape),
        (conv.padding([2, 2]), &[1, 4, 2, 2], &[6, 4, 7, 7], InvalidShape),
        (conv.dilation([1, usize::MAX]), &image, &filters, InvalidShape),
        (conv.padding([usize::MAX, 0]), &image, &filters, TooLarge),
        (conv.padding([50_000, 50_000]), &image, &filters, TooLarge),
        (conv, &[5, 24, 4903, 5078], &[1, 24, 3, 3], TooLarge),
        (conv, &[1, 1 << 15, 1, 1], &[1 << 14, 1 << 15, 1, 1], TooLarge),
        (conv, &[usize::MAX, 4, 8, 8], &filters, TooLarge),
        (conv.groups(1 << 27), &[1, 1 << 27, 1, 1], &[1 << 27, 1, 1, 1], TooLarge),
    ];
    let messages = cases.map(|(conv, input, weights, kind)| {
        let error = conv.plan::<f32>(&stream, input, weights).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        error.to_string()
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn the_index_range_is_exact_and_counts_bytes() {
    fn plans<T: Float>(width: usize) -> bool {
        Conv2d::new().plan::<T>(&stream("gfx803"), &[3, 1, 1, width], &[1; 4]).is_ok()
    }
    assert!(plans::<f32>((1 << 29) - 1) && !plans::<f32>(1 << 29));
    assert!(plans::<f16>((1 << 30) - 1) && !plans::<f16>(1 << 30));
}

#[test]
fn tensors_that_do_not_fit_the_plan_are_refused() {
    let stream = stream("gfx803");
    let right = [vec![1, 2, 3, 4], vec![6, 2, 1, 2], vec![6], vec![1, 6, 3, 3]];
    let plan = Conv2d::new().plan::<f32>(&stream, &right[0], &right[1]).unwrap();
    let messages = [0, 1, 2, 3].map(|index| {
        // The same number of elements, so that only the shape tells.
        let mut shapes = right.clone();
        shapes[index].push(1);
        let [input, weights, bias, mut output] =
            shapes.map(|shape| Tensor::zeros(&stream, &shape).unwrap());
        let error = plan.forward_into(&stream, &input, &weights, Some(&bias), &mut output);
        error.unwrap_err().to_string()
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_tensor_from_another_device_is_refused() {
    let (here, there) = (stream("gfx803"), stream("gfx803"));
    let plan = Conv2d::new().plan::<f32>(&here, &[1; 4], &[1; 4]).unwrap();
    let [local, foreign] = [&here, &there].map(|stream| Tensor::zeros(stream, &[1; 4]).unwrap());
    for (stream, input, weights) in [(&here, &local, &foreign), (&there, &foreign, &foreign)] {
        let error = plan.forward(stream, input, weights, None).unwrap_err();
        assert_eq!(error.hip().map(hip_rs::Error::kind), Some(hip_rs::ErrorKind::WrongDevice));
    }
}
