//! Environment variables, as `NAME=value` lines, on machines with an old and a new ROCm.

#![no_main]

mod diagnosis;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::sync::LazyLock;

use diagnosis::fixture::*;
use rocm_probe::Machine;

static MACHINES: LazyLock<[Fixture; 2]> = LazyLock::new(|| {
    [
        Fixture::hardware(&[RX_580, RADEON_VII]).rocm("5.5.1"),
        Fixture::healthy(&[RX_7900, RADEON_VII, RAPHAEL]).miopen(6, &["gfx1100"]),
    ]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let variables = bytes.split(|&byte| byte == b'\n').filter_map(|line| {
        let mut halves = line.splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        halves.next().zip(halves.next())
    });
    let root = MACHINES[bytes.len() / 8 % 2].root();
    diagnosis::check(&Machine::with_variables(root, variables.collect()).unwrap(), bytes.len());
});
