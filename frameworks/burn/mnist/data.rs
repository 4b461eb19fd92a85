//! MNIST's files as a Burn dataset, and its batches.

use burn::data::dataloader::batcher::Batcher;
use burn::data::dataset::InMemDataset;
use burn::prelude::*;
use burn::tensor::DType;
use hip_examples::mnist::{Dataset, SIDE};

#[derive(Clone, Debug)]
pub struct Digit {
    pixels: Vec<u8>,
    label: u32,
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub images: Tensor<4>,
    pub labels: Tensor<1, Int>,
}

pub fn digits(files: &Dataset) -> InMemDataset<Digit> {
    let digit = |at| Digit { pixels: files.image(at).to_vec(), label: files.label(at) };
    InMemDataset::new((0..files.len()).map(digit).collect())
}

pub struct DigitBatcher;

impl Batcher<Digit, Batch> for DigitBatcher {
    fn batch(&self, digits: Vec<Digit>, device: &Device) -> Batch {
        let count = digits.len();
        let pixels = Vec::from_iter(digits.iter().flat_map(|digit| &digit.pixels).copied());
        let labels = Vec::from_iter(digits.iter().map(|digit| digit.label));
        // Bytes are a quarter of the floats that the device makes of them.
        let pixels = TensorData::new(pixels, [count, 1, SIDE, SIDE]);
        let images = Tensor::<4, Int>::from_data(pixels, (device, DType::U8)).float() / 255;
        Batch { images, labels: Tensor::from_data(TensorData::new(labels, [count]), device) }
    }
}
