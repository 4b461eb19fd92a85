//! Past each limit, a diagnosis names the file or leaves the excess out, in little memory.

use std::fs;

use rocm_probe::{Linkage, Machine};

use crate::fixture::*;
use crate::garbled::{everything_in, huge};
use crate::transcript::{capture, checked, codes_of};
use test_support::with_memory_cap;

const HIP: &str = "/opt/rocm/lib/libamdhip64.so.6.4.3";

fn healthy() -> Fixture {
    Fixture::healthy(&[RX_6700]).miopen(6, &["gfx1031"])
}

#[track_caller]
fn assert_says(machine: &Fixture, text: &str) {
    let findings = machine.diagnose().findings;
    assert!(findings.iter().any(|finding| finding.summary.contains(text)), "{findings:#?}");
}

#[test]
fn any_file_may_be_huge() {
    with_memory_cap(100, || {
        let mut machine = healthy().file("/etc/ld.so.conf", "").file("/etc/ld.so.cache", "");
        machine = huge(machine, "/etc/ld.so.cache");
        assert_says(&machine, "too large");
        for path in everything_in(machine.root()).iter().filter(|path| !path.is_symlink()) {
            _ = fs::File::options().write(true).open(path).map(|file| file.set_len(1 << 36));
        }
        assert!(!checked(&machine.machine()).has_usable_gpu());
        let error = Machine::at(huge(machine.file(RECORD, ""), RECORD).root()).err().unwrap();
        assert!(error.to_string().ends_with("too large"), "{error}");
    });
}

#[test]
fn a_file_in_sysfs_has_at_most_64_kib() {
    let (machine, path) = (healthy(), format!("{NODES}/1/properties"));
    let mut text = fs::read(machine.path(&path)).unwrap();
    text.resize(64 << 10, b'\n');
    let machine = machine.file(&path, &text);
    assert!(machine.diagnose().has_usable_gpu());
    text.push(b'\n');
    assert_says(&machine.file(&path, &text), "too large");
}

#[test]
fn there_are_at_most_1024_nodes_and_cards() {
    let node = |machine: Fixture, number| machine.folder(&format!("{NODES}/{number}"));
    assert_says(&(2..=1024).fold(healthy(), node), "too large");
    let card = |machine: Fixture, domain| {
        machine.file(&format!("/sys/bus/pci/devices/{domain:04x}:01:00.0/vendor"), "0x1002")
    };
    let machine = (1..=1024).fold(healthy(), card);
    assert_says(&machine, "too large");
    assert_eq!(machine.diagnose().gpus.len(), 1024);
}

/// Each link is another file to the reader, and each includes them all.
#[test]
fn long_configurations_that_include_each_other_take_little_memory() {
    with_memory_cap(100, || {
        for line_len in [250, 4000] {
            let folders = format!("/{}\n", "x".repeat(line_len)).repeat(250);
            let text = format!("include /etc/*.conf\n{folders}");
            let link = |machine: Fixture, n| machine.link(&format!("/etc/{n}.conf"), "ld.so.conf");
            let machine = (0..300).fold(healthy().file("/etc/ld.so.conf", text), link);
            assert!(machine.diagnose().has_usable_gpu());
        }
    });
}

#[test]
fn a_loader_cache_of_endless_paths_takes_little_memory() {
    with_memory_cap(100, || {
        let (count, name) = (1000, b"libc.so.6\0");
        let strings = 48 + 24 * count;
        let header = [count, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
        let entry = [0x303, strings, strings + 10, 0, 0, 0].map(u32::to_le_bytes);
        let entries = entry.as_flattened().repeat(count as usize);
        let mut cache = [b"glibc-ld.so.cache1.1", header.as_flattened(), &entries, name].concat();
        cache.resize(15 << 20, b'/');
        cache.push(0);
        assert!(
            !codes_of(&healthy().file("/etc/ld.so.cache", cache).diagnose())
                .contains(&"file-damaged")
        );
    });
}

#[test]
fn a_library_needs_at_most_512_names_of_64_kib_in_all() {
    let needing = |count, len| {
        let linkage = Linkage { needs: vec!["x".repeat(len); count], ..Linkage::default() };
        let machine = healthy().file(HIP, linkage.to_elf());
        Linkage::read(&machine.path(HIP)).map(|read| read.needs.len()).map_err(|e| e.to_string())
    };
    assert_eq!(needing(512, 128), Ok(512));
    for (count, len) in [(513, 1), (512, 129)] {
        assert_eq!(needing(count, len), Err("it is no library: too large".into()));
    }
}

#[test]
fn a_path_that_the_kernel_would_refuse_leads_nowhere() {
    let is_usable = |detours| {
        let path = format!("{}{HIP}", "/opt/..".repeat(detours));
        healthy().set("HIP_RS_LIBRARY", path).diagnose().has_usable_gpu()
    };
    assert_eq!([is_usable(500), is_usable(600)], [true, false]);
}

#[test]
fn a_captured_variable_is_no_longer_than_linux_allows() {
    let opens = |len| {
        let record = format!("hip-doctor capture, version 1\nvariable HOME {}\n", "x".repeat(len));
        Machine::at(healthy().file(RECORD, record).root()).is_ok()
    };
    assert_eq!([opens(128 << 10), opens((128 << 10) + 1)], [true, false]);
}

#[test]
fn thousands_of_users_each_get_an_alias() {
    let homes = |name| String::from_iter((2..3000).map(|n| format!("/home/{name}{n}:")));
    let folder = capture(&healthy().set("ROCM_PATH", homes("ada")).machine());
    assert!(fs::read_to_string(folder.path().join(&RECORD[1..])).unwrap().contains(&homes("user")));
}
