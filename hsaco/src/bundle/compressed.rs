//! The `CCOB` wrapper: a header, then a plain bundle as one zlib or zstd stream.

use super::entries;
use super::errors::{damaged, newer, reserve, unsupported};
use super::reader::Reader;
use super::stream::{self, Stream};
use crate::error::{Error, Result};

pub(super) const MAGIC: &[u8] = b"CCOB";

/// Up to this size, a bundle may be compressed by any ratio.
const SMALL_PLAIN_LEN: u64 = 64 << 20;
const MAX_RATIO: u64 = 1024;
const MAX_PLAIN_LEN: u64 = 4 << 30;
const CHUNK_LEN: usize = 64 << 10;

/// The plain bundle.
pub(super) fn decompress(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut decompressor = Decompressor::new(bytes)?;
    let mut plain = decompressor.start()?;
    if plain.len() < decompressor.plain_len {
        // What is no bundle is refused before it costs time or memory.
        entries::parse(&plain, decompressor.plain_len)?;
        decompressor.append(decompressor.plain_len, &mut plain)?;
    }
    decompressor.finish()?;
    Ok(plain)
}

/// The `plain_len` bytes of a bare zstd frame, under the same limits as a bundle.
pub(crate) fn decompress_zstd(frame: &[u8], plain_len: u64) -> Result<Vec<u8>> {
    let plain_len = within_limits(plain_len, frame.len())?;
    let stream = Stream::new(stream::ZSTD, frame, plain_len)?;
    let mut source = Decompressor {
        format: 0,
        plain_len,
        position: 0,
        total_len: frame.len(),
        expected_hash: &[],
        hash: md5::Context::new(),
        stream,
    };
    let mut plain = Vec::new();
    source.append(plain_len, &mut plain)?;
    source.finish().map(|_| plain)
}

/// Whether small numbers for the format and the method follow the magic number, and a stream
/// starts where a header of any format might end.
pub(super) fn is_likely(bytes: &[u8]) -> bool {
    const LONGEST_HEADER: usize = 64;
    let Some([1..=31, 0, method, 0, rest @ ..]) = bytes.strip_prefix(MAGIC) else { return false };
    let start = &rest[..rest.len().min(LONGEST_HEADER)];
    stream::may_start_in(u64::from(*method), start)
}

/// Yields the plain bundle in pieces.
pub(super) struct Decompressor<'a> {
    pub(super) format: u32,
    pub(super) plain_len: usize,
    /// How much of the plain bundle has been yielded.
    position: usize,
    total_len: usize,
    expected_hash: &'a [u8],
    hash: md5::Context,
    stream: Stream<'a>,
}

impl<'a> Decompressor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        reader.bytes(MAGIC.len())?;
        let (format, method) = (reader.number(2)? as u32, reader.number(2)?);
        let (total_len, plain_len) = match format {
            1 => (bytes.len() as u64, reader.number(4)?),
            2 => (reader.number(4)?, reader.number(4)?),
            3 => (reader.number(8)?, reader.number(8)?),
            0 => {
                return Err(unsupported("its compressed format is version 0, and none is below 1"));
            }
            _ => return Err(newer(format_args!("format is version {format}"))),
        };
        let expected_hash = reader.bytes(8)?;
        let input = usize::try_from(total_len)
            .ok()
            .and_then(|end| bytes.get(reader.position()..end))
            .ok_or_else(|| {
                damaged(format_args!("it ends after {} bytes, but claims {total_len}", bytes.len()))
            })?;
        let plain_len = within_limits(plain_len, input.len())?;
        Ok(Self {
            format,
            plain_len,
            position: 0,
            total_len: reader.position() + input.len(),
            expected_hash,
            hash: md5::Context::new(),
            stream: Stream::new(method, input, plain_len)?,
        })
    }

    /// The first bytes of the plain bundle: enough to hold any table.
    pub(super) fn start(&mut self) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        self.append(self.plain_len.min(entries::MAX_TABLE_LEN), &mut start)?;
        Ok(start)
    }

    /// Adds the plain bundle's bytes up to offset `end` to `buffer`.
    ///
    /// Room is reserved first, so a lack of it is an error at once. Until it is filled, it costs
    /// only addresses.
    pub(super) fn append(&mut self, end: usize, buffer: &mut Vec<u8>) -> Result<()> {
        reserve(buffer, end.saturating_sub(self.position))?;
        self.advance(end, |chunk| buffer.extend_from_slice(chunk))
    }

    /// Gives `take` the plain bundle's bytes up to offset `end`.
    pub(super) fn advance(&mut self, end: usize, mut take: impl FnMut(&[u8])) -> Result<()> {
        let mut buffer = vec![0; end.saturating_sub(self.position).min(CHUNK_LEN)];
        while self.position < end {
            let wanted = buffer.len().min(end - self.position);
            let len = self.stream.read(&mut buffer[..wanted])?;
            if len == 0 {
                return Err(self.wrong_len());
            }
            self.hash.consume(&buffer[..len]);
            take(&buffer[..len]);
            self.position += len;
        }
        Ok(())
    }

    /// Checks the length and the hash, and returns how many bytes the compressed bundle takes.
    pub(super) fn finish(mut self) -> Result<usize> {
        self.advance(self.plain_len, |_| ())?;
        if self.stream.read(&mut [0])? > 0 {
            return Err(self.wrong_len());
        }
        // LLVM's zstd streams carry no checksum: nothing else would notice a changed instruction.
        if !self.hash.finalize().starts_with(self.expected_hash) {
            return Err(damaged("its contents do not match their hash"));
        }
        // Format 1 has no total length, and ends where its stream does.
        Ok(self.total_len - if self.format == 1 { self.stream.unread_len() } else { 0 })
    }

    fn wrong_len(&self) -> Error {
        let len = self.plain_len;
        damaged(format_args!("it does not decompress to the {len} bytes that it claims"))
    }
}

/// The most bytes that `stream_len` compressed ones may claim to hold.
pub(crate) fn most_expansion(stream_len: usize) -> u64 {
    (stream_len as u64).saturating_mul(MAX_RATIO).max(SMALL_PLAIN_LEN)
}

fn within_limits(plain_len: u64, stream_len: usize) -> Result<usize> {
    let limit = most_expansion(stream_len).min(MAX_PLAIN_LEN);
    usize::try_from(plain_len).ok().filter(|_| plain_len <= limit).ok_or_else(|| {
        unsupported(format_args!(
            "it claims that {stream_len} bytes expand to {plain_len}, and the limit is {limit}; \
             if that is so, build it with --no-offload-compress"
        ))
    })
}
