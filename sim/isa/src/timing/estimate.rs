//! From a few workgroups on one multiprocessor to a whole grid on a card.

use std::collections::BTreeMap;
use std::time::Duration;

use super::delays::Delays;
use super::replay::{Replay, Unit};
use super::trace::Trace;
use crate::launch::Launch;
use crate::{Card, Multiprocessor, Processor};

/// So many of a grid's workgroups stand for all of them.
const SAMPLED_WORKGROUPS: usize = 3;
/// A multiprocessor is refilled at most this often. A longer grid goes on at the same pace.
const MOST_ROUNDS: usize = 3;
/// Of a memory's peak bandwidth, since it must also refresh and turn round between reads and writes.
const USABLE_BANDWIDTH: f64 = 0.8;

/// The size and the speed of a GPU.
#[derive(Clone, Copy, Debug)]
pub struct Chip {
    /// Single ones, even where HIP counts pairs.
    pub compute_units: u32,
    /// Its clock rate.
    pub clock_mhz: u32,
    /// The peak bandwidth of its memory.
    pub gigabytes_a_second: u32,
}

impl Chip {
    /// That of the card that `processor` is modelled on, with a bandwidth that is usual for its family.
    pub fn of(processor: Processor) -> Self {
        let Card { compute_units, clock_mhz, .. } = *processor.card();
        let bytes_a_cycle = Delays::of(processor).memory_bytes_a_cycle * f64::from(compute_units);
        Self {
            compute_units,
            clock_mhz,
            gigabytes_a_second: (bytes_a_cycle * f64::from(clock_mhz) / 1000.0).round() as u32,
        }
    }
}

/// What the timing model expects of a dispatch. The shares are of its time, on the busiest multiprocessor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// From the dispatch's start to its end.
    pub time: Duration,
    /// The share for which the vector ALUs are busy, or the matrix cores if that is more.
    pub arithmetic: f64,
    /// The share for which LDS is.
    pub lds: f64,
    /// The share for which the memory is, or the way to it if that is more.
    pub memory: f64,
}

/// A few of a dispatch's workgroups, as they ran.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// By the workgroup's number.
    pub(crate) traces: BTreeMap<usize, Trace>,
    workgroups: usize,
    resident: usize,
    spans_two_units: bool,
}

impl Sample {
    pub(crate) fn empty(launch: &Launch<'_>) -> Self {
        let descriptor = &launch.kernel.descriptor;
        let resident =
            descriptor.processor.multiprocessor().resident_workgroups(launch.resources());
        Self {
            traces: BTreeMap::new(),
            workgroups: launch.workgroup_count,
            resident: resident.max(1) as usize,
            spans_two_units: descriptor.spans_two_units,
        }
    }

    /// The workgroups to record, each from the middle of its part of the grid.
    pub(crate) fn numbers(workgroups: usize) -> impl Iterator<Item = usize> {
        let count = workgroups.min(SAMPLED_WORKGROUPS);
        (0..count).map(move |part| workgroups / count * part + workgroups / count / 2)
    }

    /// For a chip with the processor that the workgroups ran on.
    pub fn estimate(&self, processor: Processor, chip: Chip) -> Estimate {
        let units = processor.multiprocessor().compute_units;
        let share = self.workgroups.div_ceil((chip.compute_units / units).max(1) as usize);
        let replayed = share.min(MOST_ROUNDS * self.resident);
        let mut replay = Replay::new(processor, self.spans_two_units, self.resident);
        let replay_cycles = replay.run(self.traces.values().cycle().take(replayed));
        let scale = share as f64 / replayed.max(1) as f64 / self.recorded_part();

        let delays = Delays::of(processor);
        let memory_cycles = self.memory_cycles(&delays, chip, processor.card().integrated);
        let cycles = delays.launch as f64 + memory_cycles.max(replay_cycles as f64 * scale);
        let busy = |each: &[Unit], count: u32| {
            each.iter().map(|unit| unit.busy).sum::<u64>() as f64 / f64::from(count) * scale
                / cycles
        };
        let [vector, matrix] = [replay.units.vector, replay.units.matrix]
            .map(|each| busy(&each, Multiprocessor::SIMDS));
        Estimate {
            time: Duration::from_nanos((1000.0 * cycles / f64::from(chip.clock_mhz)) as u64),
            arithmetic: vector.max(matrix),
            lds: busy(&replay.units.lds, units),
            memory: busy(&replay.units.beyond_cache, units).max(memory_cycles / cycles),
        }
    }

    fn recorded_part(&self) -> f64 {
        let recorded: usize =
            self.traces.values().flat_map(|trace| &trace.waves).map(Vec::len).sum();
        let all: usize = self.traces.values().map(|trace| trace.events).sum();
        recorded.max(1) as f64 / all.max(1) as f64
    }

    /// No byte crosses the bus twice, and none at all if the last cache holds them, as when a benchmark repeats.
    fn memory_cycles(&self, delays: &Delays, chip: Chip, is_integrated: bool) -> f64 {
        let mut allocations = BTreeMap::<u64, [f64; 2]>::new();
        for (&address, &[size, missed]) in self.traces.values().flat_map(|trace| &trace.misses) {
            allocations.entry(address).or_insert([size as f64, 0.0])[1] +=
                missed as f64 * self.workgroups as f64 / self.traces.len() as f64;
        }
        let bytes: f64 = allocations.values().map(|&[size, missed]| size.min(missed)).sum();
        let cache_bytes = delays.last_cache_bytes * u64::from(chip.compute_units);
        let bytes_a_cycle = 1000.0 * f64::from(chip.gigabytes_a_second) / f64::from(chip.clock_mhz);
        match bytes <= cache_bytes as f64 && !is_integrated {
            true => 0.0,
            false => bytes / bytes_a_cycle / USABLE_BANDWIDTH,
        }
    }
}
