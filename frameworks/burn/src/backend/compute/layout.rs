//! Views of a tensor, and tensors put together from parts.

use burn_backend::ops::PadMode;
use burn_backend::{Shape, Slice};
use hip_nn::{Padding, SharedTensor, Tensor, dispatch};

use super::typed;
use crate::backend::deferred::Deferred;
use crate::backend::failure::Outcome;
use crate::backend::tensor::Value;
use crate::backend::{HipTensor, types};

pub fn view(
    x: HipTensor,
    rearrange: impl FnOnce(&SharedTensor) -> hip_nn::Result<SharedTensor>,
) -> HipTensor {
    x.map(|_, x| Ok(rearrange(&x)?))
}

pub fn reshape(x: HipTensor, shape: Shape) -> HipTensor {
    if *x.dims() == *shape {
        return x;
    }
    x.map(|_, source| match source.reshaped(&shape) {
        Err(_) if source.shape().iter().product::<usize>() == shape.num_elements() => {
            Ok(Value::Deferred(Deferred::Reshape { source, shape }))
        }
        view => Ok(view?.into()),
    })
}

/// The positions that a slice takes along an axis, in rising order.
struct Run {
    range: std::ops::Range<usize>,
    step: usize,
}

impl Run {
    fn of(slice: &Slice, length: usize) -> Self {
        let (range, step) = (slice.to_range(length), slice.step.unsigned_abs());
        let reach = slice.output_size(length).checked_sub(1).map_or(0, |gaps| gaps * step + 1);
        // A reversed slice starts from the end of its range.
        let first = if slice.is_reversed() { range.end - reach } else { range.start };
        Self { range: first..first + reach, step }
    }
}

fn reversed_axes(slices: &[Slice]) -> Vec<usize> {
    (0..slices.len()).filter(|&axis| slices[axis].is_reversed()).collect()
}

pub fn slice(x: HipTensor, slices: &[Slice]) -> HipTensor {
    view(x, |x| {
        let mut part = x.clone();
        for (axis, (slice, &length)) in slices.iter().zip(x.shape()).enumerate() {
            let Run { range, step } = Run::of(slice, length);
            part = part.slice(axis, range, step)?;
        }
        part.flipped(&reversed_axes(slices))
    })
}

pub fn slice_assign(x: HipTensor, slices: &[Slice], source: HipTensor) -> HipTensor {
    x.map(|stream, mut x| {
        let (source, shape) = (source.take()?.flipped(&reversed_axes(slices))?, x.shape().to_vec());
        dispatch!(x.data_type(), T: Element => {
            let mut part = x.make_mut::<T>(stream)?.view_mut();
            for (axis, (slice, &length)) in slices.iter().zip(&shape).enumerate() {
                let Run { range, step } = Run::of(slice, length);
                part = part.slice(axis, range, step)?;
            }
            part.assign(stream, source.get()?)
        })?;
        Ok(x)
    })
}

/// Burn gives no windows where none fits, and `hip-nn` an error.
pub fn unfold(x: HipTensor, axis: usize, size: usize, step: usize) -> HipTensor {
    view(x, |x| match x.shape().get(axis).is_some_and(|&length| length < size) {
        true => {
            let none = x.narrow(axis, 0, 0)?;
            none.reshaped(&[none.shape(), &[size]].concat())
        }
        false => x.unfolded(axis, size, step),
    })
}

pub fn repeat(x: HipTensor, axis: usize, times: usize) -> HipTensor {
    let counts = Vec::from_iter((0..x.dims().len()).map(|at| if at == axis { times } else { 1 }));
    typed!(Element, |stream, x| x.repeat(stream, &counts))
}

pub fn concatenate(parts: Vec<HipTensor>, axis: usize) -> HipTensor {
    parts[0].clone().map(|stream, first| {
        let parts = parts.into_iter().map(HipTensor::take).collect::<Outcome<Vec<_>>>()?;
        dispatch!(first.data_type(), T: Element => {
            let parts = parts.iter().map(SharedTensor::get).collect::<hip_nn::Result<Vec<_>>>()?;
            Ok(SharedTensor::from(Tensor::<T>::concatenate(stream, &parts, axis)?))
        })
    })
}

pub fn pad(x: HipTensor, widths: &[(usize, usize)], mode: PadMode) -> HipTensor {
    let widths = Vec::from_iter(widths.iter().copied().map(<[usize; 2]>::from));
    typed!(Number, |stream, x| {
        let padding = match mode {
            PadMode::Constant(value) => Padding::Constant(types::element(value.into())),
            PadMode::Reflect => Padding::Reflect,
            PadMode::Edge => Padding::Replicate,
        };
        x.pad(stream, &widths, padding)
    })
}
