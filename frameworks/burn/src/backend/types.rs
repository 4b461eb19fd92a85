//! Burn's types and numbers, as `hip-nn` has them.

use burn_backend::{BoolStore, DType};
use hip_nn::hip_rs::Stream;
use hip_nn::{DataType, Element, Scalar, SharedTensor, dispatch};

use super::failure::{Failure, Outcome};

const TYPES: [(DType, DataType); 8] = [
    (DType::F32, DataType::F32),
    (DType::F16, DataType::F16),
    (DType::BF16, DataType::Bf16),
    (DType::I32, DataType::I32),
    (DType::I64, DataType::I64),
    (DType::U32, DataType::U32),
    (DType::U8, DataType::U8),
    (DType::Bool(BoolStore::Native), DataType::Bool),
];

pub(super) fn data_type(dtype: impl Into<DType>) -> Outcome<DataType> {
    let dtype = dtype.into();
    TYPES.iter().find(|row| row.0 == dtype).map(|row| row.1).ok_or_else(|| match dtype {
        DType::QFloat(_) => no_quantization(),
        _ => Failure::new(format_args!(
            "hip-burn has no tensors of {}: use one of {}",
            dtype.name(),
            TYPES.map(|row| row.0.name()).join(", ")
        )),
    })
}

pub(super) fn no_quantization() -> Failure {
    Failure::new("hip-burn has no quantised tensors: dequantise them on another device first")
}

pub(super) fn dtype(data_type: DataType) -> DType {
    TYPES.iter().find(|row| row.1 == data_type).expect("Burn has every type of hip-nn's").0
}

pub(super) fn scalar(value: burn_backend::Scalar) -> Scalar {
    match value {
        burn_backend::Scalar::Float(value) => value.into(),
        burn_backend::Scalar::Int(value) => value.into(),
        burn_backend::Scalar::UInt(value) => value.into(),
        burn_backend::Scalar::Bool(value) => value.into(),
    }
}

/// `value` as Burn would convert it to an element.
pub(super) fn element<T: Element>(value: burn_backend::Scalar) -> T {
    let data = burn_backend::TensorData::full_dtype([1], value, dtype(DataType::of::<T>()));
    hip_nn::hip_rs::bytemuck::pod_read_unaligned(data.as_bytes())
}

/// Converts as Rust's `as` does, which is what Burn's backends do.
pub(super) fn cast(stream: &Stream, x: SharedTensor, to: DataType) -> Outcome<SharedTensor> {
    if x.data_type() == to || x.data_type().is_float() || to.is_float() || to == DataType::Bool {
        return Ok(x.cast(stream, to)?);
    }
    let wide = x.cast(stream, DataType::I64)?;
    dispatch!(to, T: Integer => Ok(wide.get::<i64>()?.wrapping_cast::<T>(stream)?.into()))
}

/// Runs `work` on bytes as on wider integers, for what `hip-nn` refuses to do to bytes, and narrows its result.
pub(super) fn widening_bytes(
    stream: &Stream,
    x: SharedTensor,
    work: impl FnOnce(SharedTensor) -> Outcome<SharedTensor>,
) -> Outcome<SharedTensor> {
    match x.data_type() {
        DataType::U8 => cast(stream, work(x.cast(stream, DataType::I64)?)?, DataType::U8),
        _ => work(x),
    }
}
