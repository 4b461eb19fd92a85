//! Registers and constants.

use super::error::DecodeError;
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11};
use crate::{Feature, Processor};

// Named registers, as indices of the scalar file. gfx11 encodes M0 elsewhere.
pub(crate) const VCC: u8 = 106;
pub(crate) const M0: u8 = 124;
pub(crate) const EXEC: u8 = 126;

/// The code of a source that is the word after the instruction.
pub(super) const LITERAL: u32 = 255;
/// Source codes from here on are vector registers.
pub(super) const FIRST_VECTOR: u32 = 256;

/// The nearest `f64` to 1/2π is one step above what the hardware uses.
const INVERSE_TWO_PI: f64 = f64::from_bits(0x3fc4_5f30_6dc9_c882);
const FLOATS: [f64; 9] = [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, INVERSE_TWO_PI];

/// Consecutive registers of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub first: u8,
    pub count: u8,
}

impl Span {
    pub fn indices(self) -> std::ops::Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operand {
    Scalar(Span),
    Vector(Span),
    Integer(i8),
    /// An inline constant, which takes the width of the operand.
    Float(f64),
    Literal(u32),
    /// Reads as zero and discards writes.
    Null,
    /// An address part that is left out.
    Off,
    /// The start of the flat addresses that mean LDS.
    SharedBase,
    /// The start of the flat addresses that mean a lane's private memory.
    PrivateBase,
}

impl Operand {
    pub(super) fn vector(index: u32, count: u8) -> Result<Self, DecodeError> {
        let fits = index + u32::from(count) <= 256;
        fits.then_some(Self::Vector(Span { first: index as u8, count })).ok_or(DecodeError::Unknown)
    }

    pub(super) fn scalar(processor: Processor, code: u32, count: u8) -> Result<Self, DecodeError> {
        let (m0, null) = match processor.family() {
            Gfx8 | Gfx9 => (124, None),
            Gfx10 => (124, Some(125)),
            Gfx11 => (125, Some(124)),
        };
        let first = match code {
            _ if Some(code) == null => return Ok(Self::Null),
            _ if code == m0 => M0,
            108..=123 => return Err(DecodeError::Unsupported("a trap handler's register")),
            125 | 128.. => return Err(DecodeError::Unknown),
            _ => code as u8,
        };
        let end = match first {
            ..VCC => VCC,
            VCC..M0 => VCC + 2,
            M0 => M0 + 1,
            _ => EXEC + 2,
        };
        let aligned = first.is_multiple_of(count.next_power_of_two().min(4));
        let valid = aligned && first + count <= end;
        valid.then_some(Self::Scalar(Span { first, count })).ok_or(DecodeError::Unknown)
    }

    /// Decodes any source code but [`LITERAL`].
    pub(super) fn source(processor: Processor, code: u32, count: u8) -> Result<Self, DecodeError> {
        Ok(match code {
            ..128 => Self::scalar(processor, code, count)?,
            128..=192 => Self::Integer((code - 128) as i8),
            193..=208 => Self::Integer(-((code - 192) as i8)),
            235 if processor.has(Feature::ApertureRegisters) => Self::SharedBase,
            237 if processor.has(Feature::ApertureRegisters) => Self::PrivateBase,
            240..=248 => Self::Float(FLOATS[code as usize - 240]),
            236 | 238 | 239 | 251..=254 => {
                return Err(DecodeError::Unsupported("a status flag or limit as an operand"));
            }
            FIRST_VECTOR.. => Self::vector(code - FIRST_VECTOR, count)?,
            _ => return Err(DecodeError::Unknown),
        })
    }
}
