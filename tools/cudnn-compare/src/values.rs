//! Large arrays on the host, made and compared on every core.

use anyhow::{Result, bail};
use hip_nn_reference::Number;
use rayon::prelude::*;

const CHUNK: usize = 1 << 16;

/// An element type that all of our crates know.
pub trait Value: hip_nn::Float + hip_kernels::Float + Number + Send + Sync {}

impl<T: hip_nn::Float + hip_kernels::Float + Number + Send + Sync> Value for T {}

/// From -1 to 1.
pub fn seeded<T: Value>(shape: &[usize], seed: u64) -> Vec<T> {
    let mut values = vec![T::nearest(0.0); shape.iter().product()];
    values.par_chunks_mut(CHUNK).enumerate().for_each(|(index, chunk)| {
        chunk.copy_from_slice(&hip_nn_reference::seeded(chunk.len(), seed << 32 | index as u64));
    });
    values
}

/// The norm of the difference over the norm of `expected`.
pub fn deviation<T: Value>(actual: &[T], expected: &[f32]) -> f64 {
    let pairs = actual.par_iter().zip(expected).with_min_len(CHUNK);
    let [difference, size] = pairs
        .map(|(&actual, &expected)| (actual.into(), f64::from(expected)))
        .map(|(actual, expected): (f64, f64)| [(actual - expected).powi(2), expected.powi(2)])
        .reduce(|| [0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
    (difference / size.max(f64::MIN_POSITIVE)).sqrt()
}

/// Compares sums of `terms` products of seeded values, to each of which ours adds `bias(index)`.
///
/// Allows each side the reference's `RandomSigns` error. A product of two seeded values averages
/// 1/4 in size, and the bias is at most 1.
pub fn check_sums<T: Value>(
    ours: &[T],
    theirs: &[f32],
    terms: usize,
    bias: impl Fn(usize) -> f64 + Sync,
) -> Result<()> {
    assert_eq!(ours.len(), theirs.len());
    let summing = 2.0 * 16.0 * f32::ROUNDING * (terms as f64 / 4.0 + 1.0);
    let pair = |index: usize| (ours[index].into(), f64::from(theirs[index]) + bias(index));
    let wrong = (0..ours.len()).into_par_iter().with_min_len(CHUNK).find_first(|&index| {
        let (ours, theirs): (f64, f64) = pair(index);
        let error = (ours - theirs).abs();
        error.is_nan() || error > summing + T::ROUNDING * (theirs.abs() + summing) + T::UNDERFLOW
    });
    let Some(index) = wrong else { return Ok(()) };
    let (ours, theirs): (f64, f64) = pair(index);
    bail!("element {index} is {ours}; NVIDIA's library has {theirs}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_or_unwritten_element_is_found() {
        let theirs = seeded::<f32>(&[3, CHUNK], 1);
        let check = |ours: &[f32]| check_sums(ours, &theirs, 576, |_| 0.5);
        let mut ours = Vec::from_iter(theirs.iter().map(|value| value + 0.5));
        check(&ours).unwrap();
        for wrong in [ours[150_000] + 1e-3, f32::NAN] {
            ours[150_000] = wrong;
            assert!(check(&ours).unwrap_err().to_string().starts_with("element 150000 "));
        }
    }

    #[test]
    fn deviation_is_relative_to_the_norm() {
        assert_eq!(deviation(&[3.0f32, 6.5], &[3.0, 4.0]), 0.5);
    }
}
