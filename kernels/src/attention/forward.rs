//! The output of an attention: by tiles for many queries, and by parts of the keys for few.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSliceMut, Stream};

use super::shape::{AttentionShape, Lengths};
use super::{ATTENTION_LONG_SIDE, ATTENTION_SIDE, Problem};
use crate::divisor::Divisor;
use crate::heads::HeadStrides;
use crate::launch::{Declared, PLAIN_THREADS, check_length, element_count, narrow};
use crate::modules::{ATTENTION, ATTENTION_DECODING};
use crate::{Float, Result};

/// The queries of one workgroup that decodes.
const DECODING_ROWS: Declared = 4;
/// The largest head that it takes.
const DECODING_SIZE: Declared = 256;
/// The most parts into which the keys are split.
const DECODING_PARTS: Declared = 64;
/// With more queries than this, tiles waste less than reading the keys again would.
const MOST_DECODED: usize = 16;
/// Enough to fill any card. It is not the card's own figure, so that every card sums in one order.
const WORKGROUPS_WANTED: usize = 1024;
/// With so many tiles a card is busy, and one less for each head is worth another launch.
const MANY_TILES: usize = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Decoding {
    queries: Divisor,
    /// A multiple of the workgroup.
    part_length: u32,
    parts: u32,
    /// The runs of four in a value.
    quads: u32,
    /// The threads that share a value are 2 to this power, and at least eight.
    quad_bits: u32,
}

impl<T: Float> Problem<'_, T> {
    /// Queues the attention into `y`.
    pub fn forward(&self, stream: &Stream, y: &mut DeviceBuffer<T>) -> Result {
        let lengths @ Lengths { heads, queries, value_size, .. } = self.lengths;
        check_length("output", y, element_count(&lengths.output())?)?;
        if lengths.is_trivial() {
            return Ok(stream.fill(T::zeroed(), y)?);
        }
        let mut output = HeadStrides::dense(lengths.output());
        if self.settings.merges_heads {
            [output.head, output.row] = [value_size, heads * value_size].map(narrow);
        }
        // If the values' rows are wide, so are the output's.
        let shape = self.shape(output, true);
        let tiled = self.tiled_queries();
        if tiled > 0 {
            self.by_tiles(stream, AttentionShape { query_count: narrow(tiled), ..shape }, y)?;
        }
        if tiled < queries {
            self.decode(stream, shape, tiled, y.slice_mut(tiled * output.row as usize..)?)?;
        }
        Ok(())
    }

    /// The kernel's name, and the rows and columns of its tile.
    fn tile(&self) -> (&'static str, usize, usize) {
        match self.lengths.value_size <= ATTENTION_SIDE {
            true => ("tall", ATTENTION_LONG_SIDE, ATTENTION_SIDE),
            false => ("wide", ATTENTION_SIDE, ATTENTION_LONG_SIDE),
        }
    }

    /// The queries after these are decoded. A vision transformer's class token would otherwise get a
    /// tile to itself.
    fn tiled_queries(&self) -> usize {
        let Lengths { batch, heads, queries, key_size, value_size, .. } = self.lengths;
        let (_, rows, _) = self.tile();
        let is_busy = batch * heads * queries.div_ceil(rows) >= MANY_TILES;
        match queries {
            _ if key_size.max(value_size) > DECODING_SIZE => queries,
            ..=MOST_DECODED => 0,
            _ if is_busy && queries % rows <= DECODING_ROWS => queries - queries % rows,
            _ => queries,
        }
    }

    fn by_tiles(&self, stream: &Stream, shape: AttentionShape, y: &mut DeviceBuffer<T>) -> Result {
        let Lengths { heads, value_size, .. } = self.lengths;
        let (name, rows, columns) = self.tile();
        let tiles = (shape.query_count as usize).div_ceil(rows);
        let grid = self.lengths.grid(heads, tiles, value_size.div_ceil(columns))?;
        let kernel = Self::kernel(stream, &ATTENTION, name)?;
        // SAFETY: the shape has each operand's own strides and lengths, and the kernel masks every access
        // beyond those.
        Ok(unsafe { self.launch(stream, &kernel, shape, grid).arg(y).enqueue() }?)
    }

    /// For the queries from `first` on. `y` starts at that query's output.
    fn decode(
        &self,
        stream: &Stream,
        mut shape: AttentionShape,
        first: usize,
        mut y: DeviceSliceMut<T>,
    ) -> Result {
        let lengths @ Lengths { batch, heads, key_heads, keys, .. } = self.lengths;
        let queries = lengths.queries - first;
        shape.query_count = narrow(queries);
        shape.first_reach += narrow(first).cast_signed();
        let (tiles, quads) =
            ((heads / key_heads * queries).div_ceil(DECODING_ROWS), lengths.value_size.div_ceil(4));
        let most_parts = (WORKGROUPS_WANTED / (batch * key_heads * tiles)).clamp(1, DECODING_PARTS);
        let part_length = keys.div_ceil(most_parts).next_multiple_of(PLAIN_THREADS);
        let parts = keys.div_ceil(part_length);
        let decoding = Decoding {
            queries: Divisor::of(queries),
            part_length: narrow(part_length),
            parts: narrow(parts),
            quads: narrow(quads),
            quad_bits: quads.next_power_of_two().max(8).ilog2(),
        };
        // Its size does not depend on the number of keys, so that the device's cache has this memory for
        // every token after the first.
        let room = batch * heads * queries * (quads + 1) * most_parts * 4;
        // SAFETY: the first launch writes each partial result that the second reads.
        let mut partials =
            (most_parts > 1).then(|| unsafe { stream.uninit::<f32>(room) }).transpose()?;

        let kernel = Self::kernel(stream, &ATTENTION_DECODING, "decode")?;
        let launch =
            self.launch_from(first, stream, &kernel, shape, lengths.grid(key_heads, tiles, parts)?);
        let launch =
            launch.arg(decoding).arg(y.reborrow()).arg(partials.as_mut().filter(|_| parts > 1));
        // SAFETY: as for tiles. The heads fit the kernel's LDS, and `partials` has room for every part.
        unsafe { launch.enqueue() }?;
        if parts == 1 {
            return Ok(());
        }
        let (grid, config) =
            lengths.grid(heads, queries, quads.div_ceil(PLAIN_THREADS / DECODING_PARTS))?;
        let kernel = Self::kernel(stream, &ATTENTION_DECODING, "merge")?;
        let launch = stream.launch(&kernel, config).arg(partials.as_ref()).arg(shape).arg(grid);
        // SAFETY: it reads what the first launch wrote, and writes within the output's lengths.
        Ok(unsafe { launch.arg(decoding).arg(y).enqueue() }?)
    }
}
