//! The disk cache's files, the values that hipRTC keeps in them, and hip-build's `record.txt`.

#![no_main]

use std::sync::LazyLock;

use hip_files::{Cache, fingerprint};
use record::Record;
use tempfile::TempDir;

#[path = "../../hip-build/src/record/text.rs"]
mod record;
#[path = "../../hip-rs/src/rtc/cache/value.rs"]
mod value;

const LIMIT: usize = 8192;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The input as a file, and then with its checksum made right.
    let body = bytes.splitn(3, |&byte| byte == b'\n').last().unwrap();
    let key_len = body.windows(2).position(|pair| pair == b"\n\n").unwrap_or(0);
    let key = String::from_utf8_lossy(&body[..key_len]);
    let mended = [format!("hip-rs cache 1\n{}\n", fingerprint(body)).as_bytes(), body].concat();
    let cache = Cache::new(FOLDER.path().to_owned(), LIMIT);
    let get = |file: &[u8]| {
        std::fs::write(cache.path(&key), file).unwrap();
        let found = cache.get(&key);
        std::fs::remove_file(cache.path(&key)).unwrap();
        found
    };
    assert!(get(bytes).is_err() || bytes == mended);
    let found = get(&mended);
    assert_eq!(found.is_ok(), mended.len() <= LIMIT);
    if let Ok(Some(found)) = found {
        assert_eq!([key.as_bytes(), b"\n\n", &found].concat(), body);
        read_compilation(&found);
    }

    // A carriage return before a line's end is dropped, as Git may have added it.
    if let Some(record) = Record::parse(bytes).ok().filter(|_| !bytes.contains(&b'\r')) {
        assert_eq!(Record::parse(record.to_string().as_bytes()), Ok(record));
    }
});

fn read_compilation(stored: &[u8]) {
    for (texts, image) in (1..4).filter_map(|count| value::decode(stored, count)) {
        assert_eq!(value::encode(texts, image), stored);
        _ = hsaco::CodeObject::parse(image);
    }
}
