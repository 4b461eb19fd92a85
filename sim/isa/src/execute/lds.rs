//! A workgroup's LDS, and the record that finds races in it.
//!
//! Between two barriers the waves take turns. Each byte is marked with what the wave whose turn it
//! is has done to it, and with what earlier waves have. Whichever of two racing accesses comes
//! second here meets the mark of the first, so a race is found in any order of the waves.

use super::space::{Addresses, Space};
use crate::FaultKind;
use crate::fault::{Checked, Violation};
use crate::semantics::Touch;

const NEVER_WRITTEN: u8 = 1;
const OTHER_WROTE: u8 = 1 << 1;
const OTHER_READ: u8 = 1 << 2;
const OTHER_UPDATED: u8 = 1 << 3;
/// A wave's own marks are the others' marks, shifted up by this much.
const OWN: u32 = 3;

/// How an access treats the marks.
#[derive(Clone, Copy)]
struct Rule {
    touch: Touch,
    refused: u8,
    leaves: u8,
}

const READ: Rule = Rule {
    touch: Touch::Read,
    refused: NEVER_WRITTEN | OTHER_WROTE | OTHER_UPDATED,
    leaves: OTHER_READ << OWN,
};
const WRITE: Rule = Rule {
    touch: Touch::Write,
    refused: OTHER_WROTE | OTHER_READ | OTHER_UPDATED,
    leaves: OTHER_WROTE << OWN,
};
const UPDATE: Rule = Rule {
    touch: Touch::Update,
    refused: NEVER_WRITTEN | OTHER_WROTE | OTHER_READ,
    leaves: OTHER_UPDATED << OWN,
};

pub(crate) struct Lds {
    bytes: Box<[u8]>,
    marks: Box<[u8]>,
    is_lenient: bool,
}

impl Lds {
    pub(super) fn new(len: usize) -> Self {
        Self {
            bytes: vec![0; len].into(),
            marks: vec![NEVER_WRITTEN; len].into(),
            is_lenient: false,
        }
    }

    pub fn reset(&mut self, is_lenient: bool) {
        self.marks.fill(if is_lenient { 0 } else { NEVER_WRITTEN });
        self.bytes.fill(0xff);
        self.is_lenient = is_lenient;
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
        let found = as_number(marks);
        if found & in_each_byte(rule.refused) != 0 {
            return Err(conflict(rule, start, marks));
        }
        let left = found & !in_each_byte(NEVER_WRITTEN) | in_each_byte(rule.leaves);
        marks.copy_from_slice(&left.to_le_bytes()[..N]);
        Ok(bytes)
    }

    /// Checks and marks an access again, without making it.
    pub(super) fn touch_again(&mut self, touch: Touch, address: u64, bytes: usize) -> Checked {
        let rule = [READ, WRITE, UPDATE][touch as usize];
        (address..address + bytes as u64)
            .try_for_each(|byte| self.access::<1>(byte, rule).map(drop))
    }

    /// Waves may all write one value, as when each sets a flag.
    #[cold]
    fn rewrite<const N: usize>(&mut self, address: u64, bytes: [u8; N]) -> Option<()> {
        let rule = Rule { refused: OTHER_READ | OTHER_UPDATED, ..WRITE };
        (*self.access(address, rule).ok()? == bytes).then_some(())
    }
}

/// An access's marks, up to 16 of them, are handled as one number.
#[inline(always)]
fn as_number(marks: &[u8]) -> u128 {
    let mut padded = [0; 16];
    padded[..marks.len()].copy_from_slice(marks);
    u128::from_le_bytes(padded)
}

const fn in_each_byte(marks: u8) -> u128 {
    u128::from_le_bytes([marks; 16])
}

#[cold]
fn outside(rule: Rule, bytes: usize, start: usize, len: usize) -> Box<Violation> {
    let verb = rule.touch.verb();
    let detail = format!("it {verb} {bytes} bytes at {start} of LDS, which has {len} bytes");
    FaultKind::LdsOutOfBounds.because(detail)
}

#[cold]
fn conflict(rule: Rule, start: usize, marks: &[u8]) -> Box<Violation> {
    let mut refusals = (start..).zip(marks.iter().map(|marks| marks & rule.refused));
    let (byte, refusal) = refusals.find(|(_, refusal)| *refusal != 0).unwrap_or((start, 0));
    let mut violation = if refusal == NEVER_WRITTEN {
        FaultKind::UnwrittenLds.because(format!(
            "it {} byte {byte} of LDS, which no wave wrote before the last barrier",
            rule.touch.verb()
        ))
    } else {
        race(rule.touch, byte, if refusal == OTHER_READ { Touch::Read } else { Touch::Write })
    };
    violation.lds_byte = Some(byte);
    violation
}

pub(crate) fn race(own: Touch, byte: usize, other: Touch) -> Box<Violation> {
    let (own, other) = (own.verb(), other.verb());
    FaultKind::LdsRace.because(format!(
        "it {own} byte {byte} of LDS, which another wave {other}, with no barrier between"
    ))
}

impl Space for Lds {
    /// A GEMM's inner loop is mostly this, so the marks are gathered first and judged once.
    #[inline(never)]
    fn read_all<const N: usize, const WORDS: usize>(
        &mut self,
        addresses: &Addresses,
        lanes: u64,
        rows: &mut [&mut [u32; 64]; WORDS],
    ) -> bool {
        let (len, count) = (self.bytes.len(), lanes.trailing_ones() as usize);
        if count != lanes.count_ones() as usize {
            return false;
        }
        let (all_bytes, all_marks) = (&self.bytes[..], &mut self.marks[..len]);
        // Lanes mostly share a few addresses, each of which need be marked only once.
        let (mut found, mut marked) = (0, [usize::MAX; 32]);
        for (lane, &address) in addresses[..count].iter().enumerate() {
            let start = address as u32 as usize;
            let Some(bytes) = all_bytes.get(start..start + N) else { return false };
            if marked[start / N % 32] != start {
                marked[start / N % 32] = start;
                let marks = &mut all_marks[start..start + N];
                let old = as_number(marks);
                found |= old;
                marks.copy_from_slice(&(old | in_each_byte(READ.leaves)).to_le_bytes()[..N]);
            }
            for (row, word) in rows.iter_mut().zip(bytes.as_chunks().0) {
                row[lane] = u32::from_le_bytes(*word);
            }
        }
        found & in_each_byte(READ.refused) == 0
    }

    #[inline(always)]
    fn read<const N: usize>(&mut self, _: usize, address: u64) -> Checked<[u8; N]> {
        self.access(address, READ).copied()
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, _: usize, address: u64, bytes: [u8; N]) -> Checked {
        if self.is_lenient && address >= self.bytes.len() as u64 {
            return Ok(());
        }
        match self.access(address, WRITE) {
            Ok(place) => *place = bytes,
            Err(violation) => return self.rewrite(address, bytes).ok_or(violation),
        }
        Ok(())
    }

    fn update<const N: usize>(
        &mut self,
        _: usize,
        address: u64,
        touch: Touch,
        change: impl FnOnce([u8; N]) -> [u8; N],
    ) -> Checked<[u8; N]> {
        let rule = if touch == Touch::Read { READ } else { UPDATE };
        self.access(address, rule).map(|place| std::mem::replace(place, change(*place)))
    }
}
