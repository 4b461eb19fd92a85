//! A convolution's three directions as they are defined, for the tuner to check kernels against.

use std::fmt;

use hip_kernels::conv::Settings;
use miopen_rs::internal::Direction;

use super::Request;
use crate::tuning::Sums;

/// The shapes are those of a valid forward convolution. The operands are the input and the weights
/// for [`Direction::Forward`], the output's gradient and the weights for the input's gradient, and
/// the input and the output's gradient for the weights'.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ConvSums {
    pub conv: Request,
    pub direction: Direction,
    pub input: [usize; 4],
    pub weights: [usize; 4],
    pub output: [usize; 4],
}

impl ConvSums {
    /// The input's pixel that one tap of one output's window meets, unless that is padding.
    fn source(&self, pixel: [usize; 2], tap: [usize; 2]) -> Option<[usize; 2]> {
        let Settings { stride, padding, dilation, .. } = self.conv.settings;
        let along = |axis: usize| {
            let padded = pixel[axis] * stride[axis] + tap[axis] * dilation[axis];
            padded.checked_sub(padding[axis][0]).filter(|&at| at < self.input[2 + axis])
        };
        Some([along(0)?, along(1)?])
    }

    /// The output's pixel whose window has this tap on the input's pixel, if any.
    fn window(&self, source: [usize; 2], tap: [usize; 2]) -> Option<[usize; 2]> {
        let Settings { stride, padding, dilation, .. } = self.conv.settings;
        let along = |axis: usize| {
            let start =
                (source[axis] + padding[axis][0]).checked_sub(tap[axis] * dilation[axis])?;
            let at = start / stride[axis];
            (start % stride[axis] == 0 && at < self.output[2 + axis]).then_some(at)
        };
        Some([along(0)?, along(1)?])
    }
}

impl Sums for ConvSums {
    fn lengths(&self) -> [usize; 3] {
        let [input, weights, output] =
            [self.input, self.weights, self.output].map(|shape| shape.iter().product());
        match self.direction {
            Direction::Forward => [input, weights, output],
            Direction::BackwardData => [output, weights, input],
            Direction::BackwardWeights => [input, output, weights],
        }
    }

    fn for_each_term(&self, element: usize, mut visit: impl FnMut(usize, usize)) {
        let Self { input, weights, output, .. } = *self;
        let (group_channels, group_filters) = (weights[1], weights[0] / self.conv.settings.groups);
        let first_channel = |filter: usize| filter / group_filters * group_channels;
        match self.direction {
            Direction::Forward => {
                let ([image, filter], pixel) = position(output, element);
                for (channel, tap) in planes(group_channels, weights) {
                    let Some(source) = self.source(pixel, tap) else { continue };
                    let value = index(input, [image, first_channel(filter) + channel], source);
                    visit(value, index(weights, [filter, channel], tap));
                }
            }
            Direction::BackwardData => {
                let ([image, channel], source) = position(input, element);
                for (filter, tap) in planes(group_filters, weights) {
                    let Some(pixel) = self.window(source, tap) else { continue };
                    let filter = channel / group_channels * group_filters + filter;
                    let weight = index(weights, [filter, channel % group_channels], tap);
                    visit(index(output, [image, filter], pixel), weight);
                }
            }
            Direction::BackwardWeights => {
                let ([filter, channel], tap) = position(weights, element);
                for (image, pixel) in planes(output[0], output) {
                    let Some(source) = self.source(pixel, tap) else { continue };
                    let value = index(input, [image, first_channel(filter) + channel], source);
                    visit(value, index(output, [image, filter], pixel));
                }
            }
        }
    }
}

impl fmt::Display for ConvSums {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, weights, output, .. } = self;
        let Settings { stride, padding, dilation, groups } = self.conv.settings;
        let direction = match self.direction {
            Direction::Forward => "forward",
            Direction::BackwardData => "backward data",
            Direction::BackwardWeights => "backward weights",
        };
        // The text is a key of the tuning cache, in which even padding is one number for each axis.
        let even = self.conv.settings.even_padding();
        let padding: &dyn fmt::Debug = even.as_ref().map_or(&padding, |even| even);
        write!(
            f,
            "conv2d {direction}, input {input:?}, weights {weights:?}, output {output:?}, \
             stride {stride:?}, padding {padding:?}, dilation {dilation:?}, groups {groups}"
        )?;
        self.conv.workspace_limit.map_or(Ok(()), |bytes| write!(f, ", workspace {bytes}"))
    }
}

/// Each pixel of `count` planes that have the shape's height and width.
fn planes(
    count: usize,
    [.., rows, columns]: [usize; 4],
) -> impl Iterator<Item = (usize, [usize; 2])> {
    let lines = (0..count).flat_map(move |plane| (0..rows).map(move |row| (plane, row)));
    lines.flat_map(move |(plane, row)| (0..columns).map(move |column| (plane, [row, column])))
}

fn index(shape: [usize; 4], plane: [usize; 2], pixel: [usize; 2]) -> usize {
    ((plane[0] * shape[1] + plane[1]) * shape[2] + pixel[0]) * shape[3] + pixel[1]
}

/// The inverse of [`index`].
fn position(shape: [usize; 4], index: usize) -> ([usize; 2], [usize; 2]) {
    let (line, plane) = (index / shape[3], index / shape[3] / shape[2]);
    ([plane / shape[1], plane % shape[1]], [line % shape[2], index % shape[3]])
}
