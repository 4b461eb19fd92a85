//! A U-Net. Each level halves its features for the level below, and joins them with what comes back.

use hip_nn::hip_rs::Stream;
use hip_nn::{Adam, Binary, Dropout, Interpolation, Pool2d, Resize, Result, Tensor};

use crate::layers::{Block, Trace};

const HALVE: Pool2d = Pool2d::max([2, 2]);
const DROPOUT: Dropout = Dropout::new(0.1);

pub struct Level {
    encoder: Block,
    /// `None` at the bottom.
    below: Option<Box<Level>>,
    decoder: Block,
}

/// The values of a level's forward pass, and of those below it.
pub struct Traces {
    encoder: Trace,
    below: Option<Box<Traces>>,
    pub decoder: Trace,
}

impl Level {
    /// `widths` has the channels of this level, and of each below it.
    pub fn new(stream: &Stream, input: [usize; 4], widths: &[usize]) -> Result<Self> {
        let ([batch, _, height, width], seed) = (input, 2 * widths.len() as u64);
        let halved = [batch, widths[0], height / 2, width / 2];
        let below = (widths.len() > 1).then(|| Self::new(stream, halved, &widths[1..]));
        let joined = [batch, widths.iter().take(2).sum(), height, width];
        Ok(Self {
            encoder: Block::new(stream, input, widths[0], seed)?,
            below: below.transpose()?.map(Box::new),
            decoder: Block::new(stream, joined, widths[0], seed + 1)?,
        })
    }

    /// In training, `seed` chooses the features that the bottom drops.
    pub fn forward(
        &self,
        stream: &Stream,
        input: Tensor<f32>,
        seed: Option<u64>,
    ) -> Result<Traces> {
        let encoder = self.encoder.forward(stream, input)?;
        let features = &encoder.output;
        let (joined, below) = match (&self.below, seed) {
            (Some(level), _) => {
                let below = level.forward(stream, HALVE.forward(stream, features)?, seed)?;
                let enlarged = enlarge_to(features).forward(stream, &below.decoder.output)?;
                (Tensor::concatenate(stream, &[features, &enlarged], 1)?, Some(Box::new(below)))
            }
            (None, Some(seed)) => (DROPOUT.forward(stream, features, seed)?, None),
            (None, None) => (features.copy(stream)?, None),
        };
        Ok(Traces { encoder, below, decoder: self.decoder.forward(stream, joined)? })
    }

    /// Updates every parameter, and gives the gradient of the level's input.
    pub fn learn(
        &mut self,
        stream: &Stream,
        adam: Adam,
        traces: &Traces,
        seed: u64,
        dy: &Tensor<f32>,
    ) -> Result<Tensor<f32>> {
        let joined = self.decoder.learn(stream, adam, &traces.decoder, dy)?;
        let features = &traces.encoder.output;
        let gradient = match self.below.as_mut().zip(traces.below.as_ref()) {
            Some((level, below)) => {
                let small = below.decoder.output.shape();
                let parts = joined.split(1, &[features.shape()[1], small[1]])?;
                let returned = enlarge_to(features).backward(stream, small, &parts[1])?;
                let halved = level.learn(stream, adam, below, seed, &returned)?;
                Binary::Add.forward(
                    stream,
                    &parts[0],
                    &HALVE.backward(stream, features, &halved)?,
                )?
            }
            None => DROPOUT.backward(stream, &joined, seed)?,
        };
        self.encoder.learn(stream, adam, &traces.encoder, &gradient)
    }
}

fn enlarge_to(features: &Tensor<f32>) -> Resize {
    Resize::to(&features.shape()[2..], Interpolation::Linear)
}
