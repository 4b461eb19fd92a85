//! Constants, and the operators that are views.

use anyhow::{Context, Result};

use crate::call::{Call, Outputs, axis, lengths, output};
use crate::value::Value;

pub fn value_attribute(call: &Call) -> Result<Value> {
    let tensor = call.attribute("value").and_then(|attribute| attribute.tensor.as_ref());
    Value::decode(tensor.context("its value is not a tensor")?)
}

pub fn constant(call: &Call) -> Outputs {
    output(value_attribute(call)?.upload(call.stream)?)
}

/// A 0 keeps the input's length, and a -1 takes what is left.
pub fn reshape(call: &Call) -> Outputs {
    let (input, asked) = (call.shared(0)?, call.input(1)?.integers()?);
    let length = |(at, &length): (usize, &i64)| match length {
        0 if !call.flag("allowzero", false) => input.shape()[at],
        _ => length.unsigned_abs() as usize,
    };
    let mut shape = Vec::from_iter(asked.iter().enumerate().map(length));
    if let Some(rest) = asked.iter().position(|&length| length == -1) {
        shape[rest] = input.shape().iter().product::<usize>() / shape.iter().product::<usize>();
    }
    output(input.reshape(call.stream, &shape)?)
}

pub fn squeeze(call: &Call) -> Outputs {
    let input = call.shared(0)?;
    let axes = call.axes(input.shape().len())?;
    output(axes.into_iter().try_rfold(input, |view, axis| view.select(axis, 0))?)
}

pub fn unsqueeze(call: &Call) -> Outputs {
    let (input, added) = (call.shared(0)?, call.list("axes", 1)?.unwrap_or_default().len());
    let axes = call.axes(input.shape().len() + added)?;
    output(axes.into_iter().try_fold(input, |view, axis| view.unsqueezed(axis))?)
}

pub fn transpose(call: &Call) -> Outputs {
    let input = call.shared(0)?;
    output(input.permuted(
        &call.lengths("perm")?.unwrap_or_else(|| (0..input.shape().len()).rev().collect()),
    )?)
}

/// ONNX broadcasts both ways, so a 1 in the shape keeps the input's length.
pub fn expand(call: &Call) -> Outputs {
    let (input, mut shape) = (call.shared(0)?, lengths(&call.input(1)?.integers()?)?);
    let pairs = shape.iter_mut().rev().zip(input.shape().iter().rev());
    pairs.filter(|(length, _)| **length == 1).for_each(|(length, &own)| *length = own);
    output(input.broadcast(&shape)?)
}

pub fn slice(call: &Call) -> Outputs {
    let (mut view, axes, steps) = (call.shared(0)?, call.list("axes", 3)?, call.list("steps", 4)?);
    let ends = call.input(1)?.integers()?.into_iter().zip(call.input(2)?.integers()?);
    for (index, (start, end)) in ends.enumerate() {
        let axis =
            axis(axes.as_ref().map_or(index as i64, |axes| axes[index]), view.shape().len())?;
        let (length, step) =
            (view.shape()[axis] as i64, steps.as_ref().map_or(1, |steps| steps[index]));
        let [start, end] = [start, end].map(|at| {
            let at = if at < 0 { at + length } else { at };
            (if step < 0 { length - 1 - at } else { at }).clamp(0, length) as usize
        });
        if step < 0 {
            view = view.flipped(&[axis])?;
        }
        view = view.slice(axis, start..end.max(start), step.unsigned_abs() as usize)?;
    }
    output(view)
}

pub fn split(call: &Call) -> Outputs {
    let (input, axis, parts) = (call.shared(0)?, call.axis(0)?, call.node.outputs.len());
    let (whole, each) = (input.shape()[axis], input.shape()[axis].div_ceil(parts));
    let even = (0..parts).map(|part| each.min(whole - part * each)).collect();
    Ok(input.split(axis, &call.list("split", 1)?.map_or(Ok(even), |listed| lengths(&listed))?)?)
}
