//! From the type that a file stores to the type that a tensor holds.

use half::{bf16, f16};
use hip_rs::bytemuck::{Pod, bytes_of, pod_read_unaligned};
use safetensors::Dtype;

use crate::{Element, element};

/// How a file stores `T`.
pub(super) fn dtype<T: Element>() -> Dtype {
    match element::name::<T>() {
        "f32" => Dtype::F32,
        "f16" => Dtype::F16,
        "u32" => Dtype::U32,
        "u8" => Dtype::U8,
        other => unreachable!("{other} is not one of the sealed elements"),
    }
}

/// The elements in `bytes` as `T`, or why they cannot be.
pub(super) fn decode<T: Element>(stored: Dtype, bytes: &[u8]) -> Result<Vec<T>, String> {
    let wanted = dtype::<T>();
    let is_float = matches!(wanted, Dtype::F32 | Dtype::F16);
    match (stored, is_float) {
        _ if stored == wanted => Ok(elements(bytes).collect()),
        (Dtype::F16, true) => Ok(round::<f16, T>(bytes)),
        (Dtype::BF16, true) => Ok(round::<bf16, T>(bytes)),
        (Dtype::F32, true) => Ok(round::<f32, T>(bytes)),
        (Dtype::F64, true) => Ok(round::<f64, T>(bytes)),
        (Dtype::BOOL | Dtype::U8, false) => fit::<u8, T>(bytes),
        (Dtype::I8, false) => fit::<i8, T>(bytes),
        (Dtype::U16, false) => fit::<u16, T>(bytes),
        (Dtype::I16, false) => fit::<i16, T>(bytes),
        (Dtype::U32, false) => fit::<u32, T>(bytes),
        (Dtype::I32, false) => fit::<i32, T>(bytes),
        (Dtype::U64, false) => fit::<u64, T>(bytes),
        (Dtype::I64, false) => fit::<i64, T>(bytes),
        (_, true) => Err(format!("it is stored as {stored}, and must be F16, BF16, F32 or F64")),
        (_, false) => Err(format!("it is stored as {stored}, and must be of an integer type")),
    }
}

fn elements<S: Pod>(bytes: &[u8]) -> impl Iterator<Item = S> {
    bytes.chunks_exact(size_of::<S>()).map(pod_read_unaligned)
}

/// For a value whose type is known, though not to the compiler, to be `T`.
fn reinterpret<T: Pod>(value: impl Pod) -> T {
    pod_read_unaligned(bytes_of(&value))
}

fn round<S: Pod + Into<f64>, T: Element>(bytes: &[u8]) -> Vec<T> {
    let values = elements::<S>(bytes).map(S::into);
    match dtype::<T>() {
        Dtype::F16 => values.map(|value| reinterpret(f16::from_f64(value))).collect(),
        _ => values.map(|value| reinterpret(value as f32)).collect(),
    }
}

fn fit<S: Pod + Into<i128>, T: Element>(bytes: &[u8]) -> Result<Vec<T>, String> {
    let wanted = dtype::<T>();
    let narrow = |(at, value): (usize, i128)| {
        let narrowed = match wanted {
            Dtype::U8 => u8::try_from(value).map(reinterpret),
            _ => u32::try_from(value).map(reinterpret),
        };
        narrowed.map_err(|_| {
            format!("element {at} is {value}, which does not fit in {}", element::name::<T>())
        })
    };
    elements::<S>(bytes).map(S::into).enumerate().map(narrow).collect()
}
