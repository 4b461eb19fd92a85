//! A state dict in a safetensors file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hip_nn::Tensor;
use hip_nn::safetensors::Reader;
use hip_rs::Stream;

/// What comes before this name comes before every name: `module.` after PyTorch's `DataParallel`,
/// and `_orig_mod.` after `torch.compile`.
const LANDMARK: &str = "layer1.0.conv1.weight";

pub struct Weights {
    reader: Reader,
    path: PathBuf,
    prefix: String,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let reader = Reader::open(path)?;
        let prefixes: Vec<_> =
            reader.names().filter_map(|name| name.strip_suffix(LANDMARK)).collect();
        // Beside the usual names, any others are extra entries.
        let usual = ["", "module."].into_iter().find(|usual| prefixes.contains(usual));
        ensure!(
            usual.is_some() || prefixes.len() <= 1,
            "{} holds several networks, under {prefixes:?}; save one alone",
            path.display()
        );
        let prefix = usual.or(prefixes.first().copied()).unwrap_or_default().to_owned();
        Ok(Self { reader, path: path.into(), prefix })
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
