//! Layers and their gradients on dense NCHW values, straight from their definitions.

use crate::Conv2d;

/// Every position in `shape`, in C order.
pub fn positions(shape: [usize; 4]) -> impl Iterator<Item = [usize; 4]> + Clone {
    let [_, channels, height, width] = shape;
    (0..shape.iter().product()).map(move |at: usize| {
        [
            at / width / height / channels,
            at / width / height % channels,
            at / width % height,
            at % width,
        ]
    })
}

/// The index of a position in C order.
pub fn index(shape: [usize; 4], position: [usize; 4]) -> usize {
    shape.iter().zip(position).fold(0, |index, (length, at)| index * length + at)
}

/// For each product of a convolution, its indices in the input, the weights and the output.
///
/// Each direction sums the products of two of the three into the third.
pub fn convolution_terms(conv: Conv2d) -> impl Iterator<Item = [usize; 3]> {
    let [filters, group_channels, rows, columns] = conv.weights;
    positions(conv.output_shape()).enumerate().flat_map(move |(output, [image, filter, y, x])| {
        positions([1, group_channels, rows, columns]).filter_map(
            move |[_, channel, row, column]| {
                let place = |axis: usize, at: usize, tap: usize| {
                    let place = (at * conv.stride[axis] + tap * conv.dilation[axis])
                        .checked_sub(conv.padding[axis]);
                    place.filter(|&place| place < conv.input[2 + axis])
                };
                let plane = filter / (filters / conv.groups) * group_channels + channel;
                let input =
                    index(conv.input, [image, plane, place(0, y, row)?, place(1, x, column)?]);
                Some([input, index(conv.weights, [filter, channel, row, column]), output])
            },
        )
    })
}

/// For each output of a pooling, the indices of its inputs. Pairs are height, then width.
pub fn pooling_windows(
    input: [usize; 4],
    window: [usize; 2],
    stride: [usize; 2],
    padding: [usize; 2],
) -> Vec<Vec<usize>> {
    let depthwise = Conv2d::new(input, [input[1], 1, window[0], window[1]]);
    let conv = Conv2d { stride, padding, groups: input[1], ..depthwise };
    let mut windows = vec![Vec::new(); conv.output_shape().iter().product()];
    convolution_terms(conv).for_each(|[input, _, output]| windows[output].push(input));
    windows
}

/// For each channel, the indices of its values.
pub fn channels(shape: [usize; 4]) -> Vec<Vec<usize>> {
    let mut channels = vec![Vec::new(); shape[1]];
    positions(shape).enumerate().for_each(|(at, [_, channel, ..])| channels[channel].push(at));
    channels
}

/// For each pixel, the indices of its channels.
pub fn pixels(shape: [usize; 4]) -> Vec<Vec<usize>> {
    let [batch, channels, height, width] = shape;
    let of_pixel = |[image, _, y, x]: [usize; 4]| {
        (0..channels).map(|channel| index(shape, [image, channel, y, x])).collect()
    };
    positions([batch, 1, height, width]).map(of_pixel).collect()
}

/// The mean and the biased variance of the values at `indices`.
pub fn moments(values: &[f64], indices: &[usize]) -> (f64, f64) {
    let mean = |term: &dyn Fn(f64) -> f64| {
        indices.iter().map(|&at| term(values[at])).sum::<f64>() / indices.len() as f64
    };
    let centre = mean(&|value| value);
    (centre, mean(&|value| (value - centre).powi(2)))
}

/// The gradient of `dy · function(x)`, by central differences. It shares no formula with any kernel.
pub fn gradient(function: impl Fn(&[f64]) -> Vec<f64>, x: &[f64], dy: &[f64]) -> Vec<f64> {
    const STEP: f64 = 1e-7;
    let mut moved = x.to_vec();
    let slope = |at: usize| {
        let [above, below] = [STEP, -STEP].map(|step| {
            moved[at] = x[at] + step;
            function(&moved)
        });
        moved[at] = x[at];
        let changes = above.iter().zip(below).map(|(above, below)| above - below);
        changes.zip(dy).map(|(change, dy)| change * dy).sum::<f64>() / (2.0 * STEP)
    };
    (0..x.len()).map(slope).collect()
}

/// Checks the formulas for a function's gradients on seeded inputs of these lengths.
#[cfg(test)]
pub(crate) fn assert_gradients(
    lengths: [usize; 3],
    function: impl Fn([&[f64]; 3]) -> Vec<f64>,
    gradients: impl Fn([&[f64]; 3], &[f64]) -> [Vec<f64>; 3],
) {
    let mut random = fastrand::Rng::with_seed(0);
    let mut seeded = |length| Vec::from_iter((0..length).map(|_| random.f64() * 2.0 - 1.0));
    let inputs = lengths.map(&mut seeded);
    let inputs = inputs.each_ref().map(Vec::as_slice);
    let dy = seeded(function(inputs).len());
    for (moved, found) in gradients(inputs, &dy).into_iter().enumerate() {
        let with =
            |x: &[f64]| function([0, 1, 2].map(|at| if at == moved { x } else { inputs[at] }));
        let expected = gradient(with, inputs[moved], &dy);
        assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tolerance;

    #[test]
    fn the_terms_sum_to_the_convolution() {
        let plain = Conv2d::new([2, 4, 5, 6], [6, 2, 2, 3]);
        let conv = Conv2d { stride: [2, 1], padding: [1, 2], dilation: [1, 2], groups: 2, ..plain };
        let operands = crate::Operands { bias: None, ..conv.seeded_operands::<f32>(1) };
        let mut sums = vec![0.0; conv.output_shape().iter().product()];
        convolution_terms(conv)
            .for_each(|[x, w, y]| sums[y] += operands.input[x] * operands.weights[w]);
        assert_eq!(conv.compare(&operands, &sums, Tolerance::AnyData).wrong, 0);
    }

    #[test]
    fn the_gradient_of_a_product_is_the_other_factor() {
        let found = gradient(|x| vec![x[0] * x[1], x[1]], &[3.0, 5.0], &[2.0, 1.0]);
        assert!((found[0] - 10.0).abs() < 1e-6 && (found[1] - 7.0).abs() < 1e-6, "{found:?}");
    }
}
