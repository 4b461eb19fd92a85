//! The cache among other writers, damage and failures.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use hip_files::{Cache, fingerprint};
use tempfile::TempDir;

const LIMIT: usize = 1 << 16;

fn cache_in(folder: &Path) -> Cache {
    Cache::new(folder.join("caches/ours"), LIMIT)
}

/// With "old" stored for "key".
fn setting() -> (TempDir, Cache) {
    let folder = tempfile::tempdir().unwrap();
    let cache = cache_in(folder.path());
    assert_eq!(cache.get("key").unwrap(), None);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    cache.put("key", b"old").unwrap();
    (folder, cache)
}

fn value(cache: &Cache, key: &str) -> Vec<u8> {
    cache.get(key).unwrap().unwrap()
}

/// This program again, running only `child`, after the shell has run `preparation`.
fn writer(folder: &Path, job: &str, preparation: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{preparation}\nexec \"$0\" child --exact --ignored --nocapture")]);
    command.arg(std::env::current_exe().unwrap()).env("FOLDER", folder).env("JOB", job);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[test]
#[ignore = "other tests run it as a process"]
fn child() {
    let (Some(folder), Ok(job)) = (std::env::var_os("FOLDER"), std::env::var("JOB")) else {
        return;
    };
    let cache = cache_in(folder.as_ref());
    match job.as_str() {
        "once" => eprintln!("{:?}", cache.put("key", &[1; LIMIT / 2]).map_err(|e| e.kind())),
        "capped" => {
            let cache = Cache::new(Path::new(&folder).join("caches/ours"), 256 << 20);
            let found = cache.get("key").map(|_| ()).map_err(|error| error.to_string());
            eprintln!("{found:?} {:?}", cache.put("key", b"new"));
        }
        "often" => (0..100_000).for_each(|count: u32| {
            cache.put("key", &[count as u8; LIMIT / 2]).unwrap();
            eprintln!("written");
        }),
        name => std::thread::scope(|scope| {
            for thread in 0..4 {
                let cache = &cache;
                scope.spawn(move || {
                    for entry in 0..5 {
                        let key = format!("{name} {thread} {entry}");
                        cache.put(&key, key.as_bytes()).unwrap();
                        cache.put("shared", &[thread; LIMIT / 2]).unwrap();
                        assert_eq!(value(cache, "shared").len(), LIMIT / 2);
                    }
                });
            }
        }),
    }
}

#[test]
fn the_fingerprint_is_fnv_1a() {
    assert_eq!(
        [fingerprint(b""), fingerprint(b"foobar")],
        ["cbf29ce484222325", "85944171f73967e8"]
    );
}

#[test]
fn threads_of_several_processes_lose_no_entry() {
    let (folder, names) = (tempfile::tempdir().unwrap(), ["a", "b", "c"]);
    for process in names.map(|name| writer(folder.path(), name, "").spawn().unwrap()) {
        let output = process.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    for name in names {
        for key in (0..20).map(|count| format!("{name} {} {}", count / 5, count % 5)) {
            assert_eq!(value(&cache_in(folder.path()), &key), key.as_bytes());
        }
    }
}

#[test]
fn a_killed_writer_leaves_a_whole_entry() {
    let (folder, cache) = setting();
    for delay in 0..20 {
        let mut process = writer(folder.path(), "often", "").spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "written");
        std::thread::sleep(Duration::from_micros(137 * delay));
        process.kill().unwrap();
        process.wait().unwrap();
        assert_eq!(value(&cache, "key").len(), LIMIT / 2);
    }
}

/// A limit on the size of files stops a write midway: with a fatal signal, or with an error as a
/// full disk does.
#[test]
fn a_write_that_is_cut_short_keeps_the_old_entry() {
    let (folder, cache) = setting();
    let failed = writer(folder.path(), "once", "trap '' XFSZ; ulimit -f 1").output().unwrap();
    assert_eq!(failed.stderr, b"Err(FileTooLarge)\n");
    assert_eq!(cache.path("key").parent().unwrap().read_dir().unwrap().count(), 1);
    let killed = writer(folder.path(), "once", "ulimit -c 0; ulimit -f 1").output().unwrap();
    assert_eq!(killed.status.code(), None);
    assert_eq!(value(&cache, "key"), b"old");
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed_and_can_be_replaced() {
    let (_folder, cache) = setting();
    let whole = fs::read(cache.path("key")).unwrap();
    for place in 0..whole.len() {
        let mut changed = whole.clone();
        changed[place] ^= 1;
        for damaged in [&whole[..place], &changed] {
            fs::write(cache.path("key"), damaged).unwrap();
            assert_eq!(cache.get("key").unwrap_err().to_string(), "it is damaged");
        }
    }
    cache.put("key", b"new").unwrap();
    assert_eq!(value(&cache, "key"), b"new");
}

#[test]
fn another_keys_file_is_no_entry() {
    let (_folder, cache) = setting();
    fs::rename(cache.path("key"), cache.path("ke")).unwrap();
    assert_eq!(cache.get("ke").unwrap(), None);
}

#[test]
fn a_huge_file_is_neither_read_nor_written() {
    let (_folder, cache) = setting();
    fs::File::options().write(true).open(cache.path("key")).unwrap().set_len(1 << 40).unwrap();
    let refusal = "it is past the limit of 65536 bytes";
    assert_eq!(cache.get("key").unwrap_err().to_string(), refusal);
    cache.put("key", b"new").unwrap();
    assert_eq!(cache.put("key", &[0; LIMIT]).unwrap_err().to_string(), refusal);
    assert_eq!(value(&cache, "key"), b"new");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_outgrows_the_limit_or_the_memory_is_refused_and_replaced() {
    let (folder, cache) = setting();
    for (len, refusal) in
        [(1 << 40, "it is past the limit of 268435456 bytes"), (200 << 20, "out of memory")]
    {
        fs::File::options().write(true).open(cache.path("key")).unwrap().set_len(len).unwrap();
        let output = writer(folder.path(), "capped", "ulimit -v 100000").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), format!("Err({refusal:?}) Ok(())\n"));
        assert_eq!(value(&cache, "key"), b"new");
    }
}

#[test]
fn a_later_version_is_left_alone_at_any_size() {
    let (_folder, cache) = setting();
    for length in [0, 2 * LIMIT] {
        let later = [&b"hip-rs cache 12\n"[..], &vec![0xff; length]].concat();
        fs::write(cache.path("key"), &later).unwrap();
        for error in [cache.get("key").unwrap_err(), cache.put("key", b"new").unwrap_err()] {
            assert!(error.to_string().contains("version 12"), "{error}");
        }
        assert_eq!(fs::read(cache.path("key")).unwrap(), later);
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_not_followed() {
    let (folder, cache) = setting();
    let precious = folder.path().join("precious");
    fs::write(&precious, "notes").unwrap();
    std::os::unix::fs::symlink(&precious, cache.path("link")).unwrap();
    assert_eq!(cache.put("link", b"new").unwrap_err().to_string(), "it is not a plain file");
    assert_eq!(fs::read(precious).unwrap(), b"notes");
}

#[test]
fn a_read_only_entry_is_read_and_kept() {
    let (_folder, cache) = setting();
    let mut permissions = cache.path("key").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(cache.path("key"), permissions).unwrap();
    assert_eq!(cache.put("key", b"new").unwrap_err().to_string(), "it is read-only");
    assert_eq!(value(&cache, "key"), b"old");
}
