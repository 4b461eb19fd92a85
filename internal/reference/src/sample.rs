//! Grid sampling and deformable convolution, straight from their definitions.

use crate::Conv2d;
use crate::layers::{index, positions};
use crate::resize::Filter;

/// The value of a plane at a position, with the weights of `filter`. `source` says which pixel a tap
/// along an axis reads, if any.
pub fn interpolate(
    plane: &[f64],
    width: usize,
    (filter, [y, x]): (Filter, [f64; 2]),
    source: impl Fn(usize, f64) -> Option<usize>,
) -> f64 {
    let taps = |axis: usize, at: f64| {
        let tap = |step| {
            let tap = at.floor() + step;
            Some((source(axis, tap)?, filter.weight(tap, at, 1.0)))
        };
        [-1.0, 0.0, 1.0, 2.0].map(tap).into_iter().flatten()
    };
    let across = |row: usize| {
        taps(1, x).map(|(column, weight)| weight * plane[row * width + column]).sum::<f64>()
    };
    taps(0, y).map(|(row, weight)| weight * across(row)).sum()
}

/// The pixel at a whole position, if an axis of `length` has it.
pub fn inside(at: f64, length: usize) -> Option<usize> {
    (0.0..length as f64).contains(&at).then_some(at as usize)
}

/// The output of a deformable convolution with no bias, as torchvision defines it.
pub fn deformable(conv: &Conv2d, [input, offsets, mask, weights]: [&[f64]; 4]) -> Vec<f64> {
    let output @ [batch, filters, rows, columns] = conv.output_shape();
    let ([_, channels, height, width], [_, group_channels, down, across]) =
        (conv.input, conv.weights);
    let offset_groups = mask.len() / (batch * down * across * rows * columns);
    let one = |[image, filter, y, x]: [usize; 4]| {
        let term = |[_, own, row, column]: [usize; 4]| {
            let channel = filter / (filters / conv.groups) * group_channels + own;
            let group = channel / (channels / offset_groups);
            let tap = index([batch, offset_groups, down, across], [image, group, row, column]);
            let at = |plane: usize| (plane * rows + y) * columns + x;
            let position = [(0, y, row), (1, x, column)].map(|(axis, window, step)| {
                let padded = window * conv.stride[axis] + step * conv.dilation[axis];
                padded as f64 - conv.padding[axis] as f64 + offsets[at(2 * tap + axis)]
            });
            let plane = &input[(image * channels + channel) * height * width..];
            let source = |axis: usize, tap: f64| inside(tap, conv.input[2 + axis]);
            let value = interpolate(plane, width, (Filter::Linear, position), source);
            value * mask[at(tap)] * weights[index(conv.weights, [filter, own, row, column])]
        };
        positions([1, group_channels, down, across]).map(term).sum::<f64>()
    };
    positions(output).map(one).collect()
}
