//! Writes to what indices name. The kernels are in `device/scatter.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::internal::ensure_all_on;
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use super::addressing::check_not_empty;
use super::lookup::find_places;
use super::{Addressing, Indices};
use crate::combine::{Combine, running_words};
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{check_length, element_count, grid_for, narrow};
use crate::modules::SCATTER;
use crate::{Element, ElementType, Integer, Result, View, copy, sort};

/// A segment of fewer entries than 2 to this power is never divided.
const LEAST_BLOCK_BITS: u32 = 6;
/// No count reaches 2 to this power.
const NO_BLOCKS: u32 = 31;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ScatterShape {
    /// The threads across a row.
    columns: Divisor,
    /// The entries, or the blocks of them.
    items: Divisor,
    threads: u32,
    count: u32,
    rows: u32,
    block_bits: u32,
    is_wide: u32,
}

/// What a scatter's result holds before the source goes there. It is written only when nothing is left to refuse.
pub enum Background<'a, T> {
    /// The result keeps what it holds.
    Kept,
    /// The result is cleared.
    Zeros,
    /// The result is a copy of this view.
    Copied(&'a View<'a, T>),
}

impl<T: Element> Background<'_, T> {
    fn write(self, stream: &Stream, y: &mut DeviceBuffer<T>) -> Result {
        match self {
            Self::Kept => Ok(()),
            Self::Zeros => Ok(stream.fill(T::zeroed(), y)?),
            Self::Copied(x) => copy::gather(stream, x.borrowed(), y),
        }
    }
}

/// A dense source as `[outer, count, inner]`, and where its rows go in `[outer, rows, inner]`.
struct Routes<'a, T> {
    source: View<'a, T>,
    entries: DeviceBuffer<u32>,
    lengths: [usize; 3],
    count: usize,
    block_bits: u32,
}

impl<'a, T: Element> Routes<'a, T> {
    /// `None` if there is nothing to write.
    fn new<I: Integer>(
        stream: &Stream,
        mut source: View<'a, T>,
        (addressing, indices): (Addressing, Indices<I>),
        (shape, y): (&[usize], &DeviceBuffer<T>),
    ) -> Result<Option<Self>> {
        check_length("output", y, element_count(shape)?)?;
        let named = addressing.named_shape(shape, indices.view.shape())?;
        let covers = |own: &[usize]| {
            own.len() == named.len() && own.iter().zip(&named).all(|(own, needed)| own >= needed)
        };
        if matches!(addressing, Addressing::Elements(_)) && covers(source.shape()) {
            for (axis, &length) in named.iter().enumerate() {
                source = source.rearranged(|own| own.sliced(axis, 0, length, 1))?;
            }
        }
        if source.shape() != &named[..] {
            let (given, indices) = (source.shape(), indices.view.shape());
            return invalid(format!(
                "indices of {indices:?} into {shape:?} need a source of {named:?}, and not {given:?}"
            ));
        }
        let length @ 1.. = element_count(&named)? else { return Ok(None) };
        check_not_empty(shape)?;
        ensure_all_on(stream, [source.span().device()])?;
        let (places, lengths) = find_places(stream, shape, addressing, &indices)?;
        let entries = sort::sorted_entries(stream, &places)?;
        let source = source.made_dense(stream, "source", length)?;
        // Blocks of about the root of the count make the longest walk along a segment the shortest.
        let (count, block_bits) = (places.len(), (places.len().ilog2() / 2).max(LEAST_BLOCK_BITS));
        Ok(Some(Self { source, entries, lengths, count, block_bits }))
    }

    /// For a launch over so many entries or blocks, which are not 0.
    fn shape(&self, items: usize) -> (ScatterShape, LaunchConfig) {
        let [outer, rows, inner] = self.lengths;
        let is_wide = inner.is_multiple_of(4) && self.source.is_aligned_for(4);
        let columns = if is_wide { inner / 4 } else { inner };
        let threads = outer * items * columns;
        let shape = ScatterShape {
            columns: Divisor::of(columns),
            items: Divisor::of(items),
            threads: narrow(threads),
            count: narrow(self.count),
            rows: narrow(rows),
            block_bits: self.block_bits,
            is_wide: is_wide.into(),
        };
        (shape, grid_for(threads, 1))
    }
}

/// Queues a copy of `source` to what `indices` name in `y`, which has `shape`. Of several that name
/// one element the last wins, and an index that names nothing is passed over.
pub fn scatter<T: Element, I: Integer>(
    stream: &Stream,
    source: View<T>,
    indices: (Addressing, Indices<I>),
    (shape, background, y): (&[usize], Background<T>, &mut DeviceBuffer<T>),
) -> Result {
    let Some(routes) = Routes::new(stream, source, indices, (shape, y))? else {
        return background.write(stream, y);
    };
    let (kernel, (shape, config)) =
        (SCATTER.mover::<T>(stream, "scatter")?, routes.shape(routes.count));
    background.write(stream, y)?;
    let launch = stream.launch(&kernel, config).arg(routes.source.span()).arg(&routes.entries);
    // SAFETY: both tensors have the shape's lengths, and the kernel bounds each destination.
    Ok(unsafe { launch.arg(y).arg(shape).enqueue() }?)
}

/// As [`scatter`], but each element of `y` is combined with all that go to it. The sum of booleans
/// is whether any is true, and their product whether all are.
pub fn scatter_combined<T: Element, I: Integer>(
    stream: &Stream,
    (source, how): (View<T>, Combine),
    indices: (Addressing, Indices<I>),
    (shape, background, y): (&[usize], Background<T>, &mut DeviceBuffer<T>),
) -> Result {
    let Some(mut routes) = Routes::new(stream, source, indices, (shape, y))? else {
        return background.write(stream, y);
    };
    if how == Combine::Product && T::KERNEL_TYPE.is_float() {
        // A block's own product may overflow where the running product, perhaps 0, does not.
        routes.block_bits = NO_BLOCKS;
    }
    let ([outer, _, inner], blocks) = (routes.lengths, routes.count >> routes.block_bits);
    let (element, how) = match (T::KERNEL_TYPE, how) {
        (ElementType::Bool, Combine::Sum | Combine::Max) => (ElementType::U8, Combine::Max),
        (ElementType::Bool, _) => (ElementType::U8, Combine::Min),
        number => number,
    };
    let kernel = SCATTER.named(stream, &format!("scatter_join_{element}"))?;
    // SAFETY: the second launch reads only the blocks that lie within a segment, as the first writes.
    let mut of_blocks =
        unsafe { stream.uninit::<u32>(outer * blocks * inner * running_words::<T>()) }?;
    background.write(stream, y)?;
    for (items, y) in [(blocks, None), (routes.count, Some(y))] {
        if items > 0 {
            let (shape, config) = routes.shape(items);
            let launch = stream.launch(&kernel, config).arg(routes.source.span());
            let launch = launch.arg(&routes.entries).arg(&mut of_blocks).arg(y);
            // SAFETY: as in `scatter`, and there is room for a row of totals for each block.
            unsafe { launch.arg(how as u32).arg(shape).enqueue() }?;
        }
    }
    Ok(())
}
