//! From the type that a file stores to the type that a tensor holds.

use std::borrow::Cow;

use half::{bf16, f16};
use hip_rs::bytemuck::{Pod, pod_read_unaligned, try_cast_slice};
use safetensors::Dtype;

use crate::element::exactly;
use crate::{DataType, Element};

/// How a file stores `T`.
pub(super) fn dtype<T: Element>() -> Dtype {
    stored_as(DataType::of::<T>())
}

pub(super) fn stored_as(data_type: DataType) -> Dtype {
    match data_type {
        DataType::F32 => Dtype::F32,
        DataType::F16 => Dtype::F16,
        DataType::Bf16 => Dtype::BF16,
        DataType::I32 => Dtype::I32,
        DataType::I64 => Dtype::I64,
        DataType::Bool => Dtype::BOOL,
        DataType::U32 => Dtype::U32,
        DataType::U8 => Dtype::U8,
    }
}

/// The elements in `bytes` as `T`, or why they cannot be. The tensor has `first` elements before them.
pub(super) fn decode<T: Element>(
    stored: Dtype,
    bytes: &[u8],
    first: usize,
) -> Result<Cow<'_, [T]>, String> {
    match try_cast_slice(bytes) {
        Ok(elements) if stored == dtype::<T>() => Ok(Cow::Borrowed(elements)),
        _ => convert(stored, bytes, first).map(Cow::Owned),
    }
}

fn convert<T: Element>(stored: Dtype, bytes: &[u8], first: usize) -> Result<Vec<T>, String> {
    let wanted = dtype::<T>();
    match (stored, T::KERNEL_TYPE.is_float()) {
        _ if stored == wanted => Ok(elements(bytes).collect()),
        (Dtype::F16, true) => Ok(round(bytes, |value: f16| value.to_f32().into())),
        // By way of f32 this is a shift, which matters for billions of weights.
        (Dtype::BF16, true) => Ok(round(bytes, |value: bf16| value.to_f32().into())),
        (Dtype::F32, true) => Ok(round(bytes, |value: f32| value.into())),
        (Dtype::F64, true) => Ok(round(bytes, |value: f64| value)),
        (Dtype::BOOL | Dtype::U8, false) => fit::<u8, T>(bytes, first),
        (Dtype::I8, false) => fit::<i8, T>(bytes, first),
        (Dtype::U16, false) => fit::<u16, T>(bytes, first),
        (Dtype::I16, false) => fit::<i16, T>(bytes, first),
        (Dtype::U32, false) => fit::<u32, T>(bytes, first),
        (Dtype::I32, false) => fit::<i32, T>(bytes, first),
        (Dtype::U64, false) => fit::<u64, T>(bytes, first),
        (Dtype::I64, false) => fit::<i64, T>(bytes, first),
        (_, true) => Err(format!("it is stored as {stored}, and must be F16, BF16, F32 or F64")),
        (_, false) => Err(format!("it is stored as {stored}, and must be of an integer type")),
    }
}

fn elements<S: Pod>(bytes: &[u8]) -> impl Iterator<Item = S> {
    bytes.chunks_exact(size_of::<S>()).map(pod_read_unaligned)
}

fn round<S: Pod, T: Element>(bytes: &[u8], widen: impl Fn(S) -> f64) -> Vec<T> {
    elements::<S>(bytes).map(|value| T::element_from_f64(widen(value))).collect()
}

fn fit<S: Pod + Into<i128>, T: Element>(bytes: &[u8], first: usize) -> Result<Vec<T>, String> {
    let narrow = |(at, value): (usize, i128)| {
        let why = || format!("element {at} is {value}, which does not fit in {}", T::KERNEL_TYPE);
        i64::try_from(value).ok().and_then(exactly).ok_or_else(why)
    };
    (first..).zip(elements::<S>(bytes).map(S::into)).map(narrow).collect()
}
