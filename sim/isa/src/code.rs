//! A kernel's code, decoded one basic block at a time as waves reach it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::count::Profile;
use crate::decode::Instruction;
use crate::descriptor::FloatMode;
use crate::execute::{
    Context, Indexing, Memories, Series, Step, Wave, ends_block, releases_registers,
};
use crate::fault::Violation;
use crate::fetch::fetch;
use crate::hazards::Survey;
use crate::loaded::Loaded;
use crate::{FaultKind, Memory};

/// Bounds what is decoded at once when a wave runs into data.
const LONGEST_BLOCK: usize = 1 << 12;

/// Where a block starts, and the float mode that it is prepared for.
pub(crate) type BlockKey = (u64, FloatMode);

/// Instructions that always run from the first to the last.
#[derive(Default)]
pub(crate) struct Block {
    pub steps: Vec<Step>,
    /// For each step, the shortcut that starts at it.
    shortcuts: Vec<Option<Box<Series>>>,
    /// For each step, its address and its instruction if there is one. Running does not read this.
    pub origins: Vec<(u64, Option<Instruction>)>,
    pub end: u64,
    /// Made when the block is first counted.
    pub profile: OnceLock<Profile>,
}

impl Block {
    /// Calls `observe` before each step outside a shortcut. On a violation, also gives the index of
    /// the step.
    #[inline]
    pub fn run(
        &self,
        wave: &mut Wave,
        memories: &mut Memories<'_>,
        mut observe: impl FnMut(&Wave, usize),
    ) -> Result<(), (Box<Violation>, usize)> {
        let mut index = 0;
        while let Some(step) = self.steps.get(index) {
            index += match &self.shortcuts[index] {
                Some(series) if series.try_run(wave) => series.len,
                _ => {
                    observe(wave, index);
                    step.run(wave, memories).map(|()| 1).map_err(|violation| (violation, index))?
                }
            };
        }
        Ok(())
    }

    fn find_shortcuts(&mut self, context: &Context<'_>) {
        while self.shortcuts.len() < self.steps.len() {
            let start = self.shortcuts.len();
            let rest = self.steps[start..].iter().zip(&self.origins[start..]);
            let decoded =
                rest.map_while(|(step, (_, instruction))| Some((step, instruction.as_ref()?)));
            let series = Series::starting(decoded, context);
            let end = start + series.as_ref().map_or(1, |series| series.len);
            self.shortcuts.push(series.map(Box::new));
            self.shortcuts.resize_with(end, || None);
        }
    }
}

#[derive(Default)]
pub(crate) struct Code(Mutex<(BTreeMap<BlockKey, Arc<Block>>, Survey)>);

impl Code {
    pub fn block(&self, key: BlockKey, kernel: &Loaded, memory: &dyn Memory) -> Arc<Block> {
        let (blocks, survey) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let read = || Arc::new(read_block(key, kernel, memory, survey));
        blocks.entry(key).or_insert_with(read).clone()
    }
}

fn read_block(
    (start, mode): BlockKey,
    kernel: &Loaded,
    memory: &dyn Memory,
    survey: &mut Survey,
) -> Block {
    let descriptor = &kernel.descriptor;
    let mut block = Block { end: start, ..Block::default() };
    let (mut has_released_registers, mut indexing) = (false, None);
    while block.steps.len() < LONGEST_BLOCK || indexing.is_some() {
        let address = block.end;
        let instruction = match fetch(address, descriptor, memory) {
            Ok(instruction) => instruction,
            Err(violation) => {
                block.steps.push(Step::faulting(violation));
                block.origins.push((address, None));
                break;
            }
        };
        block.end += 4 * instruction.words as u64;
        let context = Context { descriptor, mode, indexing, next: block.end };
        let is_last = ends_block(&instruction);
        let refusal = if has_released_registers && instruction.uses_vector_registers() {
            Some(
                FaultKind::RegisterOutOfRange.because("the wave has given up its vector registers"),
            )
        } else if descriptor.model.checks_hazards {
            survey.hazard_at(address, kernel, memory)
        } else {
            None
        };
        block.steps.push(refusal.map_or_else(|| Step::new(&instruction, &context), Step::faulting));
        has_released_registers |= releases_registers(&instruction);
        indexing = Indexing::after(&instruction, indexing);
        block.origins.push((address, Some(instruction)));
        if is_last {
            break;
        }
    }
    block.find_shortcuts(&Context { descriptor, mode, indexing: None, next: block.end });
    block
}
