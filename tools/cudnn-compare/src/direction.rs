//! The three products of a convolution's tensors.

use clap::ValueEnum;
use hip_nn_reference::Conv2d;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Direction {
    /// The output, from the input and the weights
    Forward,
    /// The input's gradient, from the output's and the weights
    Data,
    /// The weights' gradient, from the input and the output's gradient
    Weights,
}

impl Direction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Data => "data",
            Self::Weights => "weights",
        }
    }

    /// Puts what belongs to the three tensors in the order of the two operands and the result.
    pub fn arrange<T>(self, [input, weights, output]: [T; 3]) -> [T; 3] {
        match self {
            Self::Forward => [input, weights, output],
            Self::Data => [output, weights, input],
            Self::Weights => [input, output, weights],
        }
    }

    /// Of the two operands and the result.
    pub fn shapes(self, conv: &Conv2d) -> [[usize; 4]; 3] {
        self.arrange([conv.input, conv.weights, conv.output_shape()])
    }

    /// The most products that are summed for one element of the result.
    pub fn terms(self, conv: &Conv2d) -> usize {
        let [_, channels, rows, columns] = conv.weights;
        let [batch, filters, height, width] = conv.output_shape();
        match self {
            Self::Forward => channels * rows * columns,
            Self::Data => filters / conv.groups * rows * columns,
            Self::Weights => batch * height * width,
        }
    }
}
