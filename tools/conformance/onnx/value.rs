//! A tensor on the host, between one node and the next.

use anyhow::{Result, ensure};
use half::f16;
use hip_nn::Tensor;
use hip_rs::Stream;

use crate::left_out::LeftOut;
use crate::proto::{self, DataType};

/// Those of ONNX's own test runner.
const RELATIVE_TOLERANCE: f64 = 1e-3;
const ABSOLUTE_TOLERANCE: f64 = 1e-7;

/// One of hip-nn's element types.
pub trait Element: hip_nn::Element + Into<f64> {
    const TYPE: DataType;
    fn from_f64(value: f64) -> Self;
}

pub trait Float: Element + hip_nn::Float {}

impl<T: Element + hip_nn::Float> Float for T {}

macro_rules! element {
    ($type:ty, $name:ident, $convert:expr) => {
        impl Element for $type {
            const TYPE: DataType = DataType::$name;
            fn from_f64(value: f64) -> Self {
                $convert(value)
            }
        }
    };
}

element!(f32, F32, |value| value as f32);
element!(f16, F16, f16::from_f64);
element!(u32, U32, |value| value as u32);
element!(u8, U8, |value| value as u8);

#[derive(Clone, Debug)]
pub struct Value {
    pub data_type: DataType,
    pub shape: Vec<usize>,
    pub elements: Vec<f64>,
}

impl Value {
    pub fn decode(tensor: &proto::Tensor) -> Result<Self> {
        let data_type = DataType::try_from(tensor.data_type).map_err(|_| LeftOut::Type)?;
        let elements = match (data_type, &tensor.raw[..]) {
            (DataType::F32, []) => widen(tensor.floats.clone()),
            (DataType::I64, []) => tensor.int64s.iter().map(|&value| value as f64).collect(),
            (DataType::I32 | DataType::U8 | DataType::Bool, []) => widen(tensor.int32s.clone()),
            (DataType::F32, raw) => unpack(raw, |bytes| f32::from_le_bytes(bytes).into()),
            (DataType::F16, raw) => unpack(raw, |bytes| f16::from_le_bytes(bytes).into()),
            (DataType::U32, raw) => unpack(raw, |bytes| u32::from_le_bytes(bytes).into()),
            (DataType::I32, raw) => unpack(raw, |bytes| i32::from_le_bytes(bytes).into()),
            (DataType::I64, raw) => unpack(raw, |bytes| i64::from_le_bytes(bytes) as f64),
            (DataType::U8 | DataType::Bool, raw) => widen(raw.to_vec()),
        };
        let shape: Vec<_> = tensor.shape.iter().map(|&length| length as usize).collect();
        Self { data_type, shape: Vec::new(), elements }.with_shape(shape)
    }

    pub fn download<T: Element>(stream: &Stream, tensor: &Tensor<T>) -> Result<Self> {
        let elements = widen(tensor.to_vec(stream)?);
        Ok(Self { data_type: T::TYPE, shape: tensor.shape().to_vec(), elements })
    }

    pub fn upload<T: Element>(&self, stream: &Stream) -> Result<Tensor<T>> {
        let stored = if self.data_type == DataType::Bool { DataType::U8 } else { self.data_type };
        LeftOut::Type.when(matches!(stored, DataType::I32 | DataType::I64))?;
        let is_integer = |data_type| matches!(data_type, DataType::U8 | DataType::U32);
        LeftOut::IntegerArithmetic.when(is_integer(stored) && !is_integer(T::TYPE))?;
        ensure!(stored == T::TYPE, "an operand is {stored:?}, and not {:?}", T::TYPE);
        let elements: Vec<T> = self.elements.iter().copied().map(T::from_f64).collect();
        Ok(Tensor::from_slice(stream, &elements, &self.shape)?)
    }

    pub fn with_shape(self, shape: Vec<usize>) -> Result<Self> {
        let count = self.elements.len();
        ensure!(shape.iter().product::<usize>() == count, "{count} elements are not {shape:?}");
        Ok(Self { shape, ..self })
    }

    pub fn with_type(self, data_type: DataType) -> Self {
        Self { data_type, ..self }
    }

    pub fn integers(&self) -> Vec<i64> {
        self.elements.iter().map(|&element| element as i64).collect()
    }

    /// Judges as `numpy.testing.assert_allclose` does, with the type and the shape besides.
    pub fn check_against(&self, expected: &Self) -> Result<()> {
        let [form, expected_form] = [self, expected].map(|value| (value.data_type, &value.shape));
        ensure!(form == expected_form, "it is {form:?}, and should be {expected_form:?}");
        for (index, (&found, &expected)) in self.elements.iter().zip(&expected.elements).enumerate()
        {
            ensure!(is_close(found, expected), "element {index} is {found}, and not {expected}");
        }
        Ok(())
    }
}

fn is_close(found: f64, expected: f64) -> bool {
    if expected.is_finite() {
        (found - expected).abs() <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * expected.abs()
    } else {
        found == expected || (found.is_nan() && expected.is_nan())
    }
}

fn widen(elements: Vec<impl Into<f64>>) -> Vec<f64> {
    elements.into_iter().map(Into::into).collect()
}

fn unpack<const SIZE: usize>(raw: &[u8], convert: fn([u8; SIZE]) -> f64) -> Vec<f64> {
    raw.as_chunks().0.iter().copied().map(convert).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scalar(element: f64) -> Value {
        Value { data_type: DataType::F32, shape: vec![], elements: vec![element] }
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
        assert!(one.clone().with_type(DataType::F16).check_against(&one).is_err());
        assert!(one.clone().with_shape(vec![1]).unwrap().check_against(&one).is_err());
    }
}
