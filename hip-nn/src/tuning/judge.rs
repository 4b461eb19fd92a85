//! Whether a candidate's result is right.
//!
//! The operands are odd sixteenths. So f32 holds each sum exactly, in any order and through Winograd's
//! transforms, and one product too few or too many is an error that no rounding explains.
//!
//! The host sums a sample of the elements itself. For the rest each result must agree with the
//! earlier ones, and where it does not, the host's sum says who is wrong.

use std::fmt;

use hip_rs::bytemuck::cast_slice;

use super::Sums;
use crate::Float;

/// Half the smallest product.
const SLACK: f64 = 1.0 / 512.0;
const SAMPLES: std::ops::RangeInclusive<usize> = 16..=1024;
/// Past the fewest samples, sampling ends after this many products.
const SAMPLED_PRODUCTS: usize = 1 << 22;

/// An element that is wrong.
#[derive(Debug)]
pub(super) struct Fault {
    element: usize,
    found: f64,
    expected: f64,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "element {} is {}, and should be {}", self.element, self.found, self.expected)
    }
}

/// What one result showed.
#[derive(Default)]
pub(super) struct Verdict {
    pub own: Option<Fault>,
    /// Shared by all the results that were accepted before it.
    pub earlier: Option<Fault>,
}

pub(super) struct Judge<'a, T, S> {
    sums: &'a S,
    operands: [Vec<T>; 2],
    sample: Vec<(usize, T)>,
    /// The first accepted result, with any faults that were found in it put right.
    agreed: Option<Vec<T>>,
}

impl<'a, T: Float, S: Sums> Judge<'a, T, S> {
    /// No length is 0. `None` if the host lacks the memory.
    pub(super) fn new(sums: &'a S) -> Option<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let values: [T; 16] =
            std::array::from_fn(|i| T::nearest_to_f32((2.0 * i as f32 - 15.0) / 16.0));
        let [a, b, length] = sums.lengths();
        let mut operand = |length: usize| {
            let mut operand = Vec::new();
            operand.try_reserve_exact(length).ok()?;
            operand.extend((0..length).map(|_| values[random.usize(..16)]));
            Some(operand)
        };
        let operands = [operand(a)?, operand(b)?];
        let mut judge = Self { sums, operands, sample: Vec::new(), agreed: None };

        let mut products = 0;
        let scattered = std::iter::repeat_with(|| random.usize(..length));
        for element in [0, length - 1].into_iter().chain(scattered).take(*SAMPLES.end()) {
            let (sum, terms) = judge.sum(element);
            judge.sample.push((element, sum));
            products += terms;
            if products > SAMPLED_PRODUCTS && SAMPLES.contains(&judge.sample.len()) {
                break;
            }
        }
        Some(judge)
    }

    pub(super) fn operands(&self) -> &[Vec<T>; 2] {
        &self.operands
    }

    /// Elements that the candidate did not write must be NaN.
    pub(super) fn examine(&mut self, result: Vec<T>) -> Verdict {
        let mut verdict = Verdict::default();
        let bits = cast_slice::<T, u8>;
        if self.agreed.as_ref().is_some_and(|agreed| bits(agreed) == bits(&result)) {
            return verdict;
        }
        verdict.own = self.sample.iter().find_map(|&(at, sum)| fault(at, result[at], sum));
        if verdict.own.is_some() {
            return verdict;
        }
        let Some(mut agreed) = self.agreed.take() else {
            let unwritten = result.iter().position(|&value| !value.tensor_value().is_finite());
            verdict.own = unwritten.and_then(|at| fault(at, result[at], self.sum(at).0));
            self.agreed = verdict.own.is_none().then_some(result);
            return verdict;
        };
        for (at, (&found, earlier)) in result.iter().zip(&mut agreed).enumerate() {
            if fault(at, found, *earlier).is_some() {
                let sum = self.sum(at).0;
                verdict.earlier = verdict.earlier.or(fault(at, *earlier, sum));
                verdict.own = fault(at, found, sum);
                *earlier = sum;
                if verdict.own.is_some() {
                    break;
                }
            }
        }
        self.agreed = Some(agreed);
        verdict
    }

    /// One element, and how many products it has.
    fn sum(&self, element: usize) -> (T, usize) {
        let ([a, b], mut sum, mut terms) = (&self.operands, 0.0, 0);
        self.sums.for_each_term(element, |i, j| {
            sum += a[i].tensor_value() * b[j].tensor_value();
            terms += 1;
        });
        (T::nearest_to_f32(sum as f32), terms)
    }
}

/// Matrix instructions need not round as IEEE 754 does, so the last place is allowed to differ.
fn fault<T: Float>(element: usize, found: T, expected: T) -> Option<Fault> {
    let (found, expected) = (found.tensor_value(), expected.tensor_value());
    let epsilon = if size_of::<T>() == 2 { half::f16::EPSILON.into() } else { f32::EPSILON };
    let is_right = (found - expected).abs() <= SLACK + f64::from(epsilon) * expected.abs();
    (!is_right).then_some(Fault { element, found, expected })
}
