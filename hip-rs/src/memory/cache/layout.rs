//! Which parts of the cache's memory are idle, and how they are cut up and joined again.
//!
//! A *segment* is one `hipMalloc`, and a *block* is a part of one. Only a *vacant* segment, in
//! which no block is live, can go back to HIP.

use std::collections::{BTreeMap, BTreeSet};

use crate::memory::{ALLOCATION_ALIGNMENT, UseRecord};

/// Whose requests a segment serves first. This only spares waits: use records do the ordering.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Home {
    /// The stream has been dropped, and any other may move in.
    Nobody,
    /// The stream with this address.
    Stream(usize),
    /// The segment is laid out by a [`Plan`](super::plan::Plan).
    Plan,
}

/// Small buffers have segments of their own, so that a lasting one holds on to little memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pool {
    pub(super) home: Home,
    pub(super) is_small: bool,
}

pub(super) struct Segment {
    pub(super) size: usize,
    pub(super) pool: Pool,
    live_blocks: usize,
    last_used: u64,
}

pub(super) struct Block {
    pub(super) address: usize,
    size: usize,
    /// The address of its segment.
    segment: usize,
    /// Covers all queued work on any of its bytes.
    pub(super) record: UseRecord,
    /// When it was last taken, cut or given back.
    pub(super) time: u64,
    /// Whether, while idle, it may be cut up. Otherwise it is kept for a request of its own size.
    is_spare: bool,
}

impl Block {
    fn end(&self) -> usize {
        self.address + self.size
    }

    /// Cuts off the bytes from `address` on. Both parts remember all uses of the whole.
    fn split_off(&mut self, address: usize) -> Block {
        let size = self.end() - address;
        self.size -= size;
        Block { address, size, record: self.record.duplicate(), ..*self }
    }

    fn append(&mut self, next: Block) {
        self.size += next.size;
        self.record.absorb(next.record);
    }
}

/// A segment that has left the layout, to be freed once `record`'s work has ended.
pub(super) struct Evicted {
    pub(super) address: usize,
    pub(super) size: usize,
    pub(super) record: UseRecord,
}

/// The size of the block for a buffer of `bytes`, which keeps the next block aligned.
pub(super) fn padded(bytes: usize) -> usize {
    bytes.next_multiple_of(ALLOCATION_ALIGNMENT)
}

#[derive(Default)]
pub(super) struct Layout {
    segments: BTreeMap<usize, Segment>,
    idle: BTreeMap<usize, Block>,
    /// Each idle block's pool, `is_spare`, size and address.
    by_size: BTreeSet<(Pool, bool, usize, usize)>,
    /// Whether blocks become spare when they are given back.
    pub(super) is_merging: bool,
    clock: u64,
    /// The bytes in all segments.
    pub(super) held: usize,
    /// The bytes in vacant segments.
    pub(super) vacant: usize,
}

impl Layout {
    pub(super) fn now(&self) -> u64 {
        self.clock
    }

    pub(super) fn idle_blocks(&self) -> usize {
        self.idle.len()
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.segments.values()
    }

    pub(super) fn vacant_segments(&self) -> impl Iterator<Item = &Segment> {
        self.segments().filter(|segment| segment.live_blocks == 0)
    }

    pub(super) fn add_segment(&mut self, address: usize, size: usize, pool: Pool) {
        let (record, time) = (UseRecord::new(), self.clock);
        self.segments.insert(address, Segment { size, pool, live_blocks: 0, last_used: time });
        self.held += size;
        self.vacant += size;
        self.insert(Block { address, size, segment: address, record, time, is_spare: true }, pool);
    }

    /// The address of the block in `pool` that was kept for `bytes`, or else of the smallest spare
    /// one that holds them. A vacant segment is broken into only if that leaves at most
    /// `most_left_over` of its bytes idle.
    pub(super) fn find(&self, pool: Pool, bytes: usize, most_left_over: usize) -> Option<usize> {
        let up_to = |is_spare, most| {
            let range = (pool, is_spare, bytes, 0)..=(pool, is_spare, most, usize::MAX);
            self.by_size.range(range).map(|&(.., address)| address)
        };
        up_to(false, padded(bytes)).next().or_else(|| {
            up_to(true, usize::MAX).find(|address| {
                let segment = &self.segments[&self.idle[address].segment];
                segment.live_blocks > 0 || segment.size - bytes <= most_left_over
            })
        })
    }

    /// The address of the smallest idle block of any pool that holds `bytes`.
    pub(super) fn find_anywhere(&self, bytes: usize) -> Option<usize> {
        let large_enough = self.idle.values().filter(|block| block.size >= bytes);
        large_enough.min_by_key(|block| block.size).map(|block| block.address)
    }

    /// Whether no block is live in the segment at `base`.
    pub(super) fn is_vacant(&self, base: usize) -> bool {
        self.segments[&base].live_blocks == 0
    }

    /// Whether one idle block holds the `bytes` at `address`.
    pub(super) fn is_idle(&self, address: usize, bytes: usize) -> bool {
        self.idle_up_to(address).is_some_and(|block| address + bytes <= block.end())
    }

    /// Takes the `bytes` at `address`, which [are idle](Self::is_idle). Unless their segment has a
    /// plan, `home` moves into it.
    pub(super) fn take(&mut self, address: usize, bytes: usize, home: Home) -> Block {
        let holder = self.idle_up_to(address).expect("the bytes are idle");
        let (start, base) = (holder.address, holder.segment);
        let segment = self.segments.get_mut(&base).expect("a block has a segment");
        if segment.live_blocks == 0 {
            self.vacant -= segment.size;
        }
        segment.live_blocks += 1;
        let mut pool = segment.pool;
        if pool.home != home && pool.home != Home::Plan {
            pool = self.rehome(base, home);
        }

        let mut block = self.remove(start, pool);
        self.clock += 1;
        block.time = self.clock;
        if start < address {
            let wanted = block.split_off(address);
            self.insert(std::mem::replace(&mut block, wanted), pool);
        }
        if padded(bytes) < block.size {
            self.insert(block.split_off(address + padded(bytes)), pool);
        }
        block
    }

    /// Notes that `taken`'s new owner has waited for the uses of all that it was cut from, so that
    /// the stream need not wait for them again with each further part.
    pub(super) fn share_wait(&mut self, taken: &Block) {
        let before = self.idle_up_to(taken.address).map(|block| block.address);
        for address in before.into_iter().chain([taken.end()]) {
            // Anything that has happened to a part since the cut has changed its time.
            if let Some(part) = self.idle.get_mut(&address).filter(|part| part.time == taken.time) {
                part.record = taken.record.duplicate();
            }
        }
    }

    pub(super) fn give_back(&mut self, mut block: Block) {
        self.clock += 1;
        let segment = self.segments.get_mut(&block.segment).expect("a block has a segment");
        segment.live_blocks -= 1;
        segment.last_used = self.clock;
        if segment.live_blocks == 0 {
            self.vacant += segment.size;
        }
        let pool = segment.pool;
        block.record.forget_finished();
        block.time = self.clock;
        block.is_spare = self.is_merging || pool.home == Home::Plan;
        if block.is_spare { self.merge(block, pool) } else { self.insert(block, pool) }
    }

    /// Makes every idle block spare, and those that are given back from now on.
    pub(super) fn start_merging(&mut self) {
        if std::mem::replace(&mut self.is_merging, true) {
            return;
        }
        self.clock += 1;
        let kept = self.by_size.iter().filter(|&&(_, is_spare, ..)| !is_spare);
        for (pool, _, _, address) in Vec::from_iter(kept.copied()) {
            let block = self.remove(address, pool);
            self.merge(Block { is_spare: true, time: self.clock, ..block }, pool);
        }
    }

    /// Keeps each block that is given back from now on for a request of its own size.
    pub(super) fn stop_merging(&mut self) {
        self.is_merging = false;
    }

    /// Lets go of a stream whose work has all ended, and opens its segments to others.
    pub(super) fn forget_stream(&mut self, home: Home) {
        let homes = self.segments.iter().filter(|(_, segment)| segment.pool.home == home);
        for base in Vec::from_iter(homes.map(|(&base, _)| base)) {
            self.rehome(base, Home::Nobody);
        }
        self.idle.values_mut().for_each(|block| block.record.forget_finished());
    }

    /// Removes vacant segments of the pools that `may_evict`, least recently used first, until they
    /// add up to `bytes` or none is left.
    pub(super) fn evict(&mut self, bytes: usize, may_evict: impl Fn(Pool) -> bool) -> Vec<Evicted> {
        if bytes == 0 || self.vacant == 0 {
            return Vec::new();
        }
        let vacant = self.segments.iter().filter(|(_, segment)| segment.live_blocks == 0);
        let candidates = vacant.filter(|(_, segment)| may_evict(segment.pool));
        let by_age: BTreeSet<_> = candidates.map(|(&base, each)| (each.last_used, base)).collect();
        let (goal, mut evicted) = (self.held.saturating_sub(bytes), Vec::new());
        for (_, base) in by_age {
            if self.held <= goal {
                break;
            }
            evicted.push(self.remove_segment(base));
        }
        evicted
    }

    fn remove_segment(&mut self, address: usize) -> Evicted {
        let Segment { size, pool, .. } = self.segments.remove(&address).expect("it is listed");
        self.held -= size;
        self.vacant -= size;
        let mut whole = self.remove(address, pool);
        while whole.size < size {
            whole.append(self.remove(whole.end(), pool));
        }
        Evicted { address, size, record: whole.record }
    }

    fn rehome(&mut self, base: usize, home: Home) -> Pool {
        let segment = self.segments.get_mut(&base).expect("it is listed");
        let (old, new) = (segment.pool, Pool { home, ..segment.pool });
        segment.pool = new;
        for (&address, block) in self.idle.range(base..base + segment.size) {
            self.by_size.remove(&(old, block.is_spare, block.size, address));
            self.by_size.insert((new, block.is_spare, block.size, address));
        }
        new
    }

    /// Inserts a spare block, joined with the spare ones beside it.
    fn merge(&mut self, mut block: Block, pool: Pool) {
        let (segment, time) = (block.segment, block.time);
        let can_join = |other: &&Block| other.is_spare && other.segment == segment;
        let before = self.idle_up_to(block.address).filter(can_join);
        if let Some(before) = before.filter(|before| before.end() == block.address) {
            let mut before = self.remove(before.address, pool);
            before.append(block);
            block = before;
        }
        if self.idle.get(&block.end()).filter(can_join).is_some() {
            block.append(self.remove(block.end(), pool));
        }
        self.insert(Block { time, ..block }, pool);
    }

    /// The last idle block that starts at or before `address`.
    fn idle_up_to(&self, address: usize) -> Option<&Block> {
        self.idle.range(..=address).next_back().map(|(_, block)| block)
    }

    fn insert(&mut self, block: Block, pool: Pool) {
        self.by_size.insert((pool, block.is_spare, block.size, block.address));
        self.idle.insert(block.address, block);
    }

    fn remove(&mut self, address: usize, pool: Pool) -> Block {
        let block = self.idle.remove(&address).expect("the block is idle");
        self.by_size.remove(&(pool, block.is_spare, block.size, address));
        block
    }
}
