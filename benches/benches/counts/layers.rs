//! The convolutions of ResNet-50, with each stage's stride on its 3x3 layer, as in torchvision.

use std::fmt;

use hip_kernels::conv::{Problem, Settings};
use hip_kernels::{Float, Result};

/// The bottleneck's width, the blocks, and the first block's stride.
const STAGES: [[usize; 3]; 4] = [[64, 3, 1], [128, 4, 2], [256, 6, 2], [512, 3, 2]];

#[derive(Clone, Copy, PartialEq)]
pub struct Layer {
    channels: usize,
    /// Of the input.
    side: usize,
    filters: usize,
    size: usize,
    stride: usize,
}

/// The 23 shapes, each with how many of the 53 layers have it.
pub fn resnet50() -> Vec<(Layer, usize)> {
    let layer =
        |channels, side, filters, size, stride| Layer { channels, side, filters, size, stride };
    let mut all = vec![layer(3, 224, 64, 7, 2)];
    let (mut channels, mut side) = (64, 56);
    for [width, blocks, first_stride] in STAGES {
        all.push(layer(channels, side, 4 * width, 1, first_stride));
        for block in 0..blocks {
            let stride = if block == 0 { first_stride } else { 1 };
            all.extend([layer(channels, side, width, 1, 1), layer(width, side, width, 3, stride)]);
            (channels, side) = (4 * width, side / stride);
            all.push(layer(width, side, channels, 1, 1));
        }
    }
    let mut shapes: Vec<(Layer, usize)> = Vec::new();
    for &layer in &all {
        match shapes.iter_mut().find(|(shape, _)| *shape == layer) {
            Some((_, count)) => *count += 1,
            None => shapes.push((layer, 1)),
        }
    }
    assert_eq!((shapes.len(), all.len()), (23, 53));
    shapes
}

impl Layer {
    pub fn output_plane(&self) -> usize {
        (self.side / self.stride).pow(2)
    }

    /// The input's, the weights' and the output's.
    pub fn lengths(&self, batch: usize) -> [usize; 3] {
        let [input, weights] = self.shapes(batch).map(|shape| shape.iter().product());
        [input, weights, batch * self.filters * self.output_plane()]
    }

    pub fn problem<T: Float>(&self, batch: usize) -> Result<Problem> {
        let (stride, padding) = ([self.stride; 2], [self.size / 2; 2]);
        let [input, weights] = self.shapes(batch);
        Problem::new::<T>(
            input,
            weights,
            &Settings {
                stride,
                padding: padding.map(|each| [each; 2]),
                dilation: [1; 2],
                groups: 1,
            },
        )
    }

    fn shapes(&self, batch: usize) -> [[usize; 4]; 2] {
        let Self { channels, side, filters, size, .. } = *self;
        [[batch, channels, side, side], [filters, channels, size, size]]
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { channels, side, filters, size, stride } = self;
        f.pad(&format!("{size}x{size}s{stride}-{channels}to{filters}-at{side}"))
    }
}
