//! The DPP word, which has each lane take its first source from another lane.

use std::fmt;

use super::error::DecodeError;
use crate::{Feature, Processor};

/// Which lane each lane reads. A row is 16 lanes.
#[derive(Clone, Copy, Debug)]
enum Pattern {
    /// Two bits for each lane of a group of four.
    Quad(u8),
    RowLeft(u8),
    RowRight(u8),
    RowRotateRight(u8),
    WaveLeft,
    WaveRotateLeft,
    WaveRight,
    WaveRotateRight,
    RowMirror,
    HalfRowMirror,
    /// From the last lane of the previous 16, or 32.
    Broadcast(u8),
    RowShare(u8),
    /// The same, by its name on CDNA.
    RowBroadcast(u8),
    RowXor(u8),
    /// Three bits for each lane of a group of eight.
    Octet(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dpp {
    pattern: Pattern,
    row_mask: u8,
    bank_mask: u8,
    /// Whether a lane with no valid source reads 0, rather than keep its destination.
    pub reads_zero: bool,
    pub reads_inactive_lanes: bool,
}

impl Dpp {
    pub(super) fn decode(processor: Processor, word: u32) -> Result<Self, DecodeError> {
        let control = word >> 8 & 0x1ff;
        let count = control as u8 & 15;
        let crosses_rows = processor.has(Feature::DppAcrossRows);
        let shares_rows = processor.has(Feature::DppRowShare);
        let pattern = match control {
            ..=0xff => Pattern::Quad(control as u8),
            0x101..=0x10f => Pattern::RowLeft(count),
            0x111..=0x11f => Pattern::RowRight(count),
            0x121..=0x12f => Pattern::RowRotateRight(count),
            0x130 if crosses_rows => Pattern::WaveLeft,
            0x134 if crosses_rows => Pattern::WaveRotateLeft,
            0x138 if crosses_rows => Pattern::WaveRight,
            0x13c if crosses_rows => Pattern::WaveRotateRight,
            0x140 => Pattern::RowMirror,
            0x141 => Pattern::HalfRowMirror,
            0x142 if crosses_rows => Pattern::Broadcast(16),
            0x143 if crosses_rows => Pattern::Broadcast(32),
            0x150..0x160 if shares_rows => Pattern::RowShare(count),
            0x150..0x160 if processor.has(Feature::DppRowBroadcast) => Pattern::RowBroadcast(count),
            0x160..0x170 if shares_rows => Pattern::RowXor(count),
            _ => return Err(DecodeError::Unknown),
        };
        Ok(Self {
            pattern,
            row_mask: (word >> 28) as u8,
            bank_mask: (word >> 24 & 15) as u8,
            reads_zero: word >> 19 & 1 != 0,
            reads_inactive_lanes: shares_rows && word >> 18 & 1 != 0,
        })
    }

    /// The word's second kind, DPP8, which has no masks and no modifiers.
    pub(super) fn of_eight(choices: u32, reads_inactive_lanes: bool) -> Self {
        let pattern = Pattern::Octet(choices);
        Self { pattern, row_mask: 15, bank_mask: 15, reads_zero: true, reads_inactive_lanes }
    }

    pub(super) fn has_modifiers(self) -> bool {
        !matches!(self.pattern, Pattern::Octet(_))
    }

    /// Whether the masks let `lane` write its result.
    pub fn enables(self, lane: usize) -> bool {
        self.row_mask >> (lane / 16) & 1 != 0 && self.bank_mask >> (lane / 4 % 4) & 1 != 0
    }

    /// `None` if it would lie outside the row or the wave.
    pub fn source_of(self, lane: usize) -> Option<usize> {
        let (row, column) = (lane & !15, lane % 16);
        let in_row = |column: Option<usize>| Some(row + column.filter(|&column| column < 16)?);
        match self.pattern {
            Pattern::Quad(choices) => Some(lane & !3 | usize::from(choices >> (lane % 4 * 2) & 3)),
            Pattern::RowLeft(by) => in_row(column.checked_add(by.into())),
            Pattern::RowRight(by) => in_row(column.checked_sub(by.into())),
            Pattern::RowRotateRight(by) => Some(row + (column + 16 - usize::from(by)) % 16),
            Pattern::WaveLeft => Some(lane + 1).filter(|&next| next < 64),
            Pattern::WaveRotateLeft => Some((lane + 1) % 64),
            Pattern::WaveRight => lane.checked_sub(1),
            Pattern::WaveRotateRight => Some((lane + 63) % 64),
            Pattern::RowMirror => Some(lane ^ 15),
            Pattern::HalfRowMirror => Some(lane ^ 7),
            Pattern::Broadcast(size) => (lane - lane % usize::from(size)).checked_sub(1),
            Pattern::RowShare(column) | Pattern::RowBroadcast(column) => {
                Some(row + usize::from(column))
            }
            Pattern::RowXor(mask) => Some(lane ^ usize::from(mask)),
            Pattern::Octet(choices) => Some(lane & !7 | (choices >> (lane % 8 * 3) & 7) as usize),
        }
    }
}

impl fmt::Display for Dpp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pattern {
            Pattern::Quad(choices) => {
                write!(f, "quad_perm:{:?}", [0, 2, 4, 6].map(|at| choices >> at & 3))
            }
            Pattern::RowLeft(by) => write!(f, "row_shl:{by}"),
            Pattern::RowRight(by) => write!(f, "row_shr:{by}"),
            Pattern::RowRotateRight(by) => write!(f, "row_ror:{by}"),
            Pattern::WaveLeft => f.write_str("wave_shl:1"),
            Pattern::WaveRotateLeft => f.write_str("wave_rol:1"),
            Pattern::WaveRight => f.write_str("wave_shr:1"),
            Pattern::WaveRotateRight => f.write_str("wave_ror:1"),
            Pattern::RowMirror => f.write_str("row_mirror"),
            Pattern::HalfRowMirror => f.write_str("row_half_mirror"),
            Pattern::Broadcast(size) => write!(f, "row_bcast:{}", size - 1),
            Pattern::RowShare(column) => write!(f, "row_share:{column}"),
            Pattern::RowBroadcast(column) => write!(f, "row_newbcast:{column}"),
            Pattern::RowXor(mask) => write!(f, "row_xmask:{mask}"),
            Pattern::Octet(choices) => {
                write!(f, "dpp8:{:?}", [0, 3, 6, 9, 12, 15, 18, 21].map(|at| choices >> at & 7))
            }
        }?;
        if self.has_modifiers() {
            write!(f, " row_mask:{:#x} bank_mask:{:#x}", self.row_mask, self.bank_mask)?;
            f.write_str(if self.reads_zero { " bound_ctrl:1" } else { "" })?;
        }
        f.write_str(if self.reads_inactive_lanes { " fi:1" } else { "" })
    }
}
