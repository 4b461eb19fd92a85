//! The vector ALU formats.

use super::accumulating;
use super::encoding::{Encoding, has_literal};
use super::operand::{FIRST_VECTOR, LITERAL};
use super::table::{Field, Slot};
use super::{Argument, DecodeError, Dpp, Format, Instruction, Part, Rest, Role, VCC};
use crate::Feature;

/// The first source's code when an SDWA word follows.
const SDWA: u32 = 249;
/// Its code when a DPP word follows.
const DPP: u32 = 250;
/// Its codes when the word is of DPP's second kind. The second code also reads inactive lanes.
const DPP8: [u32; 2] = [233, 234];

const OUTPUT_MODIFIER: DecodeError = DecodeError::Unsupported("an output multiplier");

/// `vop1`, `vop2` and `vopc`.
pub(super) fn short(encoding: Encoding, format: Format) -> Result<Instruction, DecodeError> {
    let op = match format {
        Format::Vop2 => encoding.field(25, 6),
        Format::Vop1 => encoding.field(9, 8),
        _ => encoding.field(17, 8),
    };
    let (opcode, mut instruction) = encoding.begin(format, op, 1)?;
    if accumulating::is_one(opcode.mnemonic) {
        return accumulating::decode(encoding, opcode, instruction);
    }
    let mut sources = [encoding.field(0, 9), FIRST_VECTOR + encoding.field(9, 8)];
    instruction.dpp = take_dpp(encoding, 32, &mut sources[0])?;
    let is_sdwa = sources[0] == SDWA && encoding.processor.has(Feature::Sdwa);
    if is_sdwa {
        let file = |is_scalar| if encoding.flag(is_scalar) { 0 } else { FIRST_VECTOR };
        sources = [file(55) + encoding.field(32, 8), file(63) + encoding.field(9, 8)];
    }
    let has_second_word = is_sdwa || instruction.dpp.is_some();
    let fields = Fields {
        destination: encoding.field(17, 8),
        sources: &sources,
        literal_at: (!has_second_word).then_some(1),
    };
    for slot in &opcode.slots {
        instruction.arguments.push(match fields.high_half(slot) {
            Some(index) => Argument {
                part: Part::Half(1),
                names_half: true,
                ..Argument::plain(slot.role, encoding.vector(index, 1)?)
            },
            None => fields.argument(encoding, slot)?,
        });
    }
    instruction.words += usize::from(has_second_word || has_literal(&instruction));
    if instruction.dpp.is_some_and(Dpp::has_modifiers) {
        let sources = instruction.arguments.iter_mut().filter(|each| each.role == Role::Source);
        for (source, lowest) in sources.zip([52, 54]) {
            (source.neg, source.abs) = (encoding.flag(lowest), encoding.flag(lowest + 1));
        }
    }
    if is_sdwa {
        apply_sdwa(encoding, &opcode.slots, &mut instruction)?;
    }
    Ok(instruction)
}

fn apply_sdwa(
    encoding: Encoding,
    slots: &[Slot],
    instruction: &mut Instruction,
) -> Result<(), DecodeError> {
    let part = |lowest| match encoding.field(lowest, 3) as u8 {
        byte @ 0..4 => Ok(Part::Byte(byte)),
        half @ 4..6 => Ok(Part::Half(half - 4)),
        6 => Ok(Part::Whole),
        _ => Err(DecodeError::Unknown),
    };
    // A comparison may name its own destination where other results are described.
    let names_mask = instruction.format == Format::Vopc
        && encoding.processor.has(Feature::SdwaScalarDestination);
    instruction.sdwa = Some(Rest::Zeroed);
    instruction.clamp = !names_mask && encoding.flag(45);
    for (slot, argument) in slots.iter().zip(&mut instruction.arguments) {
        match (slot.role, slot.field) {
            (Role::Destination, _) if encoding.field(46, 2) != 0 => return Err(OUTPUT_MODIFIER),
            (Role::Destination, _) => {
                let rests = [Rest::Zeroed, Rest::SignExtended, Rest::Preserved];
                let rest = rests.get(encoding.field(43, 2) as usize);
                instruction.sdwa = Some(*rest.ok_or(DecodeError::Unknown)?);
                argument.part = part(40)?;
            }
            (Role::ScalarDestination, _) if names_mask && encoding.flag(47) => {
                let registers = encoding.processor.mask_registers();
                argument.operand = encoding.scalar(encoding.field(40, 7), registers)?;
            }
            (_, Field::Source(index)) => {
                let lowest = 48 + 8 * index as u32;
                argument.part = part(lowest)?;
                argument.sign_extend = encoding.flag(lowest + 3);
                argument.neg = encoding.flag(lowest + 4);
                argument.abs = encoding.flag(lowest + 5);
            }
            _ => {}
        }
    }
    Ok(())
}

/// `vop3` and `vop3p`.
pub(super) fn long(encoding: Encoding, format: Format) -> Result<Instruction, DecodeError> {
    let is_packed = format == Format::Vop3p;
    let op = encoding.field(16, if is_packed { 7 } else { 10 });
    let (opcode, mut instruction) = encoding.begin(format, op, 2)?;
    if accumulating::is_one(opcode.mnemonic) {
        return accumulating::decode(encoding, opcode, instruction);
    }
    let mut sources = [32, 41, 50].map(|lowest| encoding.field(lowest, 9));
    if encoding.processor.has(Feature::Vop3Dpp) {
        instruction.dpp = take_dpp(encoding, 64, &mut sources[0])?;
    }
    if !is_packed && encoding.field(59, 2) != 0 {
        return Err(OUTPUT_MODIFIER);
    }
    let fields = Fields {
        destination: encoding.field(0, 8),
        sources: &sources,
        literal_at: (encoding.processor.has(Feature::Vop3Literal) && instruction.dpp.is_none())
            .then_some(2),
    };
    let has_carry = opcode.slots.iter().any(|slot| slot.field == Field::Carry);
    let has_op_sel = !has_carry && encoding.processor.has(Feature::Vop3OpSel);
    let part = |bit| if has_op_sel && encoding.flag(bit) { Part::Half(1) } else { Part::Whole };
    for slot in &opcode.slots {
        let mut argument = fields.argument(encoding, slot)?;
        if let Field::Source(index) = slot.field {
            argument.abs = !has_carry && encoding.flag(8 + index as u32);
            argument.neg = encoding.flag(61 + index as u32);
            argument.part = part(11 + index as u32);
            argument.op_sel_hi = is_packed && encoding.flag([59, 60, 14][index]);
        } else if slot.role == Role::Destination && !is_packed {
            argument.part = part(14);
        }
        instruction.arguments.push(argument);
    }
    instruction.clamp = encoding.flag(15);
    instruction.words += usize::from(instruction.dpp.is_some() || has_literal(&instruction));
    Ok(instruction)
}

/// `vopd`: two operations in one instruction.
pub(super) fn dual(encoding: Encoding) -> Result<Instruction, DecodeError> {
    let operation = |op, destination, lowest| {
        let (opcode, mut instruction) = encoding.begin(Format::Vopd, op, 2)?;
        let sources = [encoding.field(lowest, 9), FIRST_VECTOR + encoding.field(lowest + 9, 8)];
        let fields = Fields { destination, sources: &sources, literal_at: Some(2) };
        for slot in &opcode.slots {
            instruction.arguments.push(fields.argument(encoding, slot)?);
        }
        Ok(instruction)
    };
    let mut first = operation(encoding.field(22, 4), encoding.field(56, 8), 0)?;
    // One destination is even and the other odd, so the second's lowest bit is not stored.
    let destination = encoding.field(49, 7) << 1 | u32::from(!encoding.flag(56));
    let second = operation(encoding.field(17, 5), destination, 32)?;
    first.words += usize::from(has_literal(&first) || has_literal(&second));
    first.dual = Some(Box::new(second));
    Ok(first)
}

/// If a DPP word starts at bit `lowest`, replaces `first_source` with the register that it names.
fn take_dpp(
    encoding: Encoding,
    lowest: u32,
    first_source: &mut u32,
) -> Result<Option<Dpp>, DecodeError> {
    let dpp = match *first_source {
        DPP => Dpp::decode(encoding.processor, encoding.field(lowest, 32))?,
        code if DPP8.contains(&code) && encoding.processor.has(Feature::Dpp8) => {
            Dpp::of_eight(encoding.field(lowest + 8, 24), code == DPP8[1])
        }
        _ => return Ok(None),
    };
    *first_source = FIRST_VECTOR + encoding.field(lowest, 8);
    Ok(Some(dpp))
}

/// The operand fields of one vector operation.
struct Fields<'a> {
    destination: u32,
    sources: &'a [u32],
    literal_at: Option<u32>,
}

impl Fields<'_> {
    fn argument(&self, encoding: Encoding, slot: &Slot) -> Result<Argument, DecodeError> {
        let operand = match (slot.role, slot.field) {
            (_, Field::Vcc) => encoding.scalar(VCC.into(), encoding.processor.mask_registers()),
            (_, Field::Carry) => encoding.scalar(encoding.field(8, 7), slot.registers),
            (_, Field::Literal) => encoding.source(LITERAL, 1, self.literal_at),
            (_, Field::Source(index)) => {
                encoding.source(self.sources[index], slot.registers, self.literal_at)
            }
            (Role::Destination, Field::Own) => encoding.vector(self.destination, slot.registers),
            (_, Field::Own) => encoding.scalar(self.destination, slot.registers),
        }?;
        Ok(Argument {
            registers: slot.registers,
            names_half: slot.half,
            ..Argument::plain(slot.role, operand)
        })
    }

    /// In the short formats of gfx11 and gfx12, a 16-bit register's top bit stands for `.h`.
    fn high_half(&self, slot: &Slot) -> Option<u32> {
        let index = match slot.field {
            Field::Own if slot.half => self.destination,
            Field::Source(index) if slot.half => self.sources[index].checked_sub(FIRST_VECTOR)?,
            _ => return None,
        };
        index.checked_sub(128)
    }
}
