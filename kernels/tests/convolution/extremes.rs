//! Extreme and non-finite values: every kernel gives a plain sum's answers, in all three directions.

use std::collections::BTreeSet;

use fastrand::Rng;
use half::{bf16, f16};
use hip_kernels::Float;
use hip_kernels::conv::{DataGradient, Forward, Pass, WeightGradient};
use hip_nn_reference::{Comparison, Conv2d, Number, Operands, Tolerance, seeded};
use hip_rs::{Device, Stream};

use crate::gradients::result_of;
use crate::roomy_problem;

const INF: f64 = f64::INFINITY;
const NO_DATA: f64 = f32::MIN as f64;

/// A convolution's input, weights and output's gradient.
#[derive(Clone)]
struct Layer {
    conv: Conv2d,
    tensors: [Vec<f64>; 3],
}

impl Layer {
    fn flat(conv: Conv2d, grounds: [f64; 3]) -> Self {
        let lengths = [conv.input, conv.weights, conv.output_shape()].map(|s| s.iter().product());
        Self { conv, tensors: [0, 1, 2].map(|which| vec![grounds[which]; lengths[which]]) }
    }

    /// Checks, in each direction, the whole kernels and one split one of those whose name has `family`.
    /// Returns their names.
    fn check<T: Float + Number>(&self, stream: &Stream, family: &str, case: &str) -> Vec<String> {
        let [x, w, dy] = self
            .tensors
            .each_ref()
            .map(|values| values.iter().map(|&value| T::nearest(value)).collect::<Vec<_>>());
        let (conv, bound, all) = (&self.conv, Tolerance::AnyKernel, usize::MAX);
        let operands = Operands { input: x.clone(), weights: w.clone(), bias: None };
        let run = Run { stream, conv, family, case };
        [
            run.each::<T, Forward<T>>("output", [&x, &w], dy.len(), |y| {
                conv.compare(&operands, y, bound)
            }),
            run.each::<T, DataGradient<T>>("input's gradient", [&dy, &w], x.len(), |dx| {
                conv.compare_input_gradient_sample([&dy, &w], dx, bound, all)
            }),
            run.each::<T, WeightGradient<T>>("weights' gradient", [&x, &dy], w.len(), |dw| {
                conv.compare_weight_gradient_sample([&x, &dy], dw, bound, all)
            }),
        ]
        .concat()
    }
}

struct Run<'a> {
    stream: &'a Stream,
    conv: &'a Conv2d,
    family: &'a str,
    case: &'a str,
}

impl Run<'_> {
    fn each<T: Float + Number, P: Pass<T>>(
        &self,
        result: &str,
        operands: [&[T]; 2],
        length: usize,
        compare: impl Fn(&[T]) -> Comparison,
    ) -> Vec<String> {
        let Self { stream, conv, family, case } = *self;
        let mut choices = P::choices(&roomy_problem::<T>(conv), stream.device()).unwrap();
        let mut families_split = BTreeSet::new();
        choices.retain(|choice| {
            let name = choice.to_string();
            // Where a method has a product of its own, one way to make that is enough.
            let kind = match name.split_once(" by ") {
                Some((method, _)) => Some(method),
                None => name.split('_').next().filter(|_| name.ends_with(" parts")),
            };
            name.contains(family) && kind.is_none_or(|kind| families_split.insert(kind.to_owned()))
        });
        assert!(!choices.is_empty(), "no {family} kernel makes the {result} of {conv:?}");
        let check = |choice: &P::Choice| {
            let comparison = compare(&result_of::<T, P>(stream, choice, operands, length));
            assert_eq!(comparison.wrong, 0, "{case}: the {result} by {choice}: {comparison}");
            choice.to_string()
        };
        choices.iter().map(check).collect()
    }
}

fn same_size(channels: usize, filters: usize, [height, width]: [usize; 2]) -> Conv2d {
    Conv2d {
        padding: [1, 1],
        ..Conv2d::new([1, channels, height, width], [filters, channels, 3, 3])
    }
}

fn stream(device: Device) -> Stream {
    device.create_stream().unwrap()
}

fn simulated(target: &str) -> Stream {
    stream(hip_sim::device(target).unwrap())
}

/// Filters that copy their own channel, and a flat image with one value that is not.
fn identity(ground: f64, value: f64) -> Layer {
    let mut layer = Layer::flat(same_size(8, 8, [6, 6]), [ground, 0.0, ground]);
    let [x, w, dy] = &mut layer.tensors;
    (0..8).for_each(|channel| w[9 * 9 * channel + 4] = 1.0);
    (x[7], dy[36 + 35]) = (value, value);
    layer
}

fn check_identities(stream: &Stream) {
    for (ground, value) in [(1.0, 1e8), (1.0, NO_DATA), (0.001, -9999.0), (1.0, -INF), (0.0, 1e8)] {
        identity(ground, value).check::<f32>(stream, "winograd", &format!("{value} on {ground}"));
    }
    identity(0.001, 60_000.0).check::<f16>(stream, "winograd", "60000 on 0.001");

    let mut all_ones = Layer::flat(Conv2d::new([2, 8, 9, 9], [8, 8, 3, 3]), [1.0; 3]);
    all_ones.tensors[0][10] = -INF;
    all_ones.check::<f32>(stream, "winograd", "an infinity under ones");

    // One band less another, with no data at the same place in both.
    let mut difference = Layer::flat(same_size(8, 8, [6, 6]), [1.0, 0.0, 1.0]);
    let [x, w, _] = &mut difference.tensors;
    x[36..72].fill(3.0);
    (x[14], x[36 + 14], w[4], w[9 + 4]) = (1e9, 1e9, 1.0, -1.0);
    difference.check::<f32>(stream, "winograd", "extremes that cancel");

    let mut alone = Layer::flat(same_size(8, 8, [12, 12]), [0.0, 0.7, 0.0]);
    let [x, _, dy] = &mut alone.tensors;
    (x[0], *dy) = (1e8, seeded::<f32>(dy.len(), 1).into_iter().map(f64::from).collect());
    alone.check::<f32>(stream, "winograd", "an extreme with no ground");
}

#[test]
fn an_extreme_value_leaves_its_neighbours_alone_on_each_generation() {
    for target in ["gfx803", "gfx906", "gfx942", "gfx1030", "gfx1100", "gfx1201"] {
        check_identities(&simulated(target));
    }
}

/// Equal terms round the same way at each addition, which is the most that a sum can lose.
fn check_flat_grounds(
    stream: &Stream,
    channels: usize,
    size: [usize; 2],
    powers: impl Iterator<Item = u32>,
) {
    for power in powers {
        let value = 0.0013 * 1.9f64.powf(power.into());
        for spoilt_channels in [1, channels] {
            let mut layer = Layer::flat(same_size(channels, 8, size), [0.0013, 0.7, 0.3]);
            let [x, w, _] = &mut layer.tensors;
            w.iter_mut().step_by(9).for_each(|corner| *corner = 0.0);
            x.iter_mut()
                .step_by(size[0] * size[1])
                .take(spoilt_channels)
                .for_each(|first| *first = value);
            layer.check::<f32>(
                stream,
                "winograd",
                &format!("{value} in {spoilt_channels} channels"),
            );
        }
    }
}

#[test]
fn no_size_of_outlier_biases_a_long_sum_of_equal_terms() {
    check_flat_grounds(&simulated("gfx906"), 256, [2, 2], 12..26);
    check_flat_grounds(&simulated("gfx906"), 2048, [2, 2], 8..13);
    check_flat_grounds(&simulated("gfx906"), 8, [32, 32], (8..28).step_by(2));
}

/// Grounds, sparse filters and extremes of many kinds, which may cancel each other.
fn random_layer(random: &mut Rng, conv: Conv2d, extremes: &[f64]) -> Layer {
    let mut layer = Layer::flat(conv, [0.0; 3]);
    for (which, tensor) in layer.tensors.iter_mut().enumerate() {
        let (is_flat, scale) = (random.bool(), [1.0, 0.001][random.usize(..2)]);
        let zeros = if which == 1 { [0.0, 0.5, 0.95][random.usize(..3)] } else { 0.0 };
        tensor.fill_with(|| {
            let size = if is_flat { scale } else { scale * (0.5 + random.f64()) };
            if random.f64() < zeros {
                0.0
            } else if random.bool() {
                size
            } else {
                -size
            }
        });
    }
    let which = random.usize(..3);
    let [.., height, width] = [conv.input, conv.weights, conv.output_shape()][which];
    let (tensor, value) = (&mut layer.tensors[which], extremes[random.usize(..extremes.len())]);
    // One place, the same place in every plane, or a run of places.
    let (step, count) = [(1, 1), (height * width, usize::MAX), (1, 2 * width)][random.usize(..3)];
    let first = random.usize(..height * width);
    let is_signed = random.bool();
    for place in tensor[first..].iter_mut().step_by(step).take(count) {
        *place = if is_signed && random.bool() { -value } else { value };
    }
    layer
}

fn check_random_layers(stream: &Stream, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut random = Rng::with_seed(seed);
        let [channels, filters] = [(); 2].map(|()| [8, 16, 40][random.usize(..3)]);
        let size = [(); 2].map(|()| random.usize(3..10));
        let conv = Conv2d {
            padding: [random.usize(..3), random.usize(..3)],
            ..same_size(channels, filters, size)
        };
        let case = format!("seed {seed}");
        if seed % 4 == 0 {
            random_layer(&mut random, conv, &[6e4, INF, f64::NAN])
                .check::<f16>(stream, "winograd", &case);
        } else {
            let extremes = [9999.0, 1e6, 1e8, 1e20, NO_DATA, INF, f64::NAN];
            random_layer(&mut random, conv, &extremes).check::<f32>(stream, "winograd", &case);
        }
    }
}

#[test]
fn winograd_gives_plain_sums_next_to_extremes_of_many_kinds() {
    check_random_layers(&simulated("gfx803"), 0..24);
    check_random_layers(&simulated("gfx1100"), 24..48);
}

/// A layer of 32 filters that unfused Winograd takes in all three directions.
fn for_larger_blocks(channels: usize, filter: [usize; 2]) -> Conv2d {
    let batch = if filter.contains(&1) { 4 } else { 8 };
    Conv2d {
        padding: filter.map(|taps| taps / 2),
        ..Conv2d::new([batch, channels, 5, 6], [32, channels, filter[0], filter[1]])
    }
}

fn check_larger_blocks(stream: &Stream, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let (mut random, case) = (Rng::with_seed(seed), format!("seed {seed}"));
        let conv = for_larger_blocks(
            32,
            [[3, 3], [1, 7], [3, 3], [5, 5], [3, 3], [5, 1]][seed as usize % 6],
        );
        if seed % 5 == 4 {
            random_layer(&mut random, conv, &[6e4, INF, f64::NAN])
                .check::<f16>(stream, "unfused", &case);
        } else {
            let extremes = [9999.0, 1e6, 1e8, 1e20, NO_DATA, INF, f64::NAN];
            random_layer(&mut random, conv, &extremes).check::<f32>(stream, "unfused", &case);
        }
    }
}

/// On a flat ground: an outlier in one channel, in all, and in the first and the last with weights that cancel it.
fn check_outliers_in_larger_blocks(
    stream: &Stream,
    channels: usize,
    powers: impl Iterator<Item = u32>,
) {
    for power in powers {
        let value = 0.0013 * 1.9f64.powf(power.into());
        let mut layer = Layer::flat(for_larger_blocks(channels, [3, 3]), [0.0013, 0.7, 0.3]);
        let [x, w, _] = &mut layer.tensors;
        let (step, count) = [(1, 1), (1, channels), (channels - 1, 2)][power as usize % 3];
        x[7..].iter_mut().step_by(30 * step).take(count).for_each(|spoilt| *spoilt = value);
        if count == 2 {
            w.chunks_mut(9).skip(channels - 1).step_by(channels).for_each(|last| last.fill(-0.7));
        }
        layer.check::<f32>(
            stream,
            "unfused",
            &format!("{value} in {count} of {channels} channels"),
        );
    }
}

#[test]
fn unfused_winograd_gives_plain_sums_next_to_extremes() {
    check_larger_blocks(&simulated("gfx803"), 0..3);
    check_larger_blocks(&simulated("gfx1100"), 3..6);
    check_outliers_in_larger_blocks(&simulated("gfx906"), 64, [20, 22, 24].into_iter());
}

#[test]
#[ignore = "takes minutes"]
fn unfused_winograd_gives_plain_sums_next_to_many_more_extremes() {
    check_larger_blocks(&simulated("gfx906"), 6..110);
    check_outliers_in_larger_blocks(&simulated("gfx906"), 64, 6..32);
    check_outliers_in_larger_blocks(&simulated("gfx906"), 256, 9..27);
}

/// In the input's gradient, a tap that falls outside the output is no term. Elsewhere it meets a zero.
fn check_infinite_weights<T: Float + Number>(stream: &Stream) {
    let mut ran = BTreeSet::new();
    for conv in [
        Conv2d::new([1, 1, 3, 3], [1, 1, 3, 3]),
        same_size(8, 8, [5, 6]),
        Conv2d { stride: [2, 2], ..Conv2d::new([2, 4, 7, 6], [8, 4, 2, 2]) },
        Conv2d { stride: [2, 2], ..same_size(2, 8, [6, 5]) },
        Conv2d {
            groups: 2,
            dilation: [1, 2],
            padding: [2, 1],
            ..Conv2d::new([1, 6, 9, 7], [16, 3, 3, 2])
        },
    ] {
        let mut layer = Layer::flat(conv, [1.0; 3]);
        let weights = &mut layer.tensors[1];
        let last = weights.len() - 1;
        (weights[last], weights[0]) = (f64::NAN, INF);
        ran.extend(layer.check::<T>(stream, "", &format!("{conv:?}")));
    }
    for family in
        ["gather", "ragged", "winograd", "strips", "direct", "phases", "contributions", " parts"]
    {
        assert!(ran.iter().any(|name| name.contains(family)), "no shape reaches {family}");
    }
}

#[test]
fn a_weight_that_is_not_finite_spoils_only_the_sums_that_it_is_in() {
    check_infinite_weights::<f32>(&simulated("gfx803"));
    check_infinite_weights::<f16>(&simulated("gfx906"));
    check_infinite_weights::<f16>(&simulated("gfx1100"));
    check_infinite_weights::<bf16>(&simulated("gfx1201"));
    check_infinite_weights::<f16>(&simulated("gfx90a"));
    check_infinite_weights::<f32>(&simulated("gfx942"));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_gives_plain_sums_too() {
    let stream = stream(hip_cuda::device().unwrap());
    check_identities(&stream);
    check_flat_grounds(&stream, 1024, [4, 4], 4..30);
    check_flat_grounds(&stream, 8, [64, 64], 4..30);
    check_random_layers(&stream, 0..600);
    check_larger_blocks(&stream, 0..60);
    check_outliers_in_larger_blocks(&stream, 64, 6..32);
    check_infinite_weights::<f32>(&stream);
    check_infinite_weights::<f16>(&stream);
}
