//! Operators that take indices or masks from data.

use hip_nn::{Bool, Combine, Element, Gather, Padding, Scatter, SharedTensor, dispatch};

use crate::call::{Call, Outputs, axis, output};
use crate::left_out::LeftOut;

pub fn gather(call: &Call, gather: Gather) -> Outputs {
    let indices = call.converted::<i64>(1)?;
    dispatch!(call.input(0)?.data_type, T: Element => {
        output(gather.wrapping().forward(call.stream, &call.tensor::<T>(0)?, &indices)?)
    })
}

pub fn scatter(call: &Call, scatter: Scatter) -> Outputs {
    let (stream, scatter, indices) = (call.stream, scatter.wrapping(), call.converted::<i64>(1)?);
    let how = match call.text("reduction") {
        Some(b"add") => Some(Combine::Sum),
        Some(b"mul") => Some(Combine::Product),
        Some(b"max") => Some(Combine::Max),
        Some(b"min") => Some(Combine::Min),
        Some(b"mean") => return Err(LeftOut::ScatteredMean.into()),
        _ => None,
    };
    dispatch!(call.input(0)?.data_type, T: Element => {
        let (input, source) = (call.tensor::<T>(0)?, call.tensor(2)?);
        output(match how {
            Some(how) => scatter.combine(stream, how, &input, &indices, &source)?,
            None => scatter.forward(stream, &input, &indices, &source)?,
        })
    })
}

/// `masked_select`, with a mask that lies along one axis and may end early.
pub fn compress<T: Element>(call: &Call) -> Outputs {
    let (stream, mut input, mask) = (call.stream, call.tensor::<T>(0)?, call.tensor::<Bool>(1)?);
    if call.attribute("axis").is_none() {
        input.set_shape(&[input.len()])?;
    }
    let mut shape = input.shape().to_vec();
    let axis = axis(call.integer("axis", 0), shape.len())?;
    let mut lying = vec![1; shape.len()];
    lying[axis] = shape[axis];
    let mask =
        mask.pad(stream, &[[0, shape[axis] - mask.len()]], Padding::Constant(Bool::FALSE))?;
    shape[axis] = mask.count_nonzero(stream, &[0])?.item(stream)?.try_into()?;
    output(input.masked_select(stream, &mask.reshape(&lying)?)?.reshape(&shape)?)
}

pub fn nonzero<T: Element>(call: &Call) -> Outputs {
    super::positions(
        call,
        call.tensor::<T>(0)?.nonzero(call.stream)?.permute(call.stream, &[1, 0])?,
    )
}

pub fn one_hot(call: &Call) -> Outputs {
    let (stream, classes, values) = (call.stream, call.input(1)?.numbers()?[0], call.shared(2)?);
    LeftOut::OtherMeaning
        .when(call.input(0)?.numbers()?.iter().any(|index| !(0.0..classes).contains(index)))?;
    let mask = call.converted::<i64>(0)?.one_hot::<Bool>(stream, classes as usize)?;
    let mut order = Vec::from_iter(0..mask.shape().len() - 1);
    order.insert(axis(call.integer("axis", -1), mask.shape().len())?, order.len());
    let [off, on]: [SharedTensor; 2] = [values.select(0, 0)?, values.select(0, 1)?];
    dispatch!(values.data_type(), T: Element => output(mask.permuted(&order)?.where_cond(stream, on.get::<T>()?, off.get()?)?))
}
