//! The recipe: one step of training, and a test.

use anyhow::{Result, ensure};
use hip_examples::mnist::{CLASSES, Dataset};
use hip_nn::{Adam, Compare, CrossEntropy, Labels, Reduce, Tensor};
use hip_rs::Stream;

use crate::layers::Mode;
use crate::network::Network;

/// Everything that the next epoch depends on, besides the data.
pub struct Training {
    pub network: Network,
    pub seed: u32,
    /// How many are complete.
    pub epochs: u32,
    /// One for each step so far.
    pub losses: Vec<f32>,
}

/// How the network did on some images.
#[derive(Default)]
pub struct Answers {
    /// The class that it chose for each.
    pub predictions: Vec<u32>,
    pub right: usize,
}

impl Answers {
    /// Rounded down, so that a threshold is never passed by rounding.
    pub fn percent_right(&self) -> f64 {
        (1000 * self.right / self.predictions.len()) as f64 / 10.0
    }

    fn add(&mut self, stream: &Stream, logits: &Tensor<f32>, labels: &Tensor<u32>) -> Result<()> {
        let predictions = logits.argmax(stream, 1)?;
        let is_right = Compare::Equal.forward(stream, &predictions, labels)?.cast::<f32>(stream)?;
        self.right += Reduce::Sum.forward(stream, &is_right, &[0])?.item(stream)? as usize;
        self.predictions.extend(predictions.to_vec(stream)?);
        Ok(())
    }
}

impl Training {
    pub fn new(stream: &Stream, batch_size: usize, seed: u32) -> Result<Self> {
        let network = Network::new(stream, batch_size, seed)?;
        Ok(Self { network, seed, epochs: 0, losses: Vec::new() })
    }

    /// The order of this epoch's images. It owes nothing to earlier epochs, and so can be resumed.
    pub fn shuffle(&self, images: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..images).collect();
        let seed = u64::from(self.epochs) << 32 | u64::from(self.seed);
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        order
    }

    /// Learns from one batch, adds its answers to `answers`, and gives its loss.
    pub fn step(
        &mut self,
        stream: &Stream,
        (pixels, labels): (Vec<u8>, Vec<u32>),
        answers: &mut Answers,
    ) -> Result<f32> {
        let step = self.losses.len() + 1;
        // A plain average at first, so that a short run is not tested with the initial statistics.
        let mode = Mode::Training { momentum: (step as f64).recip().max(0.1) };
        let labels = Labels::from_slice(stream, &labels, &[labels.len()], CLASSES)?;
        let (logits, tape) = self.network.forward(stream, &pixels, mode)?;
        let loss = CrossEntropy::mean().forward(stream, &logits, &labels)?;

        let one = Tensor::ones(stream, &[])?;
        let gradient = CrossEntropy::mean().backward(stream, &logits, &labels, &one)?;
        self.network.backward(stream, tape, &gradient)?;
        let optimizer = Adam::new(learning_rate(self.epochs));
        for (_, parameter) in self.network.parameters() {
            parameter.update(stream, optimizer)?;
        }

        // All of the above was only queued. Reading a result is what waits for the device.
        let loss = loss.item(stream)?;
        ensure!(loss.is_finite(), "the loss is {loss} at step {step}");
        self.losses.push(loss);
        answers.add(stream, &logits, labels.tensor())?;
        Ok(loss)
    }

    /// Classifies all of `data`, and tells `advance` how many images each batch had.
    pub fn test(
        &mut self,
        stream: &Stream,
        data: &Dataset,
        advance: impl Fn(u64),
    ) -> Result<Answers> {
        const NO_CLASS: u32 = u32::MAX;
        let size = self.network.batch_size;
        let mut answers = Answers::default();
        for batch in Vec::from_iter(0..data.len()).chunks(size) {
            // The last batch is filled with blank images, for which no answer is right.
            let (mut pixels, mut labels) = data.gather(batch);
            pixels.resize(pixels.len() / batch.len() * size, 0);
            labels.resize(size, NO_CLASS);
            let (logits, _) = self.network.forward(stream, &pixels, Mode::Testing)?;
            answers.add(stream, &logits, &Tensor::from_slice(stream, &labels, &[size])?)?;
            advance(batch.len() as u64);
        }
        answers.predictions.truncate(data.len());
        Ok(answers)
    }
}

/// It halves with each epoch, to a floor. It ignores `--epochs`, so that a run can be extended.
fn learning_rate(epoch: u32) -> f64 {
    0.003 / f64::from(1 << epoch.min(5))
}
