//! Counts one workgroup as it runs.

use std::sync::{Mutex, PoisonError};

use super::banks;
use super::bound::{Demand, Limit, Work};
use super::counts::{Counts, Traffic};
use super::profile::{Profile, StepProfile};
use crate::execute::Wave;
use crate::launch::Launch;
use crate::semantics::Access;
use crate::timing::{Recorder, Sample};

pub(crate) struct Meter<'a> {
    /// The dispatch's.
    totals: &'a Mutex<Counts>,
    counts: Counts,
    work: Work,
    waves: Vec<Turns>,
    /// For a workgroup of the sample, with its number.
    recorder: Option<(usize, Recorder<'a>)>,
}

/// A wave needs at least as many turns as any of these.
#[derive(Clone, Copy, Default)]
struct Turns {
    issued: u64,
    vector: u64,
    matrix: u64,
}

impl<'a> Meter<'a> {
    pub fn new(totals: &'a Mutex<Counts>) -> Self {
        Self {
            totals,
            counts: Counts::default(),
            work: Work::default(),
            waves: Vec::new(),
            recorder: None,
        }
    }

    pub fn start_workgroup(&mut self, launch: &'a Launch<'a>, number: usize, waves: usize) {
        let is_sampled = Sample::numbers(launch.workgroup_count).any(|each| each == number);
        let recorder = is_sampled.then(|| (number, Recorder::new(launch, waves)));
        *self = Self { waves: vec![Turns::default(); waves], recorder, ..Self::new(self.totals) };
    }

    pub fn enter_block(&mut self, wave_number: usize, profile: &Profile) {
        self.counts.add(&profile.counts);
        self.work[Limit::Scalar as usize] += profile.scalar_turns;
        self.waves[wave_number].issued += profile.issued;
        self.waves[wave_number].vector += profile.vector_turns;
        self.waves[wave_number].matrix += profile.matrix_turns;
        if let Some((_, recorder)) = &mut self.recorder {
            recorder.enter_block(wave_number, &profile.script);
        }
    }

    /// Counts what depends on the wave's registers, just before a step of the block runs.
    pub fn observe(&mut self, wave_number: usize, wave: &Wave, profile: &Profile, step: usize) {
        let StepProfile { site, vector_turns, needs_lanes, footprint } = &profile.steps[step];
        if *needs_lanes && wave.exec() == 0 {
            self.waves[wave_number].issued -= 1;
            self.waves[wave_number].vector -= vector_turns;
            return;
        }
        let Some(footprint) = footprint else { return };
        footprint.visit(wave, |reach| {
            add_traffic(&mut self.counts.global, reach.access, reach.in_memory);
            add_traffic(&mut self.counts.lds, reach.access, reach.in_lds);
            let service = (reach.in_lds != 0)
                .then(|| banks::serve(reach.access, reach.addresses, reach.in_lds));
            if let Some(service) = service {
                self.add_service(*site, reach.access, service);
            }
            if let Some((_, recorder)) = &mut self.recorder {
                let bank_cycles = service.map_or(0, |service| service.cycles);
                recorder.access(wave_number, &profile.script, step, &reach, bank_cycles);
            }
        });
    }

    pub fn end_workgroup(&mut self) {
        self.work[Limit::Vector as usize] = self.waves.iter().map(|turns| turns.vector).sum();
        self.work[Limit::Matrix as usize] = self.waves.iter().map(|turns| turns.matrix).sum();
        let longest_wave =
            self.waves.iter().map(|turns| turns.issued.max(turns.vector).max(turns.matrix)).max();
        self.counts.demand = Demand::of_workgroup(self.work, longest_wave.unwrap_or(0));
        let totals = &mut *self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        totals.add(&self.counts);
        totals
            .sample
            .traces
            .extend(self.recorder.take().map(|(number, recorder)| (number, recorder.trace)));
    }

    fn add_service(&mut self, site: (u64, &'static str), access: Access, service: banks::Service) {
        let is_load = matches!(access, Access::Load { .. });
        let port = if is_load { Limit::LdsReads } else { Limit::LdsWrites };
        self.work[port as usize] += service.least;
        self.counts.lds_cycles += service.cycles;
        if service.lost > 0 {
            *self.counts.conflicts.entry(site).or_default() += service.lost;
        }
    }
}

fn add_traffic(traffic: &mut Traffic, access: Access, lanes: u64) {
    let bytes = access.bytes() as u64 * u64::from(lanes.count_ones());
    if !matches!(access, Access::Store { .. }) {
        traffic.read += bytes;
    }
    if !matches!(access, Access::Load { .. }) {
        traffic.written += bytes;
    }
}
