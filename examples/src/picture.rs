//! Pictures to arrays and back.

use std::io::{Cursor, Write};

use anyhow::{Context, Result, anyhow, ensure};
use hip_nn::ndarray::{Array3, ArrayView, ArrayView3, Axis, Slice};
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, RgbImage,
};
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, errors::DecodeErrors};

use crate::{Array, Value};

/// Decodes a PNG or a JPEG, and turns it as its EXIF data says. Gives `None` for any other file.
pub(crate) fn decode_upright(bytes: &[u8]) -> Result<Option<DynamicImage>> {
    let (mut picture, orientation) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => decode_png(bytes)?,
        Ok(ImageFormat::Jpeg) => decode_jpeg(bytes)?,
        _ => return Ok(None),
    };
    picture.apply_orientation(orientation);
    Ok(Some(picture))
}

fn decode_png(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let mut decoder = reader.into_decoder()?;
    check_size(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// Calls the decoder that `image` uses, because `image` fills in missing pixels without a word.
fn decode_jpeg(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let explain = |error: DecodeErrors| match error.is_recoverable_eof() {
        true => anyhow!("the JPEG file ends before its picture does"),
        false => anyhow!(error).context("the JPEG file is damaged, or of a kind that is not read"),
    };
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    // Stray bytes between the headers lose no pixel, so only the pixels are read strictly.
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(explain)?;
    check_size(decoder.output_buffer_size().map_or(u64::MAX, |size| size as u64))?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    let levels = decoder.decode().map_err(explain)?;
    let picture = (decoder.info())
        .and_then(|size| RgbImage::from_raw(size.width.into(), size.height.into(), levels))
        .context("the JPEG file's colours cannot be read as RGB")?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok((picture.into(), orientation.unwrap_or(Orientation::NoTransforms)))
}

/// A few bytes of header can claim any size, and neither decoder looks before it allocates.
fn check_size(bytes: u64) -> Result<()> {
    image::Limits::default().reserve(bytes).context("the picture is too large")
}

/// Gives `picture` as a batch of one image, with values from 0 to 1 and no alpha. It has three
/// channels, or one if `keep_grey` is set and every pixel is grey.
pub(crate) fn to_array<T: Value>(picture: DynamicImage, keep_grey: bool) -> Result<Array<T>> {
    let pixels = picture.into_rgb16();
    // By its pixels and not its type, since a palette can be grey too.
    let is_grey = || pixels.pixels().all(|pixel| pixel.0 == [pixel[0]; 3]);
    let channels = if keep_grey && is_grey() { 1 } else { 3 };
    let (height, width) = (pixels.height() as usize, pixels.width() as usize);
    let planes = ArrayView::from_shape((height, width, 3), &pixels)?.permuted_axes([2, 0, 1]);
    let data = (planes.slice_axis(Axis(0), Slice::from(..channels)).iter())
        .map(|&level| T::nearest(f64::from(level) / f64::from(u16::MAX)))
        .collect();
    Ok(Array { shape: vec![1, channels, height, width], data })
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

    let mut grid = Array3::zeros((total_height, total_width, colours));
    for (mut place, tile) in grid.exact_chunks_mut((height, width, colours)).into_iter().zip(tiles)
    {
        let level = contrast(tile);
        let pixels =
            ArrayView3::from_shape((colours, height, width), tile)?.permuted_axes([1, 2, 0]);
        place.zip_mut_with(&pixels, |drawn, &value| *drawn = level(value.into()));
    }
    let (levels, _) = grid.into_raw_vec_and_offset();
    let (total_width, total_height) = (total_width.try_into()?, total_height.try_into()?);
    Ok(PngEncoder::new(destination).write_image(&levels, total_width, total_height, colour_type)?)
}

/// Gives a function from a value to its level, under which the largest of `values` is white or
/// black. Zero is mid-grey if any value is negative, and black if none is.
fn contrast<T: Value>(values: &[T]) -> impl Fn(f64) -> u8 {
    let finite =
        || values.iter().map(|&value| value.into()).filter(|value: &f64| value.is_finite());
    let white = finite().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    let black = if finite().any(|value| value < 0.0) { -white } else { 0.0 };
    move |value| ((value - black) / (white - black) * 255.0).round() as u8
}
