//! A machine's files: sysfs, the loader's cache and configuration, libraries and a capture's record.
//!
//! The input is a list of edits to a healthy machine, so this target needs no seeds.

#![no_main]

mod diagnosis;

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use diagnosis::fixture::*;
use rocm_probe::Machine;

const SAMPLE: &str =
    include_str!("../../internal/rocm-probe/tests/machines/data/record-version-1.txt");
const MOST_EDITS: usize = 6;

enum Contents {
    File(Vec<u8>),
    Link(Vec<u8>),
    Absent,
}

/// The machine, and all in it but folders. No path leads through a link, so edits stay inside.
static HEALTHY: LazyLock<(Fixture, Vec<(PathBuf, Contents)>)> = LazyLock::new(|| {
    let machine = Fixture::healthy(&[RX_6700, RADEON_VII])
        .miopen(6, &["gfx1031"])
        .file("/etc/ld.so.conf", "include /etc/ld.so.conf.d/*.conf\n")
        .file("/etc/ld.so.conf.d/rocm.conf", "# ROCm\n/opt/rocm/lib\n")
        .file("/etc/ld.so.cache", loader_cache("libnuma.so.1"))
        .file("/etc/group", "video:x:44:\nrender:x:109:user\n")
        .file("/etc/hostname", "engine\n")
        .file("/etc/modprobe.d/amdgpu.conf", "blacklist amdgpu\n")
        .file("/proc/version", "Linux version 6.8.0-generic\n")
        .file("/opt/rocm/.info/version", "6.4.3-128\n")
        .file("/usr/share/libdrm/amdgpu.ids", "73DF,\tC1,\tAMD Radeon RX 6700 XT\n");
    let mut files = vec![(machine.path(RECORD), Contents::Absent)];
    collect(machine.root(), &mut files);
    files.sort_by(|one, other| one.0.cmp(&other.0));
    (machine, files)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (machine, files) = &*HEALTHY;
    let mut edited = Vec::new();
    let mut rest = bytes;
    while let Some((&[file, kind, place, len], tail)) = rest.split_first_chunk()
        && edited.len() < MOST_EDITS
    {
        let new;
        (new, rest) = tail.split_at(tail.len().min(len.into()));
        let file @ (path, healthy) = &files[usize::from(file) % files.len()];
        put(path, &edit(healthy, kind, place, new));
        edited.push(file);
    }
    let variables = [("HOME", "/home/user")].into_iter().collect();
    if let Ok(machine) = Machine::with_variables(machine.root(), variables) {
        diagnosis::check(&machine, bytes.len());
    }
    edited.into_iter().for_each(|(path, healthy)| put(path, healthy));
});

fn edit(healthy: &Contents, kind: u8, place: u8, new: &[u8]) -> Contents {
    let mut bytes = match healthy {
        Contents::File(bytes) | Contents::Link(bytes) => bytes.clone(),
        Contents::Absent => SAMPLE.into(),
    };
    let start = (usize::from(kind >> 7) << 8 | usize::from(place)) % (bytes.len() + 1);
    let end = match kind % 8 {
        0 => return Contents::Absent,
        1 => return Contents::Link(new.to_vec()),
        2 => bytes.len(),
        3 | 4 => start,
        _ => bytes.len().min(start + new.len()),
    };
    bytes.splice(start..end, new.iter().copied());
    if let Contents::Link(_) = healthy { Contents::Link(bytes) } else { Contents::File(bytes) }
}

fn put(path: &Path, contents: &Contents) {
    _ = fs::remove_file(path);
    match contents {
        Contents::File(bytes) => fs::write(path, bytes).unwrap(),
        // No link can be empty or hold a zero byte.
        Contents::Link(target) => _ = symlink(OsStr::from_bytes(target), path),
        Contents::Absent => {}
    }
}

fn collect(folder: &Path, files: &mut Vec<(PathBuf, Contents)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.read_link() {
            Ok(target) => files.push((path, Contents::Link(target.as_os_str().as_bytes().into()))),
            Err(_) if path.is_dir() => collect(&path, files),
            Err(_) => files.push((path.clone(), Contents::File(fs::read(path).unwrap()))),
        }
    }
}

/// With one library. Its name is the end of its path, as `ldconfig` writes it.
fn loader_cache(name: &str) -> Vec<u8> {
    let name_start = 73 + MULTIARCH.len() as u32;
    let numbers = [1, 0, 0, 0, 0, 0, 0, 0x303, name_start, 72, 0, 0, 0].map(u32::to_le_bytes);
    let path = format!("{MULTIARCH}/{name}\0");
    [b"glibc-ld.so.cache1.1", numbers.as_flattened(), path.as_bytes()].concat()
}
