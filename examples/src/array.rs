//! An array on the host, and the files that it can come from.

use std::path::Path;

use anyhow::{Context, Result, bail};
use hip_nn::half::f16;

use crate::{Picture, npy, picture};

/// An element type that can be computed with, checked and saved.
pub trait Value: hip_nn::Float + hip_nn_reference::Number + npyz::AutoSerialize {}

impl Value for f32 {}
impl Value for f16 {}

/// A dense array in C order.
#[derive(Clone, Debug, PartialEq)]
pub struct Array<T> {
    /// The length of each dimension.
    pub shape: Vec<usize>,
    /// The elements.
    pub data: Vec<T>,
}

impl<T: Value> Array<T> {
    /// Reads a `.npy` file of any real number type, rounding to `T`.
    pub fn read_npy(path: &Path) -> Result<Self> {
        read(path, npy::decode).map(|(array, _)| array)
    }

    /// Reads a `.npy` file, or a PNG or JPEG picture as one RGB image with values from 0 to 1.
    /// With `keep_grey`, a picture with only greys has one channel.
    pub fn read_npy_or_picture(path: &Path, keep_grey: bool) -> Result<Self> {
        match ArrayOrPicture::read(path)? {
            ArrayOrPicture::Array { array, .. } => Ok(array),
            ArrayOrPicture::Picture(picture) => Ok(picture::to_array(&picture, keep_grey)),
        }
    }
}

/// What an input file holds, told by its contents and not by its name.
pub enum ArrayOrPicture<T> {
    /// A `.npy` array of any real number type, rounded to `T`.
    Array {
        /// The rounded numbers.
        array: Array<T>,
        /// Whether the file holds them as integers or booleans.
        are_integers: bool,
    },
    /// A PNG or a JPEG, turned upright.
    Picture(Picture),
}

impl<T: Value> ArrayOrPicture<T> {
    /// Reads a `.npy` array, a PNG or a JPEG. An error names the file and what is wrong with it.
    pub fn read(path: &Path) -> Result<Self> {
        read(path, |bytes| {
            if bytes.starts_with(npy::MAGIC) {
                npy::decode(bytes).map(|(array, are_integers)| Self::Array { array, are_integers })
            } else if let Some(picture) = picture::decode_upright(bytes)? {
                Ok(Self::Picture(picture))
            } else if bytes.starts_with(b"PK\x03\x04") {
                bail!("it is a zip archive, as numpy.savez and torch.save write; use numpy.save")
            } else {
                bail!("it is not a .npy array, a PNG or a JPEG")
            }
        })
    }
}

fn read<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let attempt = || decode(&std::fs::read(path)?);
    attempt().with_context(|| format!("cannot read {}", path.display()))
}
