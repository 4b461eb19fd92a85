//! The memory formats.

use super::encoding::Encoding;
use super::instruction::CachePolicy;
use super::table::Opcode;
use super::{Argument, DecodeError, Format, Instruction, Operand, Role};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11};

const LOAD_INTO_LDS: DecodeError = DecodeError::Unsupported("a load straight into LDS");

pub(super) fn scalar(encoding: Encoding) -> Result<Instruction, DecodeError> {
    let (opcode, mut instruction) = encoding.begin(Format::Smem, encoding.field(18, 8), 2)?;
    for slot in &opcode.slots {
        let code = match slot.role {
            Role::Base => 2 * encoding.field(0, 6),
            Role::ScalarDestination => encoding.field(6, 7),
            _ => continue,
        };
        let operand = encoding.scalar(code, slot.registers)?;
        instruction.arguments.push(Argument::plain(slot.role, operand));
    }
    let (has_constant, has_both) = (encoding.flag(17), encoding.flag(14));
    let (constant, register_at) = match encoding.processor.family() {
        Gfx8 if has_constant => (encoding.field(32, 20).cast_signed(), None),
        Gfx9 if has_constant => (encoding.signed_field(32, 21), has_both.then_some(57)),
        Gfx9 if has_both => (0, Some(57)),
        Gfx8 | Gfx9 => (0, Some(32)),
        Gfx10 | Gfx11 => (encoding.signed_field(32, 21), Some(57)),
    };
    instruction.offset = constant;
    if let Some(lowest) = register_at.filter(|_| instruction.argument(Role::Base).is_some()) {
        let operand = encoding.scalar(encoding.field(lowest, 7), 1)?;
        instruction.arguments.push(Argument::plain(Role::ScalarOffset, operand));
    }
    (instruction.cache.glc, instruction.cache.dlc) = match encoding.processor.family() {
        Gfx8 | Gfx9 => (encoding.flag(16), false),
        Gfx10 => (encoding.flag(16), encoding.flag(14)),
        Gfx11 => (encoding.flag(14), encoding.flag(13)),
    };
    Ok(instruction)
}

pub(super) fn lds(encoding: Encoding) -> Result<Instruction, DecodeError> {
    let gds_bit = match encoding.processor.family() {
        Gfx8 | Gfx9 => 16,
        Gfx10 | Gfx11 => 17,
    };
    let (opcode, mut instruction) =
        encoding.begin(Format::Ds, encoding.field(gds_bit + 1, 8), 2)?;
    if encoding.flag(gds_bit) {
        return Err(DecodeError::Unsupported("the global data share"));
    }
    for slot in &opcode.slots {
        let lowest = match slot.role {
            Role::Address => 32,
            Role::Data => 40,
            Role::SecondData => 48,
            _ => 56,
        };
        let operand = Operand::vector(encoding.field(lowest, 8), slot.registers)?;
        instruction.arguments.push(Argument::plain(slot.role, operand));
    }
    instruction.offset = encoding.field(0, 16).cast_signed();
    Ok(instruction)
}

pub(super) fn buffer(encoding: Encoding) -> Result<Instruction, DecodeError> {
    let flag = |bit| encoding.flag(bit);
    let (op, loads_into_lds) = match encoding.processor.family() {
        Gfx8 | Gfx9 => (encoding.field(18, 7), flag(16)),
        Gfx10 => (encoding.field(18, 8), flag(16)),
        Gfx11 => (encoding.field(18, 8), false),
    };
    let (opcode, mut instruction) = encoding.begin(Format::Mubuf, op, 2)?;
    let (has_offset, has_index, reports_failure, slc, dlc) = match encoding.processor.family() {
        Gfx8 | Gfx9 => (flag(12), flag(13), flag(55), flag(17), false),
        Gfx10 => (flag(12), flag(13), flag(55), flag(54), flag(15)),
        Gfx11 => (flag(54), flag(55), flag(53), flag(12), flag(13)),
    };
    if has_index || reports_failure {
        return Err(DecodeError::Unsupported("a buffer access with `idxen` or `tfe`"));
    }
    if loads_into_lds {
        return Err(LOAD_INTO_LDS);
    }
    for slot in &opcode.slots {
        let operand = match slot.role {
            Role::Address if has_offset => Operand::vector(encoding.field(32, 8), 1)?,
            Role::Address => Operand::Off,
            Role::Base => encoding.scalar(4 * encoding.field(48, 5), 4)?,
            Role::ScalarOffset => encoding.source(encoding.field(56, 8), 1, None)?,
            _ => Operand::vector(encoding.field(40, 8), slot.registers)?,
        };
        // One field holds a store's data and a load's destination.
        let is_loaded = slot.role == Role::Data && opcode.mnemonic.contains("_load");
        let role = if is_loaded { Role::Destination } else { slot.role };
        instruction.arguments.push(Argument::plain(role, operand));
    }
    instruction.offset = encoding.field(0, 12).cast_signed();
    instruction.cache = CachePolicy { glc: flag(14), slc, dlc };
    Ok(instruction)
}

/// `flat`, `scratch` and `global`.
pub(super) fn flat(encoding: Encoding, format: Format) -> Result<Instruction, DecodeError> {
    let (opcode, mut instruction) = encoding.begin(format, encoding.field(18, 7), 2)?;
    let flag = |bit| encoding.flag(bit);
    let (offset_width, glc, slc, dlc) = match encoding.processor.family() {
        Gfx8 => (None, flag(16), flag(17), false),
        Gfx9 | Gfx10 if flag(13) => return Err(LOAD_INTO_LDS),
        Gfx9 => (Some(13), flag(16), flag(17), false),
        Gfx10 => (Some(12), flag(16), flag(17), flag(12)),
        Gfx11 => (Some(13), flag(14), flag(15), flag(13)),
    };
    instruction.cache = CachePolicy { glc, slc, dlc };
    instruction.offset = match offset_width {
        // A flat offset has no sign, and its top bit is ignored.
        Some(width) if format == Format::Flat => encoding.field(0, width - 1).cast_signed(),
        Some(width) => encoding.signed_field(0, width),
        None => 0,
    };

    let mut push = |role, operand| instruction.arguments.push(Argument::plain(role, operand));
    if let Some(registers) = flat_result_registers(opcode, glc) {
        push(Role::Destination, Operand::vector(encoding.field(56, 8), registers)?);
    }
    let (address, base) = flat_address(encoding, format)?;
    push(Role::Address, address);
    if let Some(data) = opcode.slots.iter().find(|slot| slot.role == Role::Data) {
        push(Role::Data, Operand::vector(encoding.field(40, 8), data.registers)?);
    }
    if format != Format::Flat {
        push(Role::Base, base);
    }
    Ok(instruction)
}

fn flat_result_registers(opcode: &Opcode, glc: bool) -> Option<u8> {
    let registers = |role| Some(opcode.slots.iter().find(|slot| slot.role == role)?.registers);
    if !(glc && opcode.mnemonic.contains("atomic")) {
        return registers(Role::Destination);
    }
    let values = if opcode.mnemonic.contains("cmpswap") { 2 } else { 1 };
    Some(registers(Role::Data)? / values)
}

/// The vector and the scalar part of the address.
fn flat_address(encoding: Encoding, format: Format) -> Result<(Operand, Operand), DecodeError> {
    let vector = |registers| Operand::vector(encoding.field(32, 8), registers);
    let base_code = encoding.field(48, 7);
    let no_base = match encoding.processor.family() {
        Gfx8 | Gfx9 => 127,
        Gfx10 => 125,
        Gfx11 => 124,
    };
    let base = |registers| match base_code == no_base {
        true => Ok(Operand::Off),
        false => encoding.scalar(base_code, registers),
    };
    Ok(match format {
        Format::Global if base_code != no_base => (vector(1)?, base(2)?),
        Format::Scratch => match encoding.processor.family() {
            Gfx11 if encoding.flag(55) => (vector(1)?, base(1)?),
            Gfx10 if base_code == 127 => (Operand::Off, Operand::Off),
            Gfx9 | Gfx10 if base_code == no_base => (vector(1)?, Operand::Off),
            Gfx8 | Gfx9 | Gfx10 | Gfx11 => (Operand::Off, base(1)?),
        },
        _ => (vector(2)?, Operand::Off),
    })
}
