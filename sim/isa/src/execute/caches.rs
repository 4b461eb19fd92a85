//! What the caches may hide from a wave, of the stores that its workgroup has made in this launch.
//!
//! The scalar cache never learns of a vector store. From gfx10 on, a workgroup in WGP mode is spread
//! over two compute units, each with its own queue of stores and its own L0 cache. A barrier then
//! orders device memory only if the writer has waited for its stores, and the reader has dropped L0.
//!
//! Times are counted in the barriers that the workgroup has passed.

use std::sync::atomic::{Ordering, fence};

use super::action::Action;
use super::counters::Request;
use super::queue::Queue;
use crate::decode::Instruction;
use crate::semantics::Touch;

/// A workgroup has at most 1024 work-items, in waves of at least 32.
const MOST_WAVES: usize = 32;
const NEVER: u64 = u64::MAX;

/// The first cache that an access meets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Scalar,
    Vector,
    /// A scalar load with `glc`, which goes past the first cache.
    Direct,
}

pub(super) struct Caches {
    spans_two_units: bool,
    wave: usize,
    now: u64,
    /// For each wave, the time of its oldest store that it has not waited for.
    unfinished_since: [u64; MOST_WAVES],
    /// The same, as it stood at the last barrier.
    unpublished_since: [u64; MOST_WAVES],
    /// For each wave, the time at which it last dropped L0.
    refreshed_at: [u64; MOST_WAVES],
    /// A workgroup that drops the scalar cache is trusted to do so wherever it must.
    manages_scalar_cache: bool,
}

impl Caches {
    pub fn new(spans_two_units: bool) -> Self {
        Self {
            spans_two_units,
            wave: 0,
            now: 0,
            unfinished_since: [NEVER; _],
            unpublished_since: [NEVER; _],
            refreshed_at: [0; _],
            manages_scalar_cache: false,
        }
    }

    pub fn start_turn(&mut self, barriers: u64, wave: usize) {
        match (barriers, wave) {
            (0, 0) => *self = Self::new(self.spans_two_units),
            (_, 0) => self.unpublished_since = self.unfinished_since,
            _ => {}
        }
        (self.now, self.wave) = (barriers, wave);
    }

    pub fn note_store(&mut self) {
        let since = &mut self.unfinished_since[self.wave];
        *since = self.now.min(*since);
    }

    /// A wait for all its stores, or the wave's end.
    pub fn finish_stores(&mut self) {
        self.unfinished_since[self.wave] = NEVER;
    }

    /// Follows an instruction that controls a cache.
    fn follow(&mut self, instruction: &Instruction) {
        let mnemonic = instruction.mnemonic;
        if mnemonic == "buffer_gl0_inv" || (mnemonic == "global_inv" && instruction.is_coherent()) {
            self.refreshed_at[self.wave] = self.now;
        }
        self.manages_scalar_cache |= mnemonic.starts_with("s_dcache_inv");
    }

    /// Why an access of the running wave may miss a store that `writer` made at the time `stored`.
    #[inline]
    pub fn may_hide(
        &self,
        (writer, stored): (usize, u64),
        touch: Touch,
        route: Route,
    ) -> Option<&'static str> {
        if route == Route::Scalar && !self.manages_scalar_cache {
            Some("and the scalar cache sees no store until the next launch")
        } else if !self.spans_two_units || writer == self.wave {
            None
        } else if stored >= self.unpublished_since[writer] {
            Some("with no `s_waitcnt_vscnt` or `s_wait_storecnt` before the barrier between")
        } else if (touch, route) == (Touch::Read, Route::Vector)
            && stored >= self.refreshed_at[self.wave]
        {
            Some("with no `buffer_gl0_inv` or `global_inv` after the barrier between")
        } else {
            None
        }
    }
}

/// An instruction that invalidates a cache, or writes one back.
pub(super) fn control(instruction: Instruction) -> Action {
    let counted = (instruction.mnemonic == "global_inv").then(|| Request::of(&instruction).idle());
    Box::new(move |wave, memories| {
        fence(Ordering::SeqCst);
        memories.races.caches.follow(&instruction);
        counted.iter().for_each(|request| wave.counters.count(Queue::VectorMemory, request));
        Ok(())
    })
}
