//! Sums and maxima along axes. The kernels are in `device/reduce.hip`.

mod shape;

use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Stream};
pub(crate) use shape::{Access, ReduceShape, rows_beside_partials};

use crate::elementwise::Shaped;
use crate::error::invalid;
use crate::launch::{INDEX_LIMIT, check_length, element_count};
use crate::modules::REDUCE;
use crate::{Float, Result};

/// `shape` without `axes`, which must be distinct axes of it.
pub fn reduced_shape(shape: &[usize], axes: &[usize]) -> Result<Vec<usize>> {
    for (index, axis) in axes.iter().enumerate() {
        if *axis >= shape.len() {
            return invalid(format!("{shape:?} has no axis {axis}; axes count from 0"));
        }
        if axes[..index].contains(axis) {
            return invalid(format!("axis {axis} is named twice"));
        }
    }
    Ok((0..shape.len()).filter(|axis| !axes.contains(axis)).map(|axis| shape[axis]).collect())
}

/// What is summed for each element `x`.
#[derive(Clone, Copy)]
pub enum Term<'a, T> {
    /// `x`.
    Value,
    /// `(x - centre)^2`, with a centre for each sum.
    SquaredDeviation(&'a DeviceBuffer<f32>),
    /// `(x - centre) * weight`, with a weight for each element.
    WeightedDeviation(&'a DeviceBuffer<f32>, &'a DeviceBuffer<T>),
}

impl<'a, T> Term<'a, T> {
    fn buffers(self) -> (Option<&'a DeviceBuffer<f32>>, Option<&'a DeviceBuffer<T>>) {
        match self {
            Term::Value => (None, None),
            Term::SquaredDeviation(centres) => (Some(centres), None),
            Term::WeightedDeviation(centres, weights) => (Some(centres), Some(weights)),
        }
    }
}

/// Sums `term` along `axes`, and divides by `divisor`.
pub fn sum<T: Float, Y: Float>(
    stream: &Stream,
    (x, shape): Shaped<'_, T>,
    axes: &[usize],
    term: Term<'_, T>,
    divisor: f32,
    sums: &mut DeviceBuffer<Y>,
) -> Result {
    check_length("input", x, element_count(shape)?)?;
    check_length("output", sums, element_count(&reduced_shape(shape, axes)?)?)?;
    let (centres, weights) = term.buffers();
    centres.map_or(Ok(()), |centres| check_length("mean", centres, sums.len()))?;
    weights.map_or(Ok(()), |weights| check_length("weights", weights, x.len()))?;
    let Some(shape) = ReduceShape::new(shape, axes, Access::Across)? else {
        return Ok(stream.fill(Y::nearest_to_f32(0.0 / divisor), sums)?);
    };
    // SAFETY: the lengths were checked against the shape.
    unsafe { sum_in_parts(stream, x.into(), term, sums.into(), divisor, shape) }
}

/// Sums each channel of NCHW. A batch that is past the index range is summed in pieces.
pub fn sum_channels<T: Float>(
    stream: &Stream,
    (x, shape): Shaped<'_, T>,
    sums: &mut DeviceBuffer<T>,
) -> Result {
    const AXES: &[usize] = &[0, 2, 3];
    let (&[batch, channels, height, width], true) = (shape, x.len() > INDEX_LIMIT) else {
        return sum(stream, (x, shape), AXES, Term::Value, 1.0, sums);
    };
    let image = element_count(&shape[1..])?;
    check_length("input", x, batch.saturating_mul(image))?;
    let images = INDEX_LIMIT / image;
    let pieces = [batch.div_ceil(images), channels];
    let mut partials = stream.zeros::<f32>(element_count(&pieces)?)?;
    for (piece, first) in (0..batch).step_by(images).enumerate() {
        let count = images.min(batch - first);
        let part = x.slice(first * image..(first + count) * image)?;
        let is_aligned = part.alignment() >= 4 * size_of::<T>();
        let widest = if is_aligned { Access::Across } else { Access::Narrow };
        let Some(shape) = ReduceShape::new(&[count, channels, height, width], AXES, widest)? else {
            continue;
        };
        let results = partials.slice_mut(piece * channels..(piece + 1) * channels)?;
        // SAFETY: both slices have the shape's lengths.
        unsafe { sum_in_parts(stream, part, Term::Value, results, 1.0, shape) }?;
    }
    sum(stream, (&partials, &pieces), &[0], Term::Value, 1.0, sums)
}

/// # Safety
/// The buffers must have the lengths that `shape` implies, and the alignment if it is wide.
unsafe fn sum_in_parts<T: Float, Y: Float>(
    stream: &Stream,
    x: DeviceSlice<'_, T>,
    term: Term<'_, T>,
    sums: DeviceSliceMut<'_, Y>,
    divisor: f32,
    shape: ReduceShape,
) -> Result {
    let shape = shape.split();
    // SAFETY: the caller's promise, and the first launch writes each partial sum that the second reads.
    unsafe {
        let Some(over_parts) = shape.over_parts()? else {
            return launch_sum(stream, x, term, sums, divisor, shape);
        };
        let mut partials = stream.uninit::<f32>(shape.partial_results())?;
        launch_sum(stream, x, term, (&mut partials).into(), 1.0, shape)?;
        launch_sum(stream, (&partials).into(), Term::Value, sums, divisor, over_parts)
    }
}

/// # Safety
/// The buffers must have the lengths that `shape` implies, and the alignment if it is wide.
unsafe fn launch_sum<T: Float, Y: Float>(
    stream: &Stream,
    x: DeviceSlice<'_, T>,
    term: Term<'_, T>,
    sums: DeviceSliceMut<'_, Y>,
    divisor: f32,
    shape: ReduceShape,
) -> Result {
    let (centres, weights) = term.buffers();
    let kernel = REDUCE.kernel::<Y>(stream, format_args!("sum_{}", T::KERNEL_SUFFIX))?;
    let launch = stream.launch(&kernel, shape.config()).arg(x).arg(centres).arg(weights).arg(sums);
    // SAFETY: the caller's promise.
    Ok(unsafe { launch.arg(divisor).arg(shape).enqueue() }?)
}

/// The maxima along `axes`, or their positions, or both. A NaN is the greatest, and the first of
/// equals counts.
pub fn max<T: Float>(
    stream: &Stream,
    (x, shape): Shaped<'_, T>,
    axes: &[usize],
    maxima: Option<&mut DeviceBuffer<T>>,
    positions: Option<&mut DeviceBuffer<u32>>,
) -> Result {
    check_length("input", x, element_count(shape)?)?;
    let results = element_count(&reduced_shape(shape, axes)?)?;
    maxima.as_deref().map_or(Ok(()), |maxima| check_length("output", maxima, results))?;
    positions.as_deref().map_or(Ok(()), |positions| check_length("output", positions, results))?;
    if let Some(axis) = axes.iter().find(|&&axis| shape[axis] == 0) {
        return invalid(format!("axis {axis} is empty, so it has no maximum"));
    }
    let Some(shape) = ReduceShape::new(shape, axes, Access::Across)? else { return Ok(()) };
    let shape = shape.split();
    // SAFETY: the lengths were checked against the shape, and the first launch writes each partial
    // result that the second reads.
    unsafe {
        let Some(over_parts) = shape.over_parts()? else {
            return launch_max(stream, x, None, maxima, positions, shape);
        };
        let mut partials = stream.uninit::<f32>(shape.partial_results())?;
        let mut sources = stream.uninit::<u32>(shape.partial_results())?;
        launch_max(stream, x, None, Some(&mut partials), Some(&mut sources), shape)?;
        launch_max(stream, &partials, Some(&sources), maxima, positions, over_parts)
    }
}

/// # Safety
/// The buffers must have the lengths that `shape` implies.
unsafe fn launch_max<T: Float, Y: Float>(
    stream: &Stream,
    x: &DeviceBuffer<T>,
    sources: Option<&DeviceBuffer<u32>>,
    maxima: Option<&mut DeviceBuffer<Y>>,
    positions: Option<&mut DeviceBuffer<u32>>,
    shape: ReduceShape,
) -> Result {
    let kernel = REDUCE.kernel::<Y>(stream, format_args!("max_{}", T::KERNEL_SUFFIX))?;
    let launch = stream.launch(&kernel, shape.config()).arg(x).arg(sources);
    // SAFETY: the caller's promise.
    Ok(unsafe { launch.arg(maxima).arg(positions).arg(shape).enqueue() }?)
}
