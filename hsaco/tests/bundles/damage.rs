//! Each lie that a bundle can tell is refused by the check meant for it.

use hsaco::{Bundle, ErrorKind};

use crate::writer::{self, FORMATS, ZLIB, ZSTD};
use crate::{COMPRESSED, PLAIN};

// Offsets in `PLAIN`, and in its second entry, which is the first for a GPU.
const ENTRY_COUNT: usize = 24;
const IMAGE_OFFSET: usize = 86;
const IMAGE_LEN: usize = 94;
const ID_LEN: usize = 102;
// Offsets in a compressed bundle of format 3.
const VERSION: usize = 4;
const TOTAL_LEN: usize = 8;
const PLAIN_LEN: usize = 16;
const HASH: usize = 24;

#[track_caller]
fn assert_refused(bundle: &[u8], kind: ErrorKind, finding: &str) {
    let error = Bundle::parse(bundle).unwrap_err();
    assert!(error.to_string().contains(finding), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

fn patched(bundle: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut bundle = bundle.to_vec();
    bundle[offset..][..bytes.len()].copy_from_slice(bytes);
    bundle
}

#[track_caller]
fn assert_damaged(bundle: &[u8], offset: usize, value: u64, finding: &str) {
    assert_refused(&patched(bundle, offset, &value.to_le_bytes()), ErrorKind::Damaged, finding);
}

/// A zstd stream of `blocks` times 128 KiB of zeros, at four bytes a block.
fn zstd_bomb(window_log: u8, blocks: usize) -> Vec<u8> {
    let frame_header = [0x28, 0xb5, 0x2f, 0xfd, 0, (window_log - 10) << 3];
    let (block, last_block) = ([0x02, 0, 0x10, 0], [0x03, 0, 0x10, 0]);
    [&frame_header[..], &block.repeat(blocks - 1), &last_block].concat()
}

#[test]
fn other_files_are_not_bundles() {
    for other in [&[][..], b"CCO", &PLAIN[..23], include_bytes!("../data/scale-gfx906.hsaco")] {
        assert!(!Bundle::is_bundle(other));
        assert_refused(other, ErrorKind::NotACodeObject, "not an offload bundle");
    }
}

#[test]
fn every_truncation_is_refused() {
    for (bundle, magic_len) in [(PLAIN, 24), (COMPRESSED, 4)] {
        for len in magic_len..bundle.len() {
            assert_refused(&bundle[..len], ErrorKind::Damaged, &format!("ends after {len} "));
        }
    }
    // Format 1 does not state its length, so its stream has to show the cut.
    for method in [ZLIB, ZSTD] {
        let bundle = writer::compressed(1, method, PLAIN);
        for len in (20..bundle.len()).step_by(97) {
            assert_refused(&bundle[..len], ErrorKind::Damaged, "stream is unreadable");
        }
    }
}

#[test]
fn a_lying_table_is_refused() {
    assert_damaged(PLAIN, IMAGE_OFFSET, PLAIN.len() as u64, "gfx1030\" claims");
    assert_damaged(PLAIN, IMAGE_OFFSET, u64::MAX, "gfx1030\" claims");
    assert_damaged(PLAIN, IMAGE_LEN, u64::MAX, "gfx1030\" claims");
    assert_damaged(PLAIN, IMAGE_OFFSET, 8, "gfx1030\" overlaps");
    assert_damaged(PLAIN, IMAGE_LEN, 0x2001, "gfx1100\" overlaps");
    assert_damaged(PLAIN, ID_LEN, u64::MAX, "a name of");
    assert_damaged(&PLAIN[..40], ENTRY_COUNT, 4096, "within its header");
    let countless = patched(PLAIN, ENTRY_COUNT, &4097_u64.to_le_bytes());
    assert_refused(&countless, ErrorKind::Unsupported, "4097 entries");
}

#[test]
fn a_lying_compressed_header_is_refused() {
    for method in [ZLIB, ZSTD] {
        let bundle = writer::compressed(3, method, PLAIN);
        assert_damaged(&bundle, TOTAL_LEN, 31, "but claims 31");
        assert_damaged(&bundle, TOTAL_LEN, u64::MAX, "but claims");
        assert_damaged(&bundle, TOTAL_LEN, 100, "stream is unreadable");
        for plain_len in [0, PLAIN.len() - 1, PLAIN.len() + 1, 64 << 20] {
            assert_damaged(&bundle, PLAIN_LEN, plain_len as u64, "does not decompress to");
        }
        assert_damaged(&bundle, HASH, 0, "do not match their hash");
    }
    for (format, finding) in [
        ([0, 0, 1], "version 0"),
        ([4, 0, 1], "version 4, which is newer"),
        ([3, 0, 2], "method is 2, which is newer"),
    ] {
        assert_refused(&patched(COMPRESSED, VERSION, &format), ErrorKind::Unsupported, finding);
    }
}

#[test]
fn compression_does_not_nest() {
    for (version, method) in FORMATS {
        let nested = writer::compressed(version, method, COMPRESSED);
        assert_refused(&nested, ErrorKind::Damaged, "not a plain bundle");
    }
}

#[test]
fn decompression_bombs_are_refused() {
    let bomb = |plain_len, stream: &[u8]| writer::wrapped(3, ZSTD, plain_len, &[0; 8], stream);
    let terabyte = zstd_bomb(17, 8 << 20);
    assert_refused(&bomb(1 << 40, &terabyte), ErrorKind::Unsupported, "limit is 4294967296");
    assert_refused(&bomb(1000, &terabyte), ErrorKind::Damaged, "does not decompress to");
    let gigabyte = zstd_bomb(17, 8 << 10);
    assert_refused(&bomb(1 << 30, &gigabyte), ErrorKind::Unsupported, "limit is 67108864");
    let wide_window = zstd_bomb(27, 8 << 10);
    assert_refused(&bomb(1000, &wide_window), ErrorKind::Damaged, "stream is unreadable");
}
