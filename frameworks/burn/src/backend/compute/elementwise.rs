//! Functions of elements. Those of floats wait, so that a chain of them is one kernel.

use burn_backend::{BoolDType, DType, Scalar, Shape};
use hip_nn::hip_rs::Stream;
use hip_nn::{Binary, Bool, Compare, DataType, Formula, SharedTensor, Unary, dispatch};

use super::typed;
use crate::backend::deferred::Deferred;
use crate::backend::failure::{Failure, Outcome, refuse};
use crate::backend::tensor::Value;
use crate::backend::{HipTensor, types};

/// Adds to the formula of `x`.
fn extend(
    x: HipTensor,
    more: impl FnOnce(&Stream, Formula) -> hip_nn::Result<Formula>,
) -> HipTensor {
    x.then(|stream, x| Ok(more(stream, x.take_value()?.into_formula(stream)?)?))
}

pub fn unary(x: HipTensor, function: Unary) -> HipTensor {
    x.then(|stream, x| match x.take_value()? {
        Value::Deferred(Deferred::Layer(layer)) if function == Unary::Relu => {
            Ok(Value::from(layer.with_relu()))
        }
        x => Ok(x.into_formula(stream)?.unary(stream, function)?.into()),
    })
}

pub fn binary(a: HipTensor, function: Binary, b: HipTensor) -> HipTensor {
    if function == Binary::Mul && a.is_same(&b) {
        drop(b);
        return extend(a, |stream, a| a.squared(stream));
    }
    a.then(|stream, a| match (a.take_value()?, b.take_value()?) {
        (Value::Deferred(Deferred::Layer(layer)), other)
        | (other, Value::Deferred(Deferred::Layer(layer)))
            if function == Binary::Add && layer.can_add(&other) =>
        {
            Ok(Value::from(layer.plus(other.computed(stream)?)))
        }
        (a, b) => {
            Ok(a.into_formula(stream)?.binary(stream, function, b.into_formula(stream)?)?.into())
        }
    })
}

pub fn scalar(a: HipTensor, function: Binary, b: Scalar) -> HipTensor {
    extend(a, |stream, a| {
        let b = fitted(types::scalar(b), function, a.data_type());
        a.binary_scalar(stream, function, b)
    })
}

/// `hip-nn` refuses an integer that the tensor's type cannot hold. As a bound it can be the nearest that fits, and in
/// arithmetic that wraps around, only its low bits matter.
fn fitted(number: hip_nn::Scalar, function: Binary, data_type: DataType) -> hip_nn::Scalar {
    use Binary::*;

    let (lowest, count) = match data_type {
        DataType::I32 => (i32::MIN.into(), 1 << 32),
        DataType::U32 => (0, 1 << 32),
        DataType::U8 => (0, 1 << 8),
        _ => return number,
    };
    match (number, function) {
        (hip_nn::Scalar::Integer(bound), Minimum | Maximum) => {
            bound.clamp(lowest, lowest + count - 1).into()
        }
        (hip_nn::Scalar::Integer(term), Add | Sub | Mul | And | Or | Xor) => {
            (term.wrapping_sub(lowest).rem_euclid(count) + lowest).into()
        }
        _ => number,
    }
}

pub fn clamp(x: HipTensor, lowest: Scalar, highest: Scalar) -> HipTensor {
    scalar(scalar(x, Binary::Minimum, highest), Binary::Maximum, lowest)
}

/// For an exponent of another type than the base.
pub fn power(base: HipTensor, exponent: HipTensor) -> HipTensor {
    let dtype = burn_backend::TensorMetadata::dtype(&base);
    binary(base, Binary::Pow, cast(exponent, dtype))
}

/// The common exponents are plain arithmetic, which is exact and joins chains.
pub fn float_power(x: HipTensor, exponent: Scalar) -> HipTensor {
    match exponent.elem::<f64>() {
        1.0 => x,
        2.0 => extend(x, |stream, x| x.squared(stream)),
        -1.0 => unary(x, Unary::Reciprocal),
        _ => scalar(x, Binary::Pow, exponent),
    }
}

/// It scales by the longer side, so that no square overflows.
pub fn hypotenuse(a: HipTensor, b: HipTensor) -> HipTensor {
    let dtype = burn_backend::TensorMetadata::dtype(&a);
    let [a, b] = [a, b].map(|side| unary(cast(side, DType::F32), Unary::Abs));
    let longer = binary(a.clone(), Binary::Maximum, b.clone());
    let divisor = unary(longer.clone(), Unary::Clamp(f32::MIN_POSITIVE, f32::MAX));
    let ratio = binary(binary(a, Binary::Minimum, b), Binary::Div, divisor);
    let factor = unary(scalar(float_power(ratio, 2.into()), Binary::Add, 1.into()), Unary::Sqrt);
    cast(binary(factor, Binary::Mul, longer), dtype)
}

/// `hip-nn` refuses this for bytes, which it cannot tell from a mask.
pub fn complement(x: HipTensor) -> HipTensor {
    x.map(|stream, x| types::widening_bytes(stream, x, |x| Ok(x.unary(stream, Unary::Not)?)))
}

pub fn gradient(function: Unary, x: HipTensor, slopes: HipTensor) -> HipTensor {
    typed!(Float, |stream, x, slopes| function.backward(stream, x, slopes))
}

pub fn cast(x: HipTensor, to: impl Into<DType>) -> HipTensor {
    x.then(|stream, x| match (x.take_value()?, types::data_type(to)?) {
        (x, to) if x.data_type() == to => Ok(x),
        (x, to) => Ok(types::cast(stream, x.computed(stream)?, to)?.into()),
    })
}

pub fn compare(a: HipTensor, how: Compare, b: HipTensor, to: BoolDType) -> HipTensor {
    cast(typed!(Element, |stream, a, b| how.holds(stream, a, b)), to)
}

pub fn compare_scalar(a: HipTensor, how: Compare, b: Scalar, to: BoolDType) -> HipTensor {
    cast(typed!(Element, |stream, a| how.holds_scalar(stream, a, types::scalar(b))), to)
}

/// `other` where `mask` is true, and `x` elsewhere.
pub fn mask_where(x: HipTensor, mask: HipTensor, other: HipTensor) -> HipTensor {
    typed!(Element, |stream, x, other| mask.take()?.get::<Bool>()?.where_cond(stream, other, x))
}

pub fn mask_fill(x: HipTensor, mask: HipTensor, value: Scalar) -> HipTensor {
    x.map(|stream, mut x| {
        let mask = mask.take()?;
        let (shape, mask) = (broadcast_shape(x.shape(), mask.shape())?, mask.get::<Bool>()?);
        dispatch!(x.data_type(), T: Element => {
            let value = types::element::<T>(value);
            if !x.is_writable() || *x.shape() != *shape {
                return Ok(x.broadcast(&shape)?.get::<T>()?.masked_fill(stream, mask, value)?.into());
            }
            x.make_mut::<T>(stream)?.masked_fill_in_place(stream, mask, value)?;
            Ok(x)
        })
    })
}

pub(super) fn broadcast_shape(a: &[usize], b: &[usize]) -> Outcome<Shape> {
    let refusal = |_| Failure::new(format_args!("{a:?} and {b:?} do not broadcast"));
    Shape::from(a).broadcast(&Shape::from(b)).map_err(refusal)
}

/// Positions among `count`, in the type that Burn asks for.
pub fn positions(
    stream: &Stream,
    found: hip_nn::Tensor<u32>,
    count: usize,
    to: impl Into<DType>,
) -> Outcome<SharedTensor> {
    let to = types::data_type(to)?;
    if to == DataType::U8 && count > 256 {
        refuse!(
            "Burn asks for positions among {count} as u8, which cannot hold them: cast to i32 first"
        );
    }
    Ok(SharedTensor::from(found).cast(stream, to)?)
}
