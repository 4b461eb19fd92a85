//! Stable sorting along one axis, whole or just its start. The kernels are in `device/sort.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSlice, Stream};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{Declared, PLAIN_THREADS, check_length, element_count, grid_for, narrow};
use crate::modules::SORT;
use crate::{Number, Result, View, axis_length};

/// The entries that one thread makes in a merge.
const SORT_RUN: Declared = 8;
const TILE: usize = PLAIN_THREADS * SORT_RUN;

/// How an element's bits become an unsigned key.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct KeyOrder {
    /// 0 for an unsigned type.
    sign_bit: u64,
    /// 0 for an integer.
    infinity_bits: u32,
    is_descending: u32,
}

impl KeyOrder {
    fn of<T: Number>(is_descending: bool) -> Self {
        let is_signed = T::element_from_i64(-1).element_to_i64() < 0;
        let mut infinity = [0; 4];
        if T::KERNEL_TYPE.is_float() {
            let value = T::element_from_f64(f64::INFINITY);
            infinity[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
        }
        Self {
            sign_bit: u64::from(is_signed) << (8 * size_of::<T>() - 1),
            infinity_bits: u32::from_le_bytes(infinity),
            is_descending: is_descending.into(),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SortShape {
    inner: Divisor,
    pieces_in_a_row: Divisor,
    piece_bits: u32,
    rows: u32,
    length: u32,
    kept: u32,
    /// Of an element.
    bytes: u32,
}

/// A launch that merges each two neighbouring runs of `width`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MergePass {
    threads_for_a_pair: Divisor,
    pairs_in_a_row: Divisor,
    threads: u32,
    width: u32,
    length: u32,
    kept: u32,
}

/// Rows of `length` whose elements are `inner` apart. None of these is 0, and `kept` is at most `length`.
#[derive(Clone, Copy)]
struct Rows {
    count: usize,
    length: usize,
    inner: usize,
    kept: usize,
}

impl Rows {
    fn piece_length(self) -> usize {
        self.length.next_power_of_two().clamp(SORT_RUN, TILE)
    }

    fn shape<T>(self) -> SortShape {
        SortShape {
            inner: Divisor::of(self.inner),
            pieces_in_a_row: Divisor::of(self.length.div_ceil(self.piece_length())),
            piece_bits: self.piece_length().ilog2(),
            rows: narrow(self.count),
            length: narrow(self.length),
            kept: narrow(self.kept),
            bytes: narrow(size_of::<T>()),
        }
    }

    /// Gives room for an entry for each element, in which each row starts with its first `kept`.
    ///
    /// # Safety
    /// `x` must hold the rows, and only those first entries may be read.
    unsafe fn sort<T: Number>(
        self,
        stream: &Stream,
        x: DeviceSlice<T>,
        is_descending: bool,
    ) -> Result<DeviceBuffer<u32>> {
        let Self { count, length, kept, .. } = self;
        let (words, [tiles, merge]) = match size_of::<T>() {
            8 => (4 * x.len(), ["sort_tiles_u64", "merge_runs_u64"]),
            _ => (2 * x.len(), ["sort_tiles_u32", "merge_runs_u32"]),
        };
        let (tiles, merge) = (SORT.named(stream, tiles)?, SORT.named(stream, merge)?);
        let config = grid_for(count * length.next_multiple_of(self.piece_length()), SORT_RUN);
        // SAFETY: each launch writes the first `kept` entries of each of its runs, and the next reads
        // only those.
        unsafe {
            let mut entries = stream.uninit::<u32>(words)?;
            let mut spare = stream.uninit::<u32>(if length > TILE { words } else { 0 })?;
            let launch = stream.launch(&tiles, config).arg(x).arg(&mut entries);
            launch.arg(KeyOrder::of::<T>(is_descending)).arg(self.shape::<T>()).enqueue()?;
            for width in (0..).map(|pass| TILE << pass).take_while(|&width| width < length) {
                let (pairs, members) =
                    (length.div_ceil(2 * width), kept.min(2 * width).div_ceil(SORT_RUN));
                let threads = count * pairs * members;
                let pass = MergePass {
                    threads_for_a_pair: Divisor::of(members),
                    pairs_in_a_row: Divisor::of(pairs),
                    threads: narrow(threads),
                    width: narrow(width),
                    length: narrow(length),
                    kept: narrow(kept),
                };
                let launch = stream.launch(&merge, grid_for(threads, 1));
                launch.arg(&entries).arg(&mut spare).arg(pass).enqueue()?;
                std::mem::swap(&mut entries, &mut spare);
            }
            Ok(entries)
        }
    }
}

/// Each of `keys`, which are not empty, with its position after it, in ascending and stable order.
pub(crate) fn sorted_entries(
    stream: &Stream,
    keys: &DeviceBuffer<u32>,
) -> Result<DeviceBuffer<u32>> {
    let length = element_count(&[keys.len()])?;
    // SAFETY: the keys are one row, all of which is kept.
    unsafe { Rows { count: 1, length, inner: 1, kept: length }.sort(stream, keys.into(), false) }
}

/// Which sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sort {
    /// The axis along which elements change places.
    pub axis: usize,
    /// Whether the greatest comes first. A NaN is the greatest.
    pub is_descending: bool,
    /// How many of the first elements the results have along the axis, if not all.
    pub kept: Option<usize>,
}

impl Sort {
    /// The shape of the results.
    pub fn output_shape(self, input: &[usize]) -> Result<crate::Shape> {
        let (axis, length) = (self.axis, axis_length(input, self.axis)?);
        let mut shape = crate::Shape::from_slice(input);
        shape[axis] = self.kept.unwrap_or(length);
        if shape[axis] > length {
            return invalid(format!(
                "axis {axis} of {input:?} does not have {} elements",
                shape[axis]
            ));
        }
        Ok(shape)
    }

    /// Queues the sort of `x`, which gives where each element was, and on request the elements.
    pub fn run<T: Number>(
        self,
        stream: &Stream,
        x: View<T>,
        values: Option<&mut DeviceBuffer<T>>,
        positions: &mut DeviceBuffer<u32>,
    ) -> Result {
        let output = self.output_shape(x.shape())?;
        let results = element_count(&output)?;
        check_length("positions", positions, results)?;
        values.as_deref().map_or(Ok(()), |values| check_length("output", values, results))?;
        if results == 0 {
            return Ok(());
        }
        let (elements, length) = (element_count(x.shape())?, x.shape()[self.axis]);
        let (inner, kept) = (output[self.axis + 1..].iter().product(), output[self.axis]);
        let rows = Rows { count: elements / length, length, inner, kept };
        let x = x.made_dense(stream, "input", elements)?;
        let kernel = SORT.named(stream, "sort_results")?;
        // SAFETY: all have the rows' lengths, and an entry's position lies within its row.
        unsafe {
            let entries = rows.sort(stream, x.span(), self.is_descending)?;
            let launch = stream.launch(&kernel, grid_for(results, 1)).arg(x.span()).arg(&entries);
            let launch = launch.arg(values).arg(positions).arg(Divisor::of(kept));
            Ok(launch.arg(rows.shape::<T>()).enqueue()?)
        }
    }
}
