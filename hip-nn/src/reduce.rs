//! Sums, means and maxima along axes.

use hip_kernels::reduce::{self, Term, reduced_shape};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Float, Result, Tensor};

/// A reduction along some axes, which the result lacks. With no axes, it is a copy.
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
    /// Of no elements, it is 0.
    Sum,
    /// Of no elements, it is NaN.
    Mean,
    /// NaN if any element is. Of no elements, it is an error.
    Max,
}

impl Reduce {
    /// Queues it into a new tensor.
    pub fn forward<T: Float>(
        self,
        stream: &Stream,
        input: &Tensor<T>,
        axes: &[usize],
    ) -> Result<Tensor<T>> {
        let shape = self.attempt().run(reduced_shape(input.shape(), axes))?;
        Tensor::produce(stream, &shape, |output| self.forward_into(stream, input, axes, output))
    }

    /// Queues it into `output`.
    pub fn forward_into<T: Float>(
        self,
        stream: &Stream,
        input: &Tensor<T>,
        axes: &[usize],
        output: &mut Tensor<T>,
    ) -> Result<()> {
        let attempt = self.attempt();
        attempt.expect("output", output, &attempt.run(reduced_shape(input.shape(), axes))?)?;
        let count = axes.iter().map(|&axis| input.shape()[axis] as f64).product::<f64>() as f32;
        let (input, output) = (input.shaped(), output.buffer_mut());
        attempt.run(match self {
            Self::Sum => reduce::sum(stream, input, axes, Term::Value, 1.0, output),
            Self::Mean => reduce::sum(stream, input, axes, Term::Value, count, output),
            Self::Max => reduce::max(stream, input, axes, Some(output), None),
        })
    }

    fn attempt(self) -> Attempt {
        Attempt(match self {
            Self::Sum => "sum",
            Self::Mean => "mean",
            Self::Max => "max",
        })
    }
}

impl<T: Float> Tensor<T> {
    /// The position of each maximum along `axis`, which the result lacks.
    ///
    /// A NaN is the greatest, and the first of equals counts.
    pub fn argmax(&self, stream: &Stream, axis: usize) -> Result<Tensor<u32>> {
        let shape = Attempt("argmax").run(reduced_shape(self.shape(), &[axis]))?;
        Tensor::produce(stream, &shape, |output| self.argmax_into(stream, axis, output))
    }

    /// [`argmax`](Self::argmax) into `output`.
    pub fn argmax_into(
        &self,
        stream: &Stream,
        axis: usize,
        output: &mut Tensor<u32>,
    ) -> Result<()> {
        let attempt = Attempt("argmax");
        attempt.expect("output", output, &attempt.run(reduced_shape(self.shape(), &[axis]))?)?;
        attempt.run(reduce::max(stream, self.shaped(), &[axis], None, Some(output.buffer_mut())))
    }
}
