//! Constants and changes of shape, on the host.

use anyhow::Context;

use crate::call::{Call, Outputs, lengths};
use crate::value::Value;

pub fn constant(call: &Call) -> Outputs {
    let tensor = call.attribute("value").and_then(|attribute| attribute.tensor.as_ref());
    Ok(vec![Value::decode(tensor.context("its value is not a tensor")?)?])
}

pub fn reshape(call: &Call) -> Outputs {
    Ok(vec![call.input(0)?.clone().with_shape(lengths(&call.input(1)?.integers())?)?])
}

pub fn squeeze(call: &Call) -> Outputs {
    let input = call.input(0)?;
    let mut shape = input.shape.clone();
    for axis in call.axes(shape.len())?.into_iter().rev() {
        shape.remove(axis);
    }
    Ok(vec![input.clone().with_shape(shape)?])
}

pub fn unsqueeze(call: &Call) -> Outputs {
    let input = call.input(0)?;
    let mut shape = input.shape.clone();
    for axis in call.lengths("axes")?.context("its axes are not an attribute")? {
        shape.insert(axis, 1);
    }
    Ok(vec![input.clone().with_shape(shape)?])
}
