//! A machine's files and variables. Each time is that of a whole diagnosis.

use anyhow::{Result, ensure};

use crate::{Case, Parse};

#[allow(dead_code)]
#[path = "../../../internal/rocm-probe/tests/machines/fixture.rs"]
mod fixture;

use fixture::*;

pub const CASES: &[Case] = &[
    ("sysfs: GPUs", 8, |count| diagnosis(Fixture::healthy(&vec![RX_6700; count]))),
    ("`ld.so.cache`: libraries", 2000, loader_cache),
    ("`ld.so.conf`: included files", 10, includes),
    ("a library's dependencies", 20, dependencies),
    ("`LD_LIBRARY_PATH`: folders", 500, |count| {
        diagnosis(one_card().set("LD_LIBRARY_PATH", homes(count)))
    }),
    ("`HIP_VISIBLE_DEVICES`: entries", 8, |count| {
        diagnosis(one_card().set("HIP_VISIBLE_DEVICES", "0,".repeat(count)))
    }),
    ("reading a capture: lines", 100, |count| {
        let add = |machine: Fixture, n| machine.record(&format!("fault read /file{n} 13"));
        diagnosis((0..count).fold(one_card(), add))
    }),
    ("writing a capture: users", 1000, capture),
];

fn one_card() -> Fixture {
    Fixture::healthy(&[RX_6700])
}

fn homes(count: usize) -> String {
    String::from_iter((0..count).map(|n| format!("/home/a{n}:")))
}

fn diagnosis(machine: Fixture) -> Result<Parse> {
    Ok(Box::new(move || {
        ensure!(machine.diagnose().has_usable_gpu());
        Ok(())
    }))
}

fn loader_cache(count: usize) -> Result<Parse> {
    let header = [u32::try_from(count)?, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    let mut table = [b"glibc-ld.so.cache1.1", header.as_flattened()].concat();
    let mut strings = String::new();
    for n in 0..count {
        let path = u32::try_from(48 + 24 * count + strings.len())?;
        table.extend([0x303, path + 5, path, 0, 0, 0].map(u32::to_le_bytes).as_flattened());
        strings += &format!("/lib/lib{n}.so.1\0");
    }
    diagnosis(one_card().file("/etc/ld.so.cache", [table, strings.into()].concat()))
}

fn includes(count: usize) -> Result<Parse> {
    let add = |machine: Fixture, n| {
        machine.file(&format!("/etc/ld.so.conf.d/{n}.conf"), format!("/opt/{n}/lib\n"))
    };
    diagnosis((0..count).fold(one_card(), add))
}

fn dependencies(count: usize) -> Result<Parse> {
    let names = Vec::from_iter((0..count).map(|n| format!("lib{n}.so.1")));
    let add = |machine: Fixture, name| machine.library(&format!("{MULTIARCH}/{name}"), &[]);
    let needs = Vec::from_iter(names.iter().map(String::as_str));
    diagnosis(names.iter().fold(one_card(), add).library("/opt/rocm/lib/libnuma.so.1", &needs))
}

fn capture(count: usize) -> Result<Parse> {
    let machine = one_card().set("TMPDIR", homes(count));
    Ok(Box::new(move || Ok(machine.machine().capture(tempfile::tempdir()?.path())?)))
}
