//! Barriers, which gfx12 splits into a signal and a wait.
//!
//! A wave's turn ends at the wait. But the others may pass the barrier as soon as it has signalled,
//! so what it does between the two belongs to both sides, and is checked again when it resumes.

use super::action::Action;
use super::memories::Memories;
use super::wave::{Status, Wave};
use crate::FaultKind;
use crate::decode::{Instruction, Operand, Role};
use crate::fault::Checked;

pub(super) type Deferred = Box<dyn FnOnce(&mut Memories<'_>) -> Checked>;

/// The number of the workgroup's own barrier.
const WORKGROUP: i8 = -1;

pub(super) fn prepare(instruction: &Instruction) -> Option<Action> {
    Some(match instruction.mnemonic {
        "s_barrier" => Box::new(|wave, memories| {
            wave.status = Status::AtBarrier;
            wave.counters.check_barrier(memories.is_lenient)
        }),
        "s_barrier_signal" if instruction.operand(Role::Source) == Operand::Integer(WORKGROUP) => {
            Box::new(|wave, memories| {
                check_not_signalled(wave, "signals the barrier again")?;
                wave.has_signalled = true;
                wave.counters.check_barrier(memories.is_lenient)
            })
        }
        "s_barrier_wait" if instruction.immediate().cast_signed() == WORKGROUP.into() => {
            Box::new(|wave, _| {
                wave.status = Status::AtBarrier;
                match std::mem::take(&mut wave.has_signalled) {
                    true => Ok(()),
                    false => Err(FaultKind::InvalidBarrier.because(
                        "it waits at a barrier that it has not signalled, and would hang",
                    )),
                }
            })
        }
        _ => return None,
    })
}

/// `deed` is what the wave is about to do.
pub(super) fn check_not_signalled(wave: &Wave, deed: &str) -> Checked {
    match wave.has_signalled {
        false => Ok(()),
        true => Err(FaultKind::InvalidBarrier
            .because(format!("it {deed} before it has waited at the barrier that it signalled"))),
    }
}

/// Does something now, or after the barrier if it comes too late for the wave's signal.
pub(super) fn once_published(
    wave: &mut Wave,
    memories: &mut Memories<'_>,
    deed: fn(&mut Memories<'_>) -> Checked,
) -> Checked {
    if !wave.has_signalled {
        return deed(memories);
    }
    wave.deferred.push(Box::new(deed));
    Ok(())
}

/// Starts a wave again after a barrier.
pub(crate) fn resume(wave: &mut Wave, memories: &mut Memories<'_>) -> Checked {
    wave.status = Status::Running;
    wave.deferred.drain(..).try_for_each(|deed| deed(memories))
}
