//! Ranges, and the triangles of matrices. The kernels are in `device/patterns.hip`.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::Extent;
use crate::modules::PATTERNS;
use crate::{Element, Number, Result, View};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FloatRange {
    start: [f32; 2],
    step: [f32; 2],
}

/// Queues `start + i * step` into each element `i` of `y`, which must hold floats.
pub fn float_range<T: Number>(
    stream: &Stream,
    start: f64,
    step: f64,
    y: &mut DeviceBuffer<T>,
) -> Result {
    if !T::KERNEL_TYPE.is_float() {
        return invalid(format!("{} is not a float", T::KERNEL_TYPE));
    }
    let Some(extent) = Extent::dense(y.len())? else { return Ok(()) };
    // A lone element has no use for a step, which may be past the range of f32.
    let step = if y.len() == 1 { 0.0 } else { step };
    let [start, step] = [start, step].map(|value| match value as f32 {
        rounded if rounded.is_finite() => [rounded, (value - f64::from(rounded)) as f32],
        infinity => [infinity, 0.0],
    });
    let kernel = PATTERNS.kernel::<T>(stream, "range")?;
    let launch = stream.launch(&kernel, extent.config()).arg(y).arg(FloatRange { start, step });
    // SAFETY: the extent is that of `y`.
    Ok(unsafe { launch.arg(extent).enqueue() }?)
}

/// As [`float_range`], for any number. An integer is exact, and wraps around.
pub fn whole_range<T: Number>(
    stream: &Stream,
    start: i64,
    step: i64,
    y: &mut DeviceBuffer<T>,
) -> Result {
    if T::KERNEL_TYPE.is_float() {
        return float_range(stream, start as f64, step as f64, y);
    }
    let Some(extent) = Extent::dense(y.len())? else { return Ok(()) };
    let kernel = PATTERNS.kernel::<T>(stream, "range")?;
    let launch = stream.launch(&kernel, extent.config()).arg(y).arg(start).arg(step);
    // SAFETY: the extent is that of `y`.
    Ok(unsafe { launch.arg(extent).enqueue() }?)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Band {
    columns: Divisor,
    rows: Divisor,
    lowest: i32,
    highest: i32,
}

/// Queues a copy of the matrices in `x` that is zero off `diagonals`. The main one is 0, and those
/// above it are positive.
pub fn band<T: Element>(
    stream: &Stream,
    x: View<T>,
    diagonals: RangeInclusive<i64>,
    y: &mut DeviceBuffer<T>,
) -> Result {
    let &[.., rows, columns] = x.shape() else {
        return invalid(format!("the input, {:?}, needs at least two axes", x.shape()));
    };
    let extent = Extent::dense(y.len())?;
    let x = x.made_dense(stream, "input", y.len())?;
    let Some(extent) = extent.map(|extent| extent.wide_only_if(x.is_aligned_for(4))) else {
        return Ok(());
    };
    let [lowest, highest] =
        [diagonals.start(), diagonals.end()].map(|&end| i32::element_from_i64(end));
    let band = Band { columns: Divisor::of(columns), rows: Divisor::of(rows), lowest, highest };
    let kernel = PATTERNS.mover::<T>(stream, "band")?;
    let launch = stream.launch(&kernel, extent.config()).arg(x.span()).arg(y);
    // SAFETY: both are dense, and have the extent's elements.
    Ok(unsafe { launch.arg(band).arg(extent).enqueue() }?)
}
