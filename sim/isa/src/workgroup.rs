//! Runs a workgroup: each wave in turn, as far as the next barrier.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::code::{Block, BlockKey, Code};
use crate::count::{Meter, Profile};
use crate::execute::{Memories, Status, Wave, lds_race, resume};
use crate::fault::{Place, Violation};
use crate::fetch::fetch;
use crate::launch::Launch;
use crate::rival::Watch;
use crate::{Fault, FaultKind, Site, Statistics};

/// What one thread keeps from workgroup to workgroup.
pub(crate) struct Worker<'a> {
    launch: &'a Launch<'a>,
    code: &'a Code,
    waves: Vec<Wave>,
    memories: Memories<'a>,
    meter: Option<Meter<'a>>,
    /// Spares the threads from sharing a lock at every branch.
    blocks: BTreeMap<BlockKey, Arc<Block>>,
}

/// A violation, with the address of its instruction.
type Stop = (Box<Violation>, u64);

impl<'a> Worker<'a> {
    pub fn new(
        launch: &'a Launch<'a>,
        code: &'a Code,
        is_lenient: bool,
        meter: Option<Meter<'a>>,
    ) -> Self {
        let (descriptor, lds_bytes) = (&launch.kernel.descriptor, launch.lds_bytes);
        let memories = Memories::new(descriptor, launch, &launch.history, lds_bytes, is_lenient);
        Self { launch, code, waves: Vec::new(), memories, meter, blocks: BTreeMap::new() }
    }

    pub fn run_workgroup(&mut self, number: usize) -> Result<Statistics, Fault> {
        self.start(number);
        let (wave_count, mut barriers) = (self.waves.len(), 0);
        if let Some(meter) = &mut self.meter {
            meter.start_workgroup(self.launch, number, wave_count);
        }
        while self.is_running() {
            for wave in 0..wave_count {
                self.memories.races.start_turn(number, barriers, wave);
                self.run_to_barrier(wave, None).map_err(|stop| self.fault(stop, number, wave))?;
                self.memories.lds.end_turn();
            }
            self.memories.lds.pass_barrier();
            barriers += 1;
        }
        if let Some(meter) = &mut self.meter {
            meter.end_workgroup();
        }
        let instructions = self.waves.iter().map(|wave| wave.executed).sum();
        Ok(Statistics { waves: wave_count as u64, instructions })
    }

    fn start(&mut self, number: usize) {
        let descriptor = &self.launch.kernel.descriptor;
        let (index, size) = self.launch.workgroup(number);
        let work_items = size.iter().product::<u32>() as usize;
        let wave_count = work_items.div_ceil(descriptor.processor.wave_size() as usize);
        self.waves.resize_with(wave_count, || Wave::new(descriptor));
        for (number, wave) in self.waves.iter_mut().enumerate() {
            self.launch.start(wave, number, index, size);
        }
        self.memories.lds.reset(self.memories.is_lenient);
    }

    fn is_running(&self) -> bool {
        self.waves.iter().any(|wave| wave.status != Status::Ended)
    }

    fn run_to_barrier(&mut self, number: usize, mut watch: Option<&mut Watch>) -> Result<(), Stop> {
        let (launch, wave) = (self.launch, &mut self.waves[number]);
        let (kernel, budget) = (launch.kernel, launch.dispatch.instruction_budget);
        if wave.status == Status::AtBarrier {
            // A barrier's instruction is one word long.
            let barrier = wave.next_block.wrapping_sub(4);
            resume(wave, &mut self.memories).map_err(|violation| (violation, barrier))?;
        }
        while wave.status == Status::Running {
            let key = (wave.next_block, wave.mode);
            let read = || self.code.block(key, kernel, launch);
            let block = self.blocks.entry(key).or_insert_with(read);
            if wave.executed >= budget {
                let detail = format!("a wave has not ended after {budget} instructions");
                return Err((FaultKind::BudgetExhausted.because(detail), block.origins[0].0));
            }
            wave.executed += block.steps.len() as u64;
            wave.next_block = block.end;
            let outcome = match (&mut self.meter, &mut watch) {
                (None, None) => block.run(wave, &mut self.memories, |_, _| {}),
                (None, Some(watch)) => block.run(wave, &mut self.memories, |wave, step| {
                    if let (address, Some(instruction)) = &block.origins[step] {
                        watch.observe(number, wave, *address, instruction);
                    }
                }),
                (Some(meter), _) => {
                    let profile =
                        block.profile.get_or_init(|| Profile::new(&block.origins, kernel.base));
                    meter.enter_block(number, profile);
                    block.run(wave, &mut self.memories, |wave, step| {
                        meter.observe(number, wave, profile, step)
                    })
                }
            };
            outcome.map_err(|(violation, step)| (violation, block.origins[step].0))?;
        }
        Ok(())
    }

    #[cold]
    fn fault(&mut self, stop: Stop, workgroup: usize, wave: usize) -> Fault {
        let (mut violation, address) = stop;
        let lane = violation.lane.unwrap_or(self.waves[wave].exec().trailing_zeros() % 64);
        let trace = [&self.waves[wave].calls[..], &[address]].concat();
        if let Some(byte) = violation.lds_byte
            && let Some((own, (other, rival))) = self.replay(workgroup, byte).rival_of(wave, &trace)
        {
            // A read that comes before the write it races with looks like one of unwritten memory.
            violation = lds_race(own, byte, *other);
            violation.rival = Some(rival.clone());
        }
        let Violation { kind, detail, rival, .. } = *violation;
        let site = Some(self.site(Place { trace, workgroup, wave, lane: Some(lane) }));
        let kernel = self.launch.kernel.name.clone();
        Fault { kind, kernel, detail, site, rival: rival.map(|rival| self.site(rival)) }
    }

    /// Runs a workgroup again, until every wave has had its turn in the stretch where one faults.
    fn replay(&mut self, number: usize, byte: usize) -> Watch {
        let mut watch = Watch::new(byte, number);
        self.meter = None;
        self.memories.races.stop();
        self.start(number);
        let mut has_faulted = false;
        while !has_faulted && self.is_running() {
            watch.pass_barrier();
            for wave in 0..self.waves.len() {
                has_faulted |= self.run_to_barrier(wave, Some(&mut watch)).is_err();
                self.memories.lds.end_turn();
            }
            self.memories.lds.pass_barrier();
        }
        watch
    }

    fn site(&self, Place { trace, workgroup, wave, lane }: Place) -> Box<Site> {
        let kernel = self.launch.kernel;
        let address = trace.last().copied().unwrap_or(kernel.base);
        let instruction = fetch(address, &kernel.descriptor, self.launch);
        Box::new(Site {
            address: address.wrapping_sub(kernel.base),
            instruction: instruction.map_or("?".into(), |instruction| instruction.to_string()),
            workgroup: self.launch.workgroup(workgroup).0,
            wave: wave as u32,
            lane,
            source: kernel.debug.lines(trace.iter().map(|at| at.wrapping_sub(kernel.base))),
        })
    }
}
