//! Resizing, as a matrix for each axis.

use std::f64::consts::PI;

use crate::axes::position;

/// The weight of an input, by its distance from an output.
#[derive(Clone, Copy, Debug)]
pub enum Filter {
    /// The input that this function rounds the position to.
    Nearest(fn(f64) -> f64),
    /// A triangle.
    Linear,
    /// Keys's cubic with this coefficient.
    Cubic(f64),
    /// Lanczos's with three lobes.
    Lanczos,
}

impl Filter {
    /// The weight of `tap` for an output at `centre`, if the filter is so many times its usual `width`.
    pub fn weight(self, tap: f64, centre: f64, width: f64) -> f64 {
        let x = (tap - centre).abs() / width;
        match self {
            Self::Nearest(round) => f64::from(round(centre) == tap),
            Self::Linear if x < 1.0 => 1.0 - x,
            Self::Cubic(a) if x < 1.0 => (a + 2.0) * x.powi(3) - (a + 3.0) * x * x + 1.0,
            Self::Cubic(a) if x < 2.0 => a * (x.powi(3) - 5.0 * x * x + 8.0 * x - 4.0),
            Self::Lanczos if x == 0.0 => 1.0,
            Self::Lanczos if x < 3.0 => {
                3.0 * (PI * x).sin() * (PI * x / 3.0).sin() / (PI * x).powi(2)
            }
            _ => 0.0,
        }
    }

    /// The weights of `length` inputs for an output at `centre`. Taps beyond them read the ends, unless
    /// they are left out.
    pub fn row(self, length: usize, centre: f64, width: f64, excludes_outside: bool) -> Vec<f64> {
        let is_nearest = matches!(self, Self::Nearest(_));
        let margin = if excludes_outside && !is_nearest { 0 } else { 4 * width.ceil() as isize };
        let (mut row, end) = (vec![0.0; length], length.cast_signed());
        for tap in -margin..end + margin {
            row[tap.clamp(0, end - 1).cast_unsigned()] += self.weight(tap as f64, centre, width);
        }
        let total: f64 = row.iter().sum();
        row.into_iter().map(|weight| weight / total).collect()
    }
}

/// Multiplies each of the last axes of `input` by its matrix, which has a row for each output.
pub fn resize(input: &[f64], matrices: &[Vec<Vec<f64>>]) -> Vec<f64> {
    let (mut values, mut inner) = (input.to_vec(), 1);
    for matrix in matrices.iter().rev() {
        let length = matrix[0].len();
        let shape = [values.len() / (length * inner), matrix.len(), inner];
        let sum = |index: usize| {
            let at = position(&shape, index);
            let line = values[at[0] * length * inner + at[2]..].iter().step_by(inner);
            matrix[at[1]].iter().zip(line).map(|(weight, value)| weight * value).sum::<f64>()
        };
        values = (0..shape.iter().product()).map(sum).collect();
        inner *= matrix.len();
    }
    values
}
