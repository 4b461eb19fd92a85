//! Several bundles in a row, as a linker leaves them in `.hip_fatbin`.

use hsaco::{Bundle, Error};

use crate::writer::{FORMATS, compressed};
use crate::{COMPRESSED, PLAIN, images};

/// Each bundle's compressed format and images.
type Contents = Vec<(Option<u32>, Vec<Vec<u8>>)>;

fn scan_all(mut rest: &[u8]) -> Result<Contents, Error> {
    let mut bundles = Vec::new();
    while !rest.is_empty() {
        let mut images = Vec::new();
        let scanned = Bundle::scan(rest, |_, image| images.push(image.to_vec()))?;
        bundles.push((scanned.compressed_format(), images));
        rest = scanned.rest();
    }
    Ok(bundles)
}

#[test]
fn bundles_of_every_format_follow_each_other_with_or_without_padding() {
    let mut parts = vec![(None, PLAIN.to_vec()), (Some(3), COMPRESSED.to_vec())];
    parts
        .extend(FORMATS.map(|(format, how)| (Some(format.into()), compressed(format, how, PLAIN))));
    for padding in [0, 1, 4095] {
        let padded = parts.iter().map(|(_, part)| [part, &vec![0; padding][..]].concat());
        let section = padded.collect::<Vec<_>>().concat();
        let expected: Contents = parts.iter().map(|(to, part)| (*to, images(part))).collect();
        assert!(scan_all(&section).unwrap() == expected, "padding of {padding}");
    }
}

#[test]
fn entries_beyond_the_buffered_start_are_whole_and_may_hold_a_magic_number() {
    let contents = [b"CCOB".repeat(1 << 20), b"abc".repeat(1 << 18), b"last".to_vec()];
    let id = b"hipv4-amdgcn-amd-amdhsa--gfx906";
    let mut plain = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &3_u64.to_le_bytes()].concat();
    let offsets = [4096, 4096 + (4 << 20), 6 << 20];
    for (offset, image) in offsets.iter().zip(&contents) {
        plain.extend([*offset, image.len(), id.len()].map(|n| (n as u64).to_le_bytes()).concat());
        plain.extend(id);
    }
    for (offset, image) in offsets.iter().zip(&contents) {
        plain.resize(*offset, 0);
        plain.extend(image);
    }
    let found = scan_all(&[compressed(2, crate::writer::ZLIB, &plain), plain].concat()).unwrap();
    assert!(found == [(Some(2), contents.to_vec()), (None, contents.to_vec())]);
}

#[test]
fn a_changed_hash_a_missing_end_and_trailing_bytes_are_refused() {
    let mut changed = COMPRESSED.to_vec();
    changed[24] ^= 1;
    let message = |bytes: &[u8]| scan_all(bytes).unwrap_err().to_string();
    assert!(message(&changed).contains("do not match their hash"));
    assert!(message(&PLAIN[..PLAIN.len() - 1]).contains("it ends after"));
    assert!(message(&[PLAIN, b"\0\0text"].concat()).contains("not an offload bundle"));
}
