//! Runs recorded workgroups side by side on one multiprocessor.
//!
//! Each unit serves one wave at a time, and of the waves that are ready for it, the oldest.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::delays::Delays;
use super::script::Event;
use super::trace::Trace;
use crate::{Feature, Multiprocessor, Processor};

const SIMDS: usize = Multiprocessor::SIMDS as usize;
/// The counters, in the order of [`Event::Wait`].
const LOADS: usize = 0;
const STORES: usize = 1;
const LDS: usize = 2;
const SCALAR_LOADS: usize = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Unit {
    free: u64,
    pub busy: u64,
}

impl Unit {
    /// Gives the time at which it has done the work.
    fn take(&mut self, now: u64, cycles: u64) -> u64 {
        self.free = self.free.max(now) + cycles;
        self.busy += cycles;
        self.free
    }
}

/// One for each SIMD, or for each compute unit.
#[derive(Default)]
pub(super) struct Units {
    pub vector: [Unit; SIMDS],
    pub matrix: [Unit; SIMDS],
    scalar: [Unit; SIMDS],
    pub lds: [Unit; 2],
    cache: [Unit; 2],
    pub beyond_cache: [Unit; 2],
}

struct Wave<'a> {
    events: &'a [Event],
    slot: usize,
    simd: usize,
    /// For each counter, when the accesses that it counts will be done.
    outstanding: [VecDeque<u64>; 4],
}

/// Room for one workgroup.
#[derive(Clone, Default)]
struct Slot {
    running: usize,
    at_barrier: Vec<usize>,
    /// When the waves that have ended gave up their registers.
    free: u64,
}

pub(super) struct Replay<'a> {
    processor: Processor,
    delays: Delays,
    spans_two_units: bool,
    /// From the oldest.
    waves: Vec<Wave<'a>>,
    slots: Vec<Slot>,
    /// When each wave can go on.
    ready: BinaryHeap<Reverse<(u64, usize)>>,
    pub units: Units,
}

impl<'a> Replay<'a> {
    pub fn new(processor: Processor, spans_two_units: bool, resident: usize) -> Self {
        Self {
            processor,
            delays: Delays::of(processor),
            spans_two_units,
            waves: Vec::new(),
            slots: vec![Slot::default(); resident],
            ready: BinaryHeap::new(),
            units: Units::default(),
        }
    }

    /// Gives the time at which the last of them ends.
    pub fn run(&mut self, mut workgroups: impl Iterator<Item = &'a Trace>) -> u64 {
        for (slot, trace) in (0..self.slots.len()).zip(&mut workgroups) {
            self.start(slot, trace);
        }
        while let Some(Reverse((now, number))) = self.ready.pop() {
            let slot = self.waves[number].slot;
            let Some(now) = self.advance(number, now) else { continue };
            let Slot { running, at_barrier, .. } = &mut self.slots[slot];
            if at_barrier.len() == *running {
                self.ready.extend(at_barrier.drain(..).map(|number| Reverse((now, number))));
            }
            if *running == 0
                && let Some(trace) = workgroups.next()
            {
                self.start(slot, trace);
            }
        }
        self.slots.iter().map(|slot| slot.free).max().unwrap_or(0)
    }

    fn start(&mut self, slot: usize, trace: &'a Trace) {
        let units = match self.spans_two_units {
            true => 1,
            false => self.processor.multiprocessor().compute_units as usize,
        };
        let (count, simds) = (trace.waves.len(), SIMDS / units);
        self.slots[slot].running = count;
        for (index, events) in trace.waves.iter().enumerate() {
            let simd = slot % units * simds + (slot / units * count + index) % simds;
            self.ready.push(Reverse((self.slots[slot].free, self.waves.len())));
            self.waves.push(Wave { events, slot, simd, outstanding: Default::default() });
        }
    }

    /// Runs a wave until it is another's turn. If it stops at a barrier or ends, this gives the time.
    fn advance(&mut self, number: usize, mut now: u64) -> Option<u64> {
        let next_turn = self.ready.peek().map_or((u64::MAX, 0), |turn| turn.0);
        while (now, number) < next_turn {
            let wave = &mut self.waves[number];
            let slot = &mut self.slots[wave.slot];
            let Some((&event, rest)) = wave.events.split_first() else {
                slot.running -= 1;
                slot.free =
                    wave.outstanding.iter().flatten().fold(slot.free.max(now), |a, &b| a.max(b));
                return Some(now);
            };
            let needed = match event {
                Event::Vector(_) => self.units.vector[wave.simd].free,
                Event::Matrix(_) => self.units.matrix[wave.simd].free,
                _ => now,
            };
            if needed > now {
                now = needed;
                continue;
            }
            wave.events = rest;
            if event == Event::Barrier {
                slot.at_barrier.push(number);
                return Some(now);
            }
            now = self.issue(number, event, now);
        }
        self.ready.push(Reverse((now, number)));
        None
    }

    /// Gives the time at which the wave can issue again.
    fn issue(&mut self, number: usize, event: Event, now: u64) -> u64 {
        let (Wave { simd, outstanding, .. }, units, delays) =
            (&mut self.waves[number], &mut self.units, &self.delays);
        let multiprocessor = self.processor.multiprocessor();
        let (simd, turn) = (*simd, multiprocessor.rates.cycles_a_turn);
        let unit = simd * multiprocessor.compute_units as usize / SIMDS;
        let (counter, done) = match event {
            Event::Vector(cycles) => return units.vector[simd].take(now, cycles.into()),
            Event::Matrix(cycles) => {
                units.matrix[simd].take(now, cycles.into());
                return units.vector[simd].take(now, turn);
            }
            Event::Scalar => return units.scalar[simd].take(now, turn),
            Event::Pause(cycles) => return now + u64::from(cycles),
            Event::Branch => return now + delays.branch,
            Event::Barrier => return now,
            Event::Wait(limits) => {
                let mut end = now + turn;
                for (times, limit) in outstanding.iter_mut().zip(limits) {
                    let retired = times.len().saturating_sub(limit.into());
                    end = times.drain(..retired).fold(end, u64::max);
                }
                return end;
            }
            Event::ScalarLoad => (SCALAR_LOADS, now + delays.hit_latency),
            Event::Lds(cycles) => {
                (LDS, units.lds[unit].take(now, cycles.into()) + delays.lds_latency)
            }
            Event::Memory { cycles, missed_lines, is_store } => {
                let looked_up = units.cache[unit].take(now, cycles.into());
                let done = match u64::from(missed_lines) {
                    0 => looked_up + delays.hit_latency,
                    lines => {
                        units.beyond_cache[unit]
                            .take(now, lines * delays.line_cycles)
                            .max(looked_up)
                            + delays.miss_latency
                    }
                };
                (
                    if is_store && self.processor.has(Feature::StoreCounter) {
                        STORES
                    } else {
                        LOADS
                    },
                    done,
                )
            }
        };
        outstanding[counter].push_back(done);
        now + turn
    }
}
