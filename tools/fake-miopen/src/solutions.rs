//! The sums, with a solution's flaw.

use std::cell::Cell;

use hip_nn_reference::layers::convolution_terms;
use hip_nn_reference::{Conv2d, Number};
use miopen_rs::half::bf16;

use crate::Flaw;

/// For each direction, where MIOpen's two operands and its result are among `x`, `w` and `y`.
pub(crate) const ROLES: [[usize; 3]; 3] = [[1, 0, 2], [2, 1, 0], [2, 0, 1]];

/// Fills `result` from the operands, which are in MIOpen's order for the direction.
pub(crate) fn sum<T: Number>(
    conv: Conv2d,
    direction: usize,
    flaw: Option<Flaw>,
    operands: [&[T]; 2],
    result: &mut [T],
) {
    thread_local!(static RUNS: Cell<u32> = const { Cell::new(0) });
    let [a, b, out] = ROLES[direction];
    let read = |operand: usize, at: usize| match (flaw, operands[operand][at].into()) {
        (Some(Flaw::RoundsOperands), value) => bf16::from_f64(value).to_f64(),
        (_, value) => value,
    };
    let mut sums = vec![0.0; result.len()];
    for term in convolution_terms(conv).skip(usize::from(flaw == Some(Flaw::Wrong))) {
        let sum = sums[term[out]] + read(0, term[a]) * read(1, term[b]);
        let is_narrow = flaw == Some(Flaw::RoundsPartialSums);
        sums[term[out]] = if is_narrow { T::nearest(sum).into() } else { f64::from(sum as f32) };
    }
    // Like another order of adding, it changes only sums that had to be rounded.
    let is_exact = |sum: f64| (sum * 256.0).fract() == 0.0;
    let is_odd_run = flaw == Some(Flaw::Varies) && RUNS.replace(RUNS.get() + 1) % 2 == 1;
    for (element, sum) in result.iter_mut().zip(sums) {
        *element = T::nearest(match flaw {
            Some(Flaw::SpreadsInfinities(operand)) => sum + 0.0 * read(operand, 0),
            _ if is_odd_run && !is_exact(sum) => sum * (1.0 + T::ROUNDING),
            _ => sum,
        });
    }
}
