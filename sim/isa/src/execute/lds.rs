//! A workgroup's LDS, and the record that finds races in it.
//!
//! Between two barriers the waves take turns. Each byte is marked with what the wave whose turn it
//! is has done to it, and with what earlier waves have. Whichever of two racing accesses comes
//! second here meets the mark of the first, so a race is found in any order of the waves.

use super::space::Space;
use crate::FaultKind;
use crate::fault::{Checked, Violation};

const NEVER_WRITTEN: u8 = 1;
const OTHER_WROTE: u8 = 1 << 1;
const OTHER_READ: u8 = 1 << 2;
const OTHER_UPDATED: u8 = 1 << 3;
/// A wave's own marks are the others' marks, shifted up by this much.
const OWN: u32 = 3;

/// How an access treats the marks.
#[derive(Clone, Copy)]
struct Rule {
    verb: &'static str,
    refused: u8,
    leaves: u8,
}

const READ: Rule = Rule {
    verb: "reads",
    refused: NEVER_WRITTEN | OTHER_WROTE | OTHER_UPDATED,
    leaves: OTHER_READ << OWN,
};
const WRITE: Rule = Rule {
    verb: "writes",
    refused: OTHER_WROTE | OTHER_READ | OTHER_UPDATED,
    leaves: OTHER_WROTE << OWN,
};
const UPDATE: Rule = Rule {
    verb: "updates",
    refused: NEVER_WRITTEN | OTHER_WROTE | OTHER_READ,
    leaves: OTHER_UPDATED << OWN,
};

pub(crate) struct Lds {
    bytes: Box<[u8]>,
    marks: Box<[u8]>,
}

impl Lds {
    pub(super) fn new(len: usize) -> Self {
        Self { bytes: vec![0; len].into(), marks: vec![NEVER_WRITTEN; len].into() }
    }

    pub fn reset(&mut self) {
        self.marks.fill(NEVER_WRITTEN);
    }

    /// Makes the running wave one of the others.
    pub fn end_turn(&mut self) {
        const OTHERS: u8 = OTHER_WROTE | OTHER_READ | OTHER_UPDATED;
        for marks in &mut self.marks {
            *marks = *marks & (NEVER_WRITTEN | OTHERS) | *marks >> OWN & OTHERS;
        }
    }

    pub fn pass_barrier(&mut self) {
        self.marks.iter_mut().for_each(|marks| *marks &= NEVER_WRITTEN);
    }

    #[inline(always)]
    fn access<const N: usize>(&mut self, address: u64, rule: Rule) -> Checked<&mut [u8; N]> {
        let (start, len) = (address as usize, self.bytes.len());
        let marks = self.marks.get_mut(start..).and_then(<[u8]>::first_chunk_mut::<N>);
        let bytes = self.bytes.get_mut(start..).and_then(<[u8]>::first_chunk_mut::<N>);
        let (Some(marks), Some(bytes)) = (marks, bytes) else {
            return Err(outside(rule, N, start, len));
        };
        // All the bytes' marks are handled as one number.
        let in_each_byte = |marks: u8| u128::from_le_bytes([marks; 16]);
        let mut padded = [0; 16];
        padded[..N].copy_from_slice(marks);
        let found = u128::from_le_bytes(padded);
        if found & in_each_byte(rule.refused) != 0 {
            return Err(conflict(rule, start, marks));
        }
        let left = found & !in_each_byte(NEVER_WRITTEN) | in_each_byte(rule.leaves);
        marks.copy_from_slice(&left.to_le_bytes()[..N]);
        Ok(bytes)
    }
}

#[cold]
fn outside(rule: Rule, bytes: usize, start: usize, len: usize) -> Box<Violation> {
    let verb = rule.verb;
    let detail = format!("it {verb} {bytes} bytes at {start} of LDS, which has {len} bytes");
    FaultKind::LdsOutOfBounds.because(detail)
}

#[cold]
fn conflict(rule: Rule, start: usize, marks: &[u8]) -> Box<Violation> {
    let mut refusals = (start..).zip(marks.iter().map(|marks| marks & rule.refused));
    let (byte, refusal) = refusals.find(|(_, refusal)| *refusal != 0).unwrap_or((start, 0));
    let access = format!("it {} byte {byte} of LDS", rule.verb);
    if refusal == NEVER_WRITTEN {
        let detail = format!("{access}, which no wave wrote before the last barrier");
        return FaultKind::UnwrittenLds.because(detail);
    }
    let other = if refusal == OTHER_READ { "reads" } else { "writes" };
    FaultKind::LdsRace
        .because(format!("{access}, which another wave {other}, with no barrier between"))
}

impl Space for Lds {
    #[inline(always)]
    fn read<const N: usize>(&mut self, _: usize, address: u64) -> Checked<[u8; N]> {
        self.access(address, READ).copied()
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, _: usize, address: u64, bytes: [u8; N]) -> Checked {
        self.access(address, WRITE).map(|place| *place = bytes)
    }

    fn update<const N: usize>(
        &mut self,
        _: usize,
        address: u64,
        change: impl FnOnce([u8; N]) -> [u8; N],
    ) -> Checked<[u8; N]> {
        self.access(address, UPDATE).map(|place| std::mem::replace(place, change(*place)))
    }
}
