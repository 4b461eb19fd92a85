//! Writes the bundles that LLVM will not: it prefers zstd to zlib, and it never lies.

use ruzstd::encoding::{CompressionLevel, compress_to_vec};

pub const ZLIB: u16 = 0;
pub const ZSTD: u16 = 1;

/// Every format version with every method.
pub const FORMATS: [(u16, u16); 6] =
    [(1, ZLIB), (1, ZSTD), (2, ZLIB), (2, ZSTD), (3, ZLIB), (3, ZSTD)];

pub fn compressed(version: u16, method: u16, plain: &[u8]) -> Vec<u8> {
    let stream = match method {
        ZLIB => miniz_oxide::deflate::compress_to_vec_zlib(plain, 6),
        _ => compress_to_vec(plain, CompressionLevel::Fastest),
    };
    wrapped(version, method, plain.len() as u64, &md5::compute(plain)[..8], &stream)
}

pub fn wrapped(version: u16, method: u16, plain_len: u64, hash: &[u8], stream: &[u8]) -> Vec<u8> {
    let stream_len = stream.len() as u64;
    let sizes = match version {
        1 => plain_len.to_le_bytes()[..4].to_vec(),
        2 => [&(24 + stream_len).to_le_bytes()[..4], &plain_len.to_le_bytes()[..4]].concat(),
        _ => [(32 + stream_len).to_le_bytes(), plain_len.to_le_bytes()].concat(),
    };
    [&b"CCOB"[..], &version.to_le_bytes(), &method.to_le_bytes(), &sizes, hash, stream].concat()
}
