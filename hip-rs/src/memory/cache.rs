//! Keeps dropped memory for reuse, because `hipFree` waits for the whole device.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr;
use std::sync::{Arc, Mutex};

use super::UseRecord;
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

#[derive(Default)]
struct Idle {
    /// Sizes are never rounded up, so the end of a buffer stays the end of its allocation.
    by_size: HashMap<usize, Vec<Block>>,
    bytes: usize,
    blocks: usize,
}

pub(crate) struct Cache {
    context: &'static Context,
    max_bytes: usize,
    idle: Mutex<Idle>,
}

impl Cache {
    pub(crate) fn new(context: &'static Context, device_memory: usize) -> Cache {
        Cache { context, max_bytes: device_memory / 2, idle: Mutex::default() }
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
    pub(super) fn release(&self, block: Block) {
        let mut idle = lock(&self.idle);
        idle.bytes += block.bytes;
        idle.blocks += 1;
        idle.by_size.entry(block.bytes).or_default().push(block);
        let is_full = idle.bytes > self.max_bytes || idle.blocks > MAX_BLOCKS;
        drop(idle);
        if is_full {
            // Freeing one block stalls the device as long as freeing them all.
            let _ = self.trim();
        }
    }

    /// Prefers a block that makes `stream` wait for no other.
    fn take(&self, bytes: usize, stream: &Arc<RawStream>) -> Option<Block> {
        let mut idle = lock(&self.idle);
        let blocks = idle.by_size.get_mut(&bytes).filter(|blocks| !blocks.is_empty())?;
        let index = blocks.iter().rposition(|block| block.record.is_only_on(stream));
        let block = blocks.remove(index.unwrap_or(0));
        idle.bytes -= bytes;
        idle.blocks -= 1;
        Some(block)
    }

    fn allocate_new(&self, bytes: usize) -> Result<Block> {
        let _entered = self.context.enter()?;
        let mut address = ptr::null_mut();
        // SAFETY: `address` outlives the call.
        unsafe { call!(self.context, hipMalloc(&mut address, bytes)) }?;
        Ok(Block { address: Handle(address), record: UseRecord::new(), bytes })
    }

    /// Frees every idle block. One whose uses cannot be waited for is leaked.
    fn trim(&self) -> Result<()> {
        let idle = std::mem::take(&mut *lock(&self.idle));
        let results = idle.by_size.into_values().flatten().map(|block| self.free(block));
        // Unlike `collect`, this carries on after a failure.
        results.reduce(Result::and).unwrap_or(Ok(()))
    }

    fn free(&self, mut block: Block) -> Result<()> {
        let _entered = self.context.enter()?;
        block.record.synchronize()?;
        // SAFETY: the block has no other owner, and all work on it has ended.
        unsafe { call!(self.context, hipFree(block.address.0)) }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let _ = self.trim();
    }
}
