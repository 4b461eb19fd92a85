//! Runs the loads, stores and atomics that have an address for each lane.

use super::action::Action;
use super::address::{Addressing, Alignment, check_alignment, lanes_in_lds};
use super::barrier::{Deferred, once_published};
use super::caches::{self, Route};
use super::context::Context;
use super::counters::Request;
use super::memories::{Flat, Memories, Private};
use super::queue::Queue;
use super::races::Accesses;
use super::registers::use_of;
use super::scalar_load;
use super::space::{Addresses, SHARED_APERTURE, Space, is_in};
use super::transpose::transposed;
use super::wave::{Wave, first_row, lanes_in};
use crate::Feature;
use crate::decode::{Format, Instruction, Part, Role};
use crate::fault::Checked;
use crate::semantics::{Access, Row, Touch, Update};

pub(super) fn prepare(instruction: &Instruction, context: &Context<'_>) -> Option<Action> {
    if ["_inv", "_wb"].iter().any(|mark| instruction.mnemonic.contains(mark)) {
        return Some(caches::control(instruction.clone()));
    }
    let access = Access::of(instruction)?;
    let own_address = context.next.wrapping_sub(4 * instruction.words as u64);
    if instruction.format == Format::Smem {
        return scalar_load::prepare(instruction, access, own_address);
    }
    let common = Common {
        format: instruction.format,
        request: request(instruction, access),
        own_address,
        alignment: Alignment::new(instruction.format, context.descriptor),
        synchronises: match access {
            Access::Load { .. } => instruction.is_coherent(),
            Access::Store { .. } => false,
            Access::Atomic { .. } => instruction.cache.returns(),
        },
        counts_twice: instruction.format == Format::Flat
            && instruction.processor.has(Feature::FlatCountsInOrder),
    };
    let is_half = matches!(access, Access::Load { part: Part::Half(_), .. });
    let clears_first = is_half && context.descriptor.half_loads_clear;
    let transfer = Transfer { clears_first, ..Transfer::new(instruction, access)? };
    if instruction.mnemonic == "global_load_tr_b128" {
        return Some(transposed(carry_out([transfer], common), transfer.destination?));
    }
    Some(match instruction.has_two_addresses() {
        true => carry_out(transfer.split(instruction.mnemonic), common),
        false => carry_out([transfer], common),
    })
}

/// What an instruction's transfers share.
struct Common {
    format: Format,
    request: Request,
    own_address: u64,
    alignment: Alignment,
    /// Whether it can see another workgroup's signal: an atomic or volatile load, or an atomic
    /// that returns a value.
    synchronises: bool,
    /// Whether it is a flat access that keeps its place in both counters, wherever it goes.
    counts_twice: bool,
}

fn carry_out<const COUNT: usize>(transfers: [Transfer; COUNT], common: Common) -> Action {
    let Common { format, request, own_address, alignment, synchronises, counts_twice } = common;
    Box::new(move |wave, memories| {
        // A load may overwrite its own address, so every address is worked out first.
        let mut addresses = [[0; 64]; COUNT];
        let mut kept = 0;
        for (transfer, addresses) in transfers.iter().zip(&mut addresses) {
            let bytes = transfer.access.bytes();
            kept = transfer.addressing.resolve(wave, bytes, memories.is_lenient, addresses)?;
            alignment.check(bytes, addresses, kept)?;
        }
        for (transfer, addresses) in transfers.iter().zip(&addresses) {
            if !matches!(format, Format::Ds | Format::Scratch) {
                let is_global = |lane: usize| addresses[lane] < SHARED_APERTURE;
                memories.races.has_synchronised |= synchronises && lanes_in(kept).any(is_global);
                let (touch, bytes) = (transfer.access.touch(), transfer.access.bytes());
                if touch != Touch::Read && lanes_in(kept).any(is_global) {
                    once_published(wave, memories, |memories| {
                        memories.races.caches.note_store();
                        Ok(())
                    })?;
                }
                let (calls, instruction, route) = (&wave.calls, own_address, Route::Vector);
                let addresses = &addresses[..wave.lanes];
                let accesses =
                    Accesses { touch, route, bytes, addresses, lanes: kept, calls, instruction };
                memories
                    .races
                    .check(&accesses, |lane, at| transfer.stored_byte(&wave.rows, lane, at))?;
            }
            if wave.has_signalled {
                let again = transfer.check_again(format, wave, *addresses, kept, own_address);
                wave.deferred.push(again);
            }
            transfer.run(format, wave, memories, addresses, kept)?;
        }
        let in_lds = |lane: usize| is_in(SHARED_APERTURE, addresses[0][lane]);
        let is_flat = format == Format::Flat && kept != 0;
        for (queue, is_reached) in [
            (Queue::Lds, format == Format::Ds || (is_flat && lanes_in(kept).any(in_lds))),
            (Queue::VectorMemory, format != Format::Ds && !(is_flat && lanes_in(kept).all(in_lds))),
        ] {
            if is_reached {
                wave.counters.issue(queue, &request);
            } else if counts_twice {
                wave.counters.issue(queue, &request.idle());
            }
        }
        Ok(())
    })
}

/// A buffer atomic returns the old value in the first of its data registers.
fn returns_in_data(instruction: &Instruction, access: Access) -> bool {
    let is_atomic = matches!(access, Access::Atomic { .. });
    is_atomic && instruction.format == Format::Mubuf && instruction.cache.returns()
}

fn request(instruction: &Instruction, access: Access) -> Request {
    let data = instruction.argument(Role::Data).and_then(|data| use_of(instruction, data));
    match data.filter(|_| returns_in_data(instruction, access)) {
        Some(mut data) => {
            data.span.count = (access.bytes() / 4) as u8;
            Request::new(instruction, Some(data))
        }
        None => Request::of(instruction),
    }
}

/// What an instruction does at one address a lane. Its registers are given as row indices.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub addressing: Addressing,
    pub access: Access,
    destination: Option<usize>,
    data: usize,
    /// What a compare-and-swap expects, or what goes to a second address.
    second_data: usize,
    /// Whether a load of half a register leaves zeros in the other half.
    clears_first: bool,
}

impl Transfer {
    pub fn new(instruction: &Instruction, access: Access) -> Option<Self> {
        let row = |role| first_row(instruction.operand(role));
        let (name, words) = (instruction.mnemonic, access.bytes().div_ceil(4));
        let (first, second) = (row(Role::Data).unwrap_or(0), row(Role::SecondData));
        let (data, second_data) = match second {
            Some(second) if name.contains("cmpst_") => (second, first),
            Some(second) => (first, second),
            None if name.contains("cmpswap") => (first, first + words),
            None => (first, first),
        };
        let returned = Some(data).filter(|_| returns_in_data(instruction, access));
        let destination = row(Role::Destination).or(returned);
        let addressing = Addressing::new(instruction)?;
        Some(Self { addressing, access, destination, data, second_data, clears_first: false })
    }

    /// The two transfers of an LDS instruction that has two addresses.
    pub fn split(self, mnemonic: &str) -> [Self; 2] {
        let is_strided = mnemonic.contains("st64") || mnemonic.contains("stride64");
        let stride = self.access.bytes() as i64 * if is_strided { 64 } else { 1 };
        let destination = self.destination.map(|row| row + self.access.bytes() / 4);
        let mut pair = [self, Self { destination, data: self.second_data, ..self }];
        pair[0].addressing.constant = (self.addressing.constant & 0xff) * stride;
        pair[1].addressing.constant = (self.addressing.constant >> 8) * stride;
        pair
    }

    /// Byte `at` of what a store writes in `lane`.
    fn stored_byte(&self, rows: &[Box<Row>], lane: usize, at: usize) -> u8 {
        let Access::Store { part, .. } = self.access else { return 0 };
        (rows[self.data + at / 4].0[lane] >> part.shift_and_width().0 >> (at % 4 * 8)) as u8
    }

    /// The checks for races, to be made once more on the far side of a split barrier.
    #[cold]
    fn check_again(
        &self,
        format: Format,
        wave: &Wave,
        addresses: Addresses,
        lanes: u64,
        instruction: u64,
    ) -> Deferred {
        let (touch, bytes, calls) = (self.access.touch(), self.access.bytes(), wave.calls.clone());
        let stored = |index| self.stored_byte(&wave.rows, index / bytes, index % bytes);
        let stored = Vec::from_iter((0..wave.lanes * bytes).map(stored));
        Box::new(move |memories| {
            for lane in lanes_in(lanes_in_lds(format, &addresses, lanes)) {
                let again = memories.lds.touch_again(touch, addresses[lane] & 0xffff_ffff, bytes);
                again.map_err(|violation| violation.in_lane(lane))?;
            }
            if matches!(format, Format::Ds | Format::Scratch) {
                return Ok(());
            }
            let (route, calls, addresses) =
                (Route::Vector, &calls, &addresses[..stored.len() / bytes]);
            let accesses = Accesses { touch, route, bytes, addresses, lanes, calls, instruction };
            memories.races.check(&accesses, |lane, at| stored[lane * bytes + at])
        })
    }

    fn run(
        &self,
        format: Format,
        wave: &mut Wave,
        memories: &mut Memories<'_>,
        addresses: &Addresses,
        kept: u64,
    ) -> Checked {
        let lanes = Lanes { dropped: wave.exec() & !kept, kept, addresses };
        if format == Format::Ds {
            return self.run_in(&mut memories.lds, &mut wave.rows, lanes);
        }
        let private = Private { bytes: &mut wave.private, lanes: wave.lanes };
        self.run_in(&mut Flat { memories, private }, &mut wave.rows, lanes)
    }

    fn run_in(&self, space: &mut impl Space, rows: &mut [Box<Row>], lanes: Lanes<'_>) -> Checked {
        match self.access.bytes() {
            1 => self.run_sized::<1, 1>(space, rows, lanes),
            2 => self.run_sized::<2, 1>(space, rows, lanes),
            4 => self.run_sized::<4, 1>(space, rows, lanes),
            8 => self.run_sized::<8, 2>(space, rows, lanes),
            12 => self.run_sized::<12, 3>(space, rows, lanes),
            _ => self.run_sized::<16, 4>(space, rows, lanes),
        }
    }

    /// Moves `N` bytes a lane, which take `WORDS` registers.
    #[inline(never)]
    fn run_sized<const N: usize, const WORDS: usize>(
        &self,
        space: &mut impl Space,
        rows: &mut [Box<Row>],
        lanes: Lanes<'_>,
    ) -> Checked {
        if let Some(first) = self.destination {
            if self.clears_first {
                lanes_in(lanes.kept | lanes.dropped).for_each(|lane| rows[first].0[lane] = 0);
            }
            // A dropped load gives zero.
            let mask = match self.access {
                Access::Load { part: Part::Half(half), .. } => 0xffff << (16 * half),
                _ => u32::MAX,
            };
            for lane in lanes_in(lanes.dropped) {
                rows[first..][..WORDS].iter_mut().for_each(|row| row.0[lane] &= !mask);
            }
        }
        match self.access {
            Access::Load { is_signed, part, .. } => {
                let rows =
                    self.destination.and_then(|first| rows[first..].first_chunk_mut::<WORDS>());
                let rows = rows.expect("a load's destination is checked when it is prepared");
                let rows = rows.each_mut().map(|row| &mut row.0);
                load::<N, WORDS>(space, rows, lanes, is_signed, part)
            }
            Access::Store { part, .. } => lanes.try_each(|lane, address| {
                let shift = part.shift_and_width().0;
                let words: [u32; WORDS] =
                    std::array::from_fn(|word| rows[self.data + word].0[lane] >> shift);
                space.write::<N>(
                    lane,
                    address,
                    std::array::from_fn(|at| (words[at / 4] >> (at % 4 * 8)) as u8),
                )
            }),
            Access::Atomic { update, .. } if N == 4 || N == 8 => {
                self.update::<N, WORDS>(space, rows, lanes, update)
            }
            Access::Atomic { .. } => unreachable!("an atomic has 4 or 8 bytes"),
        }
    }

    fn update<const N: usize, const WORDS: usize>(
        &self,
        space: &mut impl Space,
        rows: &mut [Box<Row>],
        lanes: Lanes<'_>,
        update: Update,
    ) -> Checked {
        check_alignment(N, lanes.addresses, lanes.kept)?;
        lanes.try_each(|lane, address| {
            let value = |first: usize| {
                let words = rows[first..][..WORDS].iter().rev();
                words.fold(0, |value, row| value << 32 | u64::from(row.0[lane]))
            };
            let (data, expected) = (value(self.data), value(self.second_data));
            let old = space.update::<N>(lane, address, self.access.touch(), |old| {
                let old = old.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
                let new = update(old, data, expected);
                std::array::from_fn(|at| (new >> (8 * at)) as u8)
            })?;
            if let Some(first) = self.destination {
                for (row, word) in rows[first..].iter_mut().zip(old.as_chunks().0) {
                    row.0[lane] = u32::from_le_bytes(*word);
                }
            }
            Ok(())
        })
    }
}

#[inline]
fn load<const N: usize, const WORDS: usize>(
    space: &mut impl Space,
    mut rows: [&mut [u32; 64]; WORDS],
    lanes: Lanes<'_>,
    is_signed: bool,
    part: Part,
) -> Checked {
    if N >= 4 && space.read_all::<N, WORDS>(lanes.addresses, lanes.kept, &mut rows) {
        return Ok(());
    }
    let (shift, width) = part.shift_and_width();
    let mask = u32::MAX >> (32 - width) << shift;
    lanes.try_each(|lane, address| {
        let bytes = space.read::<N>(lane, address)?;
        if N >= 4 {
            for (row, word) in rows.iter_mut().zip(bytes.as_chunks().0) {
                row[lane] = u32::from_le_bytes(*word);
            }
        } else {
            let mut word = [if is_signed && bytes[N - 1] >= 0x80 { 0xff } else { 0 }; 4];
            word.iter_mut().zip(bytes).for_each(|(to, byte)| *to = byte);
            rows[0][lane] = rows[0][lane] & !mask | u32::from_le_bytes(word) << shift & mask;
        }
        Ok(())
    })
}

/// The active lanes of one transfer.
#[derive(Clone, Copy)]
struct Lanes<'a> {
    kept: u64,
    /// Those that a buffer's range check refused.
    dropped: u64,
    addresses: &'a Addresses,
}

impl Lanes<'_> {
    #[inline(always)]
    fn try_each(self, mut access: impl FnMut(usize, u64) -> Checked) -> Checked {
        for lane in lanes_in(self.kept) {
            access(lane, self.addresses[lane]).map_err(|violation| violation.in_lane(lane))?;
        }
        Ok(())
    }
}
