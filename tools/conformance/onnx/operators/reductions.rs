//! Sums, means and maxima along axes.

use anyhow::Result;
use hip_nn::Reduce;

use crate::call::{Call, Outputs, axis};
use crate::left_out::LeftOut;
use crate::proto::DataType;
use crate::value::{Float, Value};

pub fn reduce<T: Float>(call: &Call, reduction: Reduce) -> Outputs {
    let input = call.tensor::<T>(0)?;
    let rank = input.shape().len();
    let mut axes = call.axes(rank)?;
    if axes.is_empty() && !call.flag("noop_with_empty_axes", false) {
        axes.extend(0..rank);
    }
    let result = call.download(&reduction.forward(call.stream, &input, &axes)?)?;
    Ok(vec![keep_dimensions(call, result, &axes)?])
}

pub fn argmax<T: Float>(call: &Call) -> Outputs {
    LeftOut::LastMaximum.when(call.flag("select_last_index", false))?;
    let input = call.tensor::<T>(0)?;
    let axis = axis(call.integer("axis", 0), input.shape().len())?;
    let positions = call.download(&input.argmax(call.stream, axis)?)?.with_type(DataType::I64);
    Ok(vec![keep_dimensions(call, positions, &[axis])?])
}

fn keep_dimensions(call: &Call, result: Value, axes: &[usize]) -> Result<Value> {
    let mut shape = result.shape.clone();
    if call.flag("keepdims", true) {
        axes.iter().for_each(|&axis| shape.insert(axis, 1));
    }
    result.with_shape(shape)
}
