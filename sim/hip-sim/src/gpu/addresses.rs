//! The one address space of all simulated devices.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::failure::{Outcome, failure};

const ALIGNMENT: u64 = 256;
const SMALLEST_GAP: u64 = 1 << 20;
/// Above an x86-64 process's own addresses, so that the host crashes if it follows one.
const FIRST_ADDRESS: u64 = 1 << 47;
/// The interpreter keeps what lies above for kernel arguments.
const END_ADDRESS: u64 = 0xffff_0000_0000;

/// Takes `len` bytes of address space, followed by a gap at least as large.
///
/// All devices draw on one space and nothing returns to it, so a stale or foreign pointer is
/// always unmapped.
pub(super) fn reserve_addresses(len: u64) -> Outcome<u64> {
    static NEXT: AtomicU64 = AtomicU64::new(FIRST_ADDRESS);
    let span = (len + len.max(SMALLEST_GAP)).next_multiple_of(ALIGNMENT);
    let advance = |next: u64| Some(next + span).filter(|&end| end <= END_ADDRESS);
    NEXT.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).map_err(|_| {
        failure!(hipErrorOutOfMemory, "this process has used up the simulated address space")
    })
}
