//! Every convolution kernel, on every simulated target, against the f64 reference.

use std::collections::BTreeSet;

use fastrand::Rng;
use hip_kernels::conv::{Candidate, Forward, Pass, Problem, Settings, candidates};
use hip_kernels::{Error, Float};
use hip_nn_reference::{Conv2d, Number, Tolerance};
use hip_rs::{Device, Stream};

/// One below, at and one above each tile's size, and the smallest sizes.
const FILTER_EDGES: [usize; 17] =
    [1, 2, 3, 4, 5, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129];
/// The same for pixels, then by fours, which is how the wide loads and stores meet an edge.
const PIXEL_EDGES: [usize; 17] =
    [1, 63, 64, 65, 127, 128, 129, 255, 256, 257, 4, 60, 68, 124, 132, 252, 260];

fn problem<T: Float>(conv: &Conv2d) -> Problem {
    let Conv2d { stride, padding, dilation, groups, .. } = *conv;
    Problem::new::<T>(conv.input, conv.weights, &Settings { stride, padding, dilation, groups })
        .unwrap()
}

fn factor(random: &mut Rng, number: usize) -> usize {
    random.choice((1..=number).filter(|&d| number.is_multiple_of(d)).collect::<Vec<_>>()).unwrap()
}

/// Random settings around a given number of filters per group and output pixels.
fn random_conv(random: &mut Rng, filters: usize, pixels: usize) -> Conv2d {
    let batch = factor(random, pixels).min(factor(random, pixels));
    let height = factor(random, pixels / batch);
    let output = [height, pixels / batch / height];
    let groups = if filters < 40 { random.usize(1..=3) } else { 1 };
    let filter = [random.usize(1..=4), random.usize(1..=3)];
    let channels = if random.bool() { 8 } else { random.usize(1..=9) };

    let mut conv = Conv2d::new(
        [batch, groups * channels, 0, 0],
        [groups * filters, channels, filter[0], filter[1]],
    );
    conv.groups = groups;
    for axis in 0..2 {
        let (stride, dilation) = (random.usize(1..=3), random.usize(1..=3));
        let reach = (filter[axis] - 1) * dilation + 1;
        let padded = (output[axis] - 1) * stride + reach + random.usize(..stride);
        let padding = random.usize(0..=3).min((padded - 1) / 2);
        conv.input[2 + axis] = padded - 2 * padding;
        (conv.stride[axis], conv.dilation[axis], conv.padding[axis]) = (stride, dilation, padding);
    }
    conv
}

fn random_pointwise(random: &mut Rng, filters: usize, pixels: usize) -> Conv2d {
    let batch = factor(random, pixels / 4);
    let height = factor(random, pixels / batch);
    let (groups, channels) = (random.usize(1..=2), 8 * random.usize(1..=4));
    let input = [batch, groups * channels, height, pixels / batch / height];
    Conv2d { groups, ..Conv2d::new(input, [groups * filters, channels, 1, 1]) }
}

fn shapes(random: &mut Rng) -> Vec<Conv2d> {
    let mut pixel_edges = PIXEL_EDGES;
    random.shuffle(&mut pixel_edges);
    let mut shapes = Vec::new();
    for (filters, pixels) in FILTER_EDGES.into_iter().zip(pixel_edges) {
        shapes.push(random_conv(random, filters, pixels));
        shapes.push(random_pointwise(random, filters, pixels.next_multiple_of(4)));
    }
    let padded = |padding, input, weights| Conv2d { padding, ..Conv2d::new(input, weights) };
    shapes.extend([
        // Long enough to split many ways.
        padded([1, 1], [1, 40, 3, 3], [20, 40, 3, 3]),
        Conv2d::new([1, 256, 2, 2], [20, 256, 1, 1]),
        // The largest padded filter that a tap's bits describe, the next, and an unpadded one.
        padded([7, 8], [1, 1, 4, 5], [5, 1, 15, 16]),
        padded([8, 8], [1, 1, 4, 5], [5, 1, 16, 16]),
        padded([1, 0], [1, 1, 3, 50], [5, 1, 2, 44]),
        // Windows that lie wholly in the padding.
        padded([3, 4], [2, 8, 2, 1], [6, 8, 1, 1]),
        // Offsets that wrap around 2^32.
        Conv2d {
            stride: [1_000_000_000, usize::MAX],
            dilation: [999_999_999, 1],
            ..padded([1_000_000_000, 0], [2, 4, 3, 70], [5, 4, 2, 3])
        },
    ]);
    shapes
}

/// Each kernel with its reduction whole, and a few of the ways to split it.
fn chosen_candidates(random: &mut Rng, problem: &Problem, device: &Device) -> Vec<Candidate> {
    let (mut whole, mut split): (Vec<_>, Vec<_>) =
        candidates(problem, device).into_iter().partition(|candidate| candidate.parts() == 1);
    random.shuffle(&mut split);
    whole.extend(split.into_iter().take(6));
    whole
}

/// Returns the names of the kernels that ran.
fn check<T: Float + Number>(stream: &Stream, random: &mut Rng, conv: &Conv2d) -> Vec<String> {
    let mut operands = conv.seeded_operands::<T>(random.u64(..));
    operands.bias.take_if(|_| random.u8(..4) == 0);
    let input = stream.upload(&operands.input).unwrap();
    let weights = stream.upload(&operands.weights).unwrap();
    let bias = operands.bias.as_ref().map(|bias| stream.upload(bias).unwrap());
    let poison = vec![T::nearest(f64::NAN); conv.output_shape().iter().product()];

    let run = |candidate| {
        let forward = Forward::<T>::with_candidate(stream, candidate).unwrap();
        let context = format!("{} on {conv:?}", forward.description());
        let mut output = stream.upload(&poison).unwrap();
        let mut result = poison.clone();
        forward
            .run_into(stream, &input, &weights, bias.as_ref(), &mut output)
            .and_then(|()| Ok(stream.read(&output, &mut result)?))
            .unwrap_or_else(|error| panic!("{context}: {error}"));
        let comparison = conv.compare(&operands, &result, Tolerance::RandomSigns);
        assert_eq!(comparison.wrong, 0, "{context}: {comparison}");
        forward.description()
    };
    chosen_candidates(random, &problem::<T>(conv), stream.device()).into_iter().map(run).collect()
}

fn check_every_kernel<T: Float + Number>(device: Device, seed: u64) {
    // Reused memory could hold an earlier kernel's correct partial sums.
    device.set_cache_limit(0).unwrap();
    let stream = device.create_stream().unwrap();
    let mut random = Rng::with_seed(seed);
    let ran: BTreeSet<String> = shapes(&mut random)
        .iter()
        .flat_map(|conv| check::<T>(&stream, &mut random, conv))
        .collect();

    let object = format!("hsaco/gfx803/conv_forward_{}.hsaco", T::NAME);
    let object = hsaco::CodeObject::parse(&std::fs::read(object).unwrap()).unwrap();
    for name in object.kernels().iter().map(hsaco::Kernel::name) {
        let was_split = || ran.iter().any(|description| description.ends_with(" parts"));
        let covered = if name.ends_with("add_partials") { was_split() } else { ran.contains(name) };
        assert!(covered, "no shape reaches {name}");
    }
}

macro_rules! on_device {
    ($module:ident, $device:expr, $seed:literal $(, #[$attribute:meta])?) => {
        mod $module {
            #[test]
            $(#[$attribute])?
            fn every_f32_kernel_matches_the_reference() {
                super::check_every_kernel::<f32>($device.unwrap(), $seed);
            }

            #[test]
            $(#[$attribute])?
            fn every_f16_kernel_matches_the_reference() {
                super::check_every_kernel::<half::f16>($device.unwrap(), $seed + 1);
            }
        }
    };
}

on_device!(gfx803, hip_sim::device("gfx803"), 10);
on_device!(gfx906, hip_sim::device("gfx906"), 20);
on_device!(gfx1030, hip_sim::device("gfx1030"), 30);
on_device!(gfx1100, hip_sim::device("gfx1100"), 40);
on_device!(nvidia, hip_cuda::device(), 50, #[ignore = "needs an NVIDIA GPU"]);

/// The first launch takes 127 images, which end 2 MiB short of the index range, and the second 2.
#[test]
#[ignore = "needs an NVIDIA GPU, and 8 GiB of memory on it and on the host"]
fn nvidia_runs_a_batch_past_the_index_range_as_several_launches() {
    let stream = hip_cuda::device().unwrap().create_stream().unwrap();
    let input = [129, 8, 724, 729];
    let padded = Conv2d { padding: [1, 1], ..Conv2d::new(input, [8, 8, 3, 3]) };
    for conv in [padded, Conv2d::new(input, [8, 8, 1, 1])] {
        let operands = conv.seeded_operands::<f32>(60);
        assert!(size_of_val(&operands.input[..]) > 1 << 31);
        let input = stream.upload(&operands.input).unwrap();
        let weights = stream.upload(&operands.weights).unwrap();
        let bias = operands.bias.as_ref().map(|bias| stream.upload(bias).unwrap());
        let mut result = vec![0.0; conv.output_shape().iter().product()];

        // The best candidate of each way to read the input.
        let mut methods = BTreeSet::new();
        for candidate in candidates(&problem::<f32>(&conv), stream.device()) {
            if !methods.insert(candidate.to_string().split('_').next().map(str::to_owned)) {
                continue;
            }
            result.fill(f32::NAN);
            let mut output = stream.upload(&result).unwrap();
            let forward = Forward::<f32>::with_candidate(&stream, candidate).unwrap();
            forward.run_into(&stream, &input, &weights, bias.as_ref(), &mut output).unwrap();
            stream.read(&output, &mut result).unwrap();
            assert!(!result.iter().any(|value| value.is_nan()), "{candidate} left a gap");
            let sample = conv.compare_sample(&operands, &result, Tolerance::RandomSigns, 1 << 24);
            assert_eq!(sample.wrong, 0, "{candidate}: {sample}");
        }
    }
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let conv = Conv2d::new([2, 3, 4, 4], [5, 3, 2, 2]);
    let forward = Forward::<f32>::new(&stream, &problem::<f32>(&conv)).unwrap();
    let right = [96usize, 60, 5, 90];
    for (index, name) in ["input", "weights", "bias", "output"].into_iter().enumerate() {
        for change in [-1, 1] {
            let mut lengths = right;
            lengths[index] = right[index].strict_add_signed(change);
            let [input, weights, bias, mut output] = lengths.map(|len| stream.zeros(len).unwrap());
            let outcome = forward.run_into(&stream, &input, &weights, Some(&bias), &mut output);
            assert!(matches!(outcome, Err(Error::Invalid(why)) if why.contains(name)), "{name}");
        }
    }
}

#[test]
fn a_problem_checked_for_a_smaller_type_is_refused() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let for_f16 = problem::<half::f16>(&Conv2d::new([1, 1, 1, 1], [1, 1, 1, 1]));
    assert!(matches!(Forward::<f32>::new(&stream, &for_f16), Err(Error::Invalid(_))));
}
