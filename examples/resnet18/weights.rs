//! A state dict in a safetensors file.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hip_examples::ensure_all_layers_used;
use hip_nn::Tensor;
use hip_nn::safetensors::Reader;
use hip_rs::Stream;

/// What comes before this name comes before every name: `module.` after PyTorch's `DataParallel`,
/// and `_orig_mod.` after `torch.compile`.
const LANDMARK: &str = "layer1.0.conv1.weight";
/// Torchvision's and timm's modules that have no tensors in a ResNet-18, and some in its variants.
const POOLINGS: [&str; 3] = ["maxpool", "avgpool", "global_pool"];

pub struct Weights {
    reader: Reader,
    path: PathBuf,
    prefix: String,
    /// The names that have been loaded, without the prefix.
    used: RefCell<BTreeSet<String>>,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let reader = Reader::open(path)?;
        let prefixes = prefixes(&reader);
        // Beside the usual names, any others are extra entries.
        let usual = ["", "module."].into_iter().find(|usual| prefixes.contains(usual));
        ensure!(
            usual.is_some() || prefixes.len() <= 1,
            "{} holds several networks, under {prefixes:?}; save one alone",
            path.display()
        );
        let prefix = usual.or(prefixes.first().copied()).unwrap_or_default().to_owned();
        Ok(Self { reader, path: path.into(), prefix, used: RefCell::default() })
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
        self.used.borrow_mut().insert(name.into());
        Ok(self.reader.tensor(stream, &format!("{}{name}", self.prefix), shape)?)
    }

    /// Fails if the network in the file has layers that have not been loaded.
    pub fn ensure_all_used(&self) -> Result<()> {
        let mut copies = prefixes(&self.reader);
        copies.retain(|other| *other != self.prefix);
        let own =
            self.reader.names().filter(|name| !copies.iter().any(|copy| name.starts_with(copy)));
        let (inside, outside): (Vec<_>, _) = own.partition(|name| name.starts_with(&self.prefix));
        let mut used = self.used.borrow().clone();
        used.extend(POOLINGS.map(String::from));
        ensure_all_layers_used(inside.iter().map(|name| &name[self.prefix.len()..]), &used)
            .and_then(|()| ensure_all_layers_used(outside, &BTreeSet::new()))
            .with_context(|| format!("{} is not a plain ResNet-18", self.path.display()))
    }
}

/// The prefix of each network in the file.
fn prefixes(reader: &Reader) -> Vec<&str> {
    reader.names().filter_map(|name| name.strip_suffix(LANDMARK)).collect()
}
