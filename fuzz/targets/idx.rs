//! IDX files, gzipped or not: what is read is what the file holds.

#![no_main]

use std::io::Write;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

#[path = "../../examples/src/mnist/idx.rs"]
mod idx;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let found = read(bytes);
    if bytes.starts_with(&[0, 0]) {
        assert!(found.iter().flatten().all(|elements| bytes.ends_with(elements)));
        let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
        gzip.write_all(bytes).unwrap();
        assert_eq!(read(&gzip.finish().unwrap()), found);
    }
});

/// As labels, as small pictures and as MNIST's.
fn read(bytes: &[u8]) -> [Option<Vec<u8>>; 3] {
    std::fs::write(FILE.path(), bytes).unwrap();
    [&[][..], &[2, 3], &[28, 28]].map(|shape| idx::read(FILE.path(), shape).ok())
}
