//! A state dict in a safetensors file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hip_nn::Tensor;
use hip_nn::safetensors::Reader;
use hip_rs::Stream;

/// What PyTorch's `DataParallel` puts before every name.
const WRAPPER: &str = "module.";

pub struct Weights {
    reader: Reader,
    path: PathBuf,
    prefix: &'static str,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let reader = Reader::open(path)?;
        let is_wrapped = reader.shape(&format!("{WRAPPER}conv1.weight")).is_some();
        Ok(Self { reader, path: path.into(), prefix: if is_wrapped { WRAPPER } else { "" } })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn shape(&self, name: &str) -> Result<&[usize]> {
        let name = format!("{}{name}", self.prefix);
        let shape = self.reader.shape(&name);
        shape.with_context(|| format!("{} has no tensor {name}", self.path.display()))
    }

    pub fn tensor(&self, stream: &Stream, name: &str, shape: &[usize]) -> Result<Tensor<f32>> {
        Ok(self.reader.tensor(stream, &format!("{}{name}", self.prefix), shape)?)
    }
}
