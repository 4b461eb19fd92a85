//! Random weights, in place of the file that the ResNet-18 example reads.

use std::path::Path;

use anyhow::{Result, ensure};
use hip_nn::Tensor;
use hip_nn_reference::seeded;
use hip_rs::Stream;

pub struct Weights;

impl Weights {
    pub fn path(&self) -> &Path {
        Path::new("random weights")
    }

    /// The network learns its number of classes in this way, and knows the other shapes.
    pub fn shape(&self, name: &str) -> Result<&[usize]> {
        ensure!(name == "fc.weight", "{name} has no fixed shape");
        Ok(&[1000, 512])
    }

    /// Scaled so that activations keep about the same size from layer to layer.
    pub fn tensor(&self, stream: &Stream, name: &str, shape: &[usize]) -> Result<Tensor<f32>> {
        if name.ends_with("running_var") {
            return Ok(Tensor::ones(stream, shape)?);
        }
        let bound = (3.0 / shape[1..].iter().product::<usize>() as f32).sqrt();
        let mut values = seeded::<f32>(shape.iter().product(), name.len() as u64);
        values.iter_mut().for_each(|value| *value *= bound);
        Ok(Tensor::from_slice(stream, &values, shape)?)
    }
}
