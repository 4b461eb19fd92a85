//! A device's allocations.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Arc;

use hip_sim_isa::{AccessError, Allocation, Memory, Region};

use super::addresses::BUFFERS;
use super::pinned::Pinned;
use super::windows::Windows;
use crate::failure::{Failure, Outcome, failure, require};
use crate::host::Claim;

pub(crate) struct DeviceMemory {
    pub(crate) capacity: u64,
    used: u64,
    allocations: BTreeMap<u64, Allocation>,
    /// The address and length of the latest allocation, until a buffer is made in it.
    untouched: Option<(u64, usize)>,
    pub(super) windows: Windows,
    /// Those of the loaded modules.
    segments: BTreeMap<u64, Arc<Allocation>>,
    pinned: BTreeMap<u64, Pinned>,
    /// One for each of `allocations` and `pinned`.
    claims: BTreeMap<u64, Claim>,
}

impl DeviceMemory {
    pub(super) fn new(capacity: u64) -> Self {
        Self {
            capacity,
            used: 0,
            allocations: BTreeMap::new(),
            untouched: None,
            windows: Windows::default(),
            segments: BTreeMap::new(),
            pinned: BTreeMap::new(),
            claims: BTreeMap::new(),
        }
    }

    pub(crate) fn free_bytes(&self) -> u64 {
        self.capacity - self.used
    }

    pub(super) fn allocate(&mut self, len: usize) -> Outcome<u64> {
        let used = self.used.saturating_add(len as u64);
        require!(
            used <= self.capacity,
            hipErrorOutOfMemory,
            "{len} bytes were asked for, and {} of the simulated card's {} are free",
            self.free_bytes(),
            self.capacity
        );
        let host_is_full = || {
            failure!(hipErrorOutOfMemory, "the host lacks the memory to simulate {len} more bytes")
        };
        // The record of what has been written adds a quarter.
        let claim =
            Claim::new((len as u64).saturating_add(len as u64 / 4)).ok_or_else(host_is_full)?;
        let address = BUFFERS.reserve(len as u64)?;
        self.allocations.insert(address, Allocation::new(address, len).ok_or_else(host_is_full)?);
        self.claims.insert(address, claim);
        self.used = used;
        self.untouched = Some((address, len));
        Ok(address)
    }

    /// An address that reaches just the `len` bytes at `address`, all of them unwritten.
    pub(super) fn open_buffer(&mut self, address: u64, len: usize) -> Outcome<u64> {
        if self.untouched.take() == Some((address, len)) {
            return Ok(address);
        }
        let (region, offset) = self.locate(address, len)?;
        let allocation = region.base;
        self.windows.open(allocation, offset, len)
    }

    pub(super) fn free(&mut self, address: u64) -> Outcome {
        let allocation = self.allocations.remove(&address).ok_or_else(|| {
            failure!(hipErrorInvalidValue, "no allocation of this device starts at {address:#x}")
        })?;
        self.claims.remove(&address);
        self.used -= allocation.region().len as u64;
        Ok(())
    }

    pub(crate) fn pin(&mut self, len: usize) -> Outcome<*mut c_void> {
        let (claim, pinned) = Claim::new(len as u64)
            .and_then(|claim| Some((claim, Pinned::new(len)?)))
            .ok_or_else(|| failure!(hipErrorOutOfMemory, "the host cannot pin {len} bytes"))?;
        let pointer = pinned.pointer();
        self.pinned.insert(pointer.addr() as u64, pinned);
        self.claims.insert(pointer.addr() as u64, claim);
        Ok(pointer)
    }

    pub(super) fn free_pinned(&mut self, address: u64) -> Outcome {
        self.pinned.remove(&address).map(Pinned::free).ok_or_else(|| {
            failure!(hipErrorInvalidValue, "no pinned memory of this device starts at {address:#x}")
        })?;
        self.claims.remove(&address);
        Ok(())
    }

    pub(crate) fn is_pinned(&self, address: u64) -> bool {
        holding(&self.pinned, address, Pinned::region).is_some()
    }

    pub(super) fn map(&mut self, segments: &[Arc<Allocation>]) {
        self.segments.extend(segments.iter().map(|each| (each.region().base, Arc::clone(each))));
    }

    pub(super) fn unmap(&mut self, segments: &[Arc<Allocation>]) {
        segments.iter().for_each(|each| drop(self.segments.remove(&each.region().base)));
    }

    /// A copy in which unwritten bytes stay unwritten.
    pub(crate) fn snapshot(&self, address: u64, len: usize) -> Outcome<Allocation> {
        let (from, offset) = self.locate(address, len)?;
        let copy = Allocation::new(0, len).ok_or_else(|| {
            failure!(hipErrorOutOfMemory, "the host lacks the memory to copy {len} bytes")
        })?;
        copy.region().copy_from(0, &from, offset, len).map_err(refusal(from))?;
        Ok(copy)
    }

    pub(super) fn restore(&self, address: u64, snapshot: &Allocation) -> Outcome {
        let from = snapshot.region();
        let (to, offset) = self.locate(address, from.len)?;
        to.copy_from(offset, &from, 0, from.len).map_err(refusal(from))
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

    pub(super) fn fill(&self, address: u64, len: usize, pattern: [u8; 4]) -> Outcome {
        let (region, offset) = self.locate(address, len)?;
        region.fill(offset, len, pattern).map_err(refusal(region))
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
        // The host may write constants, which kernels may not.
        Ok((Region { read_only: false, ..region }, offset))
    }
}

impl Memory for DeviceMemory {
    fn region(&self, address: u64) -> Option<Region<'_>> {
        holding(&self.allocations, address, Allocation::region)
            .or_else(|| self.windows.region(address, &self.allocations))
            .or_else(|| holding(&self.segments, address, |segment| segment.region()))
            .or_else(|| holding(&self.pinned, address, Pinned::region))
    }
}

fn holding<T>(
    all: &BTreeMap<u64, T>,
    address: u64,
    region: fn(&T) -> Region<'_>,
) -> Option<Region<'_>> {
    let (_, nearest) = all.range(..=address).next_back()?;
    Some(region(nearest)).filter(|region| region.contains(address))
}

fn refusal(region: Region) -> impl FnOnce(AccessError) -> Failure {
    let len = region.len;
    move |cause| failure!(hipErrorInvalidValue, "in an allocation of {len} bytes, {cause}")
}
