//! Branches, hints and mode changes.

use super::action::{Action, on_wave};
use super::barrier::check_not_signalled;
use super::context::Context;
use super::hardware_register::{HardwareRegister, Selection};
use super::wave::{Status, Uniform, Wave, scalar_span};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::FaultKind;
use crate::decode::{Instruction, Role, Span, VCC};
use crate::semantics::Type;

/// Bounds the record of calls that never return.
const DEEPEST_TRACE: usize = 1 << 16;

/// Whether it is the message with which a wave gives up its registers before it ends.
pub(crate) fn releases_registers(instruction: &Instruction) -> bool {
    let message = match instruction.processor.family() {
        Gfx8 | Gfx9 | Gfx10 => return false,
        Gfx11 | Gfx12 => 3,
    };
    instruction.mnemonic == "s_sendmsg" && instruction.immediate() == message
}

/// Whether what follows depends on more than the instruction's address.
pub(crate) fn ends_block(instruction: &Instruction) -> bool {
    let prefixes = [
        "s_branch",
        "s_cbranch",
        "s_setpc",
        "s_swappc",
        "s_call",
        "s_barrier",
        "s_endpgm",
        "s_trap",
        "s_setreg",
        "s_denorm_mode",
    ];
    prefixes.iter().any(|prefix| instruction.mnemonic.starts_with(prefix))
}

pub(super) fn prepare(instruction: &Instruction, context: &Context<'_>) -> Option<Action> {
    let (immediate, next) = (instruction.immediate(), context.next);
    let target = instruction.branch_target(next);
    let branch_if = |is_taken: fn(&Wave) -> bool| {
        on_wave(move |wave| wave.next_block = if is_taken(wave) { target } else { next })
    };
    let scalar = instruction.operand(Role::ScalarDestination);
    let link = scalar_span(scalar);
    Some(match instruction.mnemonic.strip_prefix("s_")? {
        "branch" => branch_if(|_| true),
        "cbranch_scc0" => branch_if(|wave| !wave.scc),
        "cbranch_scc1" => branch_if(|wave| wave.scc),
        "cbranch_vccz" => branch_if(|wave| vcc(wave) == 0),
        "cbranch_vccnz" => branch_if(|wave| vcc(wave) != 0),
        "cbranch_execz" => branch_if(|wave| wave.exec() == 0),
        "cbranch_execnz" => branch_if(|wave| wave.exec() != 0),
        "getpc_b64" => on_wave(move |wave| wave.write(link, next)),
        "setpc_b64" | "swappc_b64" => {
            let target = Uniform::new(instruction.operand(Role::Source), Type::Bits64)?;
            on_wave(move |wave| {
                let target = target.read(wave);
                jump(wave, target, link, next);
            })
        }
        "call_b64" => on_wave(move |wave| jump(wave, target, link, next)),
        "endpgm" => Box::new(|wave, memories| {
            wave.status = Status::Ended;
            memories.races.caches.finish_stores();
            check_not_signalled(wave, "ends")
        }),
        "trap" => {
            Box::new(|_, _| Err(FaultKind::Trap.because("it aborted, or an assertion failed")))
        }
        "denorm_mode" => set_mode(4, 4, Uniform::Constant(immediate.into())),
        "setreg_b32" => set_register(instruction, Uniform::new(scalar, Type::Bits32)?)?,
        "setreg_imm32_b32" => set_register(
            instruction,
            Uniform::new(instruction.operand(Role::Source), Type::Bits32)?,
        )?,
        "sendmsg" if releases_registers(instruction) => on_wave(|_| {}),
        // These only steer timing.
        "nop"
        | "clause"
        | "delay_alu"
        | "sleep"
        | "setprio"
        | "wakeup"
        | "incperflevel"
        | "decperflevel"
        | "inst_prefetch"
        | "icache_inv"
        | "set_inst_prefetch_distance" => on_wave(|_| {}),
        _ => return None,
    })
}

/// A jump with a `link` is a call, and one to where the last call came from is its return.
fn jump(wave: &mut Wave, target: u64, link: Span, next: u64) {
    // A call instruction is one word long.
    let own = next.wrapping_sub(4);
    if link.count > 0 && wave.calls.len() < DEEPEST_TRACE {
        wave.calls.push(own);
    } else if wave.calls.last() == Some(&target.wrapping_sub(4)) {
        wave.calls.pop();
    }
    wave.next_block = target;
    wave.write(link, next);
}

fn vcc(wave: &Wave) -> u64 {
    wave.read(Span { first: VCC, count: 2 }) & wave.all_lanes()
}

fn set_register(instruction: &Instruction, value: Uniform) -> Option<Action> {
    let Selection { register, lowest, width } = Selection::of(instruction)?;
    match register {
        HardwareRegister::Mode if lowest + width <= 8 => Some(set_mode(lowest, width, value)),
        // Private memory is addressed by lane here, so it needs no base.
        HardwareRegister::FlatScratch => Some(on_wave(|_| {})),
        _ => None,
    }
}

fn set_mode(lowest: u16, width: u16, value: Uniform) -> Action {
    let mask = u8::MAX >> (8 - width) << lowest;
    on_wave(move |wave| {
        wave.mode.0 = wave.mode.0 & !mask | (value.read(wave) as u8) << lowest & mask
    })
}
