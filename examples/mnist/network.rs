//! The network: 1x28x28 pixels, 16x12x12 and 24x4x4 features, and 10 logits.

use hip_examples::mnist::{CLASSES, SIDE};
use hip_nn::{Binary, Result, Statistics, Tensor};
use hip_rs::Stream;

use crate::layers::{Block, Linear, Mode, Parameter, Saved};

/// It is planned for one batch size, so each step finds all its buffers in the device's cache.
pub struct Network {
    pub batch_size: usize,
    first: Block,
    second: Block,
    classifier: Linear,
}

/// What the backward pass needs of the forward pass.
pub struct Tape {
    first: Saved,
    second: Saved,
    features: Tensor<f32>,
}

impl Network {
    pub fn new(stream: &Stream, batch_size: usize, seed: u32) -> Result<Self> {
        let layer_seed = |layer: u64| layer << 32 | u64::from(seed);
        let first = Block::new(stream, &[batch_size, 1, SIDE, SIDE], 16, layer_seed(0))?;
        let second = Block::new(stream, &first.output_shape()?, 24, layer_seed(1))?;
        let features = second.output_shape()?[1..].iter().product();
        let classifier = Linear::new(stream, features, CLASSES, layer_seed(2))?;
        Ok(Self { batch_size, first, second, classifier })
    }

    /// The logits of a batch of images. They cross to the device as bytes, a quarter of the size.
    pub fn forward(
        &mut self,
        stream: &Stream,
        pixels: &[u8],
        mode: Mode,
    ) -> Result<(Tensor<f32>, Tape)> {
        let pixels = Tensor::from_slice(stream, pixels, &[self.batch_size, 1, SIDE, SIDE])?;
        let white = Tensor::full(stream, &[], 255.0)?;
        let x = Binary::Div.forward(stream, &pixels.cast(stream)?, &white)?;

        let (x, first) = self.first.forward(stream, x, mode)?;
        let (x, second) = self.second.forward(stream, x, mode)?;
        let flat = [self.batch_size, x.len() / self.batch_size];
        let features = x.reshape(&flat)?;
        Ok((self.classifier.forward(stream, &features)?, Tape { first, second, features }))
    }

    /// Gives every parameter its gradient, from that of the logits.
    pub fn backward(&mut self, stream: &Stream, tape: Tape, gradient: &Tensor<f32>) -> Result<()> {
        let gradient = self.classifier.backward(stream, &tape.features, gradient)?;
        let gradient = gradient.reshape(&self.second.output_shape()?)?;
        let gradient = self.second.backward(stream, tape.second, &gradient)?;
        let gradient = self.second.input_gradient(stream, &gradient)?;
        self.first.backward(stream, tape.first, &gradient)?;
        Ok(())
    }

    /// Named as in a PyTorch module.
    pub fn parameters(&mut self) -> [(&'static str, &mut Parameter); 8] {
        [
            ("conv1.weight", &mut self.first.weights),
            ("bn1.weight", &mut self.first.scale),
            ("bn1.bias", &mut self.first.shift),
            ("conv2.weight", &mut self.second.weights),
            ("bn2.weight", &mut self.second.scale),
            ("bn2.bias", &mut self.second.shift),
            ("fc.weight", &mut self.classifier.weights),
            ("fc.bias", &mut self.classifier.bias),
        ]
    }

    pub fn running_statistics(&mut self) -> [(&'static str, &mut Statistics); 2] {
        [("bn1", &mut self.first.running), ("bn2", &mut self.second.running)]
    }
}
