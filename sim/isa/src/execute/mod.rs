//! Prepares each instruction, once, as a closure that a wave can run.

mod address;
mod buffer;
mod caches;
mod control;
mod counters;
mod cross_lane;
mod footprint;
mod global;
mod indexed;
mod lds;
mod matrix;
mod races;
mod registers;
mod scalar;
mod series;
mod space;
mod status;
mod transfer;
mod transform;
mod vector;
mod wave;

pub(crate) use address::Addresses;
pub(crate) use buffer::PRIVATE_BUFFER;
pub(crate) use control::{ends_block, releases_registers, wait_counts};
pub(crate) use footprint::Footprint;
pub use global::SERVICES_ADDRESS;
pub(crate) use indexed::Indexing;
pub(crate) use lds::race as lds_race;
pub(crate) use races::History;
pub(crate) use registers::RegisterSet;
pub(crate) use series::Series;
pub(crate) use space::Memories;
pub use space::{PRIVATE_APERTURE, SHARED_APERTURE};
pub(crate) use wave::{Status, Wave, lanes_in};

use crate::FaultKind;
use crate::decode::{Format, Instruction};
use crate::descriptor::{Descriptor, FloatMode};
use crate::fault::{Checked, Violation};
use registers::Use;

/// What is known of an instruction before it runs, apart from its own bits.
pub(crate) struct Context<'a> {
    pub descriptor: &'a Descriptor,
    pub mode: FloatMode,
    pub indexing: Option<Indexing>,
    /// The address of the instruction after it.
    pub next: u64,
}

type Action = Box<dyn Fn(&mut Wave, &mut Memories<'_>) -> Checked + Send + Sync>;

/// An instruction that is ready to run.
pub(crate) struct Step {
    action: Action,
    /// All of `uses` at a glance.
    touched: RegisterSet,
    uses: Box<[Use]>,
}

impl Step {
    pub fn new(instruction: &Instruction, context: &Context<'_>) -> Self {
        Self::try_new(instruction, context).unwrap_or_else(Self::faulting)
    }

    pub fn try_new(instruction: &Instruction, context: &Context<'_>) -> Checked<Self> {
        let uses = registers::uses(instruction);
        registers::check_range(&uses, context.descriptor)?;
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
    match instruction.format {
        Format::Sop2 | Format::Sopk | Format::Sop1 | Format::Sopc | Format::Sopp => {
            control::prepare(instruction, context).or_else(|| scalar::prepare(instruction))
        }
        Format::Vop2
        | Format::Vop1
        | Format::Vopc
        | Format::Vop3
        | Format::Vop3p
        | Format::Vopd => cross_lane::prepare(instruction)
            .or_else(|| matrix::prepare(instruction))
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

/// An action that touches no memory and cannot fault.
fn on_wave(action: impl Fn(&mut Wave) + Send + Sync + 'static) -> Action {
    Box::new(move |wave, _| {
        action(wave);
        Ok(())
    })
}
