//! Turns machine words into [`Instruction`]s.

mod accumulating;
mod cache;
#[cfg(test)]
mod coverage;
mod disassemble;
mod dpp;
mod encoding;
mod error;
mod instruction;
mod memory;
mod operand;
mod scalar;
mod table;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use accumulating::Broadcasts;
pub(crate) use cache::CachePolicy;
pub(crate) use disassemble::vector_text;
pub(crate) use dpp::Dpp;
pub(crate) use error::DecodeError;
pub(crate) use instruction::{Argument, Instruction, Part, Rest};
pub(crate) use operand::{EXEC, FIRST_ACCUMULATOR, M0, Operand, PLACE, Span, TTMP, VCC};
pub(crate) use table::{Format, Role};

use crate::Processor;
use encoding::Encoding;

/// No instruction that is decoded has more words.
pub(crate) const LONGEST_INSTRUCTION: usize = 3;

/// Decodes the instruction that `words` starts with.
pub(crate) fn decode(processor: Processor, words: &[u32]) -> Result<Instruction, DecodeError> {
    let head = words.iter().take(LONGEST_INSTRUCTION);
    let bits = head.rev().fold(0, |bits, &word| bits << 32 | u128::from(word));
    let encoding = Encoding { processor, bits };
    let instruction = match encoding.format()? {
        format @ (Format::Sop2 | Format::Sopk | Format::Sop1 | Format::Sopc | Format::Sopp) => {
            scalar::decode(encoding, format)
        }
        format @ (Format::Vop2 | Format::Vop1 | Format::Vopc) => vector::short(encoding, format),
        format @ (Format::Vop3 | Format::Vop3p) => vector::long(encoding, format),
        Format::Vopd => vector::dual(encoding),
        Format::Smem => memory::scalar(encoding),
        Format::Ds => memory::lds(encoding),
        Format::Mubuf => memory::buffer(encoding),
        format @ (Format::Flat | Format::Scratch | Format::Global) => {
            memory::flat(encoding, format)
        }
    }?;
    if instruction.words <= words.len() { Ok(instruction) } else { Err(DecodeError::Unknown) }
}
