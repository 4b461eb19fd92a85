//! A kernel's accesses to device memory.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::space::{Addresses, Space};
use super::wave::lanes_in;
use crate::fault::{Checked, Violation};
use crate::memory::WHOLE_WORD;
use crate::semantics::Touch;
use crate::{AccessError, FaultKind, Memory, Region};

/// Held over each atomic, since a 64-bit one spans two of a region's words.
static ATOMICS: Mutex<()> = Mutex::new(());

/// What to give a kernel as the address of the host's services, so that using one is explained.
pub const SERVICES_ADDRESS: u64 = 0xffff_c000_0000;

/// An access this little past an allocation is reported as having run over its end.
const NEAR: u64 = 256;

pub(super) struct Global<'a> {
    memory: &'a dyn Memory,
    /// Neighbouring lanes nearly always reach the same allocation.
    last: Region<'a>,
}

impl<'a> Global<'a> {
    pub fn new(memory: &'a dyn Memory) -> Self {
        Self {
            memory,
            last: Region { base: 0, len: 0, words: &[], written: None, read_only: true },
        }
    }

    /// Makes `last` the region that holds `address`, and gives the offset into it.
    #[inline(always)]
    fn seek(&mut self, address: u64) -> Result<usize, AccessError> {
        if !self.last.contains(address) {
            self.last = self.memory.region(address).ok_or(AccessError::OutOfBounds)?;
        }
        Ok((address - self.last.base) as usize)
    }

    #[inline(always)]
    fn try_read<const N: usize>(&mut self, address: u64) -> Result<[u8; N], AccessError> {
        let (offset, mut bytes) = (self.seek(address)?, [0; N]);
        let piece = N.min(4);
        if !offset.is_multiple_of(piece) {
            return self.last.read(offset, &mut bytes).map(|()| bytes);
        }
        self.last.range(offset, N)?;
        for (index, chunk) in bytes.chunks_exact_mut(piece).enumerate() {
            let value = self.last.load_piece(offset + 4 * index, piece)?;
            chunk.copy_from_slice(&value.to_le_bytes()[..piece]);
        }
        Ok(bytes)
    }

    #[inline(always)]
    fn try_write<const N: usize>(
        &mut self,
        address: u64,
        bytes: [u8; N],
    ) -> Result<(), AccessError> {
        let (offset, piece) = (self.seek(address)?, N.min(4));
        if !offset.is_multiple_of(piece) {
            return self.last.write(offset, &bytes);
        }
        self.last.writable_range(offset, N)?;
        for (index, chunk) in bytes.chunks_exact(piece).enumerate() {
            let mut word = [0; 4];
            word[..piece].copy_from_slice(chunk);
            self.last.store_piece(offset + 4 * index, piece, u32::from_le_bytes(word));
        }
        Ok(())
    }

    #[cold]
    fn explain(
        &self,
        error: AccessError,
        verb: &str,
        bytes: usize,
        address: u64,
    ) -> Box<Violation> {
        if address.wrapping_sub(SERVICES_ADDRESS) < 1 << 30 {
            let detail =
                "an assertion failed, or it calls `printf` or `malloc`, which are not simulated";
            return FaultKind::Unimplemented.because(detail);
        }
        let access = format!("it {verb} {bytes} bytes at {address:#x}");
        let nearest = (0..NEAR).find_map(|back| self.memory.region(address.checked_sub(back)?));
        let Some(Region { base, len, .. }) = nearest else {
            return FaultKind::OutOfBounds.because(format!("{access}, outside every allocation"));
        };
        let place = format!("{access}, offset {} of an allocation of {len} bytes", address - base);
        match error {
            AccessError::OutOfBounds => {
                FaultKind::OutOfBounds.because(format!("{place}: past its end"))
            }
            AccessError::Unwritten { offset } => FaultKind::UnwrittenMemory
                .because(format!("{place}: byte {offset} has never been written")),
            AccessError::ReadOnly => {
                FaultKind::ReadOnly.because(format!("{place}: it is read-only"))
            }
        }
    }
}

impl Space for Global<'_> {
    /// For aligned words that all lie in one allocation.
    #[inline(never)]
    fn read_all<const N: usize, const WORDS: usize>(
        &mut self,
        addresses: &Addresses,
        lanes: u64,
        rows: &mut [&mut [u32; 64]; WORDS],
    ) -> bool {
        if lanes_in(lanes).next().is_none_or(|first| self.seek(addresses[first]).is_err()) {
            return false;
        }
        let Region { base, len, words, written, .. } = self.last;
        let (words, mut all_written, mut all_offsets) = (&words[..len / 4], WHOLE_WORD, 0);
        for lane in lanes_in(lanes) {
            let offset = addresses[lane].wrapping_sub(base) as usize;
            let range = offset / 4..offset / 4 + WORDS;
            let Some(found) = words.get(range.clone()) else { return false };
            rows.iter_mut().zip(found).for_each(|(row, word)| row[lane] = word.load(Relaxed));
            if let Some(written) = written {
                written[range].iter().for_each(|bytes| all_written &= bytes.load(Relaxed));
            }
            all_offsets |= offset;
        }
        all_written == WHOLE_WORD && all_offsets.is_multiple_of(4)
    }

    #[inline(always)]
    fn read<const N: usize>(&mut self, _: usize, address: u64) -> Checked<[u8; N]> {
        self.try_read(address).map_err(|error| self.explain(error, "reads", N, address))
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, _: usize, address: u64, bytes: [u8; N]) -> Checked {
        self.try_write(address, bytes).map_err(|error| self.explain(error, "writes", N, address))
    }

    fn update<const N: usize>(
        &mut self,
        lane: usize,
        address: u64,
        _: Touch,
        change: impl FnOnce([u8; N]) -> [u8; N],
    ) -> Checked<[u8; N]> {
        let _exclusive = ATOMICS.lock().unwrap_or_else(PoisonError::into_inner);
        let old = self.read(lane, address)?;
        self.write(lane, address, change(old)).map(|()| old)
    }
}
