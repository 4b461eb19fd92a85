//! The command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use hip_examples::mnist;
use hip_examples::{DeviceChoice, ensure_separate};

/// Trains a small convolutional network on MNIST or Fashion-MNIST, and tests it.
#[derive(Parser)]
#[command(name = "mnist")]
pub struct Arguments {
    /// auto, a GPU's number, sim:<target> (such as sim:gfx803 or sim:gfx1031) or cuda
    #[arg(long, default_value = "auto")]
    pub device: DeviceChoice,
    /// The folder with the four IDX files. Leave it out to be told where to get them
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Trains on only the first N images
    #[arg(long, value_name = "N")]
    pub train_images: Option<NonZeroUsize>,
    /// Tests on only the first N images
    #[arg(long, value_name = "N")]
    pub test_images: Option<NonZeroUsize>,
    /// Passes over the training images, counting those in the checkpoint. 0 only tests a checkpoint
    #[arg(long, value_name = "N", default_value_t = 5)]
    pub epochs: u32,
    /// Images in each step
    #[arg(long, value_name = "N", default_value = "50")]
    pub batch_size: NonZeroUsize,
    /// Decides the first weights and the images' order [default: the checkpoint's, or 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// A safetensors file that is resumed if it exists, and saved after each epoch
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Draws the loss curve and some predictions
    #[arg(long, value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
}

impl Arguments {
    /// Refuses an output that would replace the other, or the data in `folder`.
    pub fn check_paths(&self, folder: &Path) -> Result<()> {
        let data = [mnist::files(folder, "train")?, mnist::files(folder, "t10k")?].concat();
        let inputs = Vec::from_iter(data.iter().map(|path| ("--data", Some(&**path))));
        let outputs =
            [("--plot", self.plot.as_deref()), ("--checkpoint", self.checkpoint.as_deref())];
        ensure_separate(&outputs, &inputs)
    }
}
