//! The operand of `s_getreg` and `s_setreg`: some bits of one of the hardware's own registers.

use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11};
use crate::Feature;
use crate::decode::Instruction;

pub(super) enum HardwareRegister {
    Mode,
    MemoryBases,
    FlatScratch,
    ShaderCycles,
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
        let (has_memory_bases, has_flat_scratch) = match processor.family() {
            Gfx8 => (false, false),
            Gfx9 => (true, false),
            Gfx10 | Gfx11 => (true, true),
        };
        let register = match selector & 63 {
            1 => HardwareRegister::Mode,
            15 if has_memory_bases => HardwareRegister::MemoryBases,
            20 | 21 if has_flat_scratch => HardwareRegister::FlatScratch,
            29 if processor.has(Feature::ShaderCyclesRegister) => HardwareRegister::ShaderCycles,
            _ => return None,
        };
        Some(Self { register, lowest: selector >> 6 & 31, width: (selector >> 11) + 1 })
    }
}
