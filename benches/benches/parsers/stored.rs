//! The disk cache, hip-build's record and IDX.

use std::io::Write;

use anyhow::{Error, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use hip_files::Cache;
use tempfile::{NamedTempFile, TempDir};

use crate::{Case, Parse};

#[path = "../../../examples/src/mnist/idx.rs"]
mod idx;
#[allow(unused)]
#[path = "../../../hip-build/src/record/text.rs"]
mod record;

pub const CASES: &[Case] = &[
    ("a tuning entry: bytes", 300, cache_entry),
    ("a hipRTC entry: bytes", 1_000_000, cache_entry),
    ("`record.txt`: files", 500, build_record),
    ("gzipped IDX: pictures", 60_000, pictures),
];

fn cache_entry(len: usize) -> Result<Parse> {
    let folder = TempDir::new()?;
    let cache = move || Cache::new(folder.path().into(), 256 << 20);
    cache().put("key", &vec![1; len])?;
    Ok(Box::new(move || {
        ensure!(cache().get("key")?.is_some_and(|value| value.len() == len));
        Ok(())
    }))
}

fn build_record(count: usize) -> Result<Parse> {
    let files = vec![("0123456789abcdef", "$CARGO_MANIFEST_DIR/kernels/include/tile.h"); count];
    let text = record::Record { files, ..Default::default() }.to_string();
    Ok(Box::new(move || {
        ensure!(record::Record::parse(text.as_bytes()).map_err(Error::msg)?.files.len() == count);
        Ok(())
    }))
}

fn pictures(count: usize) -> Result<Parse> {
    let file = NamedTempFile::new()?;
    let mut encoder = GzEncoder::new(file.as_file(), Compression::fast());
    encoder
        .write_all([0x803, u32::try_from(count)?, 28, 28].map(u32::to_be_bytes).as_flattened())?;
    // A fifth of each is ink, as in MNIST.
    let (mut random, mut picture) = (fastrand::Rng::with_seed(28), [0; 784]);
    for _ in 0..count {
        random.fill(&mut picture[300..450]);
        encoder.write_all(&picture)?;
    }
    encoder.finish()?;
    Ok(Box::new(move || {
        ensure!(idx::read(file.path(), &[28, 28])?.len() == 784 * count);
        Ok(())
    }))
}
