//! Convolution and pooling along any number of axes, as lists of what meets what.

use crate::axes::position;

/// The windows along one axis: for each output, the input under each tap. One in the padding is `None`.
pub type Windows = Vec<Vec<Option<usize>>>;

/// Regular windows along one axis, as PyTorch's pooling defines them.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "they are PyTorch's")]
pub struct Slide {
    pub taps: usize,
    pub stride: usize,
    pub dilation: usize,
    /// Before the input and after it.
    pub padding: [usize; 2],
    pub ceil_mode: bool,
}

impl Slide {
    /// From a window's first tap to its last.
    pub fn reach(&self) -> usize {
        (self.taps - 1) * self.dilation + 1
    }

    /// The windows of an input of `length`. With `ceil_mode` the last may be cut short.
    pub fn windows(&self, length: usize) -> Windows {
        let [before, after] = self.padding;
        let (padded, reach) = (before + length + after, self.reach());
        let overhang = if self.ceil_mode { self.stride - 1 } else { 0 };
        let starts = (0..before + length)
            .step_by(self.stride)
            .filter(|start| start + reach <= padded + overhang);
        let taps = |start: usize| {
            let positions = (start..padded.min(start + reach)).step_by(self.dilation);
            positions.map(|at| at.checked_sub(before).filter(|&at| at < length)).collect()
        };
        starts.map(taps).collect()
    }
}

/// The windows of adaptive pooling: every input that overlaps an output's equal share.
pub fn adaptive(input: usize, output: usize) -> Windows {
    let share = |at: usize| at * input / output..((at + 1) * input).div_ceil(output);
    (0..output).map(|at| share(at).map(Some).collect()).collect()
}

/// The windows of an array of `size` in C order, from those of its axes.
pub fn combined(size: &[usize], axes: &[Windows]) -> Windows {
    let join = |outer: Windows, (&length, inner): (&usize, &Windows)| {
        let pair = |a: &[Option<usize>], b: &[Option<usize>]| {
            a.iter().flat_map(|&a| b.iter().map(move |&b| Some(a? * length + b?))).collect()
        };
        outer.iter().flat_map(|a| inner.iter().map(move |b| pair(a, b))).collect()
    };
    size.iter().zip(axes).fold(vec![vec![Some(0)]], join)
}

/// For each product of a convolution, its indices in the input, the weights and the output. `windows`
/// are those of one channel, and the shapes start with the batch or the filters, and the channels.
pub fn convolution_terms(input: &[usize], weights: &[usize], windows: &Windows) -> Vec<[usize; 3]> {
    let (volume, group_filters) =
        (input[2..].iter().product::<usize>(), weights[0] * weights[1] / input[1]);
    let (shape, mut terms) = ([input[0], weights[0], windows.len(), weights[1]], Vec::new());
    for index in 0..shape.iter().product() {
        let [image, filter, pixel, channel] = position(&shape, index)[..] else { unreachable!() };
        let plane = image * input[1] + filter / group_filters * weights[1] + channel;
        let first_weight = (filter * weights[1] + channel) * windows[pixel].len();
        let term = |(tap, at): (usize, &Option<usize>)| {
            Some([plane * volume + (*at)?, first_weight + tap, index / weights[1]])
        };
        terms.extend(windows[pixel].iter().enumerate().filter_map(term));
    }
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_axes_have_the_terms_of_conv2d() {
        let plain = crate::Conv2d::new([2, 4, 5, 6], [6, 2, 2, 3]);
        let conv = crate::Conv2d { stride: [2, 1], dilation: [1, 2], groups: 2, ..plain }
            .with_sides([[1, 0], [2, 3]]);
        let axes = [0, 1].map(|axis| {
            let (stride, dilation, padding) =
                (conv.stride[axis], conv.dilation[axis], conv.sides()[axis]);
            Slide { taps: conv.weights[2 + axis], stride, dilation, padding, ceil_mode: false }
                .windows(conv.input[2 + axis])
        });
        let terms =
            convolution_terms(&conv.input, &conv.weights, &combined(&conv.input[2..], &axes));
        assert_eq!(terms, Vec::from_iter(crate::layers::convolution_terms(conv)));
    }
}
