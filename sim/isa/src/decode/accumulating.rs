//! CDNA's matrix instructions, and its moves to and from the accumulation registers.
//!
//! They have the opcodes of `vop3p`, but other meanings for its modifiers' bits.

use std::fmt;

use super::encoding::Encoding;
use super::table::{Field, Opcode};
use super::{Argument, DecodeError, Instruction, Operand, Role};
use crate::Feature;

/// The ways in which a matrix instruction can take its factors from other lanes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Broadcasts {
    /// `cbsz`: each run of 2 to this power of blocks shares one block of A.
    pub run: u32,
    /// `abid`: which block of the run that is.
    pub block: u32,
    /// `blgp`: how the lanes of B are rearranged.
    pub pattern: u32,
}

impl fmt::Display for Broadcasts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = [("cbsz", self.run), ("abid", self.block), ("blgp", self.pattern)];
        let mut set = fields.iter().filter(|(_, value)| *value != 0);
        set.try_for_each(|(name, value)| write!(f, " {name}:{value}"))
    }
}

pub(super) fn is_one(mnemonic: &str) -> bool {
    ["v_mfma_", "v_smfmac_", "v_accvgpr_"].iter().any(|prefix| mnemonic.starts_with(prefix))
}

pub(super) fn decode(
    encoding: Encoding,
    opcode: &Opcode,
    mut instruction: Instruction,
) -> Result<Instruction, DecodeError> {
    // Whether the result, and each source, is in accumulation registers.
    let (result, sources) = match opcode.mnemonic {
        "v_accvgpr_read_b32" => (false, [true; 3]),
        "v_accvgpr_write_b32" => (true, [false; 3]),
        "v_accvgpr_mov_b32" => (true, [true; 3]),
        _ => {
            let [run, block, pattern] =
                [(8, 3), (11, 4), (61, 3)].map(|(lowest, width)| encoding.field(lowest, width));
            instruction.broadcasts = Broadcasts { run, block, pattern };
            let sums = encoding.flag(15) || !encoding.processor.has(Feature::UnifiedRegisters);
            (sums, [encoding.flag(59), encoding.flag(60), sums])
        }
    };
    // `v_accvgpr_mov_b32` alone is of `vop1`.
    let (result_at, sources_at) = if instruction.words == 1 { (17, 0) } else { (0, 32) };
    for slot in &opcode.slots {
        let operand = match (slot.role, slot.field) {
            (Role::Source, Field::Source(index)) => {
                let code = encoding.field(sources_at + 9 * index as u32, 9);
                let operand = encoding.source(code, slot.registers, None)?;
                if opcode.mnemonic != "v_accvgpr_write_b32" && !is_vector_or_sum(operand, index) {
                    return Err(DecodeError::Unknown);
                }
                operand.accumulating_if(sources[index])
            }
            _ => encoding
                .vector(encoding.field(result_at, 8), slot.registers)?
                .accumulating_if(result),
        };
        let registers = slot.registers;
        instruction.arguments.push(Argument { registers, ..Argument::plain(slot.role, operand) });
    }
    Ok(instruction)
}

/// Only the sums may start from a constant.
fn is_vector_or_sum(operand: Operand, index: usize) -> bool {
    match operand {
        Operand::Vector(_) => true,
        Operand::Integer(_) | Operand::Float(_) => index == 2,
        _ => false,
    }
}
