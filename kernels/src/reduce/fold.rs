//! Reductions that carry one value, and perhaps its position. The kernels are in `device/fold.hip`, but for
//! the extremes of floats.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSlice, Stream};

use super::{Access, ReduceShape, reduced_shape, widest_for};
use crate::combine::Combine;
use crate::error::invalid;
use crate::launch::{check_length, element_count};
use crate::modules::{FOLD, REDUCE};
use crate::{Element, Result, View};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Folding {
    /// A `Combine`.
    fold: u32,
    /// An `ElementType`, as is the output's.
    input: u32,
    output: u32,
    /// Whether each element counts as 0 or 1.
    takes_truths: u32,
}

/// Queues the sums of integers or the products of numbers along `axes`. Integers wrap around.
pub fn fold<T: Element>(
    stream: &Stream,
    fold: Combine,
    x: View<T>,
    axes: &[usize],
    y: &mut DeviceBuffer<T>,
) -> Result {
    with_positions(stream, (fold, false), x, axes, Some(y), None)
}

/// The same for elements that count as 1 unless they are 0, into integers or booleans. The maximum of none
/// is 0, and their minimum is 1.
pub fn fold_truths<T: Element, Y: Element>(
    stream: &Stream,
    fold: Combine,
    x: View<T>,
    axes: &[usize],
    y: &mut DeviceBuffer<Y>,
) -> Result {
    with_positions(stream, (fold, true), x, axes, Some(y), None)
}

/// `how` says too whether the elements count as truths.
pub(super) fn with_positions<T: Element, Y: Element>(
    stream: &Stream,
    how @ (fold, takes_truths): (Combine, bool),
    x: View<T>,
    axes: &[usize],
    values: Option<&mut DeviceBuffer<Y>>,
    positions: Option<&mut DeviceBuffer<u32>>,
) -> Result {
    let in_f32 = T::KERNEL_TYPE.is_float() && !takes_truths;
    if in_f32 != Y::KERNEL_TYPE.is_float() || in_f32 && fold == Combine::Sum {
        return invalid(format!("no such fold makes {} of {}", Y::KERNEL_TYPE, T::KERNEL_TYPE));
    }
    let results = element_count(&reduced_shape(x.shape(), axes)?)?;
    values.as_deref().map_or(Ok(()), |values| check_length("output", values, results))?;
    positions.as_deref().map_or(Ok(()), |positions| check_length("output", positions, results))?;
    let x = x.or_copy(stream, |x| ReduceShape::can_read(x.layout(), axes))?;
    let widest = match widest_for(x.span()) {
        Access::Across if !in_f32 || fold == Combine::Product => Access::Along,
        widest => widest,
    };
    let Some(shape) = ReduceShape::new(x.layout(), axes, widest)? else {
        let neutral = Y::element_from_i64(matches!(fold, Combine::Product | Combine::Min).into());
        return Ok(values.map_or(Ok(()), |values| stream.fill(neutral, values))?);
    };
    // SAFETY: the lengths were checked against the shape, and the partial results have the output's class.
    unsafe {
        match in_f32 {
            true => in_parts::<T, f32, Y>(stream, how, x.span(), values, positions, shape.split()),
            false => in_parts::<T, i64, Y>(stream, how, x.span(), values, positions, shape.split()),
        }
    }
}

/// # Safety
/// As for [`launch`], and `Wide` must have the class of `Y`.
unsafe fn in_parts<T: Element, Wide: Element, Y: Element>(
    stream: &Stream,
    how: (Combine, bool),
    x: DeviceSlice<'_, T>,
    values: Option<&mut DeviceBuffer<Y>>,
    positions: Option<&mut DeviceBuffer<u32>>,
    shape: ReduceShape,
) -> Result {
    // SAFETY: the caller's promise. The first launch writes each partial result that the second reads, and
    // each position too if the caller wants those.
    unsafe {
        let Some(over_parts) = shape.over_parts()? else {
            return launch(stream, how, (x, None), values, positions, shape);
        };
        let mut partials = stream.uninit::<Wide>(shape.partial_results())?;
        let sources = positions.is_some().then(|| stream.uninit::<u32>(shape.partial_results()));
        let mut sources = sources.transpose()?;
        launch(stream, how, (x, None), Some(&mut partials), sources.as_mut(), shape)?;
        let parts = ((&partials).into(), sources.as_ref());
        launch::<Wide, Y>(stream, (how.0, false), parts, values, positions, over_parts)
    }
}

/// # Safety
/// The buffers must have the lengths that `shape` implies, and the alignment if it is wide. `Y` must be a
/// float just if the fold is in f32, and a product of floats must have its values.
unsafe fn launch<T: Element, Y: Element>(
    stream: &Stream,
    (fold, takes_truths): (Combine, bool),
    (x, sources): (DeviceSlice<'_, T>, Option<&DeviceBuffer<u32>>),
    values: Option<&mut DeviceBuffer<Y>>,
    positions: Option<&mut DeviceBuffer<u32>>,
    shape: ReduceShape,
) -> Result {
    let [input, output] = [T::KERNEL_TYPE, Y::KERNEL_TYPE].map(|element| element as u32);
    let is_float_extreme = Y::KERNEL_TYPE.is_float() && fold != Combine::Product;
    let kernel = match Y::KERNEL_TYPE.is_float() {
        true if is_float_extreme => REDUCE.kernel::<T>(stream, "max"),
        true => FOLD.named(stream, "fold_floats"),
        false => FOLD.named(stream, "fold_integers"),
    }?;
    let launch = stream.launch(&kernel, shape.config()).arg(x).arg(sources).arg(values);
    let launch = if is_float_extreme {
        launch.arg(output).arg(positions).arg(if fold == Combine::Min { -1f32 } else { 1.0 })
    } else {
        let takes_truths = takes_truths.into();
        launch.arg(positions).arg(Folding { fold: fold as u32, input, output, takes_truths })
    };
    // SAFETY: the caller's promise.
    Ok(unsafe { launch.arg(shape).enqueue() }?)
}
