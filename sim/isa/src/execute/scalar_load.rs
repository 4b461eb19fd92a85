//! Runs the loads that fetch one value for a whole wave.

use super::action::Action;
use super::caches::Route;
use super::counters::Request;
use super::queue::Queue;
use super::races::Accesses;
use super::space::Space;
use super::wave::{Uniform, scalar_span};
use crate::FaultKind;
use crate::decode::{Instruction, Role};
use crate::fault::Violation;
use crate::semantics::{Access, Touch, Type};

pub(super) fn prepare(
    instruction: &Instruction,
    access: Access,
    own_address: u64,
) -> Option<Action> {
    let Access::Load { is_signed, .. } = access else { return None };
    let is_load = instruction.mnemonic.starts_with("s_load");
    let base = Uniform::new(instruction.operand(Role::Base), Type::Bits64).filter(|_| is_load)?;
    let offset = Uniform::new(instruction.operand(Role::ScalarOffset), Type::Bits32)?;
    let destination = scalar_span(instruction.operand(Role::ScalarDestination));
    let (constant, request) = (i64::from(instruction.offset), Request::of(instruction));
    let route = if instruction.is_coherent() { Route::Direct } else { Route::Scalar };
    Some(Box::new(move |wave, memories| {
        let address = base.read(wave).wrapping_add(offset.read(wave)).wrapping_add_signed(constant);
        let alignment = access.bytes().min(4);
        if !address.is_multiple_of(alignment as u64) {
            let detail = format!("the address {address:#x} is no multiple of {alignment}");
            return Err(FaultKind::Misaligned.because(detail));
        }
        let accesses = Accesses {
            touch: Touch::Read,
            route,
            bytes: access.bytes(),
            addresses: &[address],
            lanes: 1,
            calls: &wave.calls,
            instruction: own_address,
        };
        let whole_wave =
            |violation: Box<Violation>| Box::new(Violation { lane: None, ..*violation });
        memories.races.check(&accesses, |_, _| 0).map_err(whole_wave)?;
        for (word, register) in (0..).zip(destination.indices()) {
            let global = &mut memories.global;
            wave.scalars[register] = match (alignment, is_signed) {
                (1, false) => u8::from_le_bytes(global.read(0, address)?).into(),
                (1, true) => i8::from_le_bytes(global.read(0, address)?) as u32,
                (2, false) => u16::from_le_bytes(global.read(0, address)?).into(),
                (2, true) => i16::from_le_bytes(global.read(0, address)?) as u32,
                _ => u32::from_le_bytes(global.read(0, address.wrapping_add(4 * word))?),
            };
        }
        wave.counters.issue(Queue::ScalarMemory, &request);
        Ok(())
    }))
}
