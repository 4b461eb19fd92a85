//! Seeded shapes round the edges of each tile.

use fastrand::Rng;
use hip_nn_reference::Conv2d;

/// One below, at and one above each tile's size, and the smallest sizes.
const FILTER_EDGES: [usize; 17] =
    [1, 2, 3, 4, 5, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129];
/// The same for pixels, then by fours, which is how the wide loads and stores meet an edge.
const PIXEL_EDGES: [usize; 17] =
    [1, 63, 64, 65, 127, 128, 129, 255, 256, 257, 4, 60, 68, 124, 132, 252, 260];

fn factor(random: &mut Rng, number: usize) -> usize {
    random.choice((1..=number).filter(|&d| number.is_multiple_of(d)).collect::<Vec<_>>()).unwrap()
}

/// Random settings around a given number of filters per group and output pixels.
pub fn random_conv(random: &mut Rng, filters: usize, pixels: usize) -> Conv2d {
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
        let padding = random.usize(0..=3).min(padded - 1);
        let after = random.usize(0..=3).min(padded - 1 - padding);
        conv.input[2 + axis] = padded - padding - after;
        conv.surplus[axis] = after.cast_signed() - padding.cast_signed();
        (conv.stride[axis], conv.dilation[axis], conv.padding[axis]) = (stride, dilation, padding);
    }
    conv
}

pub fn random_pointwise(random: &mut Rng, filters: usize, pixels: usize) -> Conv2d {
    let batch = factor(random, pixels / 4);
    let height = factor(random, pixels / batch);
    let (groups, channels) = (random.usize(1..=2), 8 * random.usize(1..=4));
    let input = [batch, groups * channels, height, pixels / batch / height];
    Conv2d { groups, ..Conv2d::new(input, [groups * filters, channels, 1, 1]) }
}

/// For Winograd: 3x3 of stride 1, with odd and even sides and any padding.
pub fn random_3x3(random: &mut Rng, filters: usize, channels: usize) -> Conv2d {
    let groups = if filters < 32 { random.usize(1..=2) } else { 1 };
    let padding = [random.usize(0..=3), random.usize(0..=2)];
    let [height, width] = padding.map(|padding| 3usize.saturating_sub(2 * padding).max(1));
    let input = [
        random.usize(1..=3),
        groups * channels,
        height + random.usize(..6),
        width + random.usize(..9),
    ];
    let plain = Conv2d::new(input, [groups * filters, channels, 3, 3]);
    with_any_surplus(random, Conv2d { groups, padding, ..plain })
}

/// With up to three zeros after each axis, and at least as many as its undilated filter needs.
fn with_any_surplus(random: &mut Rng, conv: Conv2d) -> Conv2d {
    let surplus = [0, 1].map(|axis| {
        let before = conv.padding[axis];
        let least = conv.weights[2 + axis].saturating_sub(before + conv.input[2 + axis]);
        random.usize(least..=3).cast_signed() - before.cast_signed()
    });
    Conv2d { surplus, ..conv }
}

/// Padded at one end only, so that taps miss the input at the other end or nowhere.
fn one_sided() -> [Conv2d; 4] {
    let after = |surplus, input, weights| Conv2d { surplus, ..Conv2d::new(input, weights) };
    [
        after([2, 1], [2, 8, 4, 5], [8, 8, 3, 3]),
        Conv2d { padding: [2, 1], ..after([-2, -1], [2, 8, 4, 5], [8, 8, 3, 3]) },
        after([0, 2], [2, 8, 2, 2], [8, 8, 1, 1]),
        Conv2d { stride: [2, 2], ..after([1, 1], [1, 8, 6, 7], [8, 8, 3, 3]) },
    ]
}

/// For unfused Winograd: filters of one piece and of several, along both axes and along one, with dilation and groups.
/// They take long, so each call gives only some.
fn wide_layers(random: &mut Rng) -> [Conv2d; 4] {
    let square = [(32, [3, 3], 2, 2), (35, [5, 5], 1, 1), (17, [7, 3], 1, 1), (33, [3, 3], 1, 1)];
    let [any, across, down] = [square[random.usize(..4)], (16, [1, 7], 2, 1), (18, [11, 1], 1, 1)]
        .map(|(channels, filter, dilation, groups)| {
            let reach = filter.map(|taps| (taps - 1) * dilation);
            let [height, width] =
                reach.map(|reach| if reach > 0 { reach.max(8) + random.usize(1..4) } else { 3 });
            let weights = [groups * random.usize(16..20), channels, filter[0], filter[1]];
            let plain = Conv2d::new([4, groups * channels, height, width], weights);
            Conv2d {
                padding: reach.map(|reach| reach / 2),
                dilation: [dilation; 2],
                groups,
                ..plain
            }
        });
    // Its rows are whole blocks, which are stored in runs.
    let aligned =
        Conv2d { padding: [random.usize(..2), 1], ..Conv2d::new([8, 32, 7, 8], [32, 32, 3, 3]) };
    [any, across, down, aligned]
}

/// For strips: few filters in each group, and heights on both sides of a strip's.
pub fn random_narrow(random: &mut Rng, filter: [usize; 2], stride: usize) -> Conv2d {
    let (groups, channels, filters) =
        (random.usize(1..=3), random.usize(1..=2), random.usize(1..=4));
    let [height, width] = [filter[0] + random.usize(..20), filter[1] + random.usize(..12)];
    let weights = [groups * filters, channels, filter[0], filter[1]];
    let conv = Conv2d {
        groups,
        stride: [stride, random.usize(1..=2)],
        padding: [random.usize(0..=3), random.usize(0..=1)],
        ..Conv2d::new([random.usize(1..=3), groups * channels, height, width], weights)
    };
    with_any_surplus(random, conv)
}

pub fn forward_shapes(random: &mut Rng) -> Vec<Conv2d> {
    let mut pixel_edges = PIXEL_EDGES;
    random.shuffle(&mut pixel_edges);
    let mut shapes = one_sided().to_vec();
    for (filters, pixels) in FILTER_EDGES.into_iter().zip(pixel_edges) {
        shapes.push(random_conv(random, filters, pixels));
        shapes.push(random_pointwise(random, filters, pixels.next_multiple_of(4)));
    }
    for (filters, channels) in [(1, 8), (15, 16), (17, 8), (31, 24), (32, 8), (33, 40), (65, 8)] {
        shapes.push(random_3x3(random, filters, channels));
    }
    for rows in 1..=8 {
        shapes.extend([1, 2].map(|stride| random_narrow(random, [rows, 1 + rows % 3], stride)));
    }
    shapes.extend(wide_layers(random));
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

pub fn gradient_shapes(random: &mut Rng) -> Vec<Conv2d> {
    let mut shapes = one_sided().to_vec();
    for filters in [1, 31, 33, 65, 129] {
        let pixels = random.usize(1..=40);
        shapes.push(random_conv(random, filters, pixels));
        shapes.push(random_pointwise(random, filters, pixels.next_multiple_of(4)));
    }
    for (filters, channels) in [(1, 33), (8, 1), (16, 17), (32, 32), (33, 31)] {
        shapes.push(random_3x3(random, filters, channels));
    }
    shapes.extend([1, 2, 1, 2, 1, 2].map(|stride| random_narrow(random, [3, 3], stride)));
    shapes.extend(
        [[5, 1], [5, 2], [7, 1]].map(|[side, stride]| random_narrow(random, [side; 2], stride)),
    );
    shapes.extend(wide_layers(random));
    // Phases of unequal lengths, phases with no taps, and patches.
    for (side, stride, filters) in [(3, 2, 8), (4, 2, 16), (2, 3, 8), (4, 4, 5)] {
        let plain = Conv2d::new([2, 6, 11, 12], [2 * filters, 3, side, side]);
        shapes.push(Conv2d {
            stride: [stride; 2],
            padding: [random.usize(..3), 1],
            groups: 2,
            ..plain
        });
    }
    shapes.push(Conv2d::new([3, 132, 3, 4], [5, 132, 1, 1]));
    shapes.push(Conv2d {
        stride: [2, 2],
        padding: [3, 3],
        ..Conv2d::new([1, 3, 19, 10], [8, 3, 7, 7])
    });
    // The farthest taps that are gathered, and offsets that wrap around 2^32.
    for far in [65_535, 999_999_999] {
        let (stride, padding, dilation) = ([far, 1], [far, 0], [far, 1]);
        shapes.push(Conv2d {
            stride,
            padding,
            dilation,
            ..Conv2d::new([2, 2, 3, 9], [3, 2, 2, 3])
        });
    }
    shapes
}
