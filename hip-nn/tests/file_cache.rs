//! What the system's cache holds of a file after its tensors have been loaded.

#![cfg(target_os = "linux")]

use std::fs;

use hip_nn::safetensors::{Reader, Writer};
use hip_nn::{DataType, Result};
use test_support::file_cache::{cached_bytes, evict};

/// None ends at a page's end, and the last takes several pieces.
const LENGTHS: [usize; 6] = [300_001, 7, 500_003, 90_001, 700_001, 2_500_001];

#[test]
fn an_integrated_gpu_has_the_only_copy() -> Result<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (path, mut writer) = (&folder.path().join("model.safetensors"), Writer::new());
    let all = Vec::from_iter(0..LENGTHS[5] as u32 + 6);
    let values = |index: usize| &all[index..][..LENGTHS[index]];
    for (index, length) in LENGTHS.into_iter().enumerate() {
        writer.add_slice(&index.to_string(), values(index), &[length])?;
    }
    writer.save(path)?;
    if !evict(path) {
        test_support::skip("this file system keeps its files in memory");
        return Ok(());
    }

    let cached_after = |target, reader: Reader| -> Result<usize> {
        let stream = &hip_sim::device(target).unwrap().create_stream()?;
        for (index, length) in LENGTHS.into_iter().enumerate() {
            assert_eq!(reader.data_type(&index.to_string()), Some(DataType::U32));
            let tensor = reader.tensor::<u32>(stream, &index.to_string(), &[length])?;
            assert!(tensor.to_vec(stream)? == values(index));
        }
        Ok(cached_bytes(path))
    };
    // SAFETY: nothing changes the file.
    let mapped = || unsafe { Reader::open(path)?.mapped() };
    assert_eq!(cached_after("gfx1103", Reader::open(path)?)?, 0);
    assert_eq!(cached_after("gfx1103", mapped()?)?, 0);
    let size = fs::read(path).unwrap().len();
    assert_eq!(cached_after("gfx1103", Reader::open(path)?)?, 0, "it was cached at the start");

    assert!(cached_after("gfx1103", mapped()?.keep_cached())? >= size);
    assert!(evict(path));
    assert!(cached_after("gfx1100", Reader::open(path)?)? >= size);
    Ok(())
}
