//! Reads of the hardware's own registers and clocks. Every clock counts the wave's instructions.

use super::action::{Action, on_wave};
use super::counters::Request;
use super::hardware_register::{HardwareRegister, Selection};
use super::queue::Queue;
use super::registers::use_of;
use super::space::{PRIVATE_APERTURE, SHARED_APERTURE};
use super::wave::{Wave, scalar_span};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::decode::{Instruction, Role};

const GET_REAL_TIME: u16 = 131;
/// DX10 clamp and IEEE mode, without which a kernel is not loaded.
const FIXED_MODE_BITS: u64 = 0b11 << 8;

pub(super) fn prepare(instruction: &Instruction) -> Option<Action> {
    let destination = scalar_span(instruction.operand(Role::ScalarDestination));
    match instruction.mnemonic {
        "s_sendmsg_rtn_b32" | "s_sendmsg_rtn_b64" if instruction.immediate() != GET_REAL_TIME => {
            None
        }
        "s_memtime" | "s_memrealtime" | "s_sendmsg_rtn_b32" | "s_sendmsg_rtn_b64" => {
            let result = use_of(instruction, instruction.argument(Role::ScalarDestination)?);
            let request = Request::new(instruction, result);
            Some(on_wave(move |wave| {
                wave.write(destination, wave.executed);
                wave.counters.issue(Queue::ScalarMemory, &request);
            }))
        }
        "s_getreg_b32" => {
            let Selection { register, lowest, width } = Selection::of(instruction)?;
            let read: fn(&Wave) -> u64 = match register {
                HardwareRegister::Mode => match instruction.processor.family() {
                    Gfx8 | Gfx9 | Gfx10 | Gfx11 => |wave| u64::from(wave.mode.0) | FIXED_MODE_BITS,
                    Gfx12 => |wave| wave.mode.0.into(),
                },
                HardwareRegister::MemoryBases => |_| SHARED_APERTURE >> 32 | PRIVATE_APERTURE >> 48,
                HardwareRegister::ShaderCycles => |wave| wave.executed % (1 << 20),
                HardwareRegister::WideShaderCycles { is_high: false } => |wave| wave.executed,
                HardwareRegister::WideShaderCycles { is_high: true } => |wave| wave.executed >> 32,
                HardwareRegister::FlatScratch => return None,
            };
            Some(on_wave(move |wave| {
                wave.write(destination, read(wave) >> lowest & ((1 << width) - 1))
            }))
        }
        _ => None,
    }
}
