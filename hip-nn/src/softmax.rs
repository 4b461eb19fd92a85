//! Softmax and its logarithm.

use hip_kernels::softmax;
use hip_rs::Stream;

use crate::attempt::Attempt;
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
    /// Probabilities that sum to 1 along `axis`.
    pub const fn new(axis: usize) -> Self {
        Self(softmax::Softmax { axis, is_log: false })
    }

    /// Their logarithms.
    #[doc(alias = "log_softmax")]
    pub const fn log(axis: usize) -> Self {
        Self(softmax::Softmax { axis, is_log: true })
    }

    /// Queues it into a new tensor.
    pub fn forward<T: Float>(&self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
        Tensor::produce(stream, input.shape(), |output| self.forward_into(stream, input, output))
    }

    /// Queues it into `output`.
    pub fn forward_into<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("output", output, input.shape())?;
        ATTEMPT.run(self.0.forward(stream, input.shaped(), output.buffer_mut()))
    }

    /// The input's gradient, in a new tensor. It is made from the **output**, and not the input.
    pub fn backward<T: Float>(
        &self,
        stream: &Stream,
        output: &Tensor<T>,
        output_gradient: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        Tensor::produce(stream, output.shape(), |result| {
            self.backward_into(stream, output, output_gradient, result)
        })
    }

    /// The input's gradient, in `input_gradient`.
    pub fn backward_into<T: Float>(
        &self,
        stream: &Stream,
        output: &Tensor<T>,
        output_gradient: &Tensor<T>,
        input_gradient: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("output's gradient", output_gradient, output.shape())?;
        ATTEMPT.expect("input's gradient", input_gradient, output.shape())?;
        let (slopes, result) = (output_gradient.buffer(), input_gradient.buffer_mut());
        ATTEMPT.run(self.0.backward(stream, output.shaped(), slopes, result))
    }
}
