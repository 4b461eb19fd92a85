//! The operand of `s_getreg` and `s_setreg`: some bits of one of the hardware's own registers.

use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::Feature;
use crate::decode::Instruction;

pub(super) enum HardwareRegister {
    Mode,
    MemoryBases,
    FlatScratch,
    ShaderCycles,
    /// One word of gfx12's longer count.
    WideShaderCycles {
        is_high: bool,
    },
}

pub(super) struct Selection {
    pub register: HardwareRegister,
    pub lowest: u16,
    pub width: u16,
}

impl Selection {
    /// `None` for a register that the processor lacks, or that is not simulated.
    pub fn of(instruction: &Instruction) -> Option<Self> {
        let (processor, selector) = (instruction.processor, instruction.immediate());
        let (has_memory_bases, has_flat_scratch, has_wide_cycles) = match processor.family() {
            Gfx8 => (false, false, false),
            Gfx9 => (true, false, false),
            Gfx10 | Gfx11 => (true, true, false),
            Gfx12 => (false, false, true),
        };
        let register = match selector & 63 {
            1 => HardwareRegister::Mode,
            15 if has_memory_bases => HardwareRegister::MemoryBases,
            20 | 21 if has_flat_scratch => HardwareRegister::FlatScratch,
            29 if processor.has(Feature::ShaderCyclesRegister) => HardwareRegister::ShaderCycles,
            id @ (29 | 30) if has_wide_cycles => {
                HardwareRegister::WideShaderCycles { is_high: id == 30 }
            }
            _ => return None,
        };
        Some(Self { register, lowest: selector >> 6 & 31, width: (selector >> 11) + 1 })
    }
}
