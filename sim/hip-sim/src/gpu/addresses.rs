//! The one address space of all simulated devices.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::failure::{Outcome, failure};

const ALIGNMENT: u64 = 256;
const SMALLEST_GAP: u64 = 1 << 20;

/// A range of addresses. All devices draw on it and nothing returns to it, so a stale or foreign pointer
/// is always unmapped.
pub(super) struct Space {
    next: AtomicU64,
    end: u64,
}

/// Above an x86-64 process's own addresses, so that the host crashes if it follows one. The interpreter
/// keeps what lies above this range for kernel arguments.
pub(super) static BUFFERS: Space = Space { next: AtomicU64::new(1 << 47), end: 0xffff_0000_0000 };

/// Below bit 47, which code for gfx12 extends as a sign after `s_getpc_b64`. Linux maps nothing here unasked.
pub(super) static MODULES: Space = Space { next: AtomicU64::new(1 << 44), end: 1 << 46 };

impl Space {
    /// Takes `len` bytes of address space, followed by a gap at least as large.
    pub(super) fn reserve(&self, len: u64) -> Outcome<u64> {
        let span = (len + len.max(SMALLEST_GAP)).next_multiple_of(ALIGNMENT);
        let advance = |next: u64| Some(next + span).filter(|&end| end <= self.end);
        self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).map_err(|_| {
            failure!(hipErrorOutOfMemory, "this process has used up the simulated address space")
        })
    }
}
