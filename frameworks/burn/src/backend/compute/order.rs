//! Sorts, and the positions of extremes.

use burn_backend::DType;
use hip_nn::{Reduce, SharedTensor, Sort, dispatch};

use super::elementwise::positions;
use super::reduce::{Over, reduce, with_ones};
use crate::backend::HipTensor;

/// The sorted values, or the first `count` of them, and where each came from.
pub fn sort(
    x: HipTensor,
    axis: usize,
    descends: bool,
    count: Option<usize>,
    to: impl Into<DType>,
) -> (HipTensor, HipTensor) {
    let how = if descends { Sort::descending(axis) } else { Sort::ascending(axis) };
    let how = count.map_or(how, |count| how.first(count));
    let sorted = x.map_many(|stream, x| {
        dispatch!(x.data_type(), T: Number => {
            let (values, found) = how.forward(stream, x.get::<T>()?)?;
            Ok([values.into(), positions(stream, found, x.shape()[axis], to)?])
        })
    });
    sorted.into()
}

/// Where the `Max` or the `Min` along `axis` is.
pub fn position(x: HipTensor, extreme: Reduce, axis: usize, to: impl Into<DType>) -> HipTensor {
    x.map(|stream, x| -> Result<SharedTensor, _> {
        let found = dispatch!(x.data_type(), T: Number => match extreme {
            Reduce::Max => x.get::<T>()?.argmax(stream, axis),
            _ => x.get::<T>()?.argmin(stream, axis),
        })?;
        positions(stream, found.reshape(&with_ones(x.shape(), &[axis]))?, x.shape()[axis], to)
    })
}

pub fn extreme_and_position(
    x: HipTensor,
    extreme: Reduce,
    axis: usize,
    to: impl Into<DType>,
) -> (HipTensor, HipTensor) {
    (reduce(x.clone(), extreme, Over::Axes(&[axis])), position(x, extreme, axis, to))
}
