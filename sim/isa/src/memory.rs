//! Device memory, and the record of which bytes have been written.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

/// The shadow of a word whose four bytes have all been written.
pub(crate) const WHOLE_WORD: u8 = 0b1111;

/// The address space that a kernel sees.
pub trait Memory: Sync {
    /// The region that holds the byte at `address`.
    fn region(&self, address: u64) -> Option<Region<'_>>;
}

/// Searched in turn, which suits a handful of allocations.
impl Memory for Vec<Arc<Allocation>> {
    fn region(&self, address: u64) -> Option<Region<'_>> {
        self.iter().map(|allocation| allocation.region()).find(|region| region.contains(address))
    }
}

/// Why an access to a [`Region`] was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AccessError {
    /// Some of the bytes lie outside it.
    #[error("the access runs past the end of the allocation")]
    OutOfBounds,
    /// A byte was read before anything wrote it.
    #[error("byte {offset} of the allocation has never been written")]
    Unwritten {
        /// The first such byte, from the start of the region.
        offset: usize,
    },
    /// It cannot be written.
    #[error("the allocation is read-only")]
    ReadOnly,
}

/// A view of one allocation.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    /// The address of its first byte, a multiple of 4.
    pub base: u64,
    /// Its length in bytes.
    pub len: usize,
    /// The contents, little-endian: at least `len` bytes.
    pub words: &'a [AtomicU32],
    /// One entry a word, with bit `n` set once byte `n` is written. `None` counts all as written.
    pub written: Option<&'a [AtomicU8]>,
    /// Whether stores are refused.
    pub read_only: bool,
}

impl Region<'_> {
    /// Whether the byte at `address` lies inside.
    pub fn contains(&self, address: u64) -> bool {
        address.wrapping_sub(self.base) < self.len as u64
    }

    /// Reads the bytes at `offset`, all of which must have been written.
    pub fn read(&self, offset: usize, bytes: &mut [u8]) -> Result<(), AccessError> {
        let [head, body, tail] = split_at_words(self.range(offset, bytes.len())?);
        for at in head {
            bytes[at - offset] = self.load_piece(at, 1)? as u8;
        }
        for at in body.step_by(4) {
            bytes[at - offset..][..4].copy_from_slice(&self.load_piece(at, 4)?.to_le_bytes());
        }
        for at in tail {
            bytes[at - offset] = self.load_piece(at, 1)? as u8;
        }
        Ok(())
    }

    /// Writes `bytes` at `offset`.
    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<(), AccessError> {
        let [head, body, tail] = split_at_words(self.writable_range(offset, bytes.len())?);
        for at in head.chain(tail) {
            self.store_piece(at, 1, bytes[at - offset].into());
        }
        let (words, _) = bytes[body.start - offset..body.end - offset].as_chunks();
        for (at, word) in body.step_by(4).zip(words) {
            self.store_piece(at, 4, u32::from_le_bytes(*word));
        }
        Ok(())
    }

    /// Fills `len` bytes at `offset` with `pattern`, repeated from its first byte.
    pub fn fill(&self, offset: usize, len: usize, pattern: [u8; 4]) -> Result<(), AccessError> {
        let [head, body, tail] = split_at_words(self.writable_range(offset, len)?);
        let word = u32::from_le_bytes(pattern).rotate_left(8 * (offset % 4) as u32);
        for at in head.chain(tail) {
            self.store_piece(at, 1, pattern[(at - offset) % 4].into());
        }
        for at in body.step_by(4) {
            self.store_piece(at, 4, word);
        }
        Ok(())
    }

    /// Copies `len` bytes, which must not overlap, from `source`. Unwritten bytes stay unwritten.
    pub fn copy_from(
        &self,
        offset: usize,
        source: &Region<'_>,
        source_offset: usize,
        len: usize,
    ) -> Result<(), AccessError> {
        source.range(source_offset, len)?;
        self.writable_range(offset, len)?;
        let mut done = 0;
        while done < len {
            let (from, to) = (source_offset + done, offset + done);
            let aligned = (from | to).is_multiple_of(4) && len - done >= 4;
            if aligned && let Ok(word) = source.load_piece(from, 4) {
                self.store_piece(to, 4, word);
                done += 4;
                continue;
            }
            match (source.load_piece(from, 1), self.written) {
                (Ok(byte), _) => self.store_piece(to, 1, byte),
                (Err(_), Some(written)) => _ = written[to / 4].fetch_and(!(1 << (to % 4)), Relaxed),
                (Err(unwritten), None) => return Err(unwritten),
            }
            done += 1;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn range(&self, offset: usize, len: usize) -> Result<Range<usize>, AccessError> {
        let end = offset.checked_add(len).filter(|&end| end <= self.len);
        Ok(offset..end.ok_or(AccessError::OutOfBounds)?)
    }

    #[inline]
    pub(crate) fn writable_range(
        &self,
        offset: usize,
        len: usize,
    ) -> Result<Range<usize>, AccessError> {
        if self.read_only { Err(AccessError::ReadOnly) } else { self.range(offset, len) }
    }

    /// Loads `size` bytes that lie within one word.
    #[inline]
    pub(crate) fn load_piece(&self, offset: usize, size: usize) -> Result<u32, AccessError> {
        let (word, byte) = (offset / 4, offset % 4);
        if let Some(written) = self.written {
            let missing = (WHOLE_WORD >> (4 - size) << byte) & !written[word].load(Relaxed);
            if missing != 0 {
                let offset = 4 * word + missing.trailing_zeros() as usize;
                return Err(AccessError::Unwritten { offset });
            }
        }
        Ok((self.words[word].load(Relaxed) >> (8 * byte)) & (u32::MAX >> (32 - 8 * size)))
    }

    /// Stores `size` bytes that lie within one word, whose other bytes another thread may own.
    #[inline]
    pub(crate) fn store_piece(&self, offset: usize, size: usize, value: u32) {
        let (word, byte) = (offset / 4, offset % 4);
        if size == 4 {
            self.words[word].store(value, Relaxed);
            if let Some(written) = self.written {
                written[word].store(WHOLE_WORD, Relaxed);
            }
            return;
        }
        let mask = u32::MAX >> (32 - 8 * size) << (8 * byte);
        let changed = self.words[word].load(Relaxed) ^ (value << (8 * byte));
        self.words[word].fetch_xor(changed & mask, Relaxed);
        if let Some(written) = self.written {
            written[word].fetch_or(WHOLE_WORD >> (4 - size) << byte, Relaxed);
        }
    }
}

/// Splits a range of bytes into those before, in and after the whole words that it covers.
fn split_at_words(range: Range<usize>) -> [Range<usize>; 3] {
    let first = range.start.next_multiple_of(4).min(range.end);
    let last = first + (range.end - first) / 4 * 4;
    [range.start..first, first..last, last..range.end]
}

/// Device memory that the simulator owns. It starts out unwritten.
pub struct Allocation {
    base: u64,
    len: usize,
    words: Box<[AtomicU32]>,
    written: Box<[AtomicU8]>,
    read_only: bool,
}

impl Allocation {
    /// Allocates `len` bytes at `base`, a multiple of 4. `None` if the host is out of memory.
    pub fn new(base: u64, len: usize) -> Option<Self> {
        let words = bytemuck::try_zeroed_slice_box(len.div_ceil(4)).ok()?;
        let written = bytemuck::try_zeroed_slice_box(len.div_ceil(4)).ok()?;
        Some(Self { base, len, words, written, read_only: false })
    }

    /// Allocates `len` bytes that start with `contents` and go on with zeros.
    pub(crate) fn holding(base: u64, len: usize, contents: &[u8], read_only: bool) -> Option<Self> {
        let allocation = Self::new(base, len)?;
        allocation.region().fill(0, len, [0; 4]).ok()?;
        allocation.region().write(0, contents).ok()?;
        Some(Self { read_only, ..allocation })
    }

    /// The view through which it is read and written.
    pub fn region(&self) -> Region<'_> {
        Region {
            base: self.base,
            len: self.len,
            words: &self.words,
            written: Some(&self.written),
            read_only: self.read_only,
        }
    }
}
