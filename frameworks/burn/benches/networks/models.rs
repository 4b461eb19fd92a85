//! The networks that are timed.

use burn::nn::conv::{Conv2d, Conv2dConfig};
use burn::nn::pool::{MaxPool2d, MaxPool2dConfig};
use burn::nn::transformer::{
    TransformerEncoder, TransformerEncoderConfig, TransformerEncoderInput,
};
use burn::nn::{BatchNorm, BatchNormConfig, Linear, LinearConfig, PaddingConfig2d};
use burn::prelude::*;
use burn::tensor::activation::relu;

/// A network that gives a row of logits for each item of a batch.
pub trait Classifier<const D: usize>: Module {
    fn logits(&self, batch: Tensor<D>) -> Tensor<2>;
}

fn padding(width: usize) -> PaddingConfig2d {
    PaddingConfig2d::Explicit(width, width, width, width)
}

#[derive(Module, Debug)]
struct NormedConv {
    conv: Conv2d,
    norm: BatchNorm,
}

impl NormedConv {
    fn new(channels: [usize; 2], taps: usize, stride: usize, device: &Device) -> Self {
        let conv = Conv2dConfig::new(channels, [taps; 2]).with_stride([stride; 2]).with_bias(false);
        let conv = conv.with_padding(padding(taps / 2)).init(device);
        Self { conv, norm: BatchNormConfig::new(channels[1]).init(device) }
    }

    fn forward(&self, x: Tensor<4>) -> Tensor<4> {
        self.norm.forward(self.conv.forward(x))
    }
}

#[derive(Module, Debug)]
struct Residual {
    first: NormedConv,
    second: NormedConv,
    shortcut: Option<NormedConv>,
}

#[derive(Module, Debug)]
pub struct ResNet18 {
    stem: NormedConv,
    pool: MaxPool2d,
    blocks: Vec<Residual>,
    classes: Linear,
}

impl ResNet18 {
    pub fn new(device: &Device) -> Self {
        let block = |&[from, to]: &[usize; 2]| Residual {
            first: NormedConv::new([from, to], 3, to / from, device),
            second: NormedConv::new([to, to], 3, 1, device),
            shortcut: (from != to).then(|| NormedConv::new([from, to], 1, 2, device)),
        };
        Self {
            stem: NormedConv::new([3, 64], 7, 2, device),
            pool: MaxPool2dConfig::new([3, 3]).with_strides([2, 2]).with_padding(padding(1)).init(),
            blocks: [64, 64, 64, 128, 128, 256, 256, 512, 512].array_windows().map(block).collect(),
            classes: LinearConfig::new(512, 1000).init(device),
        }
    }
}

impl Classifier<4> for ResNet18 {
    fn logits(&self, images: Tensor<4>) -> Tensor<2> {
        let mut x = self.pool.forward(relu(self.stem.forward(images)));
        for Residual { first, second, shortcut } in &self.blocks {
            let kept =
                shortcut.as_ref().map_or_else(|| x.clone(), |layer| layer.forward(x.clone()));
            x = relu(second.forward(relu(first.forward(x))) + kept);
        }
        self.classes.forward(x.flatten::<3>(2, 3).mean_dim(2).flatten(1, 2))
    }
}

/// Two convolutions, for 28x28 digits.
#[derive(Module, Debug)]
pub struct Digits {
    convs: Vec<Conv2d>,
    pool: MaxPool2d,
    classes: Linear,
}

impl Digits {
    pub fn new(device: &Device) -> Self {
        Self {
            convs: [[1, 16], [16, 32]]
                .map(|each| Conv2dConfig::new(each, [5, 5]).init(device))
                .into(),
            pool: MaxPool2dConfig::new([2, 2]).with_strides([2, 2]).init(),
            classes: LinearConfig::new(512, 10).init(device),
        }
    }
}

impl Classifier<4> for Digits {
    fn logits(&self, images: Tensor<4>) -> Tensor<2> {
        let x = self.convs.iter().fold(images, |x, conv| self.pool.forward(relu(conv.forward(x))));
        self.classes.forward(x.flatten(1, 3))
    }
}

/// An encoder of MiniLM's size.
#[derive(Module, Debug)]
pub struct Encoder {
    layers: TransformerEncoder,
    classes: Linear,
}

impl Encoder {
    pub const WIDTH: usize = 384;

    pub fn new(device: &Device) -> Self {
        let layers = TransformerEncoderConfig::new(Self::WIDTH, 4 * Self::WIDTH, 12, 6);
        Self {
            layers: layers.init(device),
            classes: LinearConfig::new(Self::WIDTH, 10).init(device),
        }
    }
}

impl Classifier<3> for Encoder {
    fn logits(&self, tokens: Tensor<3>) -> Tensor<2> {
        let encoded = self.layers.forward(TransformerEncoderInput::new(tokens));
        self.classes.forward(encoded.mean_dim(1).flatten(1, 2))
    }
}
