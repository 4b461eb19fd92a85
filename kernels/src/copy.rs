//! Copies that change the type or the order of elements. The kernels are in `device/copy.hip`.

use hip_rs::{DeviceBuffer, DeviceSliceMut, Stream};

use crate::error::invalid;
use crate::modules::COPY;
use crate::walk::{Operand, Walk};
use crate::{Element, Layout, Result, View};

/// Converts each element of `x` into `y`. Integers saturate, and NaN becomes 0.
pub fn cast<T: Element, Y: Element>(
    stream: &Stream,
    x: View<T>,
    y: &mut DeviceBuffer<Y>,
) -> Result {
    launch(stream, x, y.into())
}

/// Copies the elements of `x` into `y`, in C order.
pub fn gather<'a, T: Element>(
    stream: &Stream,
    x: View<T>,
    y: impl Into<DeviceSliceMut<'a, T>>,
) -> Result {
    launch(stream, x, y.into())
}

/// Copies the elements of `x` to the places in `memory` that `layout` gives, and leaves the others.
pub fn place<T: Element>(
    stream: &Stream,
    x: View<T>,
    memory: &mut DeviceBuffer<T>,
    layout: &Layout,
) -> Result {
    if !layout.is_empty() && layout.axes().any(|(length, stride)| length > 1 && stride == 0) {
        return invalid("a broadcast view cannot be written");
    }
    let Ok(y) = memory.slice_mut(layout.span()) else {
        return invalid(format!("the places {:?} lie outside the result", layout.span()));
    };
    let destination = Operand { layout, is_aligned: y.alignment() >= 4 * size_of::<T>() };
    let Some(walk) = Walk::new([x.operand(), destination], x.len())? else { return Ok(()) };
    let kernel = COPY.mover::<T>(stream, "place")?;
    // SAFETY: the walk stays within both spans.
    Ok(unsafe { stream.launch(&kernel, walk.config()).arg(x.span()).arg(y).arg(walk).enqueue() }?)
}

fn launch<T: Element, Y: Element>(stream: &Stream, x: View<T>, y: DeviceSliceMut<Y>) -> Result {
    let Some(walk) = Walk::new([x.operand()], y.len())? else { return Ok(()) };
    let walk = walk.wide_only_if(y.alignment() >= 4 * size_of::<Y>());
    let kernel = match T::KERNEL_TYPE == Y::KERNEL_TYPE {
        true => COPY.mover::<T>(stream, "gather")?,
        false => COPY.kernel::<Y>(stream, format_args!("cast_{}", T::KERNEL_TYPE))?,
    };
    // SAFETY: the walk stays within the span of `x`, and has the length of `y`.
    Ok(unsafe { stream.launch(&kernel, walk.config()).arg(x.span()).arg(y).arg(walk).enqueue() }?)
}
