//! Reductions and scans. Burn keeps a reduced axis, with a length of 1.

use std::ops::Range;

use burn_backend::{BoolDType, Shape};
use hip_nn::hip_rs::Stream;
use hip_nn::{Binary, Combine, DataType, Reduce, Scan, SharedTensor, dispatch};

use super::elementwise::cast;
use crate::backend::failure::Outcome;
use crate::backend::{HipTensor, types};

/// As many axes that cannot be merged as `hip-nn` reduces, and as it keeps.
const MOST_AXES: usize = 4;

#[derive(Clone, Copy)]
pub enum Over<'a> {
    /// The result has the shape `[1]`.
    Everything,
    Axes(&'a [usize]),
}

pub fn reduce(x: HipTensor, how: Reduce, over: Over) -> HipTensor {
    along(x, over, |stream, x, axes| match how {
        Reduce::Mean if !x.data_type().is_float() => {
            let count: usize = axes.iter().map(|&axis| x.shape()[axis]).product();
            let sums = apply(stream, x.cast(stream, DataType::I64)?, Reduce::Sum, axes)?;
            types::cast(stream, sums.binary_scalar(stream, Binary::Div, count)?, x.data_type())
        }
        _ => types::widening_bytes(stream, x, |x| apply(stream, x, how, axes)),
    })
}

fn apply(stream: &Stream, x: SharedTensor, how: Reduce, axes: &[usize]) -> Outcome<SharedTensor> {
    dispatch!(x.data_type(), T: Number => Ok(how.forward(stream, x.get::<T>()?, axes)?.into()))
}

/// Whether any element is true, or whether all are.
pub fn truth(x: HipTensor, of_all: bool, over: Over, to: BoolDType) -> HipTensor {
    let found = along(x, over, |stream, x, axes| {
        dispatch!(x.data_type(), T: Element => {
            let x = x.get::<T>()?;
            Ok(if of_all { x.all(stream, axes) } else { x.any(stream, axes) }?.into())
        })
    });
    cast(found, to)
}

/// Burn may name an axis twice, and more axes than one reduction takes.
pub fn sum_along(x: HipTensor, axes: &[usize]) -> HipTensor {
    let mut axes = axes.to_vec();
    axes.sort_unstable();
    axes.dedup();
    // Three axes leave at most four runs of others.
    axes.chunks(MOST_AXES - 1).fold(x, |x, axes| reduce(x, Reduce::Sum, Over::Axes(axes)))
}

/// The sum over every axis but one, which is the gradient of a bias.
pub fn sum_around(x: HipTensor, kept: usize) -> HipTensor {
    x.map(|stream, x| {
        let others = Vec::from_iter((0..x.shape().len()).filter(|&axis| axis != kept));
        apply(stream, x, Reduce::Sum, &others)
    })
}

/// Has `reduce` drop some axes of `x`, or of the view that `x` would be a copy of.
fn along(
    x: HipTensor,
    over: Over,
    reduce: impl FnOnce(&Stream, SharedTensor, &[usize]) -> Outcome<SharedTensor>,
) -> HipTensor {
    x.then(|stream, x| {
        let (axes, shape) = match over {
            Over::Everything => (Vec::from_iter(0..x.dims().len()), Shape::new([1])),
            Over::Axes(axes) => (axes.to_vec(), with_ones(x.dims(), axes)),
        };
        let uncopied = x.before_reshape().and_then(|source| {
            let [axis] = axes[..] else { return None };
            Some((Vec::from_iter(axes_within(source.shape(), x.dims(), axis)?), source))
        });
        let (axes, source) = match uncopied {
            Some(uncopied) => uncopied,
            None => (axes, x.take()?),
        };
        Ok(reduce(stream, source, &axes)?.reshape(stream, &shape)?)
    })
}

pub(super) fn with_ones(shape: &[usize], axes: &[usize]) -> Shape {
    let lengths = shape.iter().enumerate();
    Vec::from_iter(lengths.map(|(axis, &length)| if axes.contains(&axis) { 1 } else { length }))
        .into()
}

/// The axes of `source` that `axis` of `reshaped` joins, if it takes them whole.
fn axes_within(source: &[usize], reshaped: &[usize], axis: usize) -> Option<Range<usize>> {
    let border = |axes: usize| {
        let count: usize = reshaped.get(..axes)?.iter().product();
        (0..=source.len()).find(|&own| source[..own].iter().product::<usize>() == count)
    };
    Some(border(axis)?..border(axis + 1)?)
}

pub fn scan(x: HipTensor, how: Combine, axis: usize) -> HipTensor {
    x.map(|stream, x| {
        types::widening_bytes(stream, x, |x| {
            let scan = Scan::new(how, axis);
            dispatch!(x.data_type(), T: Number => Ok(scan.forward(stream, x.get::<T>()?)?.into()))
        })
    })
}
