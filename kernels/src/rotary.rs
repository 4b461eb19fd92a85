//! Rotary embeddings, and copies into a cache of keys and values. The kernel is in `device/rotary.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use crate::alarm::{Alarm, Caller};
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::heads::{HeadStrides, four_axes};
use crate::launch::{Declared, PLAIN_THREADS, check_length, element_count, narrow};
use crate::modules::ROTARY;
use crate::{Error, Float, Result, View};

/// The tensors of one launch: queries, keys and values.
const ROTARY_TENSORS: Declared = 3;

/// The angle of one position, in units of which 2^64 make a turn. Whole turns are dropped.
pub fn step(radians: f64) -> u64 {
    ((radians / std::f64::consts::TAU).fract() * 2f64.powi(64)) as i128 as u64
}

/// The batch, positions and pairs of a table of cosines or sines.
pub fn table_axes(shape: &[usize]) -> Result<[usize; 3]> {
    match *shape {
        [positions, pairs] => Ok([1, positions, pairs]),
        [batch, positions, pairs] => Ok([batch, positions, pairs]),
        _ => invalid(format!(
            "a table must be [positions, pairs] or [batch, positions, pairs], and not {shape:?}"
        )),
    }
}

/// Where the angles come from.
pub enum Angles<'a> {
    /// Nothing is rotated.
    None,
    /// The [`step`] of each pair.
    Steps(&'a DeviceBuffer<u64>),
    /// Cosines and sines, in one shape that [`table_axes`] takes.
    Tables(Box<[View<'a, f32>; 2]>),
}

/// A number on the device that is added to the positions, and to the first row of each transfer that has a
/// capacity. If it is over `most`, those transfers are left out, and the stream's next wait fails.
pub struct Shift<'a> {
    /// One element.
    pub by: View<'a, u32>,
    /// The most that it may be.
    pub most: usize,
}

/// The rotation of rows that are at consecutive positions.
pub struct Rotation<'a> {
    /// Where the angles come from.
    pub angles: Angles<'a>,
    /// The position of the first row.
    pub offset: usize,
    /// What is added to that on the device.
    pub shift: Option<Shift<'a>>,
    /// Whether a pair is two neighbours, and not one element from each half.
    pub is_interleaved: bool,
    /// Whether it turns the other way.
    pub is_inverse: bool,
}

/// A tensor of heads, and the rows of a dense tensor that it goes to.
pub struct Transfer<'a, T> {
    /// `[batch, heads, length, size]`, of which the first two may be missing.
    pub source: View<'a, T>,
    /// `[batch, heads, capacity, size]`.
    pub destination: &'a mut DeviceBuffer<T>,
    /// The destination's rows. `None` for as many as the source has.
    pub capacity: Option<usize>,
    /// The first of them that is written.
    pub first_row: usize,
    /// Whether it is rotated, and not just copied.
    pub is_rotated: bool,
}

impl<'a, T> Transfer<'a, T> {
    /// Rotates `source` into all of `destination`.
    pub fn whole(source: View<'a, T>, destination: &'a mut DeviceBuffer<T>) -> Self {
        Self { source, destination, capacity: None, first_row: 0, is_rotated: true }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RotaryTransfer {
    source: HeadStrides,
    destination: HeadStrides,
    first_row: u32,
    /// The threads of one row.
    slots: Divisor,
    heads: Divisor,
    threads: u32,
    size: u32,
    pairs: u32,
    is_shifted: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RotaryShape {
    tensors: [RotaryTransfer; ROTARY_TENSORS],
    rows: Divisor,
    offset: u32,
    /// The tables' stride from one sample to the next.
    table_batch: u32,
    sign: f32,
    is_interleaved: u32,
    is_wide: u32,
    most_shift: u32,
    alarm: Alarm,
}

impl Rotation<'_> {
    /// For transfers that only copy.
    pub const NONE: Self = Self {
        angles: Angles::None,
        offset: 0,
        shift: None,
        is_interleaved: false,
        is_inverse: false,
    };

    /// Queues up to three transfers in one launch. All must have one batch and one length.
    pub fn run<T: Float, const N: usize>(
        self,
        stream: &Stream,
        transfers: [Transfer<T>; N],
    ) -> Result {
        const { assert!(N >= 1 && N <= ROTARY_TENSORS) };
        let [batch, _, rows, _] = four_axes("input", transfers[0].source.shape())?;
        let most_shift = self.shift.as_ref().map_or(0, |shift| shift.most);
        let (pairs, table_batch) = self.check(batch, rows.saturating_add(most_shift))?;
        let mut checked = [const { None }; ROTARY_TENSORS];
        for (slot, transfer) in checked.iter_mut().zip(transfers) {
            *slot = transfer.checked(stream, [batch, rows], pairs, most_shift)?;
        }
        let is_wide = pairs.is_multiple_of(4)
            && checked.iter().flatten().all(|(transfer, _)| transfer.source.has_wide_rows());
        let tensors = checked.each_ref().map(|each| match each {
            Some((transfer, shape)) => transfer.describe(*shape, pairs, is_wide),
            None => RotaryTransfer::zeroed(),
        });
        let threads = tensors.iter().fold(0, |most, tensor| tensor.threads.max(most));
        if threads == 0 {
            return Ok(());
        }
        let shape = RotaryShape {
            tensors,
            rows: Divisor::of(rows),
            offset: narrow(self.offset),
            table_batch: narrow(table_batch),
            sign: if self.is_inverse { -1.0 } else { 1.0 },
            is_interleaved: self.is_interleaved.into(),
            is_wide: is_wide.into(),
            most_shift: narrow(most_shift),
            alarm: Alarm::new(stream, self.shift.as_ref().map(|_| Caller::KvCache))?,
        };
        let shift =
            self.shift.map(|shift| shift.by.made_dense(stream, "position", 1)).transpose()?;
        let (steps, tables) = match self.angles {
            Angles::None => (None, [None, None]),
            Angles::Steps(steps) => (Some(steps), [None, None]),
            Angles::Tables(tables) => {
                let [cosines, sines] = *tables;
                let length = element_count(cosines.shape())?;
                let dense = |table, name| View::made_dense(table, stream, name, length).map(Some);
                (None, [dense(cosines, "table of cosines")?, dense(sines, "table of sines")?])
            }
        };

        let kernel = ROTARY.kernel::<T>(stream, "rotary")?;
        let workgroup = narrow(PLAIN_THREADS);
        let config =
            LaunchConfig::new([threads.div_ceil(workgroup), narrow(N), 1], [workgroup, 1, 1]);
        let mut launch = stream.launch(&kernel, config);
        for each in &mut checked {
            let ends = each.as_mut().map(|(each, _)| (each.source.span(), &mut *each.destination));
            let (source, destination) = ends.unzip();
            launch = launch.arg(source).arg(destination);
        }
        let [cosines, sines] = tables.each_ref().map(|table| table.as_ref().map(View::span));
        let launch = launch.arg(steps).arg(cosines).arg(sines);
        // SAFETY: each source is read within its span, and its rows fit its destination. A tensor with
        // no pointers has no threads. The angles cover every pair, position and sample. All that holds
        // for each shift that the kernel accepts.
        Ok(unsafe { launch.arg(shift.as_ref().map(View::span)).arg(shape).enqueue() }?)
    }

    /// The number of pairs, and the tables' stride between samples.
    fn check(&self, batch: usize, rows: usize) -> Result<(usize, usize)> {
        let (offset, end) = (self.offset, self.offset.saturating_add(rows));
        if u32::try_from(end).is_err() {
            let reason = format!("positions must be below 2^32, and {rows} start at {offset}");
            return Err(Error::TooLarge(reason));
        }
        let table = match &self.angles {
            Angles::None => return Ok((0, 0)),
            Angles::Steps(steps) => return Ok((steps.len(), 0)),
            Angles::Tables(tables) => tables[0].shape(),
        };
        let [samples, positions, pairs] = table_axes(table)?;
        if end > positions || ![1, batch].contains(&samples) {
            return invalid(format!(
                "tables of {table:?} do not cover the positions {offset}..{end} of a batch of {batch}"
            ));
        }
        Ok((pairs, if samples > 1 { element_count(table)? / samples } else { 0 }))
    }
}

impl<T: Float> Transfer<'_, T> {
    /// With a source that the kernel can read, and that source's lengths. `None` if it is empty.
    fn checked(
        self,
        stream: &Stream,
        batch_and_rows: [usize; 2],
        pairs: usize,
        most_shift: usize,
    ) -> Result<Option<(Self, [usize; 4])>> {
        let given = self.source.shape();
        let shape @ [batch, heads, rows, size] = four_axes("input", given)?;
        if [batch, rows] != batch_and_rows {
            return invalid(format!(
                "{given:?} does not have the queries' batch and length, {batch_and_rows:?}"
            ));
        }
        if self.is_rotated && pairs > size / 2 {
            return invalid(format!("the heads of {given:?} do not hold {pairs} pairs"));
        }
        let capacity = self.capacity.unwrap_or(rows);
        check_length("output", self.destination, element_count(&[batch, heads, capacity, size])?)?;
        let first_row = self.first_row.saturating_add(self.capacity.map_or(0, |_| most_shift));
        if rows > capacity || first_row > capacity - rows {
            return invalid(format!("{capacity} rows do not hold {rows} from {first_row} on"));
        }
        if self.source.is_empty() {
            return Ok(None);
        }
        Ok(Some((Self { source: self.source.into_heads(stream)?, ..self }, shape)))
    }

    fn describe(&self, shape: [usize; 4], pairs: usize, is_wide: bool) -> RotaryTransfer {
        let [batch, heads, rows, size] = shape;
        let slots = size.div_ceil(if is_wide { 8 } else { 2 });
        RotaryTransfer {
            source: HeadStrides::of(self.source.layout()),
            destination: HeadStrides::dense([batch, heads, self.capacity.unwrap_or(rows), size]),
            first_row: narrow(self.first_row),
            slots: Divisor::of(slots),
            heads: Divisor::of(heads),
            threads: narrow(batch * heads * rows * slots),
            size: narrow(size),
            pairs: if self.is_rotated { narrow(pairs) } else { 0 },
            is_shifted: self.capacity.is_some().into(),
        }
    }
}
