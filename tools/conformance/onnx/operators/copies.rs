//! Operators that move, choose or convert elements of any type.

use anyhow::Context;
use hip_nn::Tensor;

use crate::call::{Call, Outputs, axis, lengths};
use crate::left_out::LeftOut;
use crate::proto::DataType;
use crate::value::{Element, Value};

pub fn cast(call: &Call) -> Outputs {
    let wanted = match call.attribute("to") {
        Some(to) => DataType::try_from(i32::try_from(to.integer)?).map_err(|_| LeftOut::Type)?,
        None => call.input(1)?.data_type,
    };
    with_element!(call.input(0)?.data_type, From => {
        let input = call.tensor::<From>(0)?;
        with_element!(wanted, To => call.output(&input.cast::<To>(call.stream)?))
    })
}

pub fn transpose(call: &Call) -> Outputs {
    let input = call.input(0)?;
    let order = call.lengths("perm")?.unwrap_or_else(|| (0..input.shape.len()).rev().collect());
    with_element!(input.data_type, T => {
        call.output(&call.tensor::<T>(0)?.permute(call.stream, &order)?)
    })
}

/// ONNX broadcasts both ways, so a 1 in the shape keeps the input's length.
pub fn expand(call: &Call) -> Outputs {
    let input = call.input(0)?;
    let mut shape = lengths(&call.input(1)?.integers())?;
    for (length, &own) in shape.iter_mut().rev().zip(input.shape.iter().rev()) {
        if *length == 1 {
            *length = own;
        }
    }
    with_element!(input.data_type, T => {
        call.output(&call.tensor::<T>(0)?.expand(call.stream, &shape)?)
    })
}

/// `masked_select`, with a mask that lies along one axis and may end early.
pub fn compress(call: &Call) -> Outputs {
    let (mut input, mut mask) = (call.input(0)?.clone(), call.input(1)?.clone());
    if call.attribute("axis").is_none() {
        input.shape = vec![input.elements.len()];
    }
    let mut shape = input.shape.clone();
    let axis = axis(call.integer("axis", 0), shape.len())?;
    mask.elements.resize(shape[axis], 0.0);
    mask.shape = vec![1; shape.len()];
    mask.shape[axis] = shape[axis];
    shape[axis] = mask.elements.iter().filter(|&&is_kept| is_kept != 0.0).count();

    let stream = call.stream;
    with_element!(input.data_type, T => {
        let kept = input.upload::<T>(stream)?.masked_select(stream, &mask.upload::<u8>(stream)?)?;
        call.output(&kept.reshape(&shape)?)
    })
}

pub fn full(call: &Call) -> Outputs {
    let tensor = call.attribute("value").and_then(|attribute| attribute.tensor.as_ref());
    let value = Value::decode(tensor.context("it has no value")?)?;
    let shape = lengths(&call.input(0)?.integers())?;
    with_element!(value.data_type, T => {
        call.output(&Tensor::full(call.stream, &shape, <T as Element>::from_f64(value.elements[0]))?)
    })
}
