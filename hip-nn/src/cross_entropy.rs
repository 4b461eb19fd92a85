//! The loss of a classifier.

use hip_kernels::index::{Caller, Indices, mark_counted};
use hip_kernels::softmax::Labelled;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Binary, ClassLabels, Float, Integer, Reduce, Result, Tensor};

/// The negative log-softmax of each label's logit, as `torch.nn.functional.cross_entropy` has it.
///
/// Logits are `[batch, classes, ...]` and labels `[batch, ...]`. The loss is always `f32`. The labels are
/// [`Labels`](crate::Labels), or any other [`ClassLabels`].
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
    ignored: Option<i64>,
    /// An `f32`, as bits so that the settings can be hashed.
    smoothing: u32,
}

const ATTEMPT: Attempt = Attempt(Caller::CrossEntropy.name());

impl CrossEntropy {
    /// The mean over all labels that are not ignored, as a scalar.
    pub const fn mean() -> Self {
        Self { reduce: Some(Reduce::Mean), ..Self::each() }
    }

    /// The sum over all labels, as a scalar.
    pub const fn sum() -> Self {
        Self { reduce: Some(Reduce::Sum), ..Self::each() }
    }

    /// A loss for each label.
    pub const fn each() -> Self {
        Self { reduce: None, ignored: None, smoothing: 0 }
    }

    /// Gives a row whose label is `label` no loss and no gradient, and leaves it out of a mean.
    /// By default no label is ignored, where PyTorch ignores -100.
    ///
    /// ```
    /// # use hip_nn::{CrossEntropy, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let logits = Tensor::from_slice(&stream, &[0.0f32, 0.0, 9.0, 0.0], &[2, 2])?;
    /// let labels = Tensor::from_slice(&stream, &[1i64, -100], &[2])?;
    /// let loss = CrossEntropy::mean().ignore_index(-100).forward(&stream, &logits, &labels)?;
    /// assert_eq!(loss.to_string(), "0.6931");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn ignore_index(self, label: i64) -> Self {
        Self { ignored: Some(label), ..self }
    }

    /// Spreads this part of each label's weight, from 0 to 1, evenly over all the classes.
    pub const fn label_smoothing(self, part: f32) -> Self {
        Self { smoothing: part.to_bits(), ..self }
    }

    both_forms!(
        /// Computes the loss of `logits` against `labels`. Fails unless there is a label for each row of
        /// logits, and both have as many classes.
        #[into(forward_into, loss)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            logits: &Tensor<T>,
            labels: &impl ClassLabels,
        ) -> Result<Tensor<f32>> {
            let (labels, classes) = labels.labels_and_classes();
            let (rows, shape) = self.rows(logits, labels, classes)?;
            let each =
                |losses: &mut Tensor<f32>| ATTEMPT.run(rows.losses(stream, losses.buffer_mut()));
            ATTEMPT.compose(stream, ("loss", loss), shape, |loss| {
                let Some(reduce) = self.reduce else { return each(loss) };
                let losses = Tensor::produce(stream, &[labels.len()], each)?;
                let Some(count) = self.count(stream, labels)? else {
                    return reduce.forward_into(stream, &losses, &[0], loss);
                };
                Reduce::Sum.forward_into(stream, &losses, &[0], loss)?;
                Binary::Div.forward_in_place(stream, loss, &count)
            })
        }

        /// Computes the gradient of `logits`. `loss_gradient` must have the loss's shape: it is usually 1,
        /// or the scale of a loss in `f16`.
        #[into(backward_into, logits_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            logits: &Tensor<T>,
            labels: &impl ClassLabels,
            loss_gradient: &Tensor<f32>,
        ) -> Result<Tensor<T>> {
            let (labels, classes) = labels.labels_and_classes();
            let (rows, shape) = self.rows(logits, labels, classes)?;
            ATTEMPT.expect("loss's gradient", loss_gradient, shape)?;
            ATTEMPT.compose(stream, ("logits' gradient", logits_gradient), logits.shape(), |dx| {
                let divided;
                let slopes = match self.count(stream, labels)? {
                    Some(count) => {
                        divided = Binary::Div.forward(stream, loss_gradient, &count)?;
                        (divided.view(), 1.0)
                    }
                    None if self.is_mean() => (loss_gradient.view(), labels.len() as f32),
                    None => (loss_gradient.view(), 1.0),
                };
                ATTEMPT.run(rows.gradient(stream, slopes, dx.buffer_mut()))
            })
        }
    );

    fn is_mean(&self) -> bool {
        self.reduce == Some(Reduce::Mean)
    }

    /// The divisor of a mean, if only the device knows it.
    fn count(&self, stream: &Stream, labels: &Tensor<impl Integer>) -> Result<Option<Tensor<f32>>> {
        if !self.is_mean() || self.ignored.is_none() {
            return Ok(None);
        }
        let marks = Tensor::produce(stream, &[labels.len()], |marks| {
            let labels = Indices { ignored: self.ignored, ..Indices::new(labels.view(), None) };
            ATTEMPT.run(mark_counted(stream, labels, marks.buffer_mut()))
        })?;
        Reduce::Sum.forward(stream, &marks, &[0]).map(Some)
    }

    /// Checks the two against each other, and also gives the loss's shape.
    fn rows<'a, T: Float, I: Integer>(
        &self,
        logits: &'a Tensor<T>,
        labels: &'a Tensor<I>,
        checked_classes: Option<usize>,
    ) -> Result<(Labelled<'a, T, I>, &'a [usize])> {
        let (shape, smoothing) = (logits.shape(), f32::from_bits(self.smoothing));
        let is_valid = (0.0..=1.0).contains(&smoothing);
        ATTEMPT.ensure(is_valid, "label smoothing", smoothing.into(), "from 0 to 1")?;
        let [batch, classes, rest @ ..] = shape else {
            return ATTEMPT.refuse(format_args!("the logits, {shape:?}, lack a batch or classes"));
        };
        ATTEMPT.expect("labels", labels, &[&[*batch], rest].concat())?;
        if let Some(other) = checked_classes.filter(|checked| checked != classes) {
            return ATTEMPT.refuse(format_args!(
                "the logits, {shape:?}, have {classes} classes, and the labels are for {other}"
            ));
        }
        let caller = checked_classes.is_none().then_some(Caller::CrossEntropy);
        let indices = Indices { ignored: self.ignored, ..Indices::new(labels.view(), caller) };
        let rows = Labelled { logits: logits.view(), labels: indices, smoothing };
        Ok((rows, if self.reduce.is_some() { &[] } else { labels.shape() }))
    }
}
