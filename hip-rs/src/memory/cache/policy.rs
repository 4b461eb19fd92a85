//! The cache's decisions: which memory serves a request, how much to ask of HIP, and what to evict.

use std::collections::BTreeSet;

use super::MemoryStatistics;
use super::history::History;
use super::layout::{Block, Evicted, Home, Layout, Pool, padded};
use super::plan::Plan;

/// Buffers of up to this size are small, as in PyTorch.
const SMALL: usize = 1 << 20;
/// Once a stream holds this many times the peak in use, blocks are no longer kept for one size.
/// A loop of fixed shapes should stay below it, since merged blocks need not fall alike in each step.
const PEAKS_BEFORE_MERGING: f64 = 3.0;
/// A stream holds no more than this many times the peak in use, if it has segments to evict.
const PEAKS_BEFORE_EVICTING: f64 = 3.5;
/// More than a change from one phase of a program to the next takes.
const MANY_EVICTIONS: usize = 16;

/// A buffer of `bytes`, for the stream `home`.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) bytes: usize,
    pub(super) home: Home,
}

pub(super) struct Policy {
    pub(super) layout: Layout,
    history: History,
    /// With the addresses of its segments.
    plan: Option<(Plan, Vec<usize>)>,
    device_memory: usize,
    is_integrated: bool,
    /// What other programs and libraries left of it, when HIP was last asked.
    usable_memory: usize,
    pub(super) limit: usize,
    /// All but `cached`, which follows from the layout.
    statistics: MemoryStatistics,
    /// The padded bytes in large buffers.
    level: usize,
    /// Whether evictions have gone on with no step that repeats, so that no plan can help.
    has_varying_steps: bool,
    /// Only the first plan may rest on a single step.
    has_planned: bool,
    live_buffers: usize,
    most_live_buffers: usize,
    /// How many have been made since `peak_in_use` last rose.
    buffers_since_peak: usize,
}

impl Policy {
    pub(super) fn new(device_memory: usize, is_integrated: bool) -> Policy {
        Policy {
            layout: Layout::default(),
            history: History::default(),
            plan: None,
            device_memory,
            is_integrated,
            usable_memory: device_memory,
            limit: usize::MAX,
            statistics: MemoryStatistics::default(),
            level: 0,
            has_varying_steps: false,
            has_planned: false,
            live_buffers: 0,
            most_live_buffers: 0,
            buffers_since_peak: 0,
        }
    }

    pub(super) fn statistics(&self) -> MemoryStatistics {
        MemoryStatistics { cached: self.layout.held - self.statistics.in_use, ..self.statistics }
    }

    /// Serves the request from the plan, from its own stream's memory or from a dropped stream's.
    pub(super) fn reuse(&mut self, request: Request) -> Option<Block> {
        let find = |home| self.find(Request { home, ..request });
        let address = self.planned(request.bytes).or_else(|| find(request.home));
        let address = address.or_else(|| find(Home::Nobody))?;
        Some(self.reuse_at(address, request))
    }

    /// As [`reuse`](Self::reuse), after merging idle blocks if sizes have turned out to vary.
    pub(super) fn reuse_merged(&mut self, request: Request) -> Option<Block> {
        let has_evicted_often = self.history.evictions > MANY_EVICTIONS;
        // While the peak is rising, as in a first step, it says little about what is needed.
        let knows_peak = self.buffers_since_peak > self.most_live_buffers || has_evicted_often;
        let holds_too_much =
            knows_peak && self.excess(request, request.bytes, PEAKS_BEFORE_MERGING) > 0;
        // A loop of fixed shapes needs a few blocks for each buffer that it keeps, and has a plan
        // within a few steps of its first eviction.
        let many = 256 + 8 * self.most_live_buffers;
        let keeps_evicting = has_evicted_often && self.history.len() > many;
        self.has_varying_steps |= keeps_evicting && !self.history.repeats;
        if holds_too_much || self.has_varying_steps || self.layout.idle_blocks() > many {
            self.layout.start_merging();
        }
        self.reuse(request)
    }

    /// Serves the request from another live stream's memory, which will make it wait for that one.
    pub(super) fn reuse_from_other_stream(&mut self, request: Request) -> Option<Block> {
        let homes: BTreeSet<Home> = self.layout.segments().map(|each| each.pool.home).collect();
        let mut streams = homes.into_iter().filter(|home| matches!(home, Home::Stream(_)));
        let address = streams.find_map(|home| self.find(Request { home, ..request }))?;
        Some(self.reuse_at(address, request))
    }

    /// Serves the request from any idle memory at all, as the last thing before failing.
    pub(super) fn reuse_anything(&mut self, request: Request) -> Option<Block> {
        self.layout.start_merging();
        let address = self.layout.find_anywhere(request.bytes)?;
        Some(self.reuse_at(address, request))
    }

    /// Serves the request from a new segment of `size` bytes at `address`.
    pub(super) fn grow(&mut self, request: Request, address: usize, size: usize) -> Block {
        self.layout.add_segment(address, size, self.pool(request));
        self.statistics.fresh_allocations += 1;
        self.take(address, request)
    }

    pub(super) fn give_back(&mut self, block: Block, bytes: usize) {
        let start = block.time;
        self.layout.give_back(block);
        self.statistics.in_use -= bytes;
        self.live_buffers -= 1;
        if !self.is_small(bytes) {
            self.level -= padded(bytes);
            self.history.note_end(start, self.layout.now());
        }
    }

    /// The size of a new segment for the request, with room for later ones.
    pub(super) fn segment_size(&self, request: Request) -> usize {
        let (pool, bytes) = (self.pool(request), request.bytes);
        // Where sizes vary, a slightly larger one is likely to follow.
        let mut size = if self.layout.is_merging { bytes + bytes / 8 } else { bytes };
        let may_grow = self.layout.held <= self.most_shared_growth();
        if pool.is_small || may_grow {
            let growth = if may_grow { self.growth(pool) } else { 0 };
            let step = growth.max(2 * self.largest_small());
            // Whole buffers waste none of it.
            size = size.max(step - step % padded(bytes));
            if self.is_integrated {
                // ROCr takes whole blocks of 2 MiB, and hands out no more of a larger allocation's last one.
                size = size.checked_next_multiple_of(2 * self.largest_small()).unwrap_or(size);
            }
        }
        if self.statistics().cached + size <= self.limit { size } else { bytes }
    }

    /// The bytes by which `size` more would cut into the memory that is left to HIP and to other
    /// libraries, if `free` are free.
    pub(super) fn shortage(&self, size: usize, free: usize) -> usize {
        (size + self.device_memory / 32).saturating_sub(free)
    }

    /// Learns from HIP's count of `free` bytes how much of the device others have taken.
    pub(super) fn note_free(&mut self, free: usize) {
        self.usable_memory = self.layout.held + free;
    }

    /// The bytes that are free if nothing else uses the device.
    pub(super) fn most_free(&self) -> usize {
        self.device_memory.saturating_sub(self.layout.held)
    }

    /// Evicts what the request's stream would hold too much of, with a new segment of `size`.
    pub(super) fn evict_excess(&mut self, request: Request, size: usize) -> Vec<Evicted> {
        let excess = self.excess(request, size, PEAKS_BEFORE_EVICTING);
        self.evict_from(excess, |pool| is_open_to(pool, request))
    }

    pub(super) fn evict_over_limit(&mut self) -> Vec<Evicted> {
        self.evict(self.bytes_over_limit())
    }

    /// How far the cache is over its limit, as far as evicting can help.
    pub(super) fn bytes_over_limit(&self) -> usize {
        self.statistics().cached.saturating_sub(self.limit).min(self.layout.vacant)
    }

    pub(super) fn evict(&mut self, bytes: usize) -> Vec<Evicted> {
        self.evict_from(bytes, |_| true)
    }

    /// Evicts every vacant segment, and forgets what has been learnt about the program.
    pub(super) fn evict_all(&mut self) -> Vec<Evicted> {
        let evicted = self.evict(usize::MAX);
        self.start_afresh();
        self.has_planned = false;
        evicted
    }

    /// A plan within the limit, if a request for `bytes` begins a step of a loop whose steps evict.
    pub(super) fn propose_plan(&mut self, bytes: usize) -> Option<Plan> {
        if self.is_small(bytes) {
            return None;
        }
        let may_guess = !self.has_planned && !self.has_varying_steps;
        let largest_segment = self.largest_segment();
        let step = self.history.finished_step(padded(bytes), self.level, may_guess)?;
        let plan = Plan::new(step, largest_segment);
        // What needs little of the vacant memory is more likely a part of a step than a whole one.
        if plan.size() == 0 || (!self.history.repeats && plan.size() < self.layout.vacant / 3) {
            return None;
        }
        self.has_planned = true;
        (plan.size() + plan.outside <= self.limit).then_some(plan)
    }

    /// Evicts the segments that `plan` replaces. `None` if it would still not fit, with `free`
    /// bytes free now.
    pub(super) fn evict_for(&mut self, plan: &Plan, free: usize) -> Option<Vec<Evicted>> {
        let replaced = self.layout.vacant_segments().filter(|segment| !segment.pool.is_small);
        let room = free + replaced.map(|segment| segment.size).sum::<usize>();
        (self.shortage(plan.size() + plan.outside, room) == 0).then(|| {
            self.plan = None;
            self.layout.evict(usize::MAX, |pool| !pool.is_small)
        })
    }

    /// Adds the segments that HIP has given for `plan`, and follows it if they are all there.
    pub(super) fn adopt(&mut self, plan: Plan, addresses: Vec<usize>) {
        for (&address, &size) in addresses.iter().zip(&plan.segment_sizes) {
            self.layout.add_segment(address, size, Pool { home: Home::Plan, is_small: false });
        }
        if addresses.len() == plan.segment_sizes.len() {
            self.plan = Some((plan, addresses));
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        (self.history, self.has_varying_steps) = (History::default(), false);
        self.layout.stop_merging();
    }

    fn evict_from(&mut self, bytes: usize, may_evict: impl Fn(Pool) -> bool) -> Vec<Evicted> {
        let evicted = self.layout.evict(bytes, may_evict);
        self.plan
            .take_if(|(_, bases)| evicted.iter().any(|segment| bases.contains(&segment.address)));
        // No plan can keep a segment that is over the limit by itself.
        if evicted.iter().any(|segment| segment.size <= self.limit) {
            self.history.note_eviction(self.layout.now());
        }
        evicted
    }

    fn planned(&self, bytes: usize) -> Option<usize> {
        let (plan, bases) = self.plan.as_ref()?;
        // What is made between steps, such as a copy of the weights, may last and hold on to it all.
        let is_between_steps = bases.iter().all(|&base| self.layout.is_vacant(base));
        if is_between_steps && !plan.has_seen(padded(bytes), self.level) {
            return None;
        }
        let places = plan.places(padded(bytes), self.level).iter();
        let mut addresses = places.map(|place| bases[place.segment] + place.offset);
        addresses.find(|&address| self.layout.is_idle(address, bytes))
    }

    /// Idle bytes beside a live buffer cannot be evicted for a larger request. So they are kept
    /// within the limit, and to half of what the device has beyond the peak in use. Steps that vary
    /// could not stop evicting under that rule, and keep to it only when memory is tight.
    fn find(&self, request: Request) -> Option<usize> {
        let stranded = self.statistics().cached - self.layout.vacant;
        let allowance = match self.has_varying_steps && !self.is_tight(request) {
            true => usize::MAX,
            false => self.usable_memory.saturating_sub(self.peak_with(request)) / 2,
        };
        let affordable = allowance.min(self.limit).saturating_sub(stranded);
        let negligible = (request.bytes / 8).max(2 * self.largest_small());
        self.layout.find(self.pool(request), request.bytes, affordable.max(negligible))
    }

    /// Whether the peak is so near to filling the device that gaps between buffers could make the
    /// program fail. Evicting in every step is then the lesser harm.
    fn is_tight(&self, request: Request) -> bool {
        self.peak_with(request) > self.usable_memory / 6 * 5
    }

    fn reuse_at(&mut self, address: usize, request: Request) -> Block {
        self.statistics.reused_allocations += 1;
        self.take(address, request)
    }

    fn take(&mut self, address: usize, request: Request) -> Block {
        let block = self.layout.take(address, request.bytes, request.home);
        self.statistics.in_use += request.bytes;
        self.buffers_since_peak += 1;
        if self.statistics.in_use > self.statistics.peak_in_use {
            (self.statistics.peak_in_use, self.buffers_since_peak) = (self.statistics.in_use, 0);
        }
        self.live_buffers += 1;
        self.most_live_buffers = self.most_live_buffers.max(self.live_buffers);
        if !self.is_small(request.bytes) {
            self.history.note_start(padded(request.bytes), self.level, block.time);
            self.level += padded(request.bytes);
        }
        block
    }

    /// By how much the request's stream, with `size` more, would pass `peaks` times the peak in use.
    fn excess(&self, request: Request, size: usize, peaks: f64) -> usize {
        let budget = (self.peak_with(request) as f64 * peaks) as usize;
        let budget = budget.max(4 * self.largest_small());
        (self.held_by(|pool| is_open_to(pool, request)) + size).saturating_sub(budget)
    }

    fn held_by(&self, is_counted: impl Fn(Pool) -> bool) -> usize {
        let segments = self.layout.segments().filter(|segment| is_counted(segment.pool));
        segments.map(|segment| segment.size).sum()
    }

    fn peak_with(&self, request: Request) -> usize {
        self.statistics.peak_in_use.max(self.statistics.in_use + request.bytes)
    }

    fn pool(&self, request: Request) -> Pool {
        Pool { home: request.home, is_small: self.is_small(request.bytes) }
    }

    fn is_small(&self, bytes: usize) -> bool {
        padded(bytes) <= self.largest_small()
    }

    /// Growing by a share keeps the segments few. An integrated GPU's idle memory is lost to the host too,
    /// so its share is smaller.
    fn growth(&self, pool: Pool) -> usize {
        let held = self.held_by(|other| other == pool);
        match self.is_integrated {
            true => (held / 4).min(16 * self.largest_small()).max(held / 32),
            false => held / 4,
        }
    }

    /// How much may be taken in segments with room for later buffers. One lasting buffer holds on to
    /// a whole segment, so this is only a small part of any but the smallest devices.
    fn most_shared_growth(&self) -> usize {
        (self.device_memory / 16).max(64 << 20).min(self.device_memory / 4)
    }

    /// HIP refuses a larger allocation, by the defaults of its `GPU_SINGLE_ALLOC_PERCENT`.
    fn largest_segment(&self) -> usize {
        self.device_memory / 100 * if self.device_memory <= 512 << 20 { 75 } else { 85 }
    }

    /// On a device with under 1 GiB, what counts as small shrinks with it.
    fn largest_small(&self) -> usize {
        SMALL.min(self.device_memory / 1024)
    }
}

fn is_open_to(pool: Pool, request: Request) -> bool {
    pool.home == request.home || pool.home == Home::Nobody
}
