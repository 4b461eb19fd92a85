//! The scalar ALU and control formats.

use super::encoding::{Encoding, has_literal};
use super::operand::LITERAL;
use super::table::Field;
use super::{Argument, DecodeError, Format, Instruction, Operand, Role};

pub(super) fn decode(encoding: Encoding, format: Format) -> Result<Instruction, DecodeError> {
    let op = match format {
        Format::Sop2 => encoding.field(23, 7),
        Format::Sopk => encoding.field(23, 5),
        Format::Sop1 => encoding.field(8, 8),
        _ => encoding.field(16, 7),
    };
    let (opcode, mut instruction) = encoding.begin(format, op, 1)?;
    for slot in &opcode.slots {
        let operand = match (slot.role, slot.field) {
            (Role::ScalarDestination, _) => {
                encoding.scalar(encoding.field(16, 7), slot.registers)?
            }
            (_, Field::Source(index)) => {
                encoding.source(encoding.field(8 * index as u32, 8), slot.registers, Some(1))?
            }
            (_, Field::Literal) => encoding.source(LITERAL, 1, Some(1))?,
            _ => Operand::Literal(encoding.field(0, 16)),
        };
        let registers = slot.registers;
        instruction.arguments.push(Argument { registers, ..Argument::plain(slot.role, operand) });
    }
    // These keep flags, or a message's number, in a source field.
    let immediate = match opcode.mnemonic {
        "s_set_gpr_idx_on" => Some(encoding.field(8, 4)),
        "s_sendmsg_rtn_b32" | "s_sendmsg_rtn_b64" => Some(encoding.field(0, 8)),
        _ => None,
    };
    let immediate = immediate.map(|bits| Argument::plain(Role::Immediate, Operand::Literal(bits)));
    instruction.arguments.extend(immediate);
    instruction.words += usize::from(has_literal(&instruction));
    Ok(instruction)
}
