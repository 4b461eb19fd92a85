//! Attention with its matrix of scores, its gradients, and rotary embeddings.

use crate::layers::{index, positions};

/// Attention on dense tensors of `[batch, heads, length, size]`.
#[derive(Clone, Debug)]
pub struct Attention {
    /// The shapes of the queries, the keys and the values.
    pub shapes: [[usize; 4]; 3],
    /// The factor of each product.
    pub scale: f64,
    /// What is added to each score, as `[batch, heads, queries, keys]`. Minus infinity hides a key.
    pub terms: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn line(matrix: &[f64], row: usize, size: usize) -> &[f64] {
    &matrix[row * size..][..size]
}

fn add_to_line(matrix: &mut [f64], row: usize, factor: f64, terms: &[f64]) {
    let sums = matrix[row * terms.len()..].iter_mut();
    sums.zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

impl Attention {
    /// The output, as `[batch, heads, queries, value size]`.
    pub fn apply(&self, [q, k, v]: [&[f64]; 3]) -> Vec<f64> {
        let size = self.shapes[2][3];
        let mut output = vec![0.0; self.queries() * size];
        for query in 0..self.queries() {
            for (key, probability) in self.probabilities(q, k, query) {
                add_to_line(&mut output, query, probability, line(v, key, size));
            }
        }
        output
    }

    /// The gradients of the queries, the keys and the values.
    pub fn gradients(&self, inputs @ [q, k, v]: [&[f64]; 3], dy: &[f64]) -> [Vec<f64>; 3] {
        let ([_, key_size, size], output) = (self.shapes.map(|shape| shape[3]), self.apply(inputs));
        let [mut dq, mut dk, mut dv] = inputs.map(|input| vec![0.0; input.len()]);
        for query in 0..self.queries() {
            let dy = line(dy, query, size);
            let mean_slope = dot(dy, line(&output, query, size));
            for (key, probability) in self.probabilities(q, k, query) {
                let slope = self.scale * probability * (dot(dy, line(v, key, size)) - mean_slope);
                add_to_line(&mut dq, query, slope, line(k, key, key_size));
                add_to_line(&mut dk, key, slope, line(q, query, key_size));
                add_to_line(&mut dv, key, probability, dy);
            }
        }
        [dq, dk, dv]
    }

    /// The number of queries in all heads and samples.
    fn queries(&self) -> usize {
        self.shapes[0][..3].iter().product()
    }

    /// Each of one query's keys, with its probability. There are none if all are hidden.
    fn probabilities(&self, q: &[f64], k: &[f64], query: usize) -> Vec<(usize, f64)> {
        let [[_, heads, queries, size], [_, key_heads, keys, _], _] = self.shapes;
        let first_key = query / queries / (heads / key_heads) * keys;
        let score = |(key, term)| self.scale * dot(line(q, query, size), line(k, key, size)) + term;
        let scores = Vec::from_iter((first_key..).zip(line(&self.terms, query, keys)).map(score));
        let largest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if largest == f64::NEG_INFINITY {
            return Vec::new();
        }
        let weights = scores.iter().map(|score| (score - largest).exp());
        let total: f64 = weights.clone().sum();
        (first_key..).zip(weights.map(|weight| weight / total)).collect()
    }
}

/// Turns the first `pairs` pairs of each row of `[batch, heads, length, size]` by
/// `angle([sample, row, pair])` radians.
pub fn rotated(
    (x, shape): (&[f64], [usize; 4]),
    pairs: usize,
    is_interleaved: bool,
    angle: impl Fn([usize; 3]) -> f64,
) -> Vec<f64> {
    let mut y = x.to_vec();
    for [sample, head, row, pair] in positions([shape[0], shape[1], shape[2], pairs]) {
        let columns = if is_interleaved { [2 * pair, 2 * pair + 1] } else { [pair, pairs + pair] };
        let [real, imaginary] = columns.map(|column| index(shape, [sample, head, row, column]));
        let (sine, cosine) = angle([sample, row, pair]).sin_cos();
        y[real] = x[real] * cosine - x[imaginary] * sine;
        y[imaginary] = x[imaginary] * cosine + x[real] * sine;
    }
    y
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layers::assert_gradients;

    #[test]
    fn the_gradients_are_those_of_finite_differences() {
        let shapes = [[2, 4, 2, 3], [2, 2, 5, 3], [2, 2, 5, 2]];
        let term = |at| if at < 7 { f64::NEG_INFINITY } else { f64::from(at % 3) };
        let attention = Attention { shapes, scale: 0.7, terms: (0..80).map(term).collect() };
        assert_gradients(
            shapes.map(|shape| shape.iter().product()),
            |inputs| attention.apply(inputs),
            |inputs, dy| attention.gradients(inputs, dy),
        );
    }
}
