//! What can be counted of a basic block before it runs.

use super::cost::{Class, f32_multiply_adds, halves, vector_turns};
use super::counts::Counts;
use crate::decode::{Format, Instruction};
use crate::execute::Footprint;
use crate::semantics::{Access, Product};
use crate::timing::Script;

#[derive(Default)]
pub(crate) struct Profile {
    /// Of one pass through the block.
    pub(super) counts: Counts,
    pub(super) vector_turns: u64,
    pub(super) matrix_turns: u64,
    pub(super) scalar_turns: u64,
    /// Control instructions are left out: some take no turn.
    pub(super) issued: u64,
    pub(super) steps: Vec<StepProfile>,
    pub(super) script: Script,
}

#[derive(Default)]
pub(super) struct StepProfile {
    /// Its address in the code object, and its mnemonic.
    pub site: (u64, &'static str),
    pub vector_turns: u64,
    /// Whether a card may pass over it when no lane is active.
    pub needs_lanes: bool,
    pub footprint: Option<Footprint>,
}

impl Profile {
    /// `base` is where the code object's address 0 was put.
    pub fn new(origins: &[(u64, Option<Instruction>)], base: u64) -> Self {
        let mut profile = Self { script: Script::new(origins), ..Self::default() };
        for (address, instruction) in origins {
            let address = address.wrapping_sub(base);
            let step = instruction.as_ref().map(|instruction| profile.add(address, instruction));
            profile.steps.push(step.unwrap_or_default());
        }
        profile
    }

    fn add(&mut self, address: u64, instruction: &Instruction) -> StepProfile {
        let (class, counts) = (Class::of(instruction), &mut self.counts);
        counts.classes[class as usize] += 1;
        for operation in halves(instruction) {
            *counts.opcodes.entry(operation.name()).or_default() += 1;
            let multiply_adds = f32_multiply_adds(operation);
            counts.f32_multiply_adds += multiply_adds;
            counts.dual_issued += multiply_adds * u64::from(instruction.dual.is_some());
        }
        if instruction.format == Format::Smem {
            counts.global.read += Access::of(instruction).map_or(0, Access::bytes) as u64;
        } else if class == Class::Scalar {
            self.scalar_turns += 1;
        }
        let vector_turns = vector_turns(instruction);
        self.vector_turns += vector_turns;
        let (issued, matrix_turns) = (
            u64::from(class != Class::Control),
            Product::of(instruction).map_or(0, |product| product.turns().into()),
        );
        self.issued += issued;
        self.matrix_turns += matrix_turns;
        let cycles_a_turn = instruction.processor.multiprocessor().rates.cycles_a_turn;
        counts.matrix_cycles += matrix_turns * cycles_a_turn;
        counts.issue_cycles += issued.max(vector_turns).max(matrix_turns) * cycles_a_turn;
        StepProfile {
            site: (address, instruction.name()),
            vector_turns,
            needs_lanes: !matches!(class, Class::Scalar | Class::Control),
            footprint: Footprint::of(instruction),
        }
    }
}
