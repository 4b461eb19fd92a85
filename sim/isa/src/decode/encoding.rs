//! An instruction's bits, and what every format reads from them.

use super::cache::CachePolicy;
use super::error::DecodeError;
use super::instruction::Instruction;
use super::operand::{self, Operand};
use super::table::{self, Format, Opcode};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::Processor;

/// An instruction's bits, numbered from the lowest of its first word.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub processor: Processor,
    pub bits: u128,
}

impl Encoding {
    pub fn field(self, lowest: u32, width: u32) -> u32 {
        (self.bits >> lowest) as u32 & (u32::MAX >> (32 - width))
    }

    pub fn signed_field(self, lowest: u32, width: u32) -> i32 {
        (self.field(lowest, width) << (32 - width)).cast_signed() >> (32 - width)
    }

    pub fn flag(self, bit: u32) -> bool {
        self.field(bit, 1) != 0
    }

    pub fn format(self) -> Result<Format, DecodeError> {
        // The top nine bits tell the format. These are the formats that families place differently.
        let (smem, vop3, vop3p, vopd) = match self.processor.family() {
            Gfx8 => (0x180, 0x1a0, None, None),
            Gfx9 => (0x180, 0x1a0, Some(0x1a7), None),
            Gfx10 => (0x1e8, 0x1a8, Some(0x198), None),
            Gfx11 | Gfx12 => (0x1e8, 0x1a8, Some(0x198), Some(0x190)),
        };
        let (flat, segment_at, buffer, typed_buffer, images) = match self.processor.family() {
            Gfx8 => (0x1b8, None, 0x1c0, Some(0x1d0), [0x1e0; 2]),
            Gfx9 | Gfx10 => (0x1b8, Some(14), 0x1c0, Some(0x1d0), [0x1e0; 2]),
            Gfx11 => (0x1b8, Some(16), 0x1c0, Some(0x1d0), [0x1e0; 2]),
            Gfx12 => (0x1d8, Some(24), 0x188, None, [0x1a0, 0x1c8]),
        };
        Ok(match self.field(23, 9) {
            0x000..0x0f8 => Format::Vop2,
            0x0f8..0x0fc => Format::Vopc,
            0x0fc..0x100 => Format::Vop1,
            0x100..0x160 => Format::Sop2,
            0x160..0x17d => Format::Sopk,
            0x17d => Format::Sop1,
            0x17e => Format::Sopc,
            0x17f => Format::Sopp,
            top if top & !7 == smem => Format::Smem,
            top if Some(top & !7) == vopd => Format::Vopd,
            top if Some(top) == vop3p => Format::Vop3p,
            top if top & !7 == vop3 => Format::Vop3,
            0x1b0..0x1b8 => Format::Ds,
            top if top & !7 == flat => {
                let segment = segment_at.map_or(0, |lowest| self.field(lowest, 2));
                let formats = [Format::Flat, Format::Scratch, Format::Global];
                *formats.get(segment as usize).ok_or(DecodeError::Unknown)?
            }
            top if top & !7 == buffer => Format::Mubuf,
            top if Some(top & !7) == typed_buffer => {
                return Err(DecodeError::Unsupported("a typed buffer access"));
            }
            top if images.contains(&(top & !7)) => {
                return Err(DecodeError::Unsupported("an image instruction"));
            }
            _ => return Err(DecodeError::Unknown),
        })
    }

    /// Looks `op` up, and starts an instruction of `words` words that has no arguments yet.
    pub fn begin(
        self,
        format: Format,
        op: u32,
        words: usize,
    ) -> Result<(&'static Opcode, Instruction), DecodeError> {
        let opcode = table::look_up(self.processor, format, op).ok_or(DecodeError::Unknown)?;
        let instruction = Instruction {
            processor: self.processor,
            format,
            mnemonic: opcode.mnemonic,
            words,
            arguments: Vec::new(),
            clamp: false,
            sdwa: None,
            dpp: None,
            offset: 0,
            cache: CachePolicy::default(),
            broadcasts: Default::default(),
            dual: None,
        };
        Ok((opcode, instruction))
    }

    pub fn scalar(self, code: u32, registers: u8) -> Result<Operand, DecodeError> {
        Operand::scalar(self.processor, code, registers)
    }

    pub fn vector(self, index: u32, registers: u8) -> Result<Operand, DecodeError> {
        Operand::vector(self.processor, index, registers)
    }

    /// Decodes a source of an instruction whose literal, if it may have one, is word `literal_at`.
    pub fn source(
        self,
        code: u32,
        registers: u8,
        literal_at: Option<u32>,
    ) -> Result<Operand, DecodeError> {
        if code != operand::LITERAL {
            return Operand::source(self.processor, code, registers);
        }
        let word = literal_at.ok_or(DecodeError::Unknown)?;
        Ok(Operand::Literal(self.field(32 * word, 32)))
    }
}

/// Whether a literal word follows the instruction.
pub(super) fn has_literal(instruction: &Instruction) -> bool {
    instruction.sources().any(|source| matches!(source.operand, Operand::Literal(_)))
}
