//! Refusals that depend on a machine's glibc, mounts or processor, and so need a folder.

#![cfg(target_arch = "x86_64")]

use std::fs;

use test_support::Machine as Workshop;

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked, codes_of};

const TORCH: &str = "/venv/lib/python3.12/site-packages/torch/lib";
const HIP: &str = "/opt/rocm/lib/libamdhip64.so.6.4.3";

/// Runs `test` with a C compiler.
fn with_compiler(test: fn(&Workshop)) {
    Workshop::case(|_| unreachable!("no child is started"), |workshop| test(&workshop));
}

/// A library called `name` that needs no C library.
fn build(workshop: &Workshop, name: &str, source: &str, flags: &[&str]) -> Vec<u8> {
    workshop.compile(name, source, &[&["-nostdlib", "-Wl,--no-as-needed"], flags].concat());
    fs::read(workshop.path(name)).unwrap()
}

fn with_version(workshop: &Workshop, name: &str, version: &str) -> Vec<u8> {
    fs::write(workshop.path("versions"), format!("{version} {{ global: *; }};")).unwrap();
    build(workshop, name, "int hsa_init() { return 0; }", &["-Wl,--version-script=versions"])
}

fn with_glibc(machine: Fixture, workshop: &Workshop, release: &str) -> Fixture {
    let libc = with_version(workshop, "libc.so.6", &format!("GLIBC_{release}"));
    machine.file("/usr/lib64/libc.so.6", libc).library("/usr/lib64/libstdc++.so.6", &[])
}

#[test]
fn n16_an_executable_stack_is_refused_from_glibc_2_41_on() {
    with_compiler(|workshop| {
        let asking = |name| build(workshop, name, "", &["-Wl,-z,execstack"]);
        let wheel = || {
            Fixture::hardware(&[RX_6700])
                .file(&format!("{TORCH}/libamdhip64.so"), asking("libamdhip64.so.6"))
                .file(&format!("{TORCH}/libhiprtc.so"), asking("libhiprtc.so.6"))
                .set("VIRTUAL_ENV", "/venv")
        };
        let strict = |machine| with_glibc(machine, workshop, "2.41");
        let mut silent = build(workshop, "libamd_comgr.so.2", "", &[]);
        let header = silent.windows(4).position(|bytes| bytes == b"\x51\xe5\x74\x64").unwrap();
        silent[header..][..4].fill(0);
        let healthy = || strict(Fixture::healthy(&[RX_6700]));
        assert_diagnoses! {
            "a wheel's HIP" => strict(wheel()),
            "an older glibc" => with_glibc(wheel(), workshop, "2.39"),
            "the advised tunable" =>
                strict(wheel()).set("GLIBC_TUNABLES", "glibc.rtld.execstack=2:glibc.malloc.check=0"),
            "it is preloaded" => strict(wheel()).set("LD_PRELOAD", format!("{TORCH}/libamdhip64.so")),
            "an unknown glibc" => wheel(),
            "a dependency that says nothing of its stack" =>
                healthy().file("/opt/rocm/lib/libamd_comgr.so.2.8", silent),
            "only hipRTC" =>
                healthy().rocm("7.0.0").file("/opt/rocm/lib/libhiprtc.so.7", asking("libhiprtc.so.7")),
            "only rocBLAS" =>
                healthy().miopen(6, &["gfx1031"])
                    .file("/opt/rocm/lib/librocblas.so.4.4", asking("librocblas.so.4")),
        }
    });
}

#[test]
fn a_capture_keeps_versions_symbols_mounts_and_the_processors_level() {
    with_compiler(|workshop| {
        let one = || with_glibc(Fixture::healthy(&[RX_6700]), workshop, "2.35");
        let calling = |provider| {
            let source = "int hsa_init(); int hipInit() { return hsa_init(); }";
            build(workshop, "libamdhip64.so.6", source, &[provider, "-Wl,-rpath,$ORIGIN"])
        };
        let built_with = |name, version| {
            let provider = with_version(workshop, name, version);
            (provider, calling(name))
        };
        let (_, for_later_glibc) = built_with("libc.so.6", "GLIBC_2.38");
        let (cxx, for_later_cxx) = built_with("libstdc++.so.6", "GLIBCXX_3.4.30");
        let old_cxx = with_version(workshop, "libstdc++.so.6", "GLIBCXX_3.4.29");
        let (rocr, for_later_rocr) = built_with("libhsa-runtime64.so.1", "ROCR_1");
        let script = ["-Wl,--version-script=versions"];
        let old_rocr = build(workshop, "libhsa-runtime64.so.1", "int hsa_shut_down;", &script);
        let level_3 = build(workshop, "libamdhip64.so.6", "", &["-Wl,-z,x86-64-v3"]);
        let flags = "flags\t: fpu cx16 lahf_lm popcnt pni ssse3 sse4_1 sse4_2 avx\n";
        let mounts = "/dev/a / ext4 rw 0 0\n/dev/b /opt ext4 rw,noexec 0 0\n";
        assert_diagnoses! {
            "built for a later distribution" => one().file(HIP, for_later_glibc),
            "conda's C++ library comes first" =>
                one().file(HIP, for_later_cxx).file("/usr/lib64/libstdc++.so.6", cxx)
                    .file("/conda/lib/libstdc++.so.6", old_cxx).set("LD_LIBRARY_PATH", "/conda/lib"),
            "an older ROCr comes first" =>
                one().file(HIP, for_later_rocr)
                    .file("/opt/rocm/lib/libhsa-runtime64.so.1.15.0", rocr)
                    .file("/old/libhsa-runtime64.so.1", old_rocr).set("LD_LIBRARY_PATH", "/old"),
            "an old processor" => one().file(HIP, &level_3).file("/proc/cpuinfo", flags),
            "an unknown processor" => one().file(HIP, &level_3),
            "a noexec mount" => one().file("/proc/self/mounts", mounts),
            "a mount inside that one" =>
                one().file("/proc/mounts", format!("{mounts}/dev/c /opt/rocm-6.4.3 xfs rw 0 0\n")),
        }
    });
}

#[test]
fn a_library_with_any_byte_changed_is_read_without_a_panic() {
    with_compiler(|workshop| {
        with_version(workshop, "libhsa-runtime64.so.1", "ROCR_1");
        let source = "int hsa_init(); int hipInit() { return hsa_init(); }";
        let flags = ["libhsa-runtime64.so.1", "-Wl,--version-script=versions,-z,x86-64-v2"];
        let whole = build(workshop, "libamdhip64.so.6", source, &flags);
        let machine = Fixture::healthy(&[RX_6700]).file(HIP, &whole);
        assert_eq!(codes_of(&checked(&machine.machine())), ["miopen-not-found"]);
        // The headers and all the tables but the dynamic one are at the start.
        let read = (0..1400).flat_map(|at| [(at, 0x01), (at, 0xff)]).filter(|&(at, flip)| {
            let mut bytes = whole.clone();
            bytes[at] ^= flip;
            fs::write(machine.path(HIP), bytes).unwrap();
            rocm_probe::Linkage::read(&machine.path(HIP)).is_ok()
        });
        assert!((2000..2800).contains(&read.count()));
    });
}

#[test]
fn n17_a_whole_system_with_no_gcc_is_told_to_install_it() {
    with_compiler(|workshop| {
        let machine = Fixture::hardware(&[RX_6700]).rocm("7.1.1").miopen(7, &["gfx1031"]);
        let machine = machine.folder("/usr/bin").file("/etc/os-release", "ID=ubuntu\n");
        assert_eq!(checked(&machine.machine()).findings, [], "a few files are no evidence");
        let findings = checked(&with_glibc(machine, workshop, "2.39").machine()).findings;
        assert_eq!(Vec::from_iter(findings.iter().map(|f| &f.fix)), ["run `sudo apt install g++`"]);
    });
}
