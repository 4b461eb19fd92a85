//! Registers and constants.

use std::ops::Range;

use super::error::DecodeError;
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::{Feature, Processor};

// Named registers, as indices of the scalar file. gfx11 encodes M0 elsewhere.
pub(crate) const VCC: u16 = 106;
pub(crate) const M0: u16 = 124;
pub(crate) const EXEC: u16 = 126;
/// The trap handler's registers, `ttmp0` to `ttmp15`.
pub(crate) const TTMP: Range<u16> = 108..124;
/// Those of them in which gfx12 gives a wave its place in the grid.
pub(crate) const PLACE: Range<u16> = TTMP.start + 7..TTMP.start + 10;

/// The accumulation registers follow the others, as indices of one vector file.
pub(crate) const FIRST_ACCUMULATOR: u16 = 256;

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
    pub first: u16,
    pub count: u8,
}

impl Span {
    pub fn indices(self) -> Range<usize> {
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
    pub(super) fn vector(processor: Processor, index: u32, count: u8) -> Result<Self, DecodeError> {
        let is_misaligned = count > 1 && index % 2 == 1 && processor.has(Feature::UnifiedRegisters);
        let valid = index + u32::from(count) <= 256 && !is_misaligned;
        valid
            .then_some(Self::Vector(Span { first: index as u16, count }))
            .ok_or(DecodeError::Unknown)
    }

    /// The accumulation registers with the same numbers, if it is vector registers and `is_chosen`.
    pub(super) fn accumulating_if(self, is_chosen: bool) -> Self {
        match self {
            Self::Vector(span) if is_chosen => {
                Self::Vector(Span { first: FIRST_ACCUMULATOR + span.first, ..span })
            }
            _ => self,
        }
    }

    pub(super) fn scalar(processor: Processor, code: u32, count: u8) -> Result<Self, DecodeError> {
        let (m0, null) = match processor.family() {
            Gfx8 | Gfx9 => (124, None),
            Gfx10 => (124, Some(125)),
            Gfx11 | Gfx12 => (125, Some(124)),
        };
        let has_place = processor.has(Feature::ArchitectedWorkgroupIndex) && count == 1;
        let first = match code as u16 {
            _ if Some(code) == null => return Ok(Self::Null),
            _ if code == m0 => M0,
            code if has_place && PLACE.contains(&code) => code,
            code if TTMP.contains(&code) => {
                return Err(DecodeError::Unsupported("a trap handler's register"));
            }
            125 | 128.. => return Err(DecodeError::Unknown),
            code => code,
        };
        let end = match first {
            ..VCC => VCC,
            _ if PLACE.contains(&first) => PLACE.end,
            VCC..M0 => VCC + 2,
            M0 => M0 + 1,
            _ => EXEC + 2,
        };
        let aligned = first.is_multiple_of(count.next_power_of_two().min(4).into());
        let valid = aligned && first + u16::from(count) <= end;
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
            FIRST_VECTOR.. => Self::vector(processor, code - FIRST_VECTOR, count)?,
            _ => return Err(DecodeError::Unknown),
        })
    }
}
