//! Dropout.

use hip_kernels::dropout::dropout;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::{Destination, both_forms};
use crate::{Float, Result, Tensor};

const ATTEMPT: Attempt = Attempt("dropout");

/// Multiplies random elements by 0, and the others by `1 / (1 - probability)`, as
/// `torch.nn.functional.dropout` does in training. In inference, leave it out.
///
/// An element is dropped where an `f32` [`Tensor::rand`] of the same seed is below the probability.
/// So the mask is the same on every card, and the gradient remakes it from the seed. Use another seed
/// for each layer and step.
///
/// ```
/// # use hip_nn::{Dropout, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let (x, seed) = (Tensor::from_slice(&stream, &[1.0f32, 2.0, 3.0, 4.0], &[4])?, 0);
/// assert_eq!(Dropout::new(0.5).forward(&stream, &x, seed)?.to_vec(&stream)?, [0.0, 4.0, 6.0, 8.0]);
///
/// let dx = Dropout::new(0.5).backward(&stream, &Tensor::<f32>::ones(&stream, &[4])?, seed)?;
/// assert_eq!(dx.to_vec(&stream)?, [0.0, 2.0, 2.0, 2.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Dropout {
    probability: f64,
}

impl Dropout {
    /// Drops each element with this probability.
    pub const fn new(probability: f64) -> Self {
        Self { probability }
    }

    both_forms!(
        /// Drops the elements of `input` that `seed` chooses. Fails unless the probability is from 0 to 1.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            seed: u64,
        ) -> Result<Tensor<T>> {
            self.apply(stream, input, seed, ("output", output))
        }

        /// Computes the input's gradient, for the `seed` that the forward pass had.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            output_gradient: &Tensor<T>,
            seed: u64,
        ) -> Result<Tensor<T>> {
            self.apply(stream, output_gradient, seed, ("input's gradient", input_gradient))
        }
    );

    fn apply<T: Float, D: Destination<T>>(
        &self,
        stream: &Stream,
        x: &Tensor<T>,
        seed: u64,
        result: (&str, D),
    ) -> Result<D::Written> {
        let Self { probability } = *self;
        ATTEMPT.ensure(
            (0.0..=1.0).contains(&probability),
            "probability",
            probability,
            "from 0 to 1",
        )?;
        stream.forbid_replay("its dropout would drop the same elements each time");
        ATTEMPT
            .write(stream, result, x.shape(), |y| dropout(stream, (probability, seed), x.view(), y))
    }
}
