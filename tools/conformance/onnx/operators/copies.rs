//! Operators that make, move or convert elements of any type.

use anyhow::{Context, Result};
use hip_nn::{Element, Padding, SharedTensor, Tensor, dispatch};

use crate::call::{Call, Outputs, axis, lengths, output};
use crate::value::data_type;

pub fn cast(call: &Call) -> Outputs {
    let wanted = match call.attribute("to") {
        Some(to) => data_type(to.integer)?,
        None => call.input(1)?.data_type,
    };
    output(call.shared(0)?.cast(call.stream, wanted)?)
}

pub fn full(call: &Call) -> Outputs {
    let (value, shape) =
        (super::shapes::value_attribute(call)?, lengths(&call.input(0)?.integers()?)?);
    dispatch!(value.data_type, T: Element => output(Tensor::full(call.stream, &shape, value.elements::<T>()[0])?))
}

pub fn range(call: &Call) -> Outputs {
    let [start, end, step] = [0, 1, 2].map(|index| anyhow::Ok(call.input(index)?.numbers()?[0]));
    let (start, end, step, stream) = (start?, end?, step?, call.stream);
    match call.input(0)?.data_type {
        float if float.is_float() => {
            dispatch!(float, T: Float => output(Tensor::<T>::arange_f64(stream, start, end, step)?))
        }
        whole => dispatch!(whole, T: Integer => {
            output(Tensor::<T>::arange(stream, start as i64, end as i64, step as i64)?)
        }),
    }
}

pub fn concatenate<T: Element>(call: &Call) -> Outputs {
    let parts =
        (0..call.inputs.len()).map(|index| call.tensor::<T>(index)).collect::<Result<Vec<_>>>()?;
    output(Tensor::concatenate(call.stream, &Vec::from_iter(&parts), call.axis(0)?)?)
}

pub fn tile<T: Element>(call: &Call) -> Outputs {
    output(call.tensor::<T>(0)?.repeat(call.stream, &lengths(&call.input(1)?.integers()?)?)?)
}

pub fn pad<T: Element>(call: &Call) -> Outputs {
    let (input, pads) = (call.tensor::<T>(0)?, call.list("pads", 1)?.context("it has no pads")?);
    let (rank, axes) = (input.shape().len(), call.list("axes", 3)?);
    let mut widths = vec![[0; 2]; rank];
    for (index, (&before, &after)) in pads.iter().zip(&pads[pads.len() / 2..]).enumerate() {
        widths[axis(axes.as_ref().map_or(index as i64, |axes| axes[index]), rank)?] =
            [before, after];
    }
    let value = call
        .optional(2)
        .map_or(T::element_from_f64(call.float("value", 0.0)), |value| value.elements()[0]);
    let padding = match call.text("mode") {
        Some(b"reflect") => Padding::Reflect,
        Some(b"edge") => Padding::Replicate,
        Some(b"wrap") => Padding::Circular,
        _ => Padding::Constant(value),
    };
    let added = Vec::from_iter(widths.iter().map(|ends| ends.map(|width| width.max(0) as usize)));
    // A negative width crops. Only a constant's padding may be cropped too.
    let crop = |tensor: Tensor<T>| {
        widths.iter().enumerate().try_fold(SharedTensor::from(tensor), |view, (axis, ends)| {
            let [first, last] = ends.map(|width| width.min(0).unsigned_abs() as usize);
            view.slice(axis, first..view.shape()[axis] - last, 1)
        })
    };
    match padding {
        Padding::Constant(_) => output(crop(input.pad(call.stream, &added, padding)?)?),
        _ => output(crop(input)?.get()?.pad(call.stream, &added, padding)?),
    }
}

pub fn triangle<T: Element>(call: &Call) -> Outputs {
    let (input, diagonal) = (call.tensor::<T>(0)?, call.list("k", 1)?.map_or(0, |k| k[0]));
    output(if call.flag("upper", true) {
        input.triu(call.stream, diagonal)
    } else {
        input.tril(call.stream, diagonal)
    }?)
}
