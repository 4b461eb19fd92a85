//! A device's allocations.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use hip_sim_isa::{AccessError, Allocation, Memory, Region};

use crate::failure::{Failure, Outcome, failure, require};
use crate::host;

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

pub(crate) struct DeviceMemory {
    capacity: u64,
    used: u64,
    allocations: BTreeMap<u64, Allocation>,
}

impl DeviceMemory {
    pub(super) fn new(capacity: u64) -> Self {
        Self { capacity, used: 0, allocations: BTreeMap::new() }
    }

    pub(super) fn allocate(&mut self, len: usize) -> Outcome<u64> {
        let used = self.used.saturating_add(len as u64);
        require!(
            used <= self.capacity,
            hipErrorOutOfMemory,
            "{len} bytes were asked for, and {} of the simulated card's {} are free",
            self.capacity - self.used,
            self.capacity
        );
        let host_is_full = || {
            failure!(hipErrorOutOfMemory, "the host lacks the memory to simulate {len} more bytes")
        };
        // The record of what has been written adds a quarter. The system may grant more than it
        // has, and would then kill the process once the pages were touched.
        if host::memory_size().is_some_and(|size| used + used / 4 > size) {
            return Err(host_is_full());
        }
        let address = reserve_addresses(len as u64)?;
        self.allocations.insert(address, Allocation::new(address, len).ok_or_else(host_is_full)?);
        self.used = used;
        Ok(address)
    }

    pub(super) fn free(&mut self, address: u64) -> Outcome {
        let allocation = self.allocations.remove(&address).ok_or_else(|| {
            failure!(hipErrorInvalidValue, "no allocation of this device starts at {address:#x}")
        })?;
        self.used -= allocation.region().len as u64;
        Ok(())
    }

    pub(super) fn check_range(&self, address: u64, len: usize) -> Outcome {
        self.locate(address, len).map(drop)
    }

    pub(super) fn read(&self, address: u64, bytes: &mut [u8]) -> Outcome {
        let (region, offset) = self.locate(address, bytes.len())?;
        region.read(offset, bytes).map_err(refusal(region))
    }

    pub(super) fn write(&self, address: u64, bytes: &[u8]) -> Outcome {
        let (region, offset) = self.locate(address, bytes.len())?;
        region.write(offset, bytes).map_err(refusal(region))
    }

    pub(super) fn fill(&self, address: u64, len: usize, byte: u8) -> Outcome {
        let (region, offset) = self.locate(address, len)?;
        region.fill(offset, len, [byte; 4]).map_err(refusal(region))
    }

    pub(super) fn copy(&self, destination: u64, source: u64, len: usize) -> Outcome {
        let (to, to_offset) = self.locate(destination, len)?;
        let (from, from_offset) = self.locate(source, len)?;
        to.copy_from(to_offset, &from, from_offset, len).map_err(refusal(from))
    }

    /// The allocation that holds all `len` bytes at `address`, and their offset in it.
    fn locate(&self, address: u64, len: usize) -> Outcome<(Region<'_>, usize)> {
        let region = self.region(address).ok_or_else(|| {
            failure!(hipErrorInvalidValue, "{address:#x} is in no allocation of this device")
        })?;
        let offset = (address - region.base) as usize;
        require!(
            len <= region.len - offset,
            hipErrorInvalidValue,
            "{len} bytes at offset {offset} run past the end of a {}-byte allocation",
            region.len
        );
        Ok((region, offset))
    }
}

impl Memory for DeviceMemory {
    fn region(&self, address: u64) -> Option<Region<'_>> {
        let (_, allocation) = self.allocations.range(..=address).next_back()?;
        Some(allocation.region()).filter(|region| region.contains(address))
    }
}

fn refusal(region: Region) -> impl FnOnce(AccessError) -> Failure {
    let len = region.len;
    move |cause| failure!(hipErrorInvalidValue, "in an allocation of {len} bytes, {cause}")
}
