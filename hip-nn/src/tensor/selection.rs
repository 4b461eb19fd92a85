//! The layouts of parts of a tensor, for views that read and views that write.

use std::ops::{Bound, RangeBounds};

use hip_kernels::{Layout, axis_length};

use super::layout_of;
use crate::Result;
use crate::attempt::Attempt;

pub(super) fn narrow(layout: &Layout, axis: usize, start: usize, length: usize) -> Result<Layout> {
    Attempt("narrow").run(layout.sliced(axis, start, length, 1))
}

pub(super) fn slice(
    layout: &Layout,
    axis: usize,
    range: impl RangeBounds<usize>,
    step: usize,
) -> Result<Layout> {
    let attempt = Attempt("slice");
    let length = attempt.run(axis_length(layout.shape(), axis))?;
    attempt.ensure(step > 0, "step", 0.0, "at least 1")?;
    let start = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => length,
    };
    if start > end || end > length {
        let shape = layout.shape();
        return attempt
            .refuse(format_args!("axis {axis} of {shape:?} has no range {start}..{end}"));
    }
    let count = (end - start).div_ceil(step);
    attempt.run(layout.sliced(axis, start, count, step.try_into().unwrap_or(isize::MAX)))
}

pub(super) fn select(layout: &Layout, axis: usize, index: usize) -> Result<Layout> {
    let (attempt, mut shape) = (Attempt("select"), layout.shape().to_vec());
    if index >= attempt.run(axis_length(&shape, axis))? {
        return attempt.refuse(format_args!("axis {axis} of {shape:?} has no index {index}"));
    }
    shape.remove(axis);
    reshaped(&attempt.run(layout.sliced(axis, index, 1, 1))?, &shape)
}

pub(super) fn flipped(layout: &Layout, axes: &[usize]) -> Result<Layout> {
    let attempt = Attempt("flip");
    attempt.run(hip_kernels::reduce::reduced_shape(layout.shape(), axes))?;
    let flip = |layout: Layout, &axis: &usize| {
        let length = layout.shape()[axis];
        layout.sliced(axis, length.saturating_sub(1), length, -1)
    };
    attempt.run(axes.iter().try_fold(layout.clone(), flip))
}

pub(super) fn broadcast(layout: &Layout, shape: &[usize]) -> Result<Layout> {
    layout_of(shape)?;
    Attempt("broadcast").run(layout.broadcast(shape))
}

pub(super) fn reshaped(layout: &Layout, shape: &[usize]) -> Result<Layout> {
    let attempt = Attempt("reshape");
    layout_of(shape)?;
    match attempt.run(layout.reshaped(shape))? {
        Some(reshaped) => Ok(reshaped),
        None => attempt.refuse(format_args!(
            "a view of {:?} with the strides {:?} cannot take the shape {shape:?} in place; copy it first",
            layout.shape(),
            layout.strides()
        )),
    }
}

pub(super) fn unfolded(layout: &Layout, axis: usize, size: usize, step: usize) -> Result<Layout> {
    let attempt = Attempt("unfold");
    attempt.ensure(step > 0, "step", 0.0, "at least 1")?;
    let windows = attempt.run(layout.unfolded(axis, size, step.try_into().expect("checked")))?;
    layout_of(windows.shape()).map(|_| windows)
}

pub(super) fn unsqueezed(layout: &Layout, axis: usize) -> Result<Layout> {
    let Some((before, after)) = layout.shape().split_at_checked(axis) else {
        let shape = layout.shape();
        return Attempt("unsqueeze")
            .refuse(format_args!("{shape:?} has no place for an axis {axis}"));
    };
    reshaped(layout, &[before, &[1], after].concat())
}
