//! The `CCOB` wrapper: a header, then a plain bundle as one zlib or zstd stream.

use std::io::Read;

use md5::{Digest, Md5};
use miniz_oxide::inflate::{self, TINFLStatus};
use ruzstd::decoding::StreamingDecoder;

use super::reader::Reader;
use super::{damaged, unsupported};
use crate::error::{Error, Result};

pub(super) const MAGIC: &[u8] = b"CCOB";

const ZLIB: u64 = 0;
const ZSTD: u64 = 1;

/// Up to this size, a bundle may be compressed by any ratio.
const SMALL_PLAIN_LEN: u64 = 64 << 20;
const MAX_RATIO: u64 = 1024;
const MAX_PLAIN_LEN: u64 = 4 << 30;
/// The window that zstd's specification asks every decoder to accept.
const COMMON_WINDOW_LEN: u64 = 8 << 20;

/// The plain bundle. Memory grows with what the stream yields, never with what a header claims.
pub(super) fn decompress(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut reader = Reader::new(bytes);
    reader.bytes(MAGIC.len())?;
    let (version, method) = (reader.number(2)?, reader.number(2)?);
    let (total_len, plain_len) = match version {
        1 => (bytes.len() as u64, reader.number(4)?),
        2 => (reader.number(4)?, reader.number(4)?),
        3 => (reader.number(8)?, reader.number(8)?),
        _ => {
            return Err(unsupported(format_args!(
                "its compressed format is version {version}, and versions 1 to 3 are known; \
                 build it with --no-offload-compress"
            )));
        }
    };
    let hash = reader.bytes(8)?;
    let stream = usize::try_from(total_len)
        .ok()
        .and_then(|end| bytes.get(reader.position()..end))
        .ok_or_else(|| {
            damaged(format_args!("it ends after {} bytes, but claims {total_len}", bytes.len()))
        })?;

    let plain_len = within_limits(plain_len, stream.len())?;
    let plain = match method {
        ZLIB => unzlib(stream, plain_len)?,
        ZSTD => unzstd(stream, plain_len)?,
        _ => {
            return Err(unsupported(format_args!(
                "its compression method is {method}, and zlib (0) and zstd (1) are known; \
                 build it with --no-offload-compress"
            )));
        }
    };
    if plain.len() != plain_len {
        return Err(wrong_len(plain_len));
    }
    // LLVM's zstd streams carry no checksum: nothing else would notice a changed instruction.
    if !Md5::digest(&plain).starts_with(hash) {
        return Err(damaged("its contents do not match their hash"));
    }
    Ok(plain)
}

fn within_limits(plain_len: u64, stream_len: usize) -> Result<usize> {
    let limit = (stream_len as u64).saturating_mul(MAX_RATIO).clamp(SMALL_PLAIN_LEN, MAX_PLAIN_LEN);
    usize::try_from(plain_len).ok().filter(|_| plain_len <= limit).ok_or_else(|| {
        unsupported(format_args!(
            "it claims that {stream_len} bytes expand to {plain_len}, and the limit is {limit}; \
             if that is so, build it with --no-offload-compress"
        ))
    })
}

fn unzlib(stream: &[u8], plain_len: usize) -> Result<Vec<u8>> {
    inflate::decompress_to_vec_zlib_with_limit(stream, plain_len).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => wrong_len(plain_len),
            _ => damaged(format_args!("its zlib stream is unreadable ({error})")),
        }
    })
}

fn unzstd(stream: &[u8], plain_len: usize) -> Result<Vec<u8>> {
    let unreadable = |error: &dyn std::error::Error| {
        damaged(format_args!("its zstd stream is unreadable ({error})"))
    };
    // The decoder fills a whole window before it yields a byte, so the window needs a limit too.
    let max_window = (plain_len as u64).next_power_of_two().max(COMMON_WINDOW_LEN);
    let decoder = StreamingDecoder::new_with_max_window_size(stream, max_window)
        .map_err(|error| unreadable(&error))?;
    let mut plain = Vec::new();
    // One byte more than is due, to notice a stream that is too long.
    decoder
        .take(plain_len as u64 + 1)
        .read_to_end(&mut plain)
        .map_err(|error| unreadable(&error))?;
    Ok(plain)
}

fn wrong_len(plain_len: usize) -> Error {
    damaged(format_args!("it does not decompress to the {plain_len} bytes that it claims"))
}
