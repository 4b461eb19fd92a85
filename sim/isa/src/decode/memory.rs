//! The memory formats.
//!
//! On gfx12, the bits that gfx1250 takes for `nv` and `scale_offset` are reserved, and must be clear.

use super::encoding::Encoding;
use super::table::Opcode;
use super::{Argument, CachePolicy, DecodeError, Format, Instruction, Operand, Role};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::Feature;

const LOAD_INTO_LDS: DecodeError = DecodeError::Unsupported("a load straight into LDS");

pub(super) fn scalar(encoding: Encoding) -> Result<Instruction, DecodeError> {
    let op = match encoding.processor.family() {
        Gfx8 | Gfx9 | Gfx10 | Gfx11 => encoding.field(18, 8),
        Gfx12 if encoding.flag(20) || encoding.flag(56) => return Err(DecodeError::Unknown),
        Gfx12 => encoding.field(13, 6),
    };
    let (opcode, mut instruction) = encoding.begin(Format::Smem, op, 2)?;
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
        Gfx12 => (encoding.signed_field(32, 24), Some(57)),
    };
    instruction.offset = constant;
    if let Some(lowest) = register_at.filter(|_| instruction.argument(Role::Base).is_some()) {
        let operand = encoding.scalar(encoding.field(lowest, 7), 1)?;
        instruction.arguments.push(Argument::plain(Role::ScalarOffset, operand));
    }
    instruction.cache = match encoding.processor.family() {
        Gfx8 | Gfx9 => cache_bits(encoding, 16, None, None, None),
        Gfx10 => cache_bits(encoding, 16, None, Some(14), None),
        Gfx11 => cache_bits(encoding, 14, None, Some(13), None),
        Gfx12 => CachePolicy::Scoped { hint: encoding.field(23, 2), scope: encoding.field(21, 2) },
    };
    Ok(instruction)
}

pub(super) fn lds(encoding: Encoding) -> Result<Instruction, DecodeError> {
    let gds_bit = match encoding.processor.family() {
        Gfx8 | Gfx9 => 16,
        Gfx10 | Gfx11 | Gfx12 => 17,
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
        let operand = encoding.vector(encoding.field(lowest, 8), slot.registers)?;
        let operand =
            operand.accumulating_if(slot.role != Role::Address && accumulates(encoding, 25));
        instruction.arguments.push(Argument::plain(slot.role, operand));
    }
    instruction.offset = encoding.field(0, 16).cast_signed();
    Ok(instruction)
}

pub(super) fn buffer(encoding: Encoding) -> Result<Instruction, DecodeError> {
    let flag = |bit| encoding.flag(bit);
    let family = encoding.processor.family();
    let (op, words, loads_into_lds) = match family {
        Gfx8 | Gfx9 => (encoding.field(18, 7), 2, flag(16)),
        Gfx10 => (encoding.field(18, 8), 2, flag(16)),
        Gfx11 => (encoding.field(18, 8), 2, false),
        Gfx12 if flag(7) => return Err(DecodeError::Unknown),
        Gfx12 => (encoding.field(14, 8), 3, false),
    };
    let (opcode, mut instruction) = encoding.begin(Format::Mubuf, op, words)?;
    let in_accumulators = accumulates(encoding, 55);
    let (has_offset, has_index, reports_failure) = match family {
        Gfx8 | Gfx9 | Gfx10 => (flag(12), flag(13), flag(55) && !in_accumulators),
        Gfx11 => (flag(54), flag(55), flag(53)),
        Gfx12 => (flag(62), flag(63), flag(22)),
    };
    if has_index || reports_failure {
        return Err(DecodeError::Unsupported("a buffer access with `idxen` or `tfe`"));
    }
    if loads_into_lds {
        return Err(LOAD_INTO_LDS);
    }
    let field = |lowest, width| encoding.field(lowest, width);
    let (address, data, base, scalar_offset, offset) = match family {
        Gfx8 | Gfx9 | Gfx10 | Gfx11 => {
            (field(32, 8), field(40, 8), 4 * field(48, 5), field(56, 8), field(0, 12))
        }
        Gfx12 if flag(95) => {
            return Err(DecodeError::Unsupported("a negative offset into a buffer"));
        }
        Gfx12 => (field(64, 8), field(32, 8), field(41, 7), field(0, 7), field(72, 23)),
    };
    for slot in &opcode.slots {
        let operand = match slot.role {
            Role::Address if has_offset => encoding.vector(address, 1)?,
            Role::Address => Operand::Off,
            Role::Base => encoding.scalar(base, 4)?,
            Role::ScalarOffset => encoding.source(scalar_offset, 1, None)?,
            _ => encoding.vector(data, slot.registers)?.accumulating_if(in_accumulators),
        };
        // One field holds a store's data and a load's destination.
        let is_loaded = slot.role == Role::Data && opcode.mnemonic.contains("_load");
        let role = if is_loaded { Role::Destination } else { slot.role };
        instruction.arguments.push(Argument::plain(role, operand));
    }
    instruction.offset = offset.cast_signed();
    instruction.cache = match family {
        Gfx8 | Gfx9 => cache_bits(encoding, 14, Some(17), None, Some(15)),
        Gfx10 => cache_bits(encoding, 14, Some(54), Some(15), None),
        Gfx11 => cache_bits(encoding, 14, Some(12), Some(13), None),
        Gfx12 => hint_and_scope(encoding),
    };
    Ok(instruction)
}

/// `flat`, `scratch` and `global`.
pub(super) fn flat(encoding: Encoding, format: Format) -> Result<Instruction, DecodeError> {
    let family = encoding.processor.family();
    let (op, words, result_at, data_at) = match family {
        Gfx8 | Gfx9 | Gfx10 | Gfx11 => (encoding.field(18, 7), 2, 56, 40),
        Gfx12 if encoding.flag(7) || encoding.flag(48) => return Err(DecodeError::Unknown),
        Gfx12 => (encoding.field(14, 8), 3, 32, 55),
    };
    let (opcode, mut instruction) = encoding.begin(format, op, words)?;
    // Before gfx12, a flat offset has no sign, and its top bit is ignored.
    let offset = |width: u32| match format {
        Format::Flat => encoding.field(0, width - 1).cast_signed(),
        _ => encoding.signed_field(0, width),
    };
    let has_lds_bit = !encoding.processor.has(Feature::ArchitectedFlatScratch);
    (instruction.offset, instruction.cache) = match family {
        Gfx8 => (0, cache_bits(encoding, 16, Some(17), None, None)),
        Gfx9 | Gfx10 if has_lds_bit && encoding.flag(13) => return Err(LOAD_INTO_LDS),
        Gfx9 => (offset(13), cache_bits(encoding, 16, Some(17), None, Some(25))),
        Gfx10 => (offset(12), cache_bits(encoding, 16, Some(17), Some(12), None)),
        Gfx11 => (offset(13), cache_bits(encoding, 14, Some(15), Some(13), None)),
        Gfx12 => (encoding.signed_field(72, 24), hint_and_scope(encoding)),
    };
    // Those that only control the caches have no operands.
    if opcode.slots.is_empty() {
        return Ok(instruction);
    }

    let values = |lowest, registers| {
        let operand = encoding.vector(encoding.field(lowest, 8), registers)?;
        Ok(operand.accumulating_if(accumulates(encoding, 55)))
    };
    let result = flat_result_registers(opcode, instruction.cache.returns());
    let mut push = |role, operand| instruction.arguments.push(Argument::plain(role, operand));
    if let Some(registers) = result {
        push(Role::Destination, values(result_at, registers)?);
    }
    let (address, base) = flat_address(encoding, format)?;
    push(Role::Address, address);
    if let Some(data) = opcode.slots.iter().find(|slot| slot.role == Role::Data) {
        push(Role::Data, values(data_at, data.registers)?);
    }
    if format != Format::Flat {
        push(Role::Base, base);
    }
    Ok(instruction)
}

fn flat_result_registers(opcode: &Opcode, returns: bool) -> Option<u8> {
    let registers = |role| Some(opcode.slots.iter().find(|slot| slot.role == role)?.registers);
    if !(returns && opcode.mnemonic.contains("atomic")) {
        return registers(Role::Destination);
    }
    let values = if opcode.mnemonic.contains("cmpswap") { 2 } else { 1 };
    Some(registers(Role::Data)? / values)
}

/// The vector and the scalar part of the address.
fn flat_address(encoding: Encoding, format: Format) -> Result<(Operand, Operand), DecodeError> {
    let family = encoding.processor.family();
    // The last is the bit with which `scratch` asks for a vector part, where it may have both or none.
    let (vector_at, base_at, no_base, has_vector_at) = match family {
        Gfx8 | Gfx9 => (32, 48, 127, 13),
        Gfx10 => (32, 48, 125, 13),
        Gfx11 => (32, 48, 124, 55),
        Gfx12 => (64, 0, 124, 49),
    };
    let vector = |registers| encoding.vector(encoding.field(vector_at, 8), registers);
    let base_code = encoding.field(base_at, 7);
    let base = |registers| match base_code == no_base {
        true => Ok(Operand::Off),
        false => encoding.scalar(base_code, registers),
    };
    let chooses_parts = encoding.processor.has(Feature::ArchitectedFlatScratch);
    Ok(match format {
        Format::Global if base_code != no_base => (vector(1)?, base(2)?),
        Format::Scratch if chooses_parts && encoding.flag(has_vector_at) => (vector(1)?, base(1)?),
        Format::Scratch if chooses_parts => (Operand::Off, base(1)?),
        Format::Scratch if base_code == no_base => (vector(1)?, Operand::Off),
        Format::Scratch if base_code == 127 => (Operand::Off, Operand::Off),
        Format::Scratch => (Operand::Off, base(1)?),
        _ => (vector(2)?, Operand::Off),
    })
}

/// Whether the instruction's values are in accumulation registers, given the bit that would say so.
fn accumulates(encoding: Encoding, bit: u32) -> bool {
    encoding.processor.has(Feature::UnifiedRegisters) && encoding.flag(bit)
}

/// Reads the cache policy, given the position of each bit that the format has.
fn cache_bits(
    encoding: Encoding,
    glc: u32,
    slc: Option<u32>,
    dlc: Option<u32>,
    scc: Option<u32>,
) -> CachePolicy {
    let scc = scc.filter(|_| encoding.processor.has(Feature::UnifiedRegisters));
    let [slc, dlc, scc] = [slc, dlc, scc].map(|bit| bit.is_some_and(|bit| encoding.flag(bit)));
    CachePolicy::Bits { glc: encoding.flag(glc), slc, dlc, scc }
}

fn hint_and_scope(encoding: Encoding) -> CachePolicy {
    CachePolicy::Scoped { hint: encoding.field(52, 3), scope: encoding.field(50, 2) }
}
