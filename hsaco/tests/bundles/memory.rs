//! Small bundles that ask for more memory than there is get an error, and never abort the process.

use hsaco::Bundle;

use crate::writer::{self, ZLIB, ZSTD};
use test_support::with_memory_cap;

const BLOCK: usize = 128 << 10;
const NO_MEMORY: &str = "which this process cannot have";

/// The first block of a plain bundle whose one entry fills the rest of its `len` bytes.
fn first_block(len: usize) -> Vec<u8> {
    let id = b"hipv4-amdgcn-amd-amdhsa--gfx906";
    let numbers = [1, BLOCK, len - BLOCK, id.len()].map(|number| (number as u64).to_le_bytes());
    let mut block = [b"__CLANG_OFFLOAD_BUNDLE__", numbers.as_flattened(), id].concat();
    block.resize(BLOCK, 0);
    block
}

/// It really inflates to `first` and zeros, `len` bytes in all. Padding keeps the ratio legal.
fn bomb(first: &[u8], len: usize, window_log: u8) -> Vec<u8> {
    let frame_header = [0x28, 0xb5, 0x2f, 0xfd, 0, (window_log - 10) << 3];
    let (raw, zeros, last) = ([0, 0, 0x10], [0x02, 0, 0x10, 0], [1, 0, 0]);
    let mut stream =
        [&frame_header[..], &raw, first, &zeros.repeat(len / BLOCK - 1), &last].concat();
    stream.resize(stream.len().max(len / 1024), 0);
    writer::wrapped(3, ZSTD, len as u64, &[0; 8], &stream)
}

#[track_caller]
fn assert_refused(bundle: &[u8], finding: &str) {
    for error in [Bundle::parse(bundle).unwrap_err(), Bundle::scan(bundle, |_, _| ()).unwrap_err()]
    {
        assert!(error.to_string().contains(finding), "{error}");
    }
}

#[test]
fn a_claim_of_gigabytes_is_refused() {
    with_memory_cap(100, || {
        for method in [ZLIB, ZSTD] {
            let mut bundle = writer::compressed(3, method, crate::PLAIN);
            bundle[16..24].copy_from_slice(&(3_u64 << 30).to_le_bytes());
            assert_refused(&bundle, "the limit is 67108864");
        }
    });
}

#[test]
fn gigabytes_that_are_no_bundle_are_refused_by_their_start() {
    with_memory_cap(100, || assert_refused(&bomb(&[0; BLOCK], 4 << 30, 17), "not a plain bundle"));
}

#[test]
fn an_entry_of_gigabytes_is_refused() {
    with_memory_cap(100, || assert_refused(&bomb(&first_block(4 << 30), 4 << 30, 17), NO_MEMORY));
}

#[test]
fn a_window_that_does_not_fit_is_refused() {
    with_memory_cap(100, || {
        for window_log in [26, 27, 31] {
            assert_refused(&bomb(&first_block(4 << 30), 4 << 30, window_log), NO_MEMORY);
        }
    });
}

/// The hash is compared last, so that finding shows that all was decompressed.
#[test]
fn what_fits_is_read_to_its_end() {
    let len = 10 << 20;
    with_memory_cap(100, || assert_refused(&bomb(&first_block(len), len, 24), "match their hash"));
}
