//! Copies that change the order of elements. The kernels are in `device/copy.hip`.

mod rows;
mod transposition;

use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Stream};

use self::rows::CopiedRows;
use self::transposition::Transposition;
use crate::error::invalid;
use crate::indexer::Axes;
use crate::launch::check_count;
use crate::modules::COPY;
use crate::walk::{Operand, Walk};
use crate::{Element, Layout, Result, View};

/// A shorter copy takes less time than the host would to find a better way to make it.
const WORTH_PLANNING: usize = 2048;
const WORD: usize = size_of::<u32>();

/// Copies the elements of `x` into `y`, in C order.
pub fn gather<'a, T: Element>(
    stream: &Stream,
    x: View<T>,
    y: impl Into<DeviceSliceMut<'a, T>>,
) -> Result {
    gather_bits(stream, x, y.into())
}

/// Does the same for a `Y` that has the size of `T`.
pub(crate) fn gather_bits<T: Element, Y: Element>(
    stream: &Stream,
    x: View<T>,
    y: DeviceSliceMut<Y>,
) -> Result {
    assert_eq!(size_of::<T>(), size_of::<Y>());
    check_count("result", y.len(), x.len())?;
    if x.len() >= WORTH_PLANNING {
        let is_aligned = x.is_aligned_for(4) && y.alignment() >= 4 * size_of::<T>();
        if let Some((shape, config)) = Transposition::of(x.layout(), is_aligned)? {
            let kernel = COPY.mover::<T>(stream, "transpose")?;
            let launch = stream.launch(&kernel, config).arg(x.span()).arg(y);
            // SAFETY: the shape stays within the span of `x`, and has the length of `y`.
            return Ok(unsafe { launch.arg(shape).enqueue() }?);
        }
    }
    // SAFETY: `y` has the length of `x`.
    unsafe { walk(stream, "gather", [x.layout()], x.span(), y) }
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
    // SAFETY: those are the spans.
    unsafe { walk(stream, "place", [x.layout(), layout], x.span(), y) }
}

/// Copies in the widest pieces that fit, with the kernel `stem` or by rows.
///
/// # Safety
/// `x` must be the first layout's span. `y` must be the second's, or else have as many elements as the
/// first, which it gets in C order. The kernel must take a walk over so many layouts.
unsafe fn walk<T: Element, Y: Element, const N: usize>(
    stream: &Stream,
    stem: &'static str,
    layouts: [&Layout; N],
    x: DeviceSlice<T>,
    y: DeviceSliceMut<Y>,
) -> Result {
    let (alignments, is_long) =
        ([x.alignment(), y.alignment()], layouts[0].len() >= WORTH_PLANNING);
    let words = in_words::<T, N>(layouts, alignments)?;
    let (layouts, size) =
        words.as_ref().map_or((layouts, size_of::<T>()), |own| (own.each_ref(), WORD));
    let are_aligned = alignments.map(|bytes| bytes >= 4 * size);
    let operands =
        std::array::from_fn(|at| Operand { layout: layouts[at], is_aligned: are_aligned[at] });
    let Some(walk) = Walk::<N>::new(operands, layouts[0].len())? else { return Ok(()) };
    let walk = walk.wide_only_if(are_aligned[1]);
    if !walk.is_wide() && is_long {
        let dense = &Layout::dense(layouts[0].shape())?;
        if let Some(rows) = CopiedRows::of([layouts[0], layouts.get(1).unwrap_or(&dense)])? {
            // SAFETY: `x` and `y` are the spans of those layouts.
            return unsafe { rows.copy(stream, size, x, y) };
        }
    }
    let kernel = COPY.mover_of_size(stream, stem, size)?;
    // SAFETY: the walk stays within both.
    Ok(unsafe { stream.launch(&kernel, walk.config()).arg(x).arg(y).arg(walk).enqueue() }?)
}

/// The spans of `layouts` as words, if their elements are smaller and fill whole ones. A thread then has
/// 16 bytes in flight, which it takes to keep the memory busy.
fn in_words<T, const N: usize>(
    layouts: [&Layout; N],
    alignments: [usize; 2],
) -> Result<Option<[Layout; N]>> {
    let group = WORD / size_of::<T>();
    let agree = layouts.iter().all(|layout| layout.shape() == layouts[0].shape());
    if group < 2
        || layouts[0].len() < WORTH_PLANNING
        || !agree
        || alignments.iter().any(|&bytes| bytes < WORD)
    {
        return Ok(None);
    }
    let (axes, step) = (Axes::of(layouts), group.cast_signed());
    let mut slower = axes.fastest_first();
    let Some((run, _)) =
        slower.next().filter(|&(run, strides)| run % group == 0 && strides == [1; N])
    else {
        return Ok(None);
    };
    if slower.clone().any(|(_, strides)| strides.iter().any(|stride| stride % step != 0)) {
        return Ok(None);
    }
    let grouped = |at: usize| {
        let outer = slower.clone().rev().map(|(length, strides)| (length, strides[at] / step));
        let origin = (layouts[at].origin() - layouts[at].span().start) / group;
        Layout::of_axes(origin, outer.chain([(run / group, 1)]))
    };
    Ok((0..N).map(grouped).collect::<Result<Vec<_>>>()?.try_into().ok())
}
