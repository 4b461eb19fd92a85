//! The memories that a lane can reach.

use super::caches::Caches;
use super::global::Global;
use super::lds::Lds;
use super::races::{History, Races};
use super::space::{Addresses, PRIVATE_APERTURE, SHARED_APERTURE, Space, is_in};
use crate::descriptor::Descriptor;
use crate::fault::Checked;
use crate::semantics::Touch;
use crate::{FaultKind, Memory};

/// The memories that a workgroup's waves share.
pub(crate) struct Memories<'a> {
    pub lds: Lds,
    pub races: Races<'a>,
    pub(super) global: Global<'a>,
    /// See [`Kernel::run_leniently`](crate::Kernel::run_leniently).
    pub is_lenient: bool,
}

impl<'a> Memories<'a> {
    pub fn new(
        descriptor: &Descriptor,
        memory: &'a dyn Memory,
        history: &'a History,
        lds_bytes: usize,
        is_lenient: bool,
    ) -> Self {
        let caches = Caches::new(descriptor.spans_two_units);
        Self {
            lds: Lds::new(lds_bytes),
            races: Races::new(history, memory, caches),
            global: Global::new(memory),
            is_lenient,
        }
    }
}

/// A wave's private memory, which each lane addresses from 0.
pub(super) struct Private<'a> {
    pub bytes: &'a mut [u8],
    pub lanes: usize,
}

impl Private<'_> {
    fn at<const N: usize>(&mut self, lane: usize, address: u64) -> Checked<&mut [u8; N]> {
        let size = self.bytes.len() / self.lanes;
        let own = &mut self.bytes[lane * size..][..size];
        own.get_mut(address as usize..).and_then(<[u8]>::first_chunk_mut).ok_or_else(|| {
            let detail = format!("{N} bytes at {address:#x} lie outside {size} of private memory");
            FaultKind::OutOfBounds.because(detail)
        })
    }
}

impl Space for Private<'_> {
    fn read<const N: usize>(&mut self, lane: usize, address: u64) -> Checked<[u8; N]> {
        self.at(lane, address).copied()
    }

    fn write<const N: usize>(&mut self, lane: usize, address: u64, bytes: [u8; N]) -> Checked {
        self.at(lane, address).map(|place| *place = bytes)
    }

    fn update<const N: usize>(
        &mut self,
        _: usize,
        _: u64,
        _: Touch,
        _: impl FnOnce([u8; N]) -> [u8; N],
    ) -> Checked<[u8; N]> {
        Err(FaultKind::OutOfBounds.because("private memory has no atomics"))
    }
}

/// All three memories, told apart by the address.
pub(super) struct Flat<'a, 'm> {
    pub memories: &'a mut Memories<'m>,
    pub private: Private<'a>,
}

macro_rules! route {
    ($flat:ident.$method:ident($lane:ident, $address:ident $(, $rest:ident)*)) => {
        if is_in(SHARED_APERTURE, $address) {
            $flat.memories.lds.$method($lane, $address - SHARED_APERTURE $(, $rest)*)
        } else if is_in(PRIVATE_APERTURE, $address) {
            $flat.private.$method($lane, $address - PRIVATE_APERTURE $(, $rest)*)
        } else {
            $flat.memories.global.$method($lane, $address $(, $rest)*)
        }
    };
}

impl Space for Flat<'_, '_> {
    fn read_all<const N: usize, const WORDS: usize>(
        &mut self,
        addresses: &Addresses,
        lanes: u64,
        rows: &mut [&mut [u32; 64]; WORDS],
    ) -> bool {
        self.memories.global.read_all::<N, WORDS>(addresses, lanes, rows)
    }

    #[inline(always)]
    fn read<const N: usize>(&mut self, lane: usize, address: u64) -> Checked<[u8; N]> {
        route!(self.read(lane, address))
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, lane: usize, address: u64, bytes: [u8; N]) -> Checked {
        route!(self.write(lane, address, bytes))
    }

    fn update<const N: usize>(
        &mut self,
        lane: usize,
        address: u64,
        touch: Touch,
        change: impl FnOnce([u8; N]) -> [u8; N],
    ) -> Checked<[u8; N]> {
        route!(self.update(lane, address, touch, change))
    }
}
