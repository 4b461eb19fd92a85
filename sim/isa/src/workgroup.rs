//! Runs a workgroup: each wave in turn, as far as the next barrier.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::code::{Block, BlockKey};
use crate::count::{Meter, Profile};
use crate::execute::{Memories, Status, Wave};
use crate::fault::Violation;
use crate::launch::Launch;
use crate::{Fault, FaultKind, Site, Statistics};

/// What one thread keeps from workgroup to workgroup.
pub(crate) struct Worker<'a> {
    launch: &'a Launch<'a>,
    waves: Vec<Wave>,
    memories: Memories<'a>,
    is_lenient: bool,
    meter: Option<Meter<'a>>,
    /// Spares the threads from sharing a lock at every branch.
    blocks: BTreeMap<BlockKey, Arc<Block>>,
}

/// A violation, with the address and the text of its instruction.
type Located = (Box<Violation>, u64, String);

impl<'a> Worker<'a> {
    pub fn new(launch: &'a Launch<'a>, is_lenient: bool, meter: Option<Meter<'a>>) -> Self {
        let memories = Memories::new(launch, launch.lds_bytes);
        Self { launch, waves: Vec::new(), memories, is_lenient, meter, blocks: BTreeMap::new() }
    }

    pub fn run_workgroup(&mut self, number: usize) -> Result<Statistics, Fault> {
        let descriptor = &self.launch.kernel.descriptor;
        let (index, size) = self.launch.workgroup(number);
        let work_items = size.iter().product::<u32>() as usize;
        let wave_count = work_items.div_ceil(descriptor.generation.lanes());
        self.waves.resize_with(wave_count, || Wave::new(descriptor));
        for (number, wave) in self.waves.iter_mut().enumerate() {
            self.launch.start(wave, number, index, size);
        }
        self.memories.lds.reset(self.is_lenient);
        if let Some(meter) = &mut self.meter {
            meter.start_workgroup(wave_count);
        }

        while self.waves.iter().any(|wave| wave.status != Status::Ended) {
            for wave in 0..wave_count {
                self.run_to_barrier(wave).map_err(|located| self.fault(located, index, wave))?;
                self.memories.lds.end_turn();
            }
            self.memories.lds.pass_barrier();
        }
        if let Some(meter) = &mut self.meter {
            meter.end_workgroup();
        }
        let instructions = self.waves.iter().map(|wave| wave.executed).sum();
        Ok(Statistics { waves: wave_count as u64, instructions })
    }

    fn run_to_barrier(&mut self, number: usize) -> Result<(), Located> {
        let (launch, wave) = (self.launch, &mut self.waves[number]);
        let (kernel, budget) = (launch.kernel, launch.dispatch.instruction_budget);
        if wave.status == Status::AtBarrier {
            wave.status = Status::Running;
        }
        while wave.status == Status::Running {
            let key = (wave.next_block, wave.mode);
            let read = || kernel.code.block(key, &kernel.descriptor, launch);
            let block = self.blocks.entry(key).or_insert_with(read);
            if wave.executed >= budget {
                let detail = format!("a wave has not ended after {budget} instructions");
                return Err(locate(FaultKind::BudgetExhausted.because(detail), block, 0));
            }
            wave.executed += block.steps.len() as u64;
            wave.next_block = block.end;
            let outcome = match &mut self.meter {
                None => block.run(wave, &mut self.memories, |_, _| {}),
                Some(meter) => {
                    let profile =
                        block.profile.get_or_init(|| Profile::new(&block.origins, kernel.base));
                    meter.enter_block(number, profile);
                    block.run(wave, &mut self.memories, |wave, step| {
                        meter.observe(number, wave, profile, step)
                    })
                }
            };
            outcome.map_err(|(violation, step)| locate(violation, block, step))?;
        }
        Ok(())
    }

    fn fault(&self, located: Located, workgroup: [u32; 3], wave: usize) -> Fault {
        let (violation, address, instruction) = located;
        let kernel = self.launch.kernel;
        let first_active = self.waves[wave].exec().trailing_zeros() % 64;
        let site = Site {
            address: address.wrapping_sub(kernel.base),
            instruction,
            workgroup,
            wave: wave as u32,
            lane: violation.lane.unwrap_or(first_active),
        };
        let Violation { kind, detail, .. } = *violation;
        Fault { kind, kernel: kernel.name.clone(), detail, site: Some(Box::new(site)) }
    }
}

#[cold]
fn locate(violation: Box<Violation>, block: &Block, step: usize) -> Located {
    let (address, instruction) = &block.origins[step];
    (violation, *address, instruction.as_ref().map_or("?".into(), ToString::to_string))
}
