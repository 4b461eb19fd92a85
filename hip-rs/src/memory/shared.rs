//! The memory behind a buffer. Graphs share it, so it may outlive the buffer.

use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering, fence};

use super::cache::Lease;
use super::{Mode, UseRecord};
use crate::{Device, Error, ErrorKind, Result};

/// The count of claims while one of them is for writing.
const WRITTEN: usize = usize::MAX;

pub(crate) struct Memory {
    source: Source,
    device: Device,
    has_buffer: AtomicBool,
    /// A replay borrows nothing that it only reads, so this does the borrow checker's work.
    claims: AtomicUsize,
}

pub(super) enum Source {
    Leased(Lease),
    Foreign(usize, UseRecord),
    /// Only while it is being dropped.
    Released,
}

impl Memory {
    pub(super) fn new(device: &Device, source: Source) -> Memory {
        Memory { source, device: device.clone(), has_buffer: true.into(), claims: 0.into() }
    }

    #[inline]
    pub(crate) fn device(&self) -> &Device {
        &self.device
    }

    #[inline]
    pub(crate) fn record(&self) -> &UseRecord {
        match &self.source {
            Source::Leased(lease) => lease.record(),
            Source::Foreign(_, record) => record,
            Source::Released => unreachable!("it is being dropped"),
        }
    }

    #[inline]
    pub(super) fn address(&self) -> *mut c_void {
        match &self.source {
            Source::Leased(lease) => lease.address(),
            Source::Foreign(address, _) => ptr::with_exposed_provenance_mut(*address),
            Source::Released => ptr::null_mut(),
        }
    }

    /// Its size. `None` if another library owns it.
    pub(crate) fn leased_bytes(&self) -> Option<usize> {
        if let Source::Leased(lease) = &self.source { Some(lease.bytes()) } else { None }
    }

    /// Whether a `DeviceBuffer` stands for it, and not only graphs hold it.
    pub(crate) fn has_buffer(&self) -> bool {
        self.has_buffer.load(Ordering::Acquire)
    }

    pub(super) fn set_has_buffer(&self, has_buffer: bool) {
        self.has_buffer.store(has_buffer, Ordering::Release);
    }

    /// Whether `this` is its only holder. If so, all that the others did with it has happened.
    #[inline]
    pub(crate) fn is_unshared(this: &Arc<Memory>) -> bool {
        let is_unshared = Arc::strong_count(this) == 1;
        fence(Ordering::Acquire);
        is_unshared
    }

    /// Keeps other threads from queuing conflicting work, and fails if one is doing so now.
    pub(crate) fn claim(&self, mode: Mode) -> Result<Claim<'_>> {
        let add = |claims: usize| match mode {
            Mode::Read => claims.checked_add(1),
            Mode::Write => (claims == 0).then_some(WRITTEN),
        };
        match self.claims.fetch_update(Ordering::Acquire, Ordering::Relaxed, add) {
            Ok(_) => Ok(Claim(&self.claims, mode)),
            Err(_) => Err(Error::new(
                ErrorKind::InUse,
                "a graph's replay and a write to one of its buffers are being queued at the same \
                 time; let one call return before the other starts",
            )),
        }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Source::Leased(lease) = std::mem::replace(&mut self.source, Source::Released) {
            self.device.cache().release(lease);
        }
    }
}

/// Lasts until the work that it was made for has been queued.
pub(crate) struct Claim<'a>(&'a AtomicUsize, Mode);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(if self.1 == Mode::Write { WRITTEN } else { 1 }, Ordering::Release);
    }
}
