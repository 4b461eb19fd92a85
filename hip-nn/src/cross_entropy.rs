//! The loss of a classifier.

use hip_kernels::softmax::{cross_entropy, cross_entropy_gradient};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Error, Float, Reduce, Result, Tensor};

/// Class numbers on a device, each known to be below a number of classes.
///
/// They are checked once, on the host, so that a loss need not wait for the device to refuse one.
#[derive(Debug)]
pub struct Labels {
    tensor: Tensor<u32>,
    classes: usize,
}

impl Labels {
    /// Copies `labels` to the stream's device. Fails if one is not below `classes`.
    pub fn from_slice(
        stream: &Stream,
        labels: &[u32],
        shape: &[usize],
        classes: usize,
    ) -> Result<Self> {
        check_range(labels, classes)?;
        Ok(Self { tensor: Tensor::from_slice(stream, labels, shape)?, classes })
    }

    /// Checks labels that are already on a device. This waits for the work that writes them.
    pub fn from_tensor(stream: &Stream, tensor: Tensor<u32>, classes: usize) -> Result<Self> {
        check_range(&tensor.to_vec(stream)?, classes)?;
        Ok(Self { tensor, classes })
    }

    /// The class numbers.
    pub fn tensor(&self) -> &Tensor<u32> {
        &self.tensor
    }
}

fn check_range(labels: &[u32], classes: usize) -> Result<()> {
    match labels.iter().position(|&label| label as usize >= classes) {
        None => Ok(()),
        Some(at) => Err(Error::invalid_value(format!(
            "element {at} of the labels is {}, but the {classes} classes are numbered from 0",
            labels[at]
        ))),
    }
}

/// The negative log-softmax of each label's logit, as `torch.nn.functional.cross_entropy` has it.
///
/// Logits are `[batch, classes, ...]` and labels `[batch, ...]`. The loss is always `f32`.
///
/// ```
/// # use hip_nn::{CrossEntropy, Labels, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let logits = Tensor::<f32>::zeros(&stream, &[1, 2])?;
/// let labels = Labels::from_slice(&stream, &[1], &[1], 2)?;
/// let loss = CrossEntropy::mean().forward(&stream, &logits, &labels)?;
/// assert_eq!(loss.to_string(), "0.6931");
///
/// let one = Tensor::ones(&stream, &[])?;
/// let gradient = CrossEntropy::mean().backward(&stream, &logits, &labels, &one)?;
/// assert_eq!(gradient.to_vec(&stream)?, [0.5, -0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct CrossEntropy {
    reduce: Option<Reduce>,
}

const ATTEMPT: Attempt = Attempt("cross-entropy");

impl CrossEntropy {
    /// The mean over all labels, as a scalar.
    pub const fn mean() -> Self {
        Self { reduce: Some(Reduce::Mean) }
    }

    /// The sum over all labels, as a scalar.
    pub const fn sum() -> Self {
        Self { reduce: Some(Reduce::Sum) }
    }

    /// A loss for each label.
    pub const fn each() -> Self {
        Self { reduce: None }
    }

    both_forms!(
        /// Computes the loss of `logits` against `labels`. Fails unless there is a label for each row of
        /// logits, and both have as many classes.
        #[into(forward_into, loss)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            logits: &Tensor<T>,
            labels: &Labels,
        ) -> Result<Tensor<f32>> {
            let (shape, all) = (self.loss_shape(logits, labels)?, &labels.tensor);
            let each = |losses: &mut Tensor<f32>| {
                ATTEMPT.run(cross_entropy(stream, logits.view(), all.view(), losses.buffer_mut()))
            };
            ATTEMPT.compose(stream, ("loss", loss), shape, |loss| {
                let Some(reduce) = self.reduce else { return each(loss) };
                reduce.forward_into(
                    stream,
                    &Tensor::produce(stream, &[all.len()], each)?,
                    &[0],
                    loss,
                )
            })
        }

        /// Computes the gradient of `logits`. `loss_gradient` must have the loss's shape: it is usually 1,
        /// or the scale of a loss in `f16`.
        #[into(backward_into, logits_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            logits: &Tensor<T>,
            labels: &Labels,
            loss_gradient: &Tensor<f32>,
        ) -> Result<Tensor<T>> {
            ATTEMPT.expect("loss's gradient", loss_gradient, self.loss_shape(logits, labels)?)?;
            let labels = labels.tensor.view();
            let divisor = if self.reduce == Some(Reduce::Mean) { labels.len() as f32 } else { 1.0 };
            ATTEMPT.write(stream, ("logits' gradient", logits_gradient), logits.shape(), |dx| {
                cross_entropy_gradient(
                    stream,
                    logits.view(),
                    labels,
                    (loss_gradient.view(), divisor),
                    dx,
                )
            })
        }
    );

    /// Checks the two against each other.
    fn loss_shape<'a, T: Float>(
        &self,
        logits: &Tensor<T>,
        labels: &'a Labels,
    ) -> Result<&'a [usize]> {
        let shape = logits.shape();
        let [batch, classes, rest @ ..] = shape else {
            return ATTEMPT.refuse(format_args!("the logits, {shape:?}, lack a batch or classes"));
        };
        ATTEMPT.expect("labels", &labels.tensor, &[&[*batch], rest].concat())?;
        if *classes != labels.classes {
            return ATTEMPT.refuse(format_args!(
                "the logits, {shape:?}, have {classes} classes, and the labels are for {}",
                labels.classes
            ));
        }
        Ok(if self.reduce.is_some() { &[] } else { labels.tensor.shape() })
    }
}
