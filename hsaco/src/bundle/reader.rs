//! Reads the little-endian fields of a bundle's header in turn.

use super::errors::damaged;
use crate::error::Result;

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        let field = self.bytes[self.position..].get(..len).ok_or_else(|| {
            damaged(format_args!("it ends after {} bytes, within its header", self.bytes.len()))
        })?;
        self.position += len;
        Ok(field)
    }

    /// An unsigned number of `width` bytes, at most 8.
    pub(super) fn number(&mut self, width: usize) -> Result<u64> {
        Ok(self.bytes(width)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }
}
