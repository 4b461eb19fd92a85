//! The labelled images of MNIST or Fashion-MNIST, on the host.

mod idx;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

/// An image's height and width.
pub const SIDE: usize = 28;
/// The number of labels.
pub const CLASSES: usize = 10;
const PIXELS: usize = SIDE * SIDE;

/// For a help text or an error.
pub const WHERE_TO_GET: &str = "\
Pass --data a folder with these four files, gzipped or not:
  train-images-idx3-ubyte  train-labels-idx1-ubyte  t10k-images-idx3-ubyte  t10k-labels-idx1-ubyte
MNIST, by LeCun, Cortes and Burges:
  mkdir mnist && curl --fail --output-dir mnist --remote-name-all \\
    'https://ossci-datasets.s3.amazonaws.com/mnist/{train,t10k}-{images-idx3,labels-idx1}-ubyte.gz'
  or the folder MNIST/raw, if torchvision has downloaded it
Fashion-MNIST, by Xiao, Rasul and Vollgraf:
  apt install dataset-fashion-mnist, then --data /usr/share/datasets/fashion-mnist";

/// At least one image, each with a label below [`CLASSES`].
pub struct Dataset {
    pixels: Vec<u8>,
    labels: Vec<u8>,
}

impl Dataset {
    /// The first `wanted` images, or all, of the `split` "train" or "t10k".
    pub fn read(folder: &Path, split: &str, wanted: Option<NonZeroUsize>) -> Result<Self> {
        let [images_path, labels_path] = files(folder, split)?;
        let mut labels = idx::read(&labels_path, &[])?;
        let mut pixels = idx::read(&images_path, &[SIDE, SIDE])?;

        let (images_path, labels_path) = (images_path.display(), labels_path.display());
        let count = pixels.len() / PIXELS;
        ensure!(
            labels.len() == count,
            "{images_path} has {count} images, but {labels_path} has {} labels",
            labels.len()
        );
        if let Some(at) = labels.iter().position(|&label| usize::from(label) >= CLASSES) {
            let (label, last) = (labels[at], CLASSES - 1);
            bail!("label {at} in {labels_path} is {label}, and must be from 0 to {last}");
        }
        let wanted = wanted.map_or(count, NonZeroUsize::get);
        ensure!(count > 0, "{images_path} has no images");
        ensure!(wanted <= count, "{wanted} images were asked for, and {images_path} has {count}");
        pixels.truncate(wanted * PIXELS);
        labels.truncate(wanted);
        Ok(Self { pixels, labels })
    }

    /// The number of images.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// The rows of one image, from black at 0 to white at 255.
    pub fn image(&self, index: usize) -> &[u8] {
        &self.pixels[index * PIXELS..][..PIXELS]
    }

    /// The class of one image.
    pub fn label(&self, index: usize) -> u32 {
        self.labels[index].into()
    }

    /// The pixels and labels of these images, side by side.
    pub fn gather(&self, indices: &[usize]) -> (Vec<u8>, Vec<u32>) {
        let images: Vec<_> = indices.iter().map(|&index| self.image(index)).collect();
        (images.concat(), indices.iter().map(|&index| self.label(index)).collect())
    }
}

/// The files with the images and the labels of `split`.
pub fn files(folder: &Path, split: &str) -> Result<[PathBuf; 2]> {
    let images = find(folder, &format!("{split}-images"), "idx3-ubyte")?;
    Ok([images, find(folder, &format!("{split}-labels"), "idx1-ubyte")?])
}

fn find(folder: &Path, stem: &str, suffix: &str) -> Result<PathBuf> {
    let names = ["", ".gz"].map(|gz| ['-', '.'].map(|joint| format!("{stem}{joint}{suffix}{gz}")));
    let mut paths = names.as_flattened().iter().map(|name| folder.join(name));
    paths.find(|path| path.is_file()).with_context(|| {
        format!("there is no {stem}-{suffix} in {}.\n{WHERE_TO_GET}", folder.display())
    })
}
