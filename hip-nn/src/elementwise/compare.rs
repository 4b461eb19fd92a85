//! Comparisons, and the tests for NaN and infinity.

use hip_kernels::elementwise::Relation::{self, Equal, Greater, Less, Unordered};
use hip_kernels::elementwise::{classify, compare};
use hip_rs::{Bool, Stream};

use super::{Scalar, broadcast};
use crate::attempt::Attempt;
use crate::forms::{Destination, both_forms};
use crate::{Element, Float, Mask, Result, Tensor};

const COMPARISON: Attempt = Attempt("comparison");

/// A comparison of two tensors, which broadcast, or of a tensor and a [`Scalar`].
///
/// With a NaN, only `NotEqual` holds.
///
/// ```
/// # use hip_nn::{Compare, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let tokens = Tensor::from_slice(&stream, &[7i64, 0, 3], &[3])?;
/// assert_eq!(Compare::Equal.holds_scalar(&stream, &tokens, 0)?.to_vec(&stream)?, [false, true, false]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compare {
    /// `a == b`.
    Equal,
    /// `a != b`.
    NotEqual,
    /// `a < b`.
    Less,
    /// `a <= b`.
    LessOrEqual,
    /// `a > b`.
    Greater,
    /// `a >= b`.
    GreaterOrEqual,
}

impl Compare {
    both_forms!(
        /// Tells for each pair of elements whether the comparison holds. Fails unless `a` and `b` broadcast.
        #[into(holds_into, output)]
        pub fn holds<T: Element>(
            self,
            stream: &Stream,
            a: &Tensor<T>,
            b: &Tensor<T>,
        ) -> Result<Tensor<Bool>> {
            self.of_tensors(stream, a, b, output)
        }

        /// Tells for each element of `a` whether the comparison with the scalar `b` holds. Beside floats, `b`
        /// is first rounded to their type. Beside integers it must be whole, but may be out of their range.
        #[into(holds_scalar_into, output)]
        pub fn holds_scalar<T: Element>(
            self,
            stream: &Stream,
            a: &Tensor<T>,
            b: impl Into<Scalar>,
        ) -> Result<Tensor<Bool>> {
            let operands = [a.view().into(), b.into().comparand(COMPARISON)?];
            COMPARISON.write(stream, ("output", output), a.shape(), |y| {
                compare(stream, self.accepted(), operands, y)
            })
        }

        /// Gives the number 1 where the comparison [`holds`](Self::holds), and 0 elsewhere.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(
            self,
            stream: &Stream,
            a: &Tensor<T>,
            b: &Tensor<T>,
        ) -> Result<Tensor<u8>> {
            self.of_tensors(stream, a, b, output)
        }
    );

    fn of_tensors<T: Element, M: Mask, D: Destination<M>>(
        self,
        stream: &Stream,
        a: &Tensor<T>,
        b: &Tensor<T>,
        output: D,
    ) -> Result<D::Written> {
        let (shape, operands) = COMPARISON.run(broadcast(a, b))?;
        COMPARISON.write(stream, ("output", output), &shape, |y| {
            compare(stream, self.accepted(), operands, y)
        })
    }

    fn accepted(self) -> &'static [Relation] {
        match self {
            Self::Equal => &[Equal],
            Self::NotEqual => &[Less, Greater, Unordered],
            Self::Less => &[Less],
            Self::LessOrEqual => &[Less, Equal],
            Self::Greater => &[Greater],
            Self::GreaterOrEqual => &[Greater, Equal],
        }
    }
}

impl<T: Float> Tensor<T> {
    both_forms!(
        /// Gives 1 where an element is neither infinite nor NaN, and 0 elsewhere.
        #[doc(alias = "isfinite")]
        #[into(is_finite_into, output)]
        pub fn is_finite(&self, stream: &Stream) -> Result<Tensor<u8>> {
            self.beside_infinity(stream, ("is_finite", Less), output)
        }

        /// Tells for each element whether it is infinite, of either sign.
        #[doc(alias = "isinf")]
        #[into(is_infinite_into, output)]
        pub fn is_infinite(&self, stream: &Stream) -> Result<Tensor<Bool>> {
            self.beside_infinity(stream, ("is_infinite", Equal), output)
        }

        /// Tells for each element whether it is NaN.
        #[doc(alias = "isnan")]
        #[into(is_nan_into, output)]
        pub fn is_nan(&self, stream: &Stream) -> Result<Tensor<Bool>> {
            self.beside_infinity(stream, ("is_nan", Unordered), output)
        }
    );

    /// Whether each element's magnitude has `relation` to infinity.
    fn beside_infinity<M: Mask, D: Destination<M>>(
        &self,
        stream: &Stream,
        (name, relation): (&'static str, Relation),
        output: D,
    ) -> Result<D::Written> {
        Attempt(name).write(stream, ("output", output), self.shape(), |y| {
            classify(stream, &[relation], self.view(), y)
        })
    }
}
