//! NumPy's `.npy` format.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use hip_nn::half::f16;
use hip_nn::ndarray::{ArrayView, ShapeBuilder};
use npyz::{DType, Deserialize, NpyFile, Order, TypeChar, WriteOptions, WriterBuilder};

use crate::{Array, Value};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// Reads a `.npy` file's bytes. Gives the array, and whether the file holds integers or booleans.
pub(crate) fn decode<T: Value>(bytes: &[u8]) -> Result<(Array<T>, bool)> {
    ensure!(bytes.starts_with(MAGIC), "it is not a .npy array");
    let mut body = bytes;
    let header = npyz::NpyHeader::from_reader(&mut body).context("its header is damaged")?;
    let DType::Plain(element) = header.dtype() else { bail!("it holds records, not numbers") };
    let shape: Vec<usize> =
        header.shape().iter().map(|&length| length.try_into()).collect::<Result<_, _>>()?;

    let convert: fn(NpyFile<&[u8]>) -> Result<Vec<T>> =
        match (element.type_char(), element.size_field()) {
            (TypeChar::Float, 2) => convert::<f16, T>,
            (TypeChar::Float, 4) => convert::<f32, T>,
            (TypeChar::Float, 8) => convert::<f64, T>,
            (TypeChar::Int, 1) => convert::<i8, T>,
            (TypeChar::Int, 2) => convert::<i16, T>,
            (TypeChar::Int, 4) => convert::<i32, T>,
            (TypeChar::Int, 8) => |file| convert_with(file, |value: i64| value as f64),
            (TypeChar::Uint, 1) => convert::<u8, T>,
            (TypeChar::Uint, 2) => convert::<u16, T>,
            (TypeChar::Uint, 4) => convert::<u32, T>,
            (TypeChar::Uint, 8) => |file| convert_with(file, |value: u64| value as f64),
            (TypeChar::Bool, 1) => convert::<bool, T>,
            _ => bail!("its type is {element}; save it as floats or integers of up to 64 bits"),
        };
    // Before anything is allocated, so that a header cannot claim more than the file holds.
    let needed =
        shape.iter().fold(element.size_field(), |size, &length| size.saturating_mul(length as u64));
    ensure!(
        needed <= body.len() as u64,
        "it is cut short: {shape:?} needs {needed} bytes of data, and it has {}",
        body.len()
    );

    let order = header.order();
    let mut data = convert(NpyFile::with_header(header, body))?;
    if order == Order::Fortran {
        let stored = ArrayView::from_shape(shape.as_slice().f(), &data);
        data = stored.context("its shape is too large")?.iter().copied().collect();
    }
    Ok((Array { shape, data }, element.type_char() != TypeChar::Float))
}

fn convert<Stored: Deserialize + Into<f64>, T: Value>(file: NpyFile<&[u8]>) -> Result<Vec<T>> {
    convert_with(file, Stored::into)
}

fn convert_with<Stored: Deserialize, T: Value>(
    file: NpyFile<&[u8]>,
    widen: fn(Stored) -> f64,
) -> Result<Vec<T>> {
    file.data()?.map(|value| Ok(T::nearest(widen(value?)))).collect()
}

/// Writes `array` as a `.npy` file, little-endian and in C order.
pub(crate) fn encode<T: Value>(array: &Array<T>, destination: impl Write) -> Result<()> {
    let shape: Vec<u64> = array.shape.iter().map(|&length| length as u64).collect();
    let dtype = DType::Plain(format!("<f{}", size_of::<T>()).parse()?);
    let mut writer =
        WriteOptions::new().dtype(dtype).shape(&shape).writer(destination).begin_nd()?;
    writer.extend(array.data.iter().copied())?;
    Ok(writer.finish()?)
}
