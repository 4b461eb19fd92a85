//! Pictures to arrays and back.

use std::io::{Cursor, Write};

use anyhow::{Context, Result, ensure};
use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
};
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, errors::DecodeErrors};

use crate::{Array, Value};

pub(crate) fn is_picture(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg))
}

/// Turned as its EXIF data says.
pub(crate) fn decode_upright(bytes: &[u8]) -> Result<DynamicImage> {
    const TRUNCATED: &str = "the JPEG file ends before its picture does";
    let decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder();
    let headers = || strict_jpeg_decoder(bytes).decode_headers();
    ensure!(decoder.is_ok() || !is_truncation(headers()), TRUNCATED);
    let mut decoder = decoder?;
    // A few bytes of header can claim any size, and `from_decoder` does not look.
    image::Limits::default().reserve(decoder.total_bytes()).context("the picture is too large")?;
    ensure!(!is_truncation(strict_jpeg_decoder(bytes).decode()), TRUNCATED);
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// One image with values from 0 to 1. Alpha is dropped.
pub(crate) fn to_array<T: Value>(picture: DynamicImage, keep_grey: bool) -> Array<T> {
    let pixels = picture.into_rgb16();
    // By its pixels and not its type, since a palette can be grey too.
    let is_grey = || pixels.pixels().all(|pixel| pixel.0 == [pixel[0]; 3]);
    let channels = if keep_grey && is_grey() { 1 } else { 3 };
    let shape = vec![1, channels, pixels.height() as usize, pixels.width() as usize];
    let data = (0..channels)
        .flat_map(|channel| pixels.pixels().map(move |pixel| pixel[channel]))
        .map(|level| T::nearest(f64::from(level) / f64::from(u16::MAX)))
        .collect();
    Array { shape, data }
}

/// `image` fills in what is missing without a word. Its decoder's strict mode tells.
fn strict_jpeg_decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

fn is_truncation<T>(outcome: Result<T, DecodeErrors>) -> bool {
    matches!(outcome, Err(DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_)))
}

/// Draws `[.., channels, height, width]` as a grid of tiles: one in colour for each image of three
/// channels, or else one in grey for each channel. Each tile is stretched to full contrast.
pub(crate) fn encode_png<T: Value>(array: &Array<T>, destination: impl Write) -> Result<()> {
    ensure!(!array.data.is_empty(), "the result is empty, and only .npy can hold that");
    let &[channels, height, width] =
        array.shape.last_chunk().context("a picture needs channels, a height and a width")?;
    let (colours, colour_type) = match channels {
        3 => (3, ExtendedColorType::Rgb8),
        _ => (1, ExtendedColorType::L8),
    };
    let tiles = array.data.chunks(colours * height * width);
    let across = (tiles.len() - 1).isqrt() + 1;
    let (total_width, total_height) = (across * width, tiles.len().div_ceil(across) * height);

    let mut levels = vec![0u8; total_width * total_height * colours];
    for (number, tile) in tiles.enumerate() {
        let (top, left) = (number / across * height, number % across * width);
        let level = contrast(tile);
        for (index, &value) in tile.iter().enumerate() {
            let (colour, y, x) = (index / (height * width), index / width % height, index % width);
            levels[((top + y) * total_width + left + x) * colours + colour] = level(value.into());
        }
    }
    let (total_width, total_height) = (total_width.try_into()?, total_height.try_into()?);
    Ok(PngEncoder::new(destination).write_image(&levels, total_width, total_height, colour_type)?)
}

/// Zero is mid-grey if any value is negative, and black if none is.
fn contrast<T: Value>(values: &[T]) -> impl Fn(f64) -> u8 {
    let finite =
        || values.iter().map(|&value| value.into()).filter(|value: &f64| value.is_finite());
    let white = finite().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    let black = if finite().any(|value| value < 0.0) { -white } else { 0.0 };
    move |value| ((value - black) / (white - black) * 255.0).round() as u8
}
