//! Softmax and its logarithm.

use hip_kernels::softmax;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Float, Result, Tensor};

/// Softmax along one axis.
///
/// ```
/// # use hip_nn::{Softmax, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let logits = Tensor::from_slice(&stream, &[1000.0f32, 1000.0, f32::NEG_INFINITY], &[1, 3])?;
/// assert_eq!(Softmax::new(1).forward(&stream, &logits)?.to_vec(&stream)?, [0.5, 0.5, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Softmax(softmax::Softmax);

const ATTEMPT: Attempt = Attempt("softmax");

impl Softmax {
    /// The softmax, which gives probabilities that sum to 1 along `axis`.
    pub const fn new(axis: usize) -> Self {
        Self(softmax::Softmax { axis, is_log: false })
    }

    /// The log-softmax, which gives the logarithms of the probabilities along `axis`.
    #[doc(alias = "log_softmax")]
    pub const fn log(axis: usize) -> Self {
        Self(softmax::Softmax { axis, is_log: true })
    }

    both_forms!(
        /// Computes the softmax of `input`. Fails if the axis is out of range.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(&self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
            ATTEMPT.write(stream, ("output", output), input.shape(), |y| {
                self.0.forward(stream, input.view(), y)
            })
        }

        /// Computes the input's gradient from the softmax's **output**, and not its input. Fails if the
        /// output and its gradient differ in shape.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            output: &Tensor<T>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            ATTEMPT.expect("output's gradient", output_gradient, output.shape())?;
            ATTEMPT.write(stream, ("input's gradient", input_gradient), output.shape(), |dx| {
                self.0.backward(stream, [output.view(), output_gradient.view()], dx)
            })
        }
    );
}
