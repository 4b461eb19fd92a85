//! Keeps dropped memory for reuse, because `hipFree` waits for the whole device.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::{Mode, UseRecord};
use crate::context::{Context, Handle, call};
use crate::stream::RawStream;
use crate::{ErrorKind, Result, lock};

/// Bounds the cache when sizes never repeat.
const MAX_BLOCKS: usize = 4096;

/// One `hipMalloc`. Dropping it leaks the memory: give it to [`Cache::release`].
pub(super) struct Block {
    pub(super) address: Handle<c_void>,
    pub(super) record: UseRecord,
    bytes: usize,
}

/// The state of a device's allocator, from [`Device::memory_statistics`].
///
/// [`Device::memory_statistics`]: crate::Device::memory_statistics
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryStatistics {
    /// The bytes in live buffers.
    pub in_use: usize,
    /// The most that `in_use` has been.
    pub peak_in_use: usize,
    /// The bytes of dropped buffers, kept for reuse.
    pub cached: usize,
    /// How many buffers took new memory from HIP.
    pub fresh_allocations: u64,
    /// How many took cached memory.
    pub reused_allocations: u64,
}

impl MemoryStatistics {
    fn hand_out(&mut self, bytes: usize) {
        self.in_use += bytes;
        self.peak_in_use = self.peak_in_use.max(self.in_use);
    }
}

#[derive(Default)]
struct State {
    /// Sizes are never rounded up, so the end of a buffer stays the end of its allocation.
    idle: HashMap<usize, Vec<Block>>,
    idle_blocks: usize,
    statistics: MemoryStatistics,
}

pub(crate) struct Cache {
    context: &'static Context,
    max_bytes: AtomicUsize,
    state: Mutex<State>,
}

impl Cache {
    pub(crate) fn new(context: &'static Context, device_memory: usize) -> Cache {
        Cache { context, max_bytes: (device_memory / 2).into(), state: Mutex::default() }
    }

    /// A block of `bytes`, which is not 0, that `stream` may use.
    pub(super) fn allocate(&self, bytes: usize, stream: &Arc<RawStream>) -> Result<Block> {
        self.context.ensure_alive()?;
        if let Some(mut block) = self.take(bytes, stream) {
            return match block.record.inherit(stream) {
                Ok(()) => Ok(block),
                Err(error) => {
                    self.release(block);
                    Err(error)
                }
            };
        }
        match self.allocate_new(bytes) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                self.trim()?;
                self.allocate_new(bytes)
            }
            other => other,
        }
    }

    /// Takes back a block, which queued work may still be using.
    pub(super) fn release(&self, mut block: Block) {
        if block.record.is_stranded() {
            return;
        }
        let mut state = lock(&self.state);
        state.statistics.in_use -= block.bytes;
        state.statistics.cached += block.bytes;
        state.idle_blocks += 1;
        state.idle.entry(block.bytes).or_default().push(block);
        let is_full = state.statistics.cached > self.max_bytes.load(Ordering::Relaxed)
            || state.idle_blocks > MAX_BLOCKS;
        drop(state);
        if is_full {
            // Freeing one block stalls the device as long as freeing them all.
            let _ = self.trim();
        }
    }

    pub(crate) fn set_limit(&self, bytes: usize) -> Result<()> {
        self.max_bytes.store(bytes, Ordering::Relaxed);
        if self.statistics().cached > bytes { self.trim() } else { Ok(()) }
    }

    pub(crate) fn statistics(&self) -> MemoryStatistics {
        lock(&self.state).statistics
    }

    /// Prefers a block that makes `stream` wait for no other.
    fn take(&self, bytes: usize, stream: &Arc<RawStream>) -> Option<Block> {
        let mut state = lock(&self.state);
        let blocks = state.idle.get_mut(&bytes).filter(|blocks| !blocks.is_empty())?;
        let index = blocks.iter().rposition(|block| block.record.is_only_on(stream));
        let block = blocks.remove(index.unwrap_or(0));
        state.idle_blocks -= 1;
        state.statistics.cached -= bytes;
        state.statistics.reused_allocations += 1;
        state.statistics.hand_out(bytes);
        Some(block)
    }

    fn allocate_new(&self, bytes: usize) -> Result<Block> {
        let _entered = self.context.enter()?;
        let mut address = ptr::null_mut();
        // SAFETY: `address` outlives the call.
        unsafe { call!(self.context, hipMalloc(&mut address, bytes)) }?;
        let statistics = &mut lock(&self.state).statistics;
        statistics.fresh_allocations += 1;
        statistics.hand_out(bytes);
        Ok(Block { address: Handle(address), record: UseRecord::new(), bytes })
    }

    /// Frees every idle block. One whose uses cannot be waited for is leaked.
    pub(crate) fn trim(&self) -> Result<()> {
        let mut state = lock(&self.state);
        (state.idle_blocks, state.statistics.cached) = (0, 0);
        let idle = std::mem::take(&mut state.idle);
        drop(state);
        let results = idle.into_values().flatten().map(|block| self.free(block));
        // Unlike `collect`, this carries on after a failure.
        results.reduce(Result::and).unwrap_or(Ok(()))
    }

    fn free(&self, block: Block) -> Result<()> {
        let _entered = self.context.enter()?;
        block.record.wait_on_host(Mode::Write)?;
        // SAFETY: the block has no other owner, and all work on it has ended.
        unsafe { call!(self.context, hipFree(block.address.0)) }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let _ = self.trim();
    }
}
