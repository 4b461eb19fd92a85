//! Offload bundles: parsing one whole and scanning it must agree.

#![no_main]

use hsaco::Bundle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let images = read(bytes);
    // No mutation gets past a compressed bundle's hash, so compress the input as well.
    if bytes.starts_with(b"__CLANG") {
        assert_eq!(read(&compressed(bytes)), images);
    }
});

/// The images for AMD GPUs that are not empty, sorted.
fn read(bytes: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut scanned = Vec::new();
    let scan = Bundle::scan(bytes, |id, image| {
        if id.split('-').nth(1) == Some("amdgcn") {
            scanned.push(image.to_vec());
        }
    });
    let bundle = Bundle::parse(bytes);
    assert_eq!(scan.is_ok(), bundle.is_ok(), "{scan:?}, but {bundle:?}");
    assert!(scan.ok()?.rest().len() < bytes.len());

    let bundle = bundle.ok()?;
    let mut parsed = Vec::from_iter(bundle.images().filter(|image| !image.is_empty()));
    parsed.sort();
    scanned.sort();
    assert_eq!(parsed, scanned);
    Some(scanned)
}

/// Format 1, with one raw zstd block for each KiB.
fn compressed(plain: &[u8]) -> Vec<u8> {
    let len = u32::try_from(plain.len()).unwrap().to_le_bytes();
    let frame = b"\x28\xb5\x2f\xfd\0\0";
    let mut bundle = [&b"CCOB\x01\0\x01\0"[..], &len, &md5::compute(plain)[..8], frame].concat();
    for block in plain.chunks(1024) {
        bundle.extend(&(block.len() << 3).to_le_bytes()[..3]);
        bundle.extend(block);
    }
    bundle.extend([1, 0, 0]);
    bundle
}
