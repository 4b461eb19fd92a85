//! Pictures to arrays and back.

use std::io::{Cursor, Write};

use anyhow::{Context, Result, anyhow, ensure};
use hip_nn::ndarray::{Array3, ArrayView3, Axis, Slice};
use png::{ColorType, Transformations};
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, errors::DecodeErrors};

use crate::{Array, Value};

/// A few bytes of header can claim any size, and neither decoder looks before it allocates.
const MOST_BYTES: usize = 512 << 20;

/// The rows, the columns and the red, green and blue of a picture, with levels from 0 to `u16::MAX`.
pub type Picture = Array3<u16>;

/// Decodes a PNG or a JPEG, and turns it as its EXIF data says. Gives `None` for any other file.
pub(crate) fn decode_upright(bytes: &[u8]) -> Result<Option<Picture>> {
    let (mut picture, exif) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes)?,
        [0xff, 0xd8, 0xff, ..] => decode_jpeg(bytes)?,
        _ => return Ok(None),
    };
    let orientation = exif.and_then(orientation).unwrap_or(1);
    if let 5..=8 = orientation {
        picture.swap_axes(0, 1);
    }
    for (axis, reversed_in) in [(0, [3, 4, 7, 8]), (1, [2, 3, 6, 7])] {
        if reversed_in.contains(&orientation) {
            picture.invert_axis(Axis(axis));
        }
    }
    Ok(Some(picture))
}

/// Damage elsewhere in the EXIF data does not hide the orientation.
fn orientation(exif: Vec<u8>) -> Option<u32> {
    let read = exif::Reader::new().continue_on_error(true).read_raw(exif);
    let fields = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

/// Gives the picture and its EXIF data.
fn decode_png(bytes: &[u8]) -> Result<(Picture, Option<Vec<u8>>)> {
    let limits = png::Limits { bytes: MOST_BYTES };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; checked_size(reader.output_buffer_size())?];
    let frame = reader.next_frame(&mut samples)?;
    let (channels, width) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
    let shape = (frame.height as usize, frame.width as usize, channels * width);
    let samples = ArrayView3::from_shape(shape, &samples)?;
    let picture = Picture::from_shape_fn((shape.0, shape.1, 3), |(row, column, colour)| {
        // With fewer than three channels, the first is a grey.
        let first = if channels < 3 { 0 } else { colour * width };
        u16::from_be_bytes([first, first + width - 1].map(|byte| samples[[row, column, byte]]))
    });
    Ok((picture, reader.info().exif_metadata.as_deref().map(Vec::from)))
}

/// Gives the picture and its EXIF data.
fn decode_jpeg(bytes: &[u8]) -> Result<(Picture, Option<Vec<u8>>)> {
    let explain = |error: DecodeErrors| match error.is_recoverable_eof() {
        true => anyhow!("the JPEG file ends before its picture does"),
        false => anyhow!(error).context("the JPEG file is damaged, or of a kind that is not read"),
    };
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    // Stray bytes between the headers lose no pixel, so only the pixels are read strictly.
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(explain)?;
    checked_size(decoder.output_buffer_size())?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    let levels = decoder.decode().map_err(explain)?;
    let levels = (decoder.dimensions())
        .and_then(|(width, height)| ArrayView3::from_shape((height, width, 3), &levels).ok())
        .context("the JPEG file's colours cannot be read as RGB")?;
    Ok((levels.mapv(|level| u16::from_be_bytes([level; 2])), decoder.exif().cloned()))
}

fn checked_size(bytes: Option<usize>) -> Result<usize> {
    bytes.filter(|&bytes| bytes <= MOST_BYTES).context("the picture is too large")
}

/// Gives `picture` as a batch of one image, with values from 0 to 1. It has three channels, or one if
/// `keep_grey` is set and every pixel is grey.
pub(crate) fn to_array<T: Value>(picture: &Picture, keep_grey: bool) -> Array<T> {
    // By its pixels and not its type, since a palette can be grey too.
    let is_grey = || picture.rows().into_iter().all(|rgb| rgb[0] == rgb[1] && rgb[0] == rgb[2]);
    let channels = if keep_grey && is_grey() { 1 } else { 3 };
    let (height, width, _) = picture.dim();
    let planes = picture.view().permuted_axes([2, 0, 1]);
    let data = (planes.slice_axis(Axis(0), Slice::from(..channels)).iter())
        .map(|&level| T::nearest(f64::from(level) / f64::from(u16::MAX)))
        .collect();
    Array { shape: vec![1, channels, height, width], data }
}

/// Draws `[.., channels, height, width]` as a grid of tiles: one in colour for each image of three
/// channels, or else one in grey for each channel. Each tile is stretched to full contrast.
pub(crate) fn encode_png<T: Value>(array: &Array<T>, destination: impl Write) -> Result<()> {
    ensure!(!array.data.is_empty(), "the result is empty, and only .npy can hold that");
    let &[channels, height, width] =
        array.shape.last_chunk().context("a picture needs channels, a height and a width")?;
    let (colours, colour_type) = match channels {
        3 => (3, ColorType::Rgb),
        _ => (1, ColorType::Grayscale),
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
    let mut encoder =
        png::Encoder::new(destination, total_width.try_into()?, total_height.try_into()?);
    encoder.set_color(colour_type);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&levels)?;
    Ok(writer.finish()?)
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
