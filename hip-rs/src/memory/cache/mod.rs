//! Keeps dropped memory for reuse, because `hipFree` waits for the whole device.
//!
//! `docs/memory.md` describes the design. This file makes the HIP calls, and holds the
//! order in which a request tries its sources.

mod checker;
mod history;
mod layout;
mod plan;
mod policy;
mod statistics;

use std::ffi::c_void;
use std::ptr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

pub use checker::BufferChecker;
use layout::{Block, Evicted, Home};
use plan::Plan;
use policy::{Policy, Request};
pub use statistics::MemoryStatistics;

use super::{Mode, UseRecord};
use crate::context::{Context, call};
use crate::device::Properties;
use crate::stream::RawStream;
use crate::{ErrorKind, Result, lock};

/// One buffer's memory. Dropping it leaks the memory: give it to [`Cache::release`].
pub(super) struct Lease {
    block: Block,
    bytes: usize,
    /// The block's own, unless a [`BufferChecker`] has replaced it.
    address: usize,
}

impl Lease {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(super) fn address(&self) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.address)
    }

    #[inline]
    pub(super) fn record(&self) -> &UseRecord {
        &self.block.record
    }
}

pub(crate) struct Cache {
    context: &'static Context,
    /// Never held while waiting for the device.
    policy: Mutex<Policy>,
    /// Held from choosing segments to evict until they are freed, and while growing, so that no
    /// thread runs out of memory that another is about to free. It is locked before `policy`.
    resizing: Mutex<()>,
    checker: OnceLock<BufferChecker>,
}

impl Cache {
    pub(crate) fn new(context: &'static Context, device: &Properties) -> Cache {
        let policy = Mutex::new(Policy::new(device.total_memory, device.is_integrated()));
        Cache { context, policy, resizing: Mutex::default(), checker: OnceLock::new() }
    }

    /// Memory of `bytes`, which is not 0, that `stream` may use.
    pub(super) fn allocate(&self, bytes: usize, stream: &Arc<RawStream>) -> Result<Lease> {
        self.context.ensure_alive()?;
        let request = Request { bytes, home: home(stream) };
        let mut policy = self.policy();
        let plan = policy.propose_plan(bytes);
        let reused = if plan.is_none() { policy.reuse(request) } else { None };
        drop(policy);
        let block = reused.map_or_else(|| self.make_room(request, plan), Ok)?;

        let mut lease = Lease { address: block.address, block, bytes };
        match self.prepare(&mut lease, stream) {
            Ok(()) => Ok(lease),
            Err(error) => {
                self.release(lease);
                Err(error)
            }
        }
    }

    /// Takes back memory, which queued work may still be using.
    pub(super) fn release(&self, Lease { mut block, bytes, address }: Lease) {
        if block.record.is_stranded() {
            return;
        }
        if let Some(checker) = self.checker.get().filter(|_| address != block.address) {
            (checker.close)(self.context.ordinal(), address);
        }
        let mut policy = self.policy();
        policy.give_back(block, bytes);
        if policy.bytes_over_limit() > 0 {
            drop(policy);
            let _ = self.shrink(Policy::evict_over_limit);
        }
    }

    /// Lets go of a stream that is [finished](RawStream::is_finished).
    pub(crate) fn forget(&self, stream: &Arc<RawStream>) {
        self.policy().layout.forget_stream(home(stream));
    }

    /// Frees every vacant segment, and returns whether there was one.
    pub(crate) fn trim(&self) -> Result<bool> {
        self.shrink(Policy::evict_all)
    }

    pub(crate) fn set_limit(&self, bytes: usize) -> Result<()> {
        self.policy().limit = bytes;
        self.shrink(Policy::evict_over_limit).map(drop)
    }

    pub(crate) fn set_checker(&self, checker: BufferChecker) {
        self.checker.get_or_init(|| checker);
    }

    pub(crate) fn statistics(&self) -> MemoryStatistics {
        self.policy().statistics()
    }

    fn policy(&self) -> MutexGuard<'_, Policy> {
        lock(&self.policy)
    }

    fn prepare(&self, lease: &mut Lease, stream: &Arc<RawStream>) -> Result<()> {
        let must_wait = !lease.block.record.is_only_on(stream);
        lease.block.record.inherit(stream)?;
        if must_wait {
            self.policy().layout.share_wait(&lease.block);
        }
        let Some(checker) = self.checker.get() else { return Ok(()) };
        let status = (checker.open)(self.context.ordinal(), &mut lease.address, lease.bytes);
        self.context.check("hipMalloc", status)
    }

    /// Serves a request that the idle blocks cannot serve as they are, or that brings a new plan.
    #[cold]
    fn make_room(&self, request: Request, plan: Option<Plan>) -> Result<Block> {
        let (_resizing, _entered) = (lock(&self.resizing), self.context.enter()?);
        plan.map_or(Ok(()), |plan| self.follow(plan))?;
        if let Some(block) = self.policy().reuse_merged(request) {
            return Ok(block);
        }

        let mut size = self.policy().segment_size(request);
        self.free(|policy| policy.evict_excess(request, size))?;
        if self.shortage(size)? > 0 {
            if let Some(block) = self.policy().reuse_from_other_stream(request) {
                return Ok(block);
            }
            size = request.bytes;
            let shortage = self.shortage(size)?;
            self.free(|policy| policy.evict(shortage))?;
        }

        // HIP's count of free bytes is no promise, so only a refusal with nothing to evict is final.
        let mut may_retry = true;
        loop {
            match self.allocate_segment(size) {
                Ok(address) => return Ok(self.policy().grow(request, address, size)),
                Err(error) if error.kind() != ErrorKind::OutOfMemory => return Err(error),
                Err(error) if !may_retry => {
                    return self.policy().reuse_anything(request).ok_or(error);
                }
                Err(_) => size = request.bytes,
            }
            may_retry = self.free(|policy| policy.evict(size))?;
        }
    }

    /// Replaces the vacant large segments by the plan's, if those fit.
    fn follow(&self, plan: Plan) -> Result<()> {
        let free = self.free_bytes()?;
        let Some(replaced) = self.policy().evict_for(&plan, free) else { return Ok(()) };
        self.free(|_| replaced)?;
        // If HIP refuses one, the program goes on without a plan.
        let sizes = plan.segment_sizes.iter();
        let addresses = sizes.map_while(|&size| self.allocate_segment(size).ok()).collect();
        self.policy().adopt(plan, addresses);
        self.context.ensure_alive()
    }

    /// How many cached bytes should make way for `size` new ones. HIP is asked only if need be.
    fn shortage(&self, size: usize) -> Result<usize> {
        let policy = self.policy();
        let certain = policy.shortage(size, policy.most_free());
        if certain > 0 || policy.layout.vacant == 0 {
            return Ok(certain);
        }
        drop(policy);
        let free = self.free_bytes()?;
        let mut policy = self.policy();
        policy.note_free(free);
        Ok(policy.shortage(size, free))
    }

    /// HIP cannot tell on some RX 580s. The cache then counts only what it holds itself.
    fn free_bytes(&self) -> Result<usize> {
        let guess = |_| self.context.ensure_alive().map(|()| self.policy().most_free());
        self.context.free_memory().or_else(guess)
    }

    fn allocate_segment(&self, size: usize) -> Result<usize> {
        let mut address = ptr::null_mut();
        // SAFETY: `address` outlives the call.
        unsafe { call!(self.context, hipMalloc(&mut address, size)) }?;
        Ok(address.expose_provenance())
    }

    fn shrink(&self, evict: impl FnOnce(&mut Policy) -> Vec<Evicted>) -> Result<bool> {
        let _resizing = lock(&self.resizing);
        self.free(evict)
    }

    /// Frees the segments that `evict` chooses, and returns whether there were any. One whose uses
    /// cannot be waited for is leaked. The caller holds `resizing`.
    fn free(&self, evict: impl FnOnce(&mut Policy) -> Vec<Evicted>) -> Result<bool> {
        let evicted = evict(&mut self.policy());
        let results = evicted.into_iter().map(|segment| {
            let _entered = self.context.enter()?;
            segment.record.wait_on_host(Mode::Write)?;
            let address = ptr::with_exposed_provenance_mut(segment.address);
            // SAFETY: no buffer lives in the segment, and all work on it has ended.
            unsafe { call!(self.context, hipFree(address)) }.map(|()| true)
        });
        // Unlike `collect`, this carries on after a failure.
        results.reduce(Result::and).unwrap_or(Ok(false))
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let _ = self.trim();
    }
}

fn home(stream: &Arc<RawStream>) -> Home {
    Home::Stream(Arc::as_ptr(stream).addr())
}
