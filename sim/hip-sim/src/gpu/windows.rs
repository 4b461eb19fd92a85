//! Gives each of hip-rs's buffers its own bounds, though its cache puts several in one allocation.
//!
//! A window has addresses and a record of written bytes of its own. Its contents are those of the
//! allocation, so work that is out of order with an earlier owner's still gives wrong results.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU8;

use hip_sim_isa::{Allocation, Region};

use super::addresses::BUFFERS;
use crate::failure::{Outcome, failure, require};

/// When closed windows pass either bound, the device is run to its end so that they can go.
const MOST_CLOSED: usize = 1024;
const MOST_CLOSED_BYTES: usize = 256 << 20;

struct Window {
    /// The address of the allocation.
    allocation: u64,
    first_word: usize,
    len: usize,
    written: Box<[AtomicU8]>,
}

#[derive(Default)]
pub(super) struct Windows {
    all: BTreeMap<u64, Window>,
    /// Those that only work which is already queued may still use.
    closed: Vec<u64>,
    closed_bytes: usize,
}

impl Windows {
    /// Returns the address of a new window on the `len` bytes at `offset` in the allocation at
    /// `allocation`.
    pub(super) fn open(&mut self, allocation: u64, offset: usize, len: usize) -> Outcome<u64> {
        require!(offset.is_multiple_of(4), hipErrorInvalidValue, "a buffer is not aligned");
        let written = hip_rs::bytemuck::try_zeroed_slice_box(len.div_ceil(4)).map_err(|()| {
            failure!(hipErrorOutOfMemory, "the host lacks the memory to check {len} more bytes")
        })?;
        let address = BUFFERS.reserve(len as u64)?;
        let window = Window { allocation, first_word: offset / 4, len, written };
        self.all.insert(address, window);
        Ok(address)
    }

    pub(super) fn close(&mut self, address: u64) {
        self.closed_bytes += self.all.get(&address).map_or(0, |window| window.len);
        self.closed.push(address);
    }

    pub(super) fn has_too_many_closed(&self) -> bool {
        self.closed.len() > MOST_CLOSED || self.closed_bytes > MOST_CLOSED_BYTES
    }

    /// Unmaps the closed windows. No work may be queued.
    pub(super) fn remove_closed(&mut self) {
        self.closed.drain(..).for_each(|address| drop(self.all.remove(&address)));
        self.closed_bytes = 0;
    }

    pub(super) fn region<'a>(
        &'a self,
        address: u64,
        allocations: &'a BTreeMap<u64, Allocation>,
    ) -> Option<Region<'a>> {
        let (&base, window) = self.all.range(..=address).next_back()?;
        let whole = allocations.get(&window.allocation)?.region();
        let words = &whole.words[window.first_word..][..window.written.len()];
        let region =
            Region { base, len: window.len, words, written: Some(&window.written), ..whole };
        region.contains(address).then_some(region)
    }
}
