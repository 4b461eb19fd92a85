//! Layer, RMS and group normalisation, and their gradients.

/// The normalisation of each group of channels in each sample.
#[derive(Clone, Copy, Debug)]
pub struct Norm {
    /// The batch, the channels, and the elements of one channel.
    pub shape: [usize; 3],
    /// The groups of channels.
    pub groups: usize,
    /// Whether the mean is subtracted.
    pub is_centred: bool,
    /// What is added to the variance.
    pub epsilon: f64,
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

impl Norm {
    /// The output, for a weight and a bias that have a value for each channel.
    pub fn apply(&self, [x, weight, bias]: [&[f64]; 3]) -> Vec<f64> {
        let standard = x.chunks(self.row_length()).flat_map(|row| self.standardised(row).0);
        let channels = (0..).map(|at| self.channel(at));
        standard.zip(channels).map(|(x, channel)| x * weight[channel] + bias[channel]).collect()
    }

    /// The gradients of the input, the weight and the bias.
    pub fn gradients(&self, x: &[f64], weight: &[f64], dy: &[f64]) -> [Vec<f64>; 3] {
        let (mut dx, mut dweight, mut dbias) =
            (Vec::new(), vec![0.0; weight.len()], vec![0.0; weight.len()]);
        for row in x.chunks(self.row_length()) {
            let (standard, deviation) = self.standardised(row);
            let mut slopes = Vec::new();
            for (at, x) in (dx.len()..).zip(&standard) {
                let channel = self.channel(at);
                dweight[channel] += dy[at] * x;
                dbias[channel] += dy[at];
                slopes.push(dy[at] * weight[channel]);
            }
            let (common, pairs) = (self.centre(&slopes), slopes.iter().zip(&standard));
            let along = mean(pairs.clone().map(|(slope, x)| slope * x));
            dx.extend(pairs.map(|(slope, x)| (slope - common - x * along) / deviation));
        }
        [dx, dweight, dbias]
    }

    fn row_length(&self) -> usize {
        self.shape[1] / self.groups * self.shape[2]
    }

    fn channel(&self, index: usize) -> usize {
        index / self.shape[2] % self.shape[1]
    }

    fn centre(&self, row: &[f64]) -> f64 {
        if self.is_centred { mean(row.iter().copied()) } else { 0.0 }
    }

    /// The row over its deviation, and that deviation.
    fn standardised(&self, row: &[f64]) -> (Vec<f64>, f64) {
        let centre = self.centre(row);
        let deviation = (mean(row.iter().map(|x| (x - centre).powi(2))) + self.epsilon).sqrt();
        (row.iter().map(|x| (x - centre) / deviation).collect(), deviation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layers::assert_gradients;

    #[test]
    fn the_gradients_are_those_of_finite_differences() {
        for is_centred in [true, false] {
            let norm = Norm { shape: [2, 4, 3], groups: 2, is_centred, epsilon: 0.1 };
            let gradients = |[x, weight, _]: [&[f64]; 3], dy: &[f64]| norm.gradients(x, weight, dy);
            assert_gradients([24, 4, 4], |inputs| norm.apply(inputs), gradients);
        }
    }
}
