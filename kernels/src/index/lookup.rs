//! Fetches what indices name, or finds its place. The kernels are in `device/lookup.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};

use super::addressing::{MOST_INDEXED_AXES, check_not_empty};
use super::{Addressing, IndexRules, Indices};
use crate::divisor::Divisor;
use crate::indexer::{Axes, Indexer};
use crate::launch::{Extent, check_length, element_count, grid_for, narrow};
use crate::modules::LOOKUP;
use crate::{Element, Integer, Layout, Result, View};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lookup {
    rules: IndexRules,
    indexer: Indexer<2, 7>,
    origins: [u32; 2],
    /// Of the indexed axis.
    length: u32,
    stride: u32,
    extent: Extent,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tuples {
    rules: IndexRules,
    indexer: Indexer<2, 7>,
    /// Of the indexed axes.
    lengths: [u32; MOST_INDEXED_AXES],
    /// The indices in a tuple.
    size: u32,
    /// The distance between two of them.
    step: u32,
    /// The distance between two places along the last indexed axis.
    stride: u32,
    origin: u32,
    count: u32,
    padding: u32,
}

/// The place of a layout's first element within its span, if that span is within the index range.
fn origin_in_span(layout: &Layout) -> Result<u32> {
    element_count(&[layout.span().len()])?;
    Ok(narrow(layout.origin() - layout.span().start))
}

/// Queues a copy into `y` of what `indices` name in `x`. An index that names nothing gives zeros.
pub fn gather<T: Element, I: Integer>(
    stream: &Stream,
    x: View<T>,
    (addressing, indices): (Addressing, Indices<I>),
    y: &mut DeviceBuffer<T>,
) -> Result {
    let shape = addressing.named_shape(x.shape(), indices.view.shape())?;
    check_length("output", y, element_count(&shape)?)?;
    if y.is_empty() {
        return Ok(());
    }
    check_not_empty(x.shape())?;
    match addressing {
        Addressing::Elements(axis) => {
            let strides = x.layout().strides().iter().zip(indices.view.layout().strides());
            let axes =
                shape.iter().zip(strides).enumerate().map(|(at, (&length, (&own, &other)))| {
                    (length, [if at == axis { 0 } else { own }, other])
                });
            // SAFETY: the indices are no longer than `x` along its other axes.
            unsafe { look_up(stream, (&x, axis), &indices, &Axes::new(axes), y) }
        }
        Addressing::Slices(axis) => {
            // SAFETY: the length of `y` was checked.
            unsafe { look_up_slices(stream, (&x, axis), &indices, y) }
        }
        Addressing::Tuples(_) => {
            let (places, [_, rows, inner]) = find_places(stream, x.shape(), addressing, &indices)?;
            let length = x.len();
            let x = x.made_dense(stream, "input", length)?;
            let x = View::dense(x.span(), &[rows, inner])?;
            // SAFETY: `y` has a slice for each tuple. Finding the places has raised any alarm.
            unsafe { look_up_slices(stream, (&x, 0), &Indices::new((&places).into(), None), y) }
        }
    }
}

/// # Safety
/// `y` must have a slice of `x` for each index, and neither may be empty.
unsafe fn look_up_slices<T: Element, I: Integer>(
    stream: &Stream,
    (x, axis): (&View<T>, usize),
    indices: &Indices<I>,
    y: &mut DeviceBuffer<T>,
) -> Result {
    let own = || x.layout().axes().map(|(length, stride)| (length, [stride, 0]));
    let indexed = indices.view.layout().axes().map(|(length, stride)| (length, [0, stride]));
    let axes = Axes::new(own().take(axis).chain(indexed).chain(own().skip(axis + 1)));
    // SAFETY: each axis is one of an operand's, and the caller vouches for `y`.
    unsafe { look_up(stream, (x, axis), indices, &axes, y) }
}

/// # Safety
/// `axes` must span `y`, and stay within the indices and within position 0 along `axis` of `x`.
unsafe fn look_up<T: Element, I: Integer>(
    stream: &Stream,
    (x, axis): (&View<T>, usize),
    indices: &Indices<I>,
    axes: &Axes<2>,
    y: &mut DeviceBuffer<T>,
) -> Result {
    let Some(extent) = Extent::dense(y.len())? else { return Ok(()) };
    let (rules, indices) = (indices.rules(stream)?, &indices.view);
    let origins = [origin_in_span(x.layout())?, origin_in_span(indices.layout())?];
    let (length, stride) = (element_count(&[x.shape()[axis]])?, x.layout().strides()[axis]);
    let is_wide = matches!(axes.fastest_first().next(), Some((run, [1, 0])) if run % 4 == 0)
        && axes.fastest_first().skip(1).all(|(_, [stride, _])| stride % 4 == 0)
        && stride % 4 == 0
        && origins[0].is_multiple_of(4)
        && x.is_aligned_for(4);
    let (indexer, extent) = (axes.indexer()?, extent.wide_only_if(is_wide));
    let lookup =
        Lookup { rules, indexer, origins, length: narrow(length), stride: stride as u32, extent };
    let kernel = LOOKUP.mover::<T>(stream, "look_up")?;
    let launch = stream.launch(&kernel, extent.config()).arg(x.span()).arg(indices.span());
    // SAFETY: the caller's promise, and the kernel bounds each index by the axis's length.
    Ok(unsafe { launch.arg(y).arg(lookup).enqueue() }?)
}

/// Sees a dense tensor of `shape` as `[outer, rows, inner]`, and queues the search for the row that
/// each index or tuple names. It gives those rows, with `u32::MAX` for none, and the three lengths.
///
/// The shapes must suit `addressing`, and neither may be empty.
pub(super) fn find_places<I: Integer>(
    stream: &Stream,
    shape: &[usize],
    addressing: Addressing,
    indices: &Indices<I>,
) -> Result<(DeviceBuffer<u32>, [usize; 3])> {
    element_count(shape)?;
    let layout = indices.view.layout();
    let rank = layout.shape().len();
    // The tensor's axes that make up the rows and those that are indexed, and the axes of the tuples.
    let (rows, indexed, tuple_axes) = match addressing {
        Addressing::Elements(axis) => (0..shape.len(), axis..axis + 1, rank),
        Addressing::Slices(axis) => (axis..axis + 1, axis..axis + 1, rank),
        Addressing::Tuples(batch) => {
            let end = batch + layout.shape()[rank - 1];
            (0..end, batch..end, rank - 1)
        }
    };
    let product = |axes: std::ops::Range<usize>| shape[axes].iter().product::<usize>();
    let axes = layout.axes().take(tuple_axes).enumerate().map(|(at, (length, stride))| {
        let is_own = rows.contains(&at) && !indexed.contains(&at);
        (length, [if is_own { product(at + 1..rows.end).cast_signed() } else { 0 }, stride])
    });
    let mut lengths = [0; MOST_INDEXED_AXES];
    lengths
        .iter_mut()
        .zip(&shape[indexed.clone()])
        .for_each(|(own, &length)| *own = narrow(length));
    let count = element_count(&layout.shape()[..tuple_axes])?;
    let tuples = Tuples {
        rules: indices.rules(stream)?,
        indexer: Axes::new(axes).indexer()?,
        lengths,
        size: narrow(indexed.len()),
        step: layout.strides().get(tuple_axes).map_or(0, |&step| step as u32),
        stride: narrow(product(indexed.end..rows.end)),
        origin: origin_in_span(layout)?,
        count: narrow(count),
        padding: 0,
    };
    let kernel = LOOKUP.named(stream, "find_places")?;
    // SAFETY: the kernel reads only the indices' own elements, and writes a place for each tuple.
    let places = unsafe {
        let mut places = stream.uninit(count)?;
        let launch = stream.launch(&kernel, grid_for(count, 1)).arg(indices.view.span());
        launch.arg(&mut places).arg(tuples).enqueue()?;
        places
    };
    Ok((places, [0..rows.start, rows.clone(), rows.end..shape.len()].map(product)))
}

/// Queues for each index a row of `classes` zeros, with a one where it points.
pub fn one_hot<T: Element, I: Integer>(
    stream: &Stream,
    indices: Indices<I>,
    classes: usize,
    y: &mut DeviceBuffer<T>,
) -> Result {
    let count = indices.view.len();
    check_length("output", y, element_count(&[count, classes])?)?;
    if count > 0 {
        check_not_empty(&[classes])?;
    }
    let Some(extent) = Extent::dense(y.len())? else { return Ok(()) };
    let (rules, indices) = (indices.rules(stream)?, indices.made_dense(stream, count)?.view);
    let mut one = [0u8; 8];
    one[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&T::element_from_i64(1)));
    let kernel = LOOKUP.mover::<T>(stream, "one_hot")?;
    let launch = stream
        .launch(&kernel, extent.config())
        .arg(indices.span())
        .arg(y)
        .arg(u64::from_le_bytes(one));
    // SAFETY: there is an index for each row, and it is only compared.
    Ok(unsafe { launch.arg(Divisor::of(classes)).arg(rules).arg(extent).enqueue() }?)
}

/// Queues a 0 for each index that is ignored, and a 1 for each other.
pub fn mark_counted<I: Integer>(
    stream: &Stream,
    indices: Indices<I>,
    marks: &mut DeviceBuffer<f32>,
) -> Result {
    let indices = indices.made_dense(stream, marks.len())?;
    let Some(extent) = Extent::dense(marks.len())? else { return Ok(()) };
    let kernel = LOOKUP.named(stream, "mark_counted")?;
    let launch = stream.launch(&kernel, extent.config()).arg(indices.view.span()).arg(marks);
    // SAFETY: both are dense, and have the extent's elements.
    Ok(unsafe { launch.arg(indices.rules(stream)?).arg(extent).enqueue() }?)
}
