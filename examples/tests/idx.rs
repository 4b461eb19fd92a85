//! The IDX reader on random damage, and on gzip bombs with little memory.

#[cfg(target_os = "linux")]
#[path = "../src/mnist/idx.rs"]
mod idx;

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

fn header(shape: [u32; 3]) -> Vec<u8> {
    [&[0, 0, 8, 3], shape.map(u32::to_be_bytes).as_flattened()].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn read(bytes: &[u8], item_shape: &[usize]) -> Result<Vec<u8>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    idx::read(file.path(), item_shape).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_damaged_file_is_refused_or_read_as_it_is() {
    let mut random = fastrand::Rng::with_seed(28);
    let elements = Vec::from_iter((0..24).map(|_| random.u8(..)));
    let plain = [header([4, 2, 3]), elements.clone()].concat();
    let mut accepted = 0;
    for (file, is_gzipped) in [(gzip(&plain), true), (plain, false)].iter().cycle().take(2000) {
        let mut file = file.clone();
        let place = random.usize(..file.len());
        match random.u8(..4) {
            0 => file.truncate(place),
            1 => file.insert(place, random.u8(..)),
            _ => file[place] = random.u8(..),
        }
        if let Ok(found) = read(&file, &[2, 3]) {
            assert_eq!(found, if *is_gzipped { &elements } else { &file[16..] });
            accepted += 1;
        }
    }
    assert!((200..1000).contains(&accepted), "{accepted}");
}

/// Gzip members may follow each other, so these really inflate to 2 GiB.
#[test]
#[cfg(target_os = "linux")]
fn gzip_bombs_are_refused_with_little_memory() {
    test_support::with_memory_cap(100, || {
        let zeros = gzip(&vec![0; 1 << 20]).repeat(2048);
        for (items, finding) in [
            (10, "it goes on after the 10 items"),
            (1_000_000, "need 784000000 bytes, and there is less memory"),
            (u32::MAX, "the limit is 1000000"),
        ] {
            let bomb = [&gzip(&header([items, 28, 28]))[..], &zeros].concat();
            let error = read(&bomb, &[28, 28]).unwrap_err();
            assert!(error.contains(finding), "{error}");
        }
    });
}
