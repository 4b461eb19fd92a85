//! Counts one workgroup as it runs.

use std::sync::{Mutex, PoisonError};

use super::banks;
use super::bound::{Demand, Limit, Work};
use super::counts::{Counts, Traffic};
use super::profile::{Profile, StepProfile};
use crate::execute::Wave;
use crate::semantics::Access;

pub(crate) struct Meter<'a> {
    /// The dispatch's.
    totals: &'a Mutex<Counts>,
    counts: Counts,
    work: Work,
    waves: Vec<Turns>,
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
        Self { totals, counts: Counts::default(), work: Work::default(), waves: Vec::new() }
    }

    pub fn start_workgroup(&mut self, waves: usize) {
        *self = Self { waves: vec![Turns::default(); waves], ..Self::new(self.totals) };
    }

    pub fn enter_block(&mut self, wave_number: usize, profile: &Profile) {
        self.counts.add(&profile.counts);
        self.work[Limit::Scalar as usize] += profile.scalar_turns;
        self.waves[wave_number].issued += profile.issued;
        self.waves[wave_number].vector += profile.vector_turns;
        self.waves[wave_number].matrix += profile.matrix_turns;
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
            if reach.in_lds != 0 {
                self.add_service(
                    *site,
                    reach.access,
                    banks::serve(reach.access, reach.addresses, reach.in_lds),
                );
            }
        });
    }

    pub fn end_workgroup(&mut self) {
        self.work[Limit::Vector as usize] = self.waves.iter().map(|turns| turns.vector).sum();
        self.work[Limit::Matrix as usize] = self.waves.iter().map(|turns| turns.matrix).sum();
        let longest_wave =
            self.waves.iter().map(|turns| turns.issued.max(turns.vector).max(turns.matrix)).max();
        self.counts.demand = Demand::of_workgroup(self.work, longest_wave.unwrap_or(0));
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).add(&self.counts);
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
