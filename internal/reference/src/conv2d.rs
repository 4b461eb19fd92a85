//! Convolution, straight from its definition.

use crate::comparison::{Comparison, Sum, Tolerance};
use crate::layers::{convolution_terms, positions};
use crate::{Number, seeded};

/// A valid convolution, as `torch.nn.functional.conv2d` defines it. Pairs are height, then width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conv2d {
    /// NCHW.
    pub input: [usize; 4],
    /// KCRS.
    pub weights: [usize; 4],
    /// The step between windows.
    pub stride: [usize; 2],
    /// Zeros on both sides.
    pub padding: [usize; 2],
    /// How many more zeros follow the input than come before it.
    pub surplus: [isize; 2],
    /// The step between taps.
    pub dilation: [usize; 2],
    /// Independent slices of the channels and filters.
    pub groups: usize,
}

/// A convolution's data, in C order.
pub struct Operands<T> {
    /// NCHW.
    pub input: Vec<T>,
    /// KCRS.
    pub weights: Vec<T>,
    /// One value per filter.
    pub bias: Option<Vec<T>>,
}

impl Conv2d {
    /// With a stride and dilation of 1, no padding and one group.
    pub fn new(input: [usize; 4], weights: [usize; 4]) -> Self {
        let (stride, padding, dilation) = ([1; 2], [0; 2], [1; 2]);
        Self { input, weights, stride, padding, surplus: [0; 2], dilation, groups: 1 }
    }

    /// With so many zeros before and after each axis.
    pub fn with_sides(self, sides: [[usize; 2]; 2]) -> Self {
        let surplus = sides.map(|[before, after]| after.cast_signed() - before.cast_signed());
        Self { padding: sides.map(|[before, _]| before), surplus, ..self }
    }

    /// With the least padding that gives a window to each stride of the input. An odd zero goes last.
    pub fn with_same_padding(self) -> Self {
        self.with_sides([0, 1].map(|axis| {
            let (length, stride) = (self.input[2 + axis], self.stride[axis]);
            let last_start = (length - 1) / stride * stride;
            let last_tap = last_start + (self.weights[2 + axis] - 1) * self.dilation[axis];
            let total = last_tap.saturating_sub(length - 1);
            [total / 2, total - total / 2]
        }))
    }

    /// For each axis, the zeros before it and after it.
    pub fn sides(&self) -> [[usize; 2]; 2] {
        [0, 1].map(|axis| {
            let before = self.padding[axis];
            [before, before.checked_add_signed(self.surplus[axis]).expect("it is valid")]
        })
    }

    /// NCHW.
    pub fn output_shape(&self) -> [usize; 4] {
        let length = |axis: usize| {
            let reach = (self.weights[2 + axis] - 1) * self.dilation[axis] + 1;
            let [before, after] = self.sides()[axis];
            (before + self.input[2 + axis] + after - reach) / self.stride[axis] + 1
        };
        [self.input[0], self.weights[0], length(0), length(1)]
    }

    /// How many multiply-adds the definition takes.
    pub fn products(&self) -> usize {
        self.output_shape().iter().chain(&self.weights[1..]).product()
    }

    /// Random operands, with a bias.
    pub fn seeded_operands<T: Number>(&self, seed: u64) -> Operands<T> {
        let stream = |index: u64| seed.wrapping_mul(3).wrapping_add(index);
        Operands {
            input: seeded(self.input.iter().product(), stream(0)),
            weights: seeded(self.weights.iter().product(), stream(1)),
            bias: Some(seeded(self.weights[0], stream(2))),
        }
    }

    /// Checks every element of `output`.
    pub fn compare<T: Number>(
        &self,
        operands: &Operands<T>,
        output: &[T],
        tolerance: Tolerance,
    ) -> Comparison {
        self.compare_sample(operands, output, tolerance, usize::MAX)
    }

    /// Checks as many elements as `product_budget` multiply-adds allow: the first, the last, and
    /// one at random from each of as many equal stretches of `output`.
    pub fn compare_sample<T: Number>(
        &self,
        operands: &Operands<T>,
        output: &[T],
        tolerance: Tolerance,
        product_budget: usize,
    ) -> Comparison {
        let shape = self.output_shape();
        assert_eq!(output.len(), shape.iter().product(), "the output should be {shape:?}");
        let affordable = product_budget / self.weights[1..].iter().product::<usize>();
        Comparison::of_sample(output, affordable, tolerance, |at| self.exact(operands, shape, at))
    }

    /// As `compare_sample`, for the input's gradient. `slopes` is the output's.
    pub fn compare_input_gradient_sample<T: Number>(
        &self,
        [slopes, weights]: [&[T]; 2],
        gradient: &[T],
        tolerance: Tolerance,
        product_budget: usize,
    ) -> Comparison {
        let [_, filters, height, width] = self.output_shape();
        let [_, group_channels, rows, columns] = self.weights;
        let group_filters = filters / self.groups;
        let window = |axis: usize, position: usize, tap: usize| {
            let start = (position + self.padding[axis]).checked_sub(tap * self.dilation[axis])?;
            let window = start / self.stride[axis];
            (start % self.stride[axis] == 0 && window < [height, width][axis]).then_some(window)
        };
        let affordable = product_budget / (group_filters * rows * columns);
        Comparison::of_sample(gradient, affordable, tolerance, |index| {
            let [image, channel, y, x] = position_in(self.input, index);
            let mut sum = Sum::default();
            for tap in 0..rows * columns {
                let Some((y, x)) = window(0, y, tap / columns).zip(window(1, x, tap % columns))
                else {
                    continue;
                };
                for filter in (channel / group_channels * group_filters..).take(group_filters) {
                    let slope = slopes[((image * filters + filter) * height + y) * width + x];
                    let kernel = filter * group_channels + channel % group_channels;
                    sum.add_product(slope.into(), weights[kernel * rows * columns + tap].into());
                }
            }
            sum
        })
    }

    /// As `compare_sample`, for the weights' gradient. `slopes` is the output's.
    pub fn compare_weight_gradient_sample<T: Number>(
        &self,
        [input, slopes]: [&[T]; 2],
        gradient: &[T],
        tolerance: Tolerance,
        product_budget: usize,
    ) -> Comparison {
        let [batch, filters, rows, columns] = self.output_shape();
        let [_, channels, height, width] = self.input;
        let affordable = product_budget / (batch * rows * columns).max(1);
        Comparison::of_sample(gradient, affordable, tolerance, |index| {
            let [filter, channel, tap_y, tap_x] = position_in(self.weights, index);
            let channel = filter / (filters / self.groups) * self.weights[1] + channel;
            let mut sum = Sum::default();
            for (image, row) in (0..batch).flat_map(|image| (0..rows).map(move |y| (image, y))) {
                for column in 0..columns {
                    let place = self.position(0, row, tap_y).zip(self.position(1, column, tap_x));
                    let offset = |(y, x)| ((image * channels + channel) * height + y) * width + x;
                    // The padding is multiplied as zeros, which an infinite slope makes NaN.
                    let value = place.map_or(0.0, |place| input[offset(place)].into());
                    let slope =
                        slopes[((image * filters + filter) * rows + row) * columns + column];
                    sum.add_product(value, slope.into());
                }
            }
            sum
        })
    }

    /// Checks every element of the gradients of the input, the weights and the bias, for data of random
    /// signs. `slopes` is the output's gradient.
    pub fn compare_gradients<T: Number>(
        &self,
        operands: &Operands<T>,
        slopes: &[T],
        found: [&[T]; 3],
    ) -> [Comparison; 3] {
        let widen = |values: &[T]| Vec::from_iter(values.iter().map(|&value| value.into()));
        let sums = self.exact_gradients(
            &widen(&operands.input),
            &widen(&operands.weights),
            &widen(slopes),
        );
        [0, 1, 2].map(|which| Comparison::against(found[which], &sums[which]))
    }

    fn exact_gradients(&self, input: &[f64], weights: &[f64], slopes: &[f64]) -> [Vec<Sum>; 3] {
        let [mut dx, mut dw, mut db] =
            [input.len(), weights.len(), self.weights[0]].map(|len| vec![Sum::default(); len]);
        convolution_terms(*self).for_each(|[x, w, y]| {
            dx[x].add_product(weights[w], slopes[y]);
            dw[w].add_product(input[x], slopes[y]);
        });
        for ([_, filter, ..], &slope) in positions(self.output_shape()).zip(slopes) {
            db[filter].add_product(slope, 1.0);
        }
        [dx, dw, db]
    }

    fn exact<T: Number>(&self, operands: &Operands<T>, shape: [usize; 4], index: usize) -> Sum {
        let [_, channels, height, width] = self.input;
        let [filters, group_channels, rows, columns] = self.weights;
        let [image, filter, y, x] = position_in(shape, index);
        let first_channel = filter / (filters / self.groups) * group_channels;

        let mut sum = Sum::default();
        for channel in 0..group_channels {
            let plane = image * channels + first_channel + channel;
            for row in 0..rows {
                for column in 0..columns {
                    let value = match (self.position(0, y, row), self.position(1, x, column)) {
                        (Some(y), Some(x)) => {
                            operands.input[(plane * height + y) * width + x].into()
                        }
                        _ => 0.0,
                    };
                    let tap = ((filter * group_channels + channel) * rows + row) * columns + column;
                    sum.add_product(value, operands.weights[tap].into());
                }
            }
        }
        if let Some(bias) = &operands.bias {
            sum.add_product(bias[filter].into(), 1.0);
        }
        sum
    }

    /// Where a window's tap falls in the input, unless it falls in the padding.
    fn position(&self, axis: usize, window: usize, tap: usize) -> Option<usize> {
        (window * self.stride[axis] + tap * self.dilation[axis])
            .checked_sub(self.padding[axis])
            .filter(|&position| position < self.input[2 + axis])
    }
}

fn position_in(shape: [usize; 4], index: usize) -> [usize; 4] {
    [0, 1, 2, 3].map(|axis| index / shape[axis + 1..].iter().product::<usize>() % shape[axis])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_acts_as_in_pytorch() {
        let conv = Conv2d {
            stride: [2, 1],
            padding: [1, 0],
            dilation: [1, 2],
            groups: 2,
            ..Conv2d::new([1, 2, 3, 4], [2, 1, 2, 2])
        };
        let operands = Operands {
            input: (0..24u8).map(f32::from).collect(),
            weights: (1..9u8).map(f32::from).collect(),
            bias: Some(vec![0.5, -1.0]),
        };
        let mut output = [8.5, 15.5, 80.5, 90.5, 195.0, 210.0, 503.0, 529.0];
        assert_eq!(conv.output_shape(), [1, 2, 2, 2]);
        let comparison = conv.compare(&operands, &output, Tolerance::AnyData);
        assert_eq!((comparison.checked, comparison.wrong, comparison.largest_error), (8, 0, 0.0));

        output[7] += 0.25;
        let sample = conv.compare_sample(&operands, &output, Tolerance::AnyData, 8);
        assert_eq!((sample.checked, sample.wrong, sample.largest_error), (2, 1, 0.25));
    }

    #[test]
    fn sampled_gradients_agree_with_the_whole_ones() {
        let conv = Conv2d {
            stride: [2, 3],
            padding: [1, 2],
            dilation: [3, 2],
            groups: 2,
            ..Conv2d::new([2, 4, 7, 9], [6, 2, 2, 3])
        };
        let [x, w, dy] = [conv.input, conv.weights, conv.output_shape()]
            .map(|shape| seeded::<f32>(shape.iter().product(), shape[2] as u64));
        let widen = |values: &[f32]| Vec::from_iter(values.iter().map(|&value| f64::from(value)));
        let [mut dx, mut dw, _] = conv
            .exact_gradients(&widen(&x), &widen(&w), &widen(&dy))
            .map(|sums| Vec::from_iter(sums.iter().map(|sum| sum.value as f32)));
        dx[40] += 0.01;
        dw[40] += 0.01;
        let (tolerance, all) = (Tolerance::RandomSigns, usize::MAX);
        let of_dx = conv.compare_input_gradient_sample([&dy, &w], &dx, tolerance, all);
        let of_dw = conv.compare_weight_gradient_sample([&x, &dy], &dw, tolerance, all);
        assert_eq!([of_dx.checked, of_dx.wrong], [x.len(), 1]);
        assert_eq!([of_dw.checked, of_dw.wrong], [w.len(), 1]);
    }
}
