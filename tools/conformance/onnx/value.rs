//! A tensor on the host, between one node and the next.

use anyhow::{Result, ensure};
use hip_nn::{DataType, Element, SharedTensor, Tensor, dispatch};
use hip_rs::Stream;

use crate::left_out::LeftOut;
use crate::proto;

/// Those of ONNX's own test runner.
const RELATIVE_TOLERANCE: f64 = 1e-3;
const BF16_TOLERANCE: f64 = 1.0 / 64.0;
const ABSOLUTE_TOLERANCE: f64 = 1e-7;

#[derive(Clone, Debug)]
pub struct Value {
    pub data_type: DataType,
    pub shape: Vec<usize>,
    bytes: Vec<u8>,
}

/// hip-nn's type for one of ONNX's codes.
pub fn data_type(code: i64) -> Result<DataType> {
    Ok(match code {
        1 => DataType::F32,
        2 => DataType::U8,
        6 => DataType::I32,
        7 => DataType::I64,
        9 => DataType::Bool,
        10 => DataType::F16,
        12 => DataType::U32,
        16 => DataType::Bf16,
        _ => return Err(LeftOut::Type.into()),
    })
}

impl Value {
    pub fn new<T: Element>(elements: &[T], shape: &[usize]) -> Self {
        let bytes = bytemuck::cast_slice(elements).to_vec();
        Self { data_type: DataType::of::<T>(), shape: shape.to_vec(), bytes }
    }

    pub fn decode(tensor: &proto::Tensor) -> Result<Self> {
        let data_type = data_type(tensor.data_type.into())?;
        // Just one of these has the elements. The lists of integers hold the bits of narrower types too.
        let listed =
            tensor.int32s.iter().map(|&each| each.into()).chain(tensor.int64s.iter().copied());
        let listed = listed.chain(tensor.uint64s.iter().map(|each| each.cast_signed()));
        let mut bytes = [&tensor.raw, bytemuck::cast_slice(&tensor.floats)].concat();
        bytes.extend(listed.flat_map(|each| each.to_le_bytes().into_iter().take(data_type.size())));
        let shape = Vec::from_iter(tensor.shape.iter().map(|&length| length as usize));
        ensure!(
            bytes.len() == shape.iter().product::<usize>() * data_type.size(),
            "it lacks elements"
        );
        Ok(Self { data_type, shape, bytes })
    }

    pub fn download(stream: &Stream, tensor: &SharedTensor) -> Result<Self> {
        dispatch!(tensor.data_type(), T: Element => Ok(Self::new(&tensor.get::<T>()?.to_vec(stream)?, tensor.shape())))
    }

    pub fn upload(&self, stream: &Stream) -> Result<SharedTensor> {
        dispatch!(self.data_type, T: Element => Ok(Tensor::from_slice(stream, &self.elements::<T>(), &self.shape)?.into()))
    }

    /// Its bytes, read as `T`.
    pub fn elements<T: Element>(&self) -> Vec<T> {
        self.bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
    }

    pub fn numbers(&self) -> Result<Vec<f64>> {
        fn all<T: Element>(value: &Value) -> Vec<f64> {
            value.elements().into_iter().map(T::element_to_f64).collect()
        }
        dispatch!(self.data_type, T: Element => Ok(all::<T>(self)))
    }

    pub fn integers(&self) -> Result<Vec<i64>> {
        fn all<T: Element>(value: &Value) -> Vec<i64> {
            value.elements().into_iter().map(T::element_to_i64).collect()
        }
        dispatch!(self.data_type, T: Integer => Ok(all::<T>(self)))
    }

    /// Judges floats as ONNX's runner does, with the type and the shape besides. Other types must be equal.
    pub fn check_against(&self, expected: &Self) -> Result<()> {
        let [form, expected_form] = [self, expected].map(|value| (value.data_type, &value.shape));
        ensure!(form == expected_form, "it is {form:?}, and should be {expected_form:?}");
        let relative =
            if self.data_type == DataType::Bf16 { BF16_TOLERANCE } else { RELATIVE_TOLERANCE };
        for (index, (found, expected)) in
            self.numbers()?.into_iter().zip(expected.numbers()?).enumerate()
        {
            ensure!(
                is_close(found, expected, relative),
                "element {index} is {found}, and not {expected}"
            );
        }
        ensure!(
            self.data_type.is_float() || self.bytes == expected.bytes,
            "its integers are not exact"
        );
        Ok(())
    }
}

fn is_close(found: f64, expected: f64, relative: f64) -> bool {
    if expected.is_finite() {
        (found - expected).abs() <= ABSOLUTE_TOLERANCE + relative * expected.abs()
    } else {
        found == expected || (found.is_nan() && expected.is_nan())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scalar(element: f64) -> Value {
        Value::new(&[element as f32], &[])
    }

    #[test]
    fn only_values_within_the_tolerances_agree() {
        let agrees = |(found, expected)| scalar(found).check_against(&scalar(expected)).is_ok();
        let (nan, infinity) = (f64::NAN, f64::INFINITY);
        for pair in [(1000.9, 1000.0), (9e-8, 0.0), (nan, nan), (infinity, infinity)] {
            assert!(agrees(pair), "{pair:?}");
        }
        for pair in [(1001.1, 1000.0), (2e-7, 0.0), (nan, 1.0), (1.0, nan), (1.0, infinity)] {
            assert!(!agrees(pair), "{pair:?}");
        }
    }

    #[test]
    fn another_type_or_shape_is_a_mismatch() {
        let one = scalar(1.0);
        assert!(Value::new(&[1i32], &[]).check_against(&one).is_err());
        assert!(Value::new(&[1f32], &[1]).check_against(&one).is_err());
        assert!(
            Value::new(&[i64::MAX], &[]).check_against(&Value::new(&[i64::MAX - 1], &[])).is_err()
        );
    }
}
