//! The network, and its steps for burn-train.

use burn::nn::conv::{Conv2d, Conv2dConfig};
use burn::nn::loss::CrossEntropyLossConfig;
use burn::nn::pool::{MaxPool2d, MaxPool2dConfig};
use burn::nn::{BatchNorm, BatchNormConfig, Dropout, DropoutConfig, Linear, LinearConfig};
use burn::prelude::*;
use burn::tensor::activation::relu;
use burn::train::{ClassificationOutput, InferenceStep, TrainOutput, TrainStep};
use hip_examples::mnist::CLASSES;

use crate::data::Batch;

/// What is left of an image's side after two blocks.
const LAST_SIDE: usize = 4;

#[derive(Module, Debug)]
pub struct Model {
    blocks: Vec<Block>,
    dropout: Dropout,
    classes: Linear,
}

#[derive(Module, Debug)]
struct Block {
    conv: Conv2d,
    norm: BatchNorm,
    pool: MaxPool2d,
}

impl Block {
    fn new(channels: [usize; 2], device: &Device) -> Self {
        Self {
            conv: Conv2dConfig::new(channels, [5, 5]).with_bias(false).init(device),
            norm: BatchNormConfig::new(channels[1]).init(device),
            pool: MaxPool2dConfig::new([2, 2]).with_strides([2, 2]).init(),
        }
    }

    fn forward(&self, x: Tensor<4>) -> Tensor<4> {
        self.pool.forward(relu(self.norm.forward(self.conv.forward(x))))
    }
}

impl Model {
    pub fn new(device: &Device) -> Self {
        Self {
            blocks: vec![Block::new([1, 16], device), Block::new([16, 32], device)],
            dropout: DropoutConfig::new(0.2).init(),
            classes: LinearConfig::new(32 * LAST_SIDE * LAST_SIDE, CLASSES).init(device),
        }
    }

    fn classify(&self, Batch { images, labels }: Batch) -> ClassificationOutput {
        let features = self.blocks.iter().fold(images, |x, block| block.forward(x));
        let logits = self.classes.forward(self.dropout.forward(features.flatten::<2>(1, 3)));
        let loss = CrossEntropyLossConfig::new().init(&logits.device());
        ClassificationOutput::new(loss.forward(logits.clone(), labels.clone()), logits, labels)
    }
}

impl TrainStep for Model {
    type Input = Batch;
    type Output = ClassificationOutput;

    fn step(&self, batch: Batch) -> TrainOutput<ClassificationOutput> {
        let output = self.classify(batch);
        TrainOutput::new(self, output.loss.backward(), output)
    }
}

impl InferenceStep for Model {
    type Input = Batch;
    type Output = ClassificationOutput;

    fn step(&self, batch: Batch) -> ClassificationOutput {
        self.classify(batch)
    }
}
