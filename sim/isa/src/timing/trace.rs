//! Records what each wave of one workgroup asks of its multiprocessor.

use std::collections::BTreeMap;

use super::delays::Delays;
use super::script::{Event, Script};
use crate::Memory;
use crate::execute::{Reach, lanes_in};
use crate::launch::Launch;

/// A workgroup that goes on for longer is recorded only this far for each wave.
const MOST_EVENTS: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trace {
    pub(super) waves: Vec<Vec<Event>>,
    /// Of all waves, including any that were not recorded.
    pub(super) events: usize,
    /// By each allocation's address: its size, and the bytes of it that the compute unit's cache missed.
    pub(super) misses: BTreeMap<u64, [u64; 2]>,
}

pub(crate) struct Recorder<'a> {
    launch: &'a Launch<'a>,
    line_bytes: u64,
    /// The workgroup's share of its compute unit's cache.
    cached_lines: Vec<u64>,
    /// Where the running block's events start, if it is recorded.
    block: Option<usize>,
    pub trace: Trace,
}

impl<'a> Recorder<'a> {
    pub fn new(launch: &'a Launch<'a>, waves: usize) -> Self {
        let processor = launch.kernel.descriptor.processor;
        let (multiprocessor, Delays { line_bytes, cache_bytes, .. }) =
            (processor.multiprocessor(), Delays::of(processor));
        let sharers = multiprocessor
            .resident_workgroups(launch.resources())
            .div_ceil(multiprocessor.compute_units);
        let lines = cache_bytes / line_bytes / u64::from(sharers.max(1));
        let trace = Trace { waves: vec![Vec::new(); waves], ..Trace::default() };
        Self {
            launch,
            line_bytes,
            cached_lines: vec![u64::MAX; lines.max(1) as usize],
            block: None,
            trace,
        }
    }

    pub fn enter_block(&mut self, wave: usize, script: &Script) {
        let events = &mut self.trace.waves[wave];
        self.trace.events += script.events.len();
        self.block = (events.len() < MOST_EVENTS).then_some(events.len());
        if self.block.is_some() {
            events.extend(&script.events);
        }
    }

    /// Prices the access of a step of the running block. `bank_cycles` is what its lanes in LDS take.
    pub fn access(
        &mut self,
        wave: usize,
        script: &Script,
        step: usize,
        reach: &Reach<'_>,
        bank_cycles: u64,
    ) {
        let (lines, missed) = self.look_up(reach);
        let Some(block) = self.block else { return };
        match &mut self.trace.waves[wave][block + script.places[step]] {
            Event::Lds(cycles) => *cycles += bank_cycles as u16,
            Event::Memory { cycles, missed_lines, is_store } => {
                let bytes =
                    reach.access.bytes().max(4) as u64 * u64::from(reach.in_memory.count_ones());
                *cycles += (bytes.div_ceil(self.line_bytes).max(lines) + bank_cycles) as u16;
                // Stores are written through.
                *missed_lines += if *is_store { lines } else { missed } as u16;
            }
            _ => {}
        }
    }

    /// How many lines an access reaches, and how many of those the cache lacks.
    fn look_up(&mut self, reach: &Reach<'_>) -> (u64, u64) {
        let mut lines = Vec::from_iter(
            lanes_in(reach.in_memory).map(|lane| reach.addresses[lane] / self.line_bytes),
        );
        lines.sort_unstable();
        lines.dedup();
        let mut missed = 0;
        for &line in &lines {
            // Scattered, since a real cache has several ways for lines that are a power of two apart.
            let place =
                (line.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % self.cached_lines.len();
            missed += u64::from(std::mem::replace(&mut self.cached_lines[place], line) != line);
        }
        let first = lanes_in(reach.in_memory).next().map(|lane| reach.addresses[lane]);
        if let Some(region) = first.and_then(|address| self.launch.region(address)) {
            self.trace.misses.entry(region.base).or_insert([region.len as u64, 0])[1] +=
                missed * self.line_bytes;
        }
        (lines.len() as u64, missed)
    }
}
