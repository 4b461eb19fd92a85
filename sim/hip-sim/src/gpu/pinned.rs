//! Host memory that queued work may touch.

use std::ffi::c_void;
use std::sync::atomic::AtomicU32;

use hip_sim_isa::Region;

const PAGE: usize = 4096;

/// The host holds a pointer to it, so only [`free`](Self::free) releases it. Dropping it, as a lost
/// device does, leaks it.
pub(super) struct Pinned {
    words: Vec<AtomicU32>,
    /// The index of the first word on a page boundary.
    first: usize,
    len: usize,
}

impl Pinned {
    /// HIP does not clear it, so neither does this.
    pub(super) fn new(len: usize) -> Option<Self> {
        let (mut words, count) = (Vec::new(), len.checked_add(PAGE + 3)? / 4);
        words.try_reserve_exact(count).ok()?;
        words.resize_with(count, || AtomicU32::new(0xa5a5_a5a5));
        let first = words.as_ptr().addr().wrapping_neg() % PAGE / 4;
        Some(Self { words, first, len })
    }

    pub(super) fn pointer(&self) -> *mut c_void {
        self.words[self.first..].as_ptr().cast_mut().cast()
    }

    pub(super) fn region(&self) -> Region<'_> {
        let (base, words) = (self.pointer().addr() as u64, &self.words[self.first..]);
        Region { base, len: self.len, words, written: None, read_only: false }
    }

    pub(super) fn free(mut self) {
        self.words = Vec::new();
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        std::mem::forget(std::mem::take(&mut self.words));
    }
}
