//! From a file to the normalised image that the network takes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use hip_examples::{ArrayOrPicture, Picture};
use hip_nn::{Binary, Tensor};
use hip_rs::Stream;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use crate::scale::Scale;

const SHAPE: [usize; 4] = [1, 3, CROP as usize, CROP as usize];
const CROP: u32 = 224;
const SHORTER_SIDE: u32 = 256;
/// Resizing a sliver of a few pixels would otherwise take gigabytes.
const LARGEST_ASPECT: u32 = 100;
/// Of ImageNet's red, green and blue, from 0 to 1.
const MEAN: [f32; 3] = [0.485, 0.456, 0.406];
const DEVIATION: [f32; 3] = [0.229, 0.224, 0.225];

pub enum Input {
    Array(Vec<f32>, Scale),
    Cropped(RgbImage),
}

impl Input {
    /// `scale` is the one that the user has stated for an array.
    pub fn read(path: &Path, scale: Option<Scale>) -> Result<Self> {
        let context = || format!("cannot classify {}", path.display());
        match ArrayOrPicture::read(path)? {
            ArrayOrPicture::Array { array, are_integers } => {
                check_shape(&array.shape).with_context(context)?;
                let scale = Scale::of(&array.data, are_integers, scale).with_context(context)?;
                Ok(Self::Array(array.data, scale))
            }
            ArrayOrPicture::Picture(photo) => {
                ensure!(
                    scale.is_none(),
                    "{}: it is a picture, and --scale is for arrays",
                    context()
                );
                resize_and_crop(&with_8_bits(&photo)).map(Self::Cropped).with_context(context)
            }
        }
    }

    pub fn upload(&self, stream: &Stream) -> Result<Tensor<f32>> {
        let (values, scale) = match self {
            Self::Array(values, scale) => (Tensor::from_slice(stream, values, &SHAPE)?, *scale),
            Self::Cropped(photo) => (upload_photo(stream, photo)?, Scale::Levels),
        };
        match scale.white() {
            Some(white) => normalise(stream, &values, white),
            None => Ok(values),
        }
    }
}

/// An array with its channels last is not turned for the user, since OpenCV's are blue first.
fn check_shape(shape: &[usize]) -> Result<()> {
    let advice = match shape {
        [.., _, _, 3 | 4] => {
            "; its channels come last, and must come first, as red, green and blue"
        }
        _ => "",
    };
    let fits = shape == SHAPE || shape == &SHAPE[1..];
    ensure!(fits, "its shape is {shape:?}, and must be {SHAPE:?}{advice}");
    Ok(())
}

fn with_8_bits(photo: &Picture) -> RgbImage {
    let (height, width, _) = photo.dim();
    RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let level = |colour| u32::from(photo[[y as usize, x as usize, colour]]);
        Rgb([0, 1, 2].map(|colour| ((level(colour) + 128) / 257) as u8))
    })
}

/// With the sizes and offsets of torchvision's `Resize(256)` and `CenterCrop(224)`.
fn resize_and_crop(photo: &RgbImage) -> Result<RgbImage> {
    let (width, height) = photo.dimensions();
    let shorter = width.min(height);
    ensure!(
        width.max(height) <= shorter.saturating_mul(LARGEST_ASPECT),
        "at {width}x{height}, one side is more than {LARGEST_ASPECT} times the other"
    );
    let sides = [width, height]
        .map(|side| (f64::from(side) * f64::from(SHORTER_SIDE) / f64::from(shorter)) as u32);
    let resized = resize(photo, sides);
    let [left, top] = sides.map(|side| (f64::from(side - CROP) / 2.0).round_ties_even() as u32);
    Ok(imageops::crop_imm(&resized, left, top, CROP, CROP).to_image())
}

/// The width first, rounded to whole levels, and then the height, as Pillow does for torchvision.
fn resize(photo: &RgbImage, [width, height]: [u32; 2]) -> RgbImage {
    // `image` shrinks the height first: turned, a large photo needs no full-size copy in floats.
    let turned = imageops::rotate90(photo);
    let turned = imageops::resize(&turned, photo.height(), width, FilterType::Triangle);
    imageops::resize(&imageops::rotate270(&turned), width, height, FilterType::Triangle)
}

fn upload_photo(stream: &Stream, photo: &RgbImage) -> Result<Tensor<f32>> {
    let [batch, channels, height, width] = SHAPE;
    let pixels = Tensor::from_slice(stream, photo.as_raw(), &[batch, height, width, channels])?;
    Ok(pixels.permute(stream, &[0, 3, 1, 2])?.cast(stream)?)
}

fn normalise(stream: &Stream, pixels: &Tensor<f32>, white: f32) -> Result<Tensor<f32>> {
    let per_channel = |values: [f32; 3]| Tensor::from_slice(stream, &values, &[SHAPE[1], 1, 1]);
    let fractions = Binary::Div.forward(stream, pixels, &Tensor::full(stream, &[], white)?)?;
    let centred = Binary::Sub.forward(stream, &fractions, &per_channel(MEAN)?)?;
    Ok(Binary::Div.forward(stream, &centred, &per_channel(DEVIATION)?)?)
}
