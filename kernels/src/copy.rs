//! Copies that change the type or the order of elements. The kernels are in `device/copy.hip`.

use hip_rs::{DeviceBuffer, DeviceSliceMut, Stream};

use crate::elementwise::Shaped;
use crate::error::invalid;
use crate::launch::{Extent, check_length, element_count, narrow};
use crate::layout::{Axes, ElementLayout, broadcast_shape, broadcast_strides};
use crate::modules::COPY;
use crate::{Element, Result};

/// Converts each element. Integers saturate, and NaN becomes 0.
pub fn cast<T: Element, Y: Element>(
    stream: &Stream,
    x: &DeviceBuffer<T>,
    y: &mut DeviceBuffer<Y>,
) -> Result {
    check_length("output", y, x.len())?;
    if T::KERNEL_SUFFIX == Y::KERNEL_SUFFIX {
        return gather(stream, x, 0, &[(x.len(), 1)], y.into());
    }
    let Some(extent) = Extent::dense(x.len())? else { return Ok(()) };
    let kernel = COPY.kernel::<Y>(stream, format_args!("cast_{}", T::KERNEL_SUFFIX))?;
    // SAFETY: both buffers have the extent's length.
    Ok(unsafe { stream.launch(&kernel, extent.config()).arg(x).arg(y).arg(extent).enqueue() }?)
}

/// The shape whose axis `i` is axis `order[i]` of `shape`.
pub fn permuted_shape(shape: &[usize], order: &[usize]) -> Result<Vec<usize>> {
    if order.len() != shape.len() || !(0..shape.len()).all(|axis| order.contains(&axis)) {
        let rank = shape.len();
        return invalid(format!("the order {order:?} must name each of the {rank} axes once"));
    }
    Ok(order.iter().map(|&axis| shape[axis]).collect())
}

/// Reorders the axes, as [`permuted_shape`] does.
pub fn permute<T: Element>(
    stream: &Stream,
    (x, shape): Shaped<'_, T>,
    order: &[usize],
    y: &mut DeviceBuffer<T>,
) -> Result {
    check_length("output", y, element_count(&permuted_shape(shape, order)?)?)?;
    if y.is_empty() {
        return Ok(());
    }
    let strides = broadcast_strides(shape, shape.len());
    let axes = Vec::from_iter(order.iter().map(|&axis| (shape[axis], strides[axis])));
    gather(stream, x, 0, &axes, y.into())
}

/// Repeats `x` along its axes of length 1, and along new ones in front, to fill `wanted`.
pub fn expand<T: Element>(
    stream: &Stream,
    (x, shape): Shaped<'_, T>,
    wanted: &[usize],
    y: &mut DeviceBuffer<T>,
) -> Result {
    if broadcast_shape(shape, wanted)? != wanted {
        return invalid(format!("{shape:?} does not broadcast to {wanted:?}"));
    }
    check_length("output", y, element_count(wanted)?)?;
    if y.is_empty() {
        return Ok(());
    }
    let strides = broadcast_strides(shape, wanted.len());
    gather(stream, x, 0, &Vec::from_iter(wanted.iter().copied().zip(strides)), y.into())
}

/// Fills `y` from `x`. Each axis has a length and a stride in `x`, and the slowest is first.
pub(crate) fn gather<T: Element, Y: Element>(
    stream: &Stream,
    x: &DeviceBuffer<T>,
    origin: usize,
    axes: &[(usize, isize)],
    y: DeviceSliceMut<'_, Y>,
) -> Result {
    assert_eq!(size_of::<T>(), size_of::<Y>());
    assert_eq!(y.len(), axes.iter().map(|(length, _)| length).product());
    let Some(extent) = Extent::dense(y.len())? else { return Ok(()) };
    let axes = Axes::new(axes.iter().map(|&(length, stride)| (length, [stride])));
    let length = element_count(&[x.len()])?;
    let is_inside = |reach| origin.checked_add_signed(reach).is_some_and(|at| at < length);
    if !axes.reach().into_iter().all(is_inside) {
        return invalid(format!("the input has only {length} elements"));
    }
    let layout: ElementLayout<1> = axes.layout()?;
    let is_aligned = origin.is_multiple_of(4) && y.alignment() >= 4 * size_of::<Y>();
    let extent =
        extent.wide_only_if(is_aligned && axes.is_contiguous() && axes.keeps_runs_of_four());
    let kernel = COPY.named(stream, &format!("gather_b{}", 8 * size_of::<T>()))?;
    let launch = stream.launch(&kernel, extent.config()).arg(x).arg(y).arg(narrow(origin));
    // SAFETY: both ends of the layout lie in `x`, and `y` has the extent's length.
    Ok(unsafe { launch.arg(layout).arg(extent).enqueue() }?)
}
