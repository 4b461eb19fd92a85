//! Losses that compare each element with its target.

use hip_kernels::loss::{PairLoss, Pairs};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::{Destination, both_forms};
use crate::{Float, Reduce, Result, Tensor};

/// Which loss, and how its elements become one number, if they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Loss {
    kind: PairLoss,
    reduce: Option<Reduce>,
}

/// The input, its targets, and the weights of positive targets.
type Operands<'a, T> = (&'a Tensor<T>, &'a Tensor<T>, Option<&'a Tensor<T>>);

impl Loss {
    fn attempt(self) -> Attempt {
        Attempt(match self.kind {
            PairLoss::SquaredError => "squared error",
            PairLoss::Logistic => "binary cross-entropy",
        })
    }

    /// Checks the operands against each other, and also gives the loss's shape.
    fn pairs<'a, T: Float>(
        self,
        (input, targets, weights): Operands<'a, T>,
    ) -> Result<(Pairs<'a, T>, &'a [usize])> {
        let (attempt, shape) = (self.attempt(), input.shape());
        attempt.expect("targets", targets, shape)?;
        let weights = attempt.run(weights.map(|each| each.view().broadcast(shape)).transpose())?;
        let pairs = Pairs { input: input.view(), targets: targets.view(), weights };
        Ok((pairs, if self.reduce.is_some() { &[] } else { shape }))
    }

    fn forward<T: Float, D: Destination<f32>>(
        self,
        stream: &Stream,
        operands: Operands<T>,
        loss: D,
    ) -> Result<D::Written> {
        let (attempt, (pairs, shape)) = (self.attempt(), self.pairs(operands)?);
        let each = |losses: &mut Tensor<f32>| {
            attempt.run(self.kind.forward(stream, &pairs, losses.buffer_mut()))
        };
        attempt.compose(stream, ("loss", loss), shape, |loss| {
            let Some(reduce) = self.reduce else { return each(loss) };
            let losses = Tensor::produce(stream, &[pairs.input.len()], each)?;
            reduce.forward_into(stream, &losses, &[0], loss)
        })
    }

    fn backward<T: Float, D: Destination<T>>(
        self,
        stream: &Stream,
        operands: Operands<T>,
        loss_gradient: &Tensor<f32>,
        input_gradient: D,
    ) -> Result<D::Written> {
        let (attempt, (pairs, shape)) = (self.attempt(), self.pairs(operands)?);
        attempt.expect("loss's gradient", loss_gradient, shape)?;
        let count = if self.reduce == Some(Reduce::Mean) { pairs.input.len() } else { 1 };
        attempt.write(stream, ("input's gradient", input_gradient), operands.0.shape(), |dx| {
            self.kind.backward(stream, &pairs, (loss_gradient.view(), 1.0 / count as f32), dx)
        })
    }
}

macro_rules! reductions {
    ($kind:ident) => {
        /// The mean over all elements, as a scalar.
        pub const fn mean() -> Self {
            Self(Loss { kind: PairLoss::$kind, reduce: Some(Reduce::Mean) })
        }

        /// The sum over all elements, as a scalar.
        pub const fn sum() -> Self {
            Self(Loss { kind: PairLoss::$kind, reduce: Some(Reduce::Sum) })
        }

        /// A loss for each element.
        pub const fn each() -> Self {
            Self(Loss { kind: PairLoss::$kind, reduce: None })
        }
    };
}

/// The square of each element's distance from its target, as `torch.nn.functional.mse_loss` has it. The
/// loss is always `f32`.
///
/// ```
/// # use hip_nn::{SquaredError, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let guesses = Tensor::from_slice(&stream, &[1.0f32, 5.0], &[2])?;
/// let targets = Tensor::from_slice(&stream, &[2.0, 2.0], &[2])?;
/// assert_eq!(SquaredError::mean().forward(&stream, &guesses, &targets)?.item(&stream)?, 5.0);
///
/// let one = Tensor::ones(&stream, &[])?;
/// let gradient = SquaredError::mean().backward(&stream, &guesses, &targets, &one)?;
/// assert_eq!(gradient.to_vec(&stream)?, [-1.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "mse", alias = "mse_loss", alias = "MSELoss")]
#[must_use]
pub struct SquaredError(Loss);

impl SquaredError {
    reductions!(SquaredError);

    both_forms!(
        /// Computes the loss of `input` against `targets`. Fails if they differ in shape.
        #[into(forward_into, loss)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            targets: &Tensor<T>,
        ) -> Result<Tensor<f32>> {
            self.0.forward(stream, (input, targets, None), loss)
        }

        /// Computes the gradient of `input`, or with the two exchanged that of `targets`.
        /// `loss_gradient` must have the loss's shape, and is usually 1.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            targets: &Tensor<T>,
            loss_gradient: &Tensor<f32>,
        ) -> Result<Tensor<T>> {
            self.0.backward(stream, (input, targets, None), loss_gradient, input_gradient)
        }
    );
}

/// The cross-entropy of each logit's sigmoid against a target from 0 to 1, as
/// `torch.nn.functional.binary_cross_entropy_with_logits` has it. The loss is always `f32`.
///
/// `positive_weights` is PyTorch's `pos_weight`. It multiplies the part of the loss that a target of 1
/// gives, and is broadcast to the logits' shape.
///
/// ```
/// # use hip_nn::{BinaryCrossEntropy, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let logits = Tensor::<f32>::zeros(&stream, &[2])?;
/// let targets = Tensor::from_slice(&stream, &[0.0, 1.0], &[2])?;
/// let triple = Tensor::full(&stream, &[], 3.0)?;
/// let losses = BinaryCrossEntropy::each().forward(&stream, &logits, &targets, Some(&triple))?;
/// assert_eq!(losses.to_string(), "[0.6931, 2.0794]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "BCEWithLogitsLoss")]
#[must_use]
pub struct BinaryCrossEntropy(Loss);

impl BinaryCrossEntropy {
    reductions!(Logistic);

    both_forms!(
        /// Computes the loss of `logits` against `targets`. Fails if they differ in shape, or if the
        /// weights do not broadcast to it.
        #[into(forward_into, loss)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            logits: &Tensor<T>,
            targets: &Tensor<T>,
            positive_weights: Option<&Tensor<T>>,
        ) -> Result<Tensor<f32>> {
            self.0.forward(stream, (logits, targets, positive_weights), loss)
        }

        /// Computes the gradient of `logits`. `loss_gradient` must have the loss's shape, and is usually 1.
        #[into(backward_into, logits_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            logits: &Tensor<T>,
            targets: &Tensor<T>,
            positive_weights: Option<&Tensor<T>>,
            loss_gradient: &Tensor<f32>,
        ) -> Result<Tensor<T>> {
            let operands = (logits, targets, positive_weights);
            self.0.backward(stream, operands, loss_gradient, logits_gradient)
        }
    );
}
