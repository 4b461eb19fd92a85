//! Sums, means and maxima along axes.

use hip_kernels::reduce::{self, reduced_shape};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Float, Result, Tensor};

/// A reduction along some axes, which the result lacks.
///
/// With no axes it is a copy. That is unlike PyTorch, which then reduces along all of them.
///
/// ```
/// # use hip_nn::{Reduce, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0], &[2, 3])?;
/// assert_eq!(Reduce::Sum.forward(&stream, &x, &[0])?.to_vec(&stream)?, [5.0, 7.0, 9.0]);
/// assert_eq!(Reduce::Mean.forward(&stream, &x, &[0, 1])?.item(&stream)?, 3.5);
/// assert_eq!(x.argmax(&stream, 1)?.to_vec(&stream)?, [2, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reduce {
    /// The sum, which is 0 for no elements.
    Sum,
    /// The mean, which is NaN for no elements.
    Mean,
    /// The maximum, or NaN if any element is. The maximum of no elements is an error.
    Max,
}

impl Reduce {
    both_forms!(
        /// Reduces `input` along `axes`. Fails if an axis is out of range, or is named twice.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            self,
            stream: &Stream,
            input: &Tensor<T>,
            axes: &[usize],
        ) -> Result<Tensor<T>> {
            let (attempt, x) = (self.attempt(), input.view());
            let shape = attempt.run(reduced_shape(input.shape(), axes))?;
            let count = axes.iter().map(|&axis| input.shape()[axis] as f64).product::<f64>() as f32;
            attempt.write(stream, ("output", output), &shape, |y| match self {
                Self::Sum => reduce::sum(stream, x, axes, 1.0, y),
                Self::Mean => reduce::sum(stream, x, axes, count, y),
                Self::Max => reduce::max(stream, x, axes, Some(y), None),
            })
        }
    );

    fn attempt(self) -> Attempt {
        Attempt(match self {
            Self::Sum => "sum",
            Self::Mean => "mean",
            Self::Max => "max",
        })
    }
}

impl<T: Float> Tensor<T> {
    both_forms!(
        /// Finds the position of each maximum along `axis`, which the result lacks. Fails if `axis` is out
        /// of range or empty.
        ///
        /// A NaN counts as the greatest value, and of equal values the first is taken.
        #[into(argmax_into, output)]
        pub fn argmax(&self, stream: &Stream, axis: usize) -> Result<Tensor<u32>> {
            let attempt = Attempt("argmax");
            let shape = attempt.run(reduced_shape(self.shape(), &[axis]))?;
            attempt.write(stream, ("output", output), &shape, |y| {
                reduce::max(stream, self.view(), &[axis], None, Some(y))
            })
        }
    );
}
