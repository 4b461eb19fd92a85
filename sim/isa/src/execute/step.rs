//! Hands each instruction to the part that prepares it, and checks its registers when it runs.

use super::action::Action;
use super::context::Context;
use super::control::ends_block;
use super::memories::Memories;
use super::registers::{self, RegisterSet, Use};
use super::wait::Wait;
use super::wave::Wave;
use super::{barrier, control, cross_lane, indexed, matrix, scalar, status, transfer, vector};
use crate::FaultKind;
use crate::decode::{Format, Instruction};
use crate::fault::{Checked, Violation};
use crate::semantics::scalar_float_name;

/// An instruction that is ready to run.
pub(crate) struct Step {
    action: Action,
    /// All of `uses` at a glance.
    pub(super) touched: RegisterSet,
    pub(super) uses: Box<[Use]>,
}

impl Step {
    pub fn new(instruction: &Instruction, context: &Context<'_>) -> Self {
        Self::try_new(instruction, context).unwrap_or_else(Self::faulting)
    }

    pub fn try_new(instruction: &Instruction, context: &Context<'_>) -> Checked<Self> {
        let uses = registers::uses(instruction);
        registers::check_range(&uses, context.descriptor)?;
        registers::check_is_writable(instruction)?;
        let action = prepare(instruction, context).ok_or_else(|| {
            FaultKind::Unimplemented.because("this instruction, in this form, is not simulated")
        })?;
        Ok(Self { action, touched: uses.iter().collect(), uses: uses.into() })
    }

    /// A step that is an error only if a wave reaches it.
    pub fn faulting(violation: Box<Violation>) -> Self {
        let action: Action = Box::new(move |_, _| Err(violation.clone()));
        Self { action, touched: RegisterSet::default(), uses: Box::default() }
    }

    #[inline]
    pub fn run(&self, wave: &mut Wave, memories: &mut Memories<'_>) -> Checked {
        if wave.counters.pending.overlaps(&self.touched) {
            wave.counters.check(&self.uses)?;
        }
        (self.action)(wave, memories)
    }
}

fn prepare(instruction: &Instruction, context: &Context<'_>) -> Option<Action> {
    if let Some(action) =
        indexed::prepare(instruction, context).or_else(|| status::prepare(instruction))
    {
        return Some(action);
    }
    // The indexing mode is followed within a block, and only for moves.
    if context.indexing.is_some()
        && (instruction.mnemonic.starts_with("v_") || ends_block(instruction))
    {
        return None;
    }
    if scalar_float_name(instruction).is_some() {
        return vector::prepare_scalar(instruction, context);
    }
    match instruction.format {
        Format::Sop2 | Format::Sopk | Format::Sop1 | Format::Sopc | Format::Sopp => {
            Wait::of(instruction)
                .map(Wait::action)
                .or_else(|| barrier::prepare(instruction))
                .or_else(|| control::prepare(instruction, context))
                .or_else(|| scalar::prepare(instruction))
        }
        Format::Vop2
        | Format::Vop1
        | Format::Vopc
        | Format::Vop3
        | Format::Vop3p
        | Format::Vopd => cross_lane::prepare(instruction)
            .or_else(|| matrix::prepare(instruction, context))
            .or_else(|| vector::prepare(instruction, context)),
        Format::Smem
        | Format::Ds
        | Format::Mubuf
        | Format::Flat
        | Format::Scratch
        | Format::Global => {
            cross_lane::prepare(instruction).or_else(|| transfer::prepare(instruction, context))
        }
    }
}
