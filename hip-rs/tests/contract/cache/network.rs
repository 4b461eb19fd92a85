//! The allocations of training, without the arithmetic.

use fastrand::Rng;
use hip_rs::{DeviceBuffer, Stream};

use super::reserve;
use crate::mock::Mock;

/// The relative sizes of one layer's buffers. A `scratch` of 0 is none.
#[derive(Clone, Copy)]
struct Layer {
    output: f64,
    weights: f64,
    scratch: f64,
}

#[derive(Clone)]
pub struct Network(Vec<Layer>);

fn layer(output: f64, weights: f64, scratch: f64) -> Layer {
    Layer { output, weights, scratch }
}

/// The weights of a layer that has next to none, such as a normalisation.
const FEW: f64 = 1e-5;

impl Network {
    /// 26 layers alike.
    pub fn uniform(_: &mut Rng) -> Network {
        Network(vec![layer(1.0, 0.1, 0.0); 26])
    }

    /// Outputs halve and weights quadruple from each of four stages to the next, as in a ResNet.
    pub fn convolutional(random: &mut Rng) -> Network {
        let mut layers = vec![layer(0.75, 1e-3, 0.0), layer(4.0, 1e-3, 2.0 * random.f64())];
        let weights = 10f64.powi(random.i32(-4..=-2));
        for stage in 0..4 {
            let output = 0.5f64.powi(stage);
            for _ in 0..random.usize(2..=12) {
                let scratch = output * [0.0, 1.0, 2.3][random.usize(..3)];
                layers.push(layer(output, weights * 4f64.powi(stage), scratch));
                layers.push(layer(output, FEW, 0.0));
            }
        }
        Network(layers)
    }

    /// Blocks of attention and a wider perceptron. `length` is relative to the model's width.
    pub fn transformer(blocks: usize, length: f64, weights: f64) -> Network {
        let scores = 4.0 * length * length;
        let block = [
            layer(length, FEW, 0.0),
            layer(3.0 * length, 3.0 * weights, 0.0),
            layer(scores, FEW, scores),
            layer(length, weights, 0.0),
            layer(4.0 * length, 4.0 * weights, 0.0),
            layer(4.0 * length, FEW, 0.0),
            layer(length, 4.0 * weights, 0.0),
        ];
        Network(block.repeat(blocks))
    }

    /// A transformer whose logits are far larger than any other buffer.
    pub fn language_model(random: &mut Rng) -> Network {
        let (weights, logits) = (0.05 * 60f64.powf(random.f64()), 4.0 + 56.0 * random.f64());
        let Network(mut layers) =
            Network::transformer(random.usize(2..=12), 0.5 + random.f64(), weights);
        layers.extend([layer(logits, 8.0 * weights, 0.0), layer(logits, FEW, 0.0)]);
        Network(layers)
    }

    /// No two buffers of different layers have one size, and some are a quarter of the peak.
    pub fn awkward(random: &mut Rng) -> Network {
        let count = random.usize(6..=40);
        let mut size = |least: f64, most: f64| least * (most / least).powf(random.f64());
        let mut next = |index: usize| {
            layer(size(1.0, 32.0), size(0.02, 2.0), size(1.0, 32.0) * (index % 2) as f64)
        };
        Network((0..count).map(&mut next).collect())
    }
}

/// How the optimiser changes the weights.
#[derive(Clone, Copy, Debug)]
pub enum Update {
    InPlace,
    /// Each step's weights are new buffers, as in frameworks whose tensors are values.
    Replacing,
}

pub struct Training {
    stream: Stream,
    /// The bytes in a buffer of relative size 1.
    unit: f64,
    update: Update,
    weights: Vec<DeviceBuffer<u8>>,
    moments: Vec<DeviceBuffer<u8>>,
}

impl Training {
    pub fn new(stream: &Stream, unit: f64, update: Update) -> Training {
        Training { stream: stream.clone(), unit, update, weights: Vec::new(), moments: Vec::new() }
    }

    /// Copies the weights, as a program does to keep the best ones.
    pub fn copy_weights(&self) -> Vec<DeviceBuffer<u8>> {
        self.weights.iter().map(|weights| reserve(&self.stream, weights.len())).collect()
    }

    /// A forward pass that keeps each output, a backward pass that drops them, and an update. Adam's
    /// moments are made in the first update.
    pub fn step(&mut self, Network(layers): &Network) {
        let new = |size: f64| reserve(&self.stream, (size * self.unit).ceil() as usize);
        if self.weights.is_empty() {
            self.weights = layers.iter().map(|layer| new(layer.weights)).collect();
        }
        let mut outputs = Vec::new();
        for layer in layers {
            outputs.push(new(layer.output));
            drop(new(layer.scratch));
        }

        let _loss = reserve(&self.stream, 4);
        let (mut gradient, mut gradients) = (new(layers[layers.len() - 1].output), Vec::new());
        for (index, layer) in layers.iter().enumerate().rev() {
            gradients.push(new(layer.weights));
            drop(new(layer.scratch));
            gradient = new(layers[index.saturating_sub(1)].output);
            outputs.pop();
        }
        drop(gradient);

        if self.moments.is_empty() {
            self.moments = layers.iter().flat_map(|layer| [layer.weights; 2]).map(new).collect();
        }
        if let Update::Replacing = self.update {
            for (weights, layer) in self.weights.iter_mut().zip(layers) {
                let _change = new(layer.weights);
                *weights = new(layer.weights);
                gradients.pop();
            }
        }
    }
}

/// The bytes in a buffer of relative size 1, with which `network`'s live buffers reach `peak`.
pub fn unit_for(network: &Network, update: Update, peak: usize) -> f64 {
    const UNIT: f64 = 1e7;
    let hip = Mock::with_memory(1 << 44);
    let stream = hip.stream(0);
    let mut training = Training::new(&stream, UNIT, update);
    (0..2).for_each(|_| training.step(network));
    UNIT * peak as f64 / stream.device().memory_statistics().peak_in_use as f64
}
