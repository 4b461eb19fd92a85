//! Whether a candidate's result is right.
//!
//! Every operand is an odd multiple of 1/16, from -15/16 to 15/16. Sums of their products are exact in
//! f32, in any order and through the transforms of F(2x2, 3x3). So a kernel that adds one product too few or
//! too many has an error that no rounding explains. Larger transforms do round, and are allowed for that.
//!
//! The host sums a sample of the elements itself. For the rest each result must agree with the
//! earlier ones, and where it does not, the host's sum says who is wrong.

use std::fmt;

use hip_rs::bytemuck::cast_slice;

use super::Sums;
use super::operands::Operands;
use crate::Float;

/// Half the smallest product.
const SLACK: f64 = 1.0 / 512.0;

/// What larger transforms may lose, as a part of the largest sum of the products' magnitudes.
const TRANSFORMS_ERROR: f64 = 8.0 * f32::EPSILON as f64;

/// An element that is wrong.
#[derive(Debug)]
pub(super) struct Fault {
    pub element: usize,
    pub found: f64,
    pub expected: f64,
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
    operands: Operands<'a, T, S>,
    /// The first accepted result, with any faults that were found in it put right.
    agreed: Option<Vec<T>>,
}

impl<'a, T: Float, S: Sums> Judge<'a, T, S> {
    /// No length is 0. `None` if the host lacks the memory.
    pub(super) fn new(sums: &'a S) -> Option<Self> {
        let values: [T; 16] =
            std::array::from_fn(|i| T::element_from_f64((2.0 * i as f64 - 15.0) / 16.0));
        Some(Self {
            operands: Operands::new(sums, |random| values[random.usize(..16)])?,
            agreed: None,
        })
    }

    pub(super) fn operands(&self) -> &[Vec<T>; 2] {
        &self.operands.values
    }

    /// Elements that the candidate did not write must be NaN.
    pub(super) fn examine(&mut self, result: Vec<T>) -> Verdict {
        let mut verdict = Verdict::default();
        let bits = cast_slice::<T, u8>;
        if self.agreed.as_ref().is_some_and(|agreed| bits(agreed) == bits(&result)) {
            return verdict;
        }
        let mut sample = self.operands.sample.iter();
        verdict.own = sample.find_map(|sum| fault(sum.element, result[sum.element], sum.rounded()));
        if verdict.own.is_some() {
            return verdict;
        }
        let Some(mut agreed) = self.agreed.take() else {
            let unwritten = result.iter().position(|&value| !value.element_to_f64().is_finite());
            verdict.own = unwritten.and_then(|at| fault(at, result[at], self.sum(at)));
            self.agreed = verdict.own.is_none().then_some(result);
            return verdict;
        };
        for (at, (&found, earlier)) in result.iter().zip(&mut agreed).enumerate() {
            if fault(at, found, *earlier).is_some() {
                let sum = self.sum(at);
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

    /// For a candidate that rounds. It is held to the agreed result, and does not add to it.
    pub(super) fn examine_rounded(&self, result: &[T]) -> Option<Fault> {
        let sample = &self.operands.sample;
        let allowance =
            TRANSFORMS_ERROR * sample.iter().map(|sum| sum.magnitude).fold(0.0, f64::max);
        let beyond = |at: usize, expected: T| fault_beyond(allowance, at, result[at], expected);
        let is_doubtful = |&at: &usize| match &self.agreed {
            Some(agreed) => beyond(at, agreed[at]).is_some(),
            None => !result[at].element_to_f64().is_finite(),
        };
        let in_sample = sample.iter().find_map(|sum| beyond(sum.element, sum.rounded()));
        in_sample.or_else(|| {
            (0..result.len()).filter(is_doubtful).find_map(|at| beyond(at, self.sum(at)))
        })
    }

    fn sum(&self, element: usize) -> T {
        self.operands.sum(element).rounded()
    }
}

/// The distance from 1 to the type's next value.
pub(super) fn epsilon<T: Float>() -> f64 {
    0.5f64.powi(T::KERNEL_DIGITS.cast_signed() - 1)
}

fn fault<T: Float>(element: usize, found: T, expected: T) -> Option<Fault> {
    fault_beyond(0.0, element, found, expected)
}

/// Matrix instructions need not round as IEEE 754 does, so the last place is allowed to differ.
fn fault_beyond<T: Float>(allowance: f64, element: usize, found: T, expected: T) -> Option<Fault> {
    let (found, expected) = (found.element_to_f64(), expected.element_to_f64());
    let is_right = (found - expected).abs() <= SLACK + allowance + epsilon::<T>() * expected.abs();
    (!is_right).then_some(Fault { element, found, expected })
}
