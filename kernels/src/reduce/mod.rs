//! Reductions along axes. The kernels for the sums and extremes of floats are in `device/reduce.hip`.

mod fold;
mod shape;

pub use fold::{fold, fold_truths};
use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Stream};
pub(crate) use shape::{Access, ReduceShape, rows_beside_partials};

use crate::combine::Combine;
use crate::error::invalid;
use crate::launch::{INDEX_LIMIT, check_count, check_length, element_count};
use crate::modules::REDUCE;
use crate::{Element, Float, Layout, Result, Shape, View, axis_length};

/// `shape` without `axes`, which must be distinct axes of it.
pub fn reduced_shape(shape: &[usize], axes: &[usize]) -> Result<Shape> {
    for (index, axis) in axes.iter().enumerate() {
        axis_length(shape, *axis)?;
        if axes[..index].contains(axis) {
            return invalid(format!("axis {axis} is named twice"));
        }
    }
    Ok((0..shape.len()).filter(|axis| !axes.contains(axis)).map(|axis| shape[axis]).collect())
}

/// With a centre for each sum, its terms are the squared distances from that.
type Centres<'a> = Option<&'a DeviceBuffer<f32>>;

fn widest_for<T>(x: DeviceSlice<'_, T>) -> Access {
    if x.alignment() >= 4 * size_of::<T>() { Access::Across } else { Access::Narrow }
}

/// Queues the sums of the floats of `x` along `axes`, each divided by `divisor`.
pub fn sum<T: Element, Y: Element>(
    stream: &Stream,
    x: View<T>,
    axes: &[usize],
    divisor: f32,
    sums: &mut DeviceBuffer<Y>,
) -> Result {
    sum_terms(stream, x, axes, None, divisor, sums)
}

/// Queues the sums along `axes`, each divided by `divisor`.
fn sum_terms<T: Element, Y: Element>(
    stream: &Stream,
    x: View<T>,
    axes: &[usize],
    centres: Centres,
    divisor: f32,
    sums: &mut DeviceBuffer<Y>,
) -> Result {
    if !T::KERNEL_TYPE.is_float() || !Y::KERNEL_TYPE.is_float() {
        return invalid(format!("this sum makes no {} of {}", Y::KERNEL_TYPE, T::KERNEL_TYPE));
    }
    check_length("output", sums, element_count(&reduced_shape(x.shape(), axes)?)?)?;
    let x = x.or_copy(stream, |x| ReduceShape::can_read(x.layout(), axes))?;
    centres.map_or(Ok(()), |centres| check_count("mean", centres.len(), sums.len()))?;
    let Some(shape) = ReduceShape::new(x.layout(), axes, widest_for(x.span()))? else {
        return Ok(stream.fill(Y::element_from_f64((0.0 / divisor).into()), sums)?);
    };
    // SAFETY: the shape was made from the layout and the alignment, and the lengths were checked.
    unsafe { sum_in_parts(stream, x.span(), centres, sums.into(), divisor, shape) }
}

/// Queues the sum of each channel of NCHW. A batch that is past the index range is summed in pieces.
pub fn sum_channels<T: Float>(stream: &Stream, x: View<T>, sums: &mut DeviceBuffer<T>) -> Result {
    const AXES: &[usize] = &[0, 2, 3];
    let (&[batch, channels, height, width], length) = (x.shape(), x.len()) else {
        return invalid(format!("{:?} is not NCHW", x.shape()));
    };
    if length <= INDEX_LIMIT {
        return sum(stream, x, AXES, 1.0, sums);
    }
    let x = x.made_dense(stream, "input", length)?;
    let image = element_count(&[channels, height, width])?;
    let images = INDEX_LIMIT / image;
    let pieces = [batch.div_ceil(images), channels];
    let mut partials = stream.zeros::<f32>(element_count(&pieces)?)?;
    for (piece, first) in (0..batch).step_by(images).enumerate() {
        let count = images.min(batch - first);
        let part = x.span().slice(first * image..(first + count) * image)?;
        let layout = Layout::dense(&[count, channels, height, width])?;
        let Some(shape) = ReduceShape::new(&layout, AXES, widest_for(part))? else { continue };
        let results = partials.slice_mut(piece * channels..(piece + 1) * channels)?;
        // SAFETY: both slices have the shape's lengths.
        unsafe { sum_in_parts(stream, part, None, results, 1.0, shape) }?;
    }
    sum(stream, View::dense(&partials, &pieces)?, &[0], 1.0, sums)
}

/// # Safety
/// The buffers must have the lengths that `shape` implies, and the alignment if it is wide. `Y` must be a float.
unsafe fn sum_in_parts<T: Element, Y: Element>(
    stream: &Stream,
    x: DeviceSlice<'_, T>,
    centres: Centres,
    sums: DeviceSliceMut<'_, Y>,
    divisor: f32,
    shape: ReduceShape,
) -> Result {
    let shape = shape.split();
    // SAFETY: the caller's promise, and the first launch writes each partial sum that the second reads.
    unsafe {
        let Some(over_parts) = shape.over_parts()? else {
            return launch_sum(stream, x, centres, sums, divisor, shape);
        };
        let mut partials = stream.uninit::<f32>(shape.partial_results())?;
        launch_sum(stream, x, centres, (&mut partials).into(), 1.0, shape)?;
        launch_sum(stream, (&partials).into(), None, sums, divisor, over_parts)
    }
}

/// # Safety
/// The buffers must have the lengths that `shape` implies, and the alignment if it is wide. `Y` must be a float.
unsafe fn launch_sum<T: Element, Y: Element>(
    stream: &Stream,
    x: DeviceSlice<'_, T>,
    centres: Centres,
    sums: DeviceSliceMut<'_, Y>,
    divisor: f32,
    shape: ReduceShape,
) -> Result {
    let kernel = REDUCE.kernel::<T>(stream, "sum")?;
    let launch = stream.launch(&kernel, shape.config()).arg(x).arg(centres).arg(sums);
    // SAFETY: the caller's promise.
    Ok(unsafe { launch.arg(Y::KERNEL_TYPE as u32).arg(divisor).arg(shape).enqueue() }?)
}

/// Queues the variances along `axes`: the sums of squared deviations from the mean, over `divisor`.
pub fn variance<T: Element>(
    stream: &Stream,
    x: View<T>,
    axes: &[usize],
    divisor: f32,
    variances: &mut DeviceBuffer<T>,
) -> Result {
    let count = x.len().checked_div(variances.len()).unwrap_or(0);
    // SAFETY: `sum` writes every element, and after an error the buffer is dropped.
    let mut means = unsafe { stream.uninit::<f32>(variances.len()) }?;
    sum(stream, x.borrowed(), axes, count as f32, &mut means)?;
    sum_terms(stream, x, axes, Some(&means), divisor, variances)
}

/// The maxima along `axes`, or their positions, or both. A NaN is the greatest, and the first of
/// equals counts.
pub fn max<T: Element>(
    stream: &Stream,
    x: View<T>,
    axes: &[usize],
    maxima: Option<&mut DeviceBuffer<T>>,
    positions: Option<&mut DeviceBuffer<u32>>,
) -> Result {
    extremes(stream, Combine::Max, x, axes, maxima, positions)
}

/// The same for the minima, among which a NaN is the least.
pub fn min<T: Element>(
    stream: &Stream,
    x: View<T>,
    axes: &[usize],
    minima: Option<&mut DeviceBuffer<T>>,
    positions: Option<&mut DeviceBuffer<u32>>,
) -> Result {
    extremes(stream, Combine::Min, x, axes, minima, positions)
}

fn extremes<T: Element>(
    stream: &Stream,
    which: Combine,
    x: View<T>,
    axes: &[usize],
    values: Option<&mut DeviceBuffer<T>>,
    positions: Option<&mut DeviceBuffer<u32>>,
) -> Result {
    reduced_shape(x.shape(), axes)?;
    if let Some(axis) = axes.iter().find(|&&axis| x.shape()[axis] == 0) {
        let extreme = if which == Combine::Max { "maximum" } else { "minimum" };
        return invalid(format!("axis {axis} is empty, so it has no {extreme}"));
    }
    if positions.is_some() && axes.len() != 1 {
        return invalid("positions are counted along one axis");
    }
    fold::with_positions(stream, (which, false), x, axes, values, positions)
}
