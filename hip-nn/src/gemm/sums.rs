//! A matrix product as it is defined, for the tuner to check kernels against.

use std::fmt;

use hip_kernels::saturating_length;

use crate::tuning::Sums;

/// The shapes are those of a valid product.
pub(super) struct GemmSums<'a> {
    /// As they are stored.
    pub operands: [&'a [usize]; 2],
    pub is_transposed: [bool; 2],
    /// Whether their places in memory rule out the kernels with wide loads.
    pub is_misaligned: bool,
    pub output: &'a [usize],
}

impl GemmSums<'_> {
    /// Where an operand's matrix starts, for this matrix of the output.
    fn start(&self, operand: usize, mut matrix: usize) -> usize {
        let (batch, own_matrix) = split(self.operands[operand]);
        let (mut start, mut stride) = (0, own_matrix[0] * own_matrix[1]);
        for (own, length) in batch.iter().rev().zip(split(self.output).0.iter().rev()) {
            start += matrix % length % own * stride;
            (matrix, stride) = (matrix / length, stride * own);
        }
        start
    }

    /// Of the matrix that an operand stands for: between rows, and between columns.
    fn strides(&self, operand: usize) -> [usize; 2] {
        let [_, width] = split(self.operands[operand]).1;
        if self.is_transposed[operand] { [1, width] } else { [width, 1] }
    }
}

impl Sums for GemmSums<'_> {
    fn lengths(&self) -> [usize; 3] {
        [self.operands[0], self.operands[1], self.output].map(saturating_length)
    }

    fn for_each_term(&self, element: usize, mut visit: impl FnMut(usize, usize)) {
        let [rows, columns] = split(self.output).1;
        let (matrix, row, column) =
            (element / columns / rows, element / columns % rows, element % columns);
        let [[a_row, a_term], [b_term, b_column]] = [self.strides(0), self.strides(1)];
        let (a, b) =
            (self.start(0, matrix) + row * a_row, self.start(1, matrix) + column * b_column);
        let terms = split(self.operands[0]).1[usize::from(!self.is_transposed[0])];
        (0..terms).for_each(|term| visit(a + term * a_term, b + term * b_term));
    }
}

impl fmt::Display for GemmSums<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.operands;
        let [a_form, b_form] = self.is_transposed.map(|is| if is { " transposed" } else { "" });
        let alignment = if self.is_misaligned { ", unaligned" } else { "" };
        write!(f, "gemm, a {a:?}{a_form}, b {b:?}{b_form}{alignment}")
    }
}

/// The batch's axes, and the matrix's.
fn split(shape: &[usize]) -> (&[usize], [usize; 2]) {
    let (batch, matrix) = shape.split_last_chunk().expect("the product was checked");
    (batch, *matrix)
}
