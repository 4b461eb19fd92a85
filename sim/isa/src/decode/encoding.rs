//! An instruction's bits, and what every format reads from them.

use super::error::DecodeError;
use super::instruction::{CachePolicy, Instruction};
use super::operand::{self, Operand};
use super::table::{self, Format, Opcode};
use crate::processor::{Generation, Processor};

/// An instruction's bits, numbered from the lowest of its first word.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub processor: Processor,
    pub generation: Generation,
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
        use Generation::{Gfx8, Gfx9, Gfx10, Gfx11};
        Ok(match (self.generation, self.field(23, 9)) {
            (_, 0x000..0x0f8) => Format::Vop2,
            (_, 0x0f8..0x0fc) => Format::Vopc,
            (_, 0x0fc..0x100) => Format::Vop1,
            (_, 0x100..0x160) => Format::Sop2,
            (_, 0x160..0x17d) => Format::Sopk,
            (_, 0x17d) => Format::Sop1,
            (_, 0x17e) => Format::Sopc,
            (_, 0x17f) => Format::Sopp,
            (Gfx8 | Gfx9, 0x180..0x188) | (Gfx10 | Gfx11, 0x1e8..0x1f0) => Format::Smem,
            (Gfx11, 0x190..0x198) => Format::Vopd,
            (Gfx9, 0x1a7) | (Gfx10 | Gfx11, 0x198) => Format::Vop3p,
            (Gfx8 | Gfx9, 0x1a0..0x1a8) | (Gfx10 | Gfx11, 0x1a8..0x1b0) => Format::Vop3,
            (_, 0x1b0..0x1b8) => Format::Ds,
            (Gfx8, 0x1b8..0x1c0) => Format::Flat,
            (_, 0x1b8..0x1c0) => {
                let segment = self.field(if self.generation == Gfx11 { 16 } else { 14 }, 2);
                let formats = [Format::Flat, Format::Scratch, Format::Global];
                *formats.get(segment as usize).ok_or(DecodeError::Unknown)?
            }
            (_, 0x1c0..0x1c8) => Format::Mubuf,
            (_, 0x1d0..0x1d8) => return Err(DecodeError::Unsupported("a typed buffer access")),
            (_, 0x1e0..0x1e8) => return Err(DecodeError::Unsupported("an image instruction")),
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
            generation: self.generation,
            format,
            mnemonic: opcode.mnemonic,
            words,
            arguments: Vec::new(),
            clamp: false,
            sdwa: None,
            dpp: None,
            offset: 0,
            cache: CachePolicy::default(),
            dual: None,
        };
        Ok((opcode, instruction))
    }

    pub fn scalar(self, code: u32, registers: u8) -> Result<Operand, DecodeError> {
        Operand::scalar(self.generation, code, registers)
    }

    /// Decodes a source of an instruction whose literal, if it may have one, is word `literal_at`.
    pub fn source(
        self,
        code: u32,
        registers: u8,
        literal_at: Option<u32>,
    ) -> Result<Operand, DecodeError> {
        if code != operand::LITERAL {
            return Operand::source(self.generation, code, registers);
        }
        let word = literal_at.ok_or(DecodeError::Unknown)?;
        Ok(Operand::Literal(self.field(32 * word, 32)))
    }
}

/// Whether a literal word follows the instruction.
pub(super) fn has_literal(instruction: &Instruction) -> bool {
    instruction.sources().any(|source| matches!(source.operand, Operand::Literal(_)))
}
