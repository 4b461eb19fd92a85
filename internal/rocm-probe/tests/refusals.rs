//! Small libraries that the system's loader refuses. Each is given to the real loader and to the
//! diagnosis in one child process, and the two must agree.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

use std::fs;
use std::path::Path;

use hip_sys::internal::load_hip;
use rocm_probe::find_cut_short;
use test_support::{FAKE_HIP, Machine};

const HIP: &str = "lib/libamdhip64.so.6";
const ROCR: &str = "lib/libhsa-runtime64.so.1";
const CHOSEN: (&str, &str) = ("HIP_RS_LIBRARY", "~/lib");
const WORKS: &str = "loader: loads\n";

fn load_and_diagnose(_root: &Path) -> String {
    let findings = rocm_probe::Machine::this().diagnose().findings;
    let findings = findings.iter().filter(|finding| finding.code.starts_with("hip-"));
    let files = findings.map(|finding| format!("{}: {finding}\n", finding.code));
    let loaded = match load_hip(&|name| find_cut_short(name, None)) {
        Ok(_) => "loads".to_owned(),
        Err(error) => {
            let text = error.to_string();
            Vec::from_iter(text.lines().nth(1).into_iter().chain(text.lines().last())).join("; ")
        }
    };
    format!("loader: {}\n{}", loaded.trim(), String::from_iter(files))
}

/// Builds a HIP that also has `source`, and looks beside itself.
fn hip(machine: &Machine, source: &str, flags: &[&str]) {
    let usual = ["-DMAJOR=6", "-Wl,--no-as-needed,--enable-new-dtags,-rpath,$ORIGIN"];
    machine.compile(HIP, &format!("{FAKE_HIP}{source}"), &[&usual, flags].concat());
}

/// Builds `file` with `hsa_init` in this version of its symbols.
fn versioned(machine: &Machine, file: &str, version: &str) {
    fs::write(machine.path("versions"), format!("{version} {{ global: *; }};")).unwrap();
    machine.compile(file, "int hsa_init() { return 0; }", &["-Wl,--version-script=versions"]);
}

fn patch(machine: &Machine, file: &str, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(machine.path(file)).unwrap();
    change(&mut bytes);
    fs::write(machine.path(file), bytes).unwrap();
}

/// The loader's line has `said` and `fix`, and the diagnosis has one finding: `code`, with `fix`.
#[track_caller]
fn assert_both(outcome: &str, said: &str, code: &str, fix: &str) {
    let [loader, files] = Vec::from_iter(outcome.lines())[..] else { panic!("{outcome}") };
    assert!(loader.contains(said) && loader.contains(fix), "{outcome}");
    assert!(files.starts_with(code) && files.contains(fix), "{outcome}");
}

const CALLS_ROCR: &str = "int hsa_init(); int start() { return hsa_init(); }";

#[test]
fn each_flaw_in_a_header_has_its_fix() {
    Machine::case(load_and_diagnose, |machine| {
        let (reinstall, replace) = ("reinstall the package that ~/lib/", "with the 64-bit build");
        versioned(&machine, ROCR, "ROCR_1");
        hip(&machine, CALLS_ROCR, &[ROCR]);
        assert_eq!(machine.run(&[CHOSEN]), WORKS);
        for (at, byte, said, fix) in [
            (0, b'#', "invalid ELF header", reinstall),
            (4, 1, "wrong ELF class", replace),
            (5, 2, "not little-endian", replace),
            (6, 2, "version ident", reinstall),
            (7, 64, "OS ABI invalid", reinstall),
            (8, 1, "ABI version invalid", reinstall),
            (15, 1, "nonzero padding", reinstall),
            (16, 1, "only ET_DYN and ET_EXEC", reinstall),
            (16, 2, "cannot dynamically load executable", reinstall),
            (18, 183, "No such file or directory", replace),
            (20, 2, "ELF file version", reinstall),
            (54, 57, "phentsize", reinstall),
            (56, 0, "no loadable segments", reinstall),
            (64 + 8, 1, "aligned", reinstall),
        ] {
            // Of a dependency for another processor, the loader says only that it is missing.
            for file in if at == 18 { &[HIP][..] } else { &[HIP, ROCR] } {
                let whole = fs::read(machine.path(file)).unwrap();
                patch(&machine, file, |bytes| bytes[at] = byte);
                assert_both(&machine.run(&[CHOSEN]), said, "hip-damaged", fix);
                fs::write(machine.path(file), whole).unwrap();
            }
        }
    });
}

#[test]
fn a_file_that_is_cut_short_is_never_mapped() {
    Machine::case(load_and_diagnose, |machine| {
        versioned(&machine, ROCR, "ROCR_1");
        hip(&machine, CALLS_ROCR, &[ROCR]);
        for file in [ROCR, HIP] {
            patch(&machine, file, |bytes| bytes.truncate(2000));
            let fix = format!("reinstall the package that ~/{file} came from");
            assert_both(&machine.run(&[CHOSEN]), "file too short", "hip-damaged", &fix);
        }
    });
}

#[test]
fn hip_sys_alone_passes_over_a_hip_that_is_cut_short() {
    let load = |_: &Path| format!("{:?}", hip_sys::Api::system().map(|api| api.path()));
    Machine::case(load, |machine| {
        hip(&machine, "", &[]);
        patch(&machine, HIP, |bytes| bytes.truncate(2000));
        machine.install_hip("lib/libamdhip64.so.5", 5);
        assert_eq!(machine.run(&[CHOSEN]), r#"Ok(Some("~/lib/libamdhip64.so.5"))"#);
    });
}

#[test]
fn a_refused_library_on_the_loaders_path_is_not_called_absent() {
    Machine::case(load_and_diagnose, |machine| {
        hip(&machine, "", &["-Wl,-z,nodlopen"]);
        let by_name = [("HIP_RS_LIBRARY", "libamdhip64.so.6"), ("LD_LIBRARY_PATH", "~/lib")];
        assert_both(&machine.run(&by_name), "cannot be dlopen()ed", "hip-refused", "LD_PRELOAD=");

        let fix = "`export LD_PRELOAD=~/lib/libamdhip64.so.6$";
        assert_both(&machine.run(&[CHOSEN]), "cannot be dlopen()ed", "hip-refused", fix);
        assert_eq!(machine.run(&[CHOSEN, ("LD_PRELOAD", "~/lib/libamdhip64.so.6")]), WORKS);
    });
}

#[test]
fn a_lacking_version_is_blamed_on_the_right_library() {
    Machine::case(load_and_diagnose, |machine| {
        // Linked against a C library of the future, and loaded with this machine's.
        versioned(&machine, "future/libc.so.6", "GLIBC_2.99");
        hip(&machine, CALLS_ROCR, &["-nostdlib", "future/libc.so.6"]);
        let fix = "glibc cannot be updated on its own";
        assert_both(&machine.run(&[CHOSEN]), "`GLIBC_2.99' not found", "hip-refused", fix);

        versioned(&machine, ROCR, "ROCR_2");
        hip(&machine, CALLS_ROCR, &[ROCR]);
        versioned(&machine, "old/libhsa-runtime64.so.1", "ROCR_1");
        let outcome = machine.run(&[CHOSEN, ("LD_LIBRARY_PATH", "~/old")]);
        assert_both(&outcome, "`ROCR_2' not found", "hip-refused", "out of LD_LIBRARY_PATH");
        assert!(outcome.ends_with("comes first: take ~/old out of LD_LIBRARY_PATH\n"), "{outcome}");
        assert_eq!(machine.run(&[CHOSEN]), WORKS);

        versioned(&machine, "new/libstdc++.so.6", "GLIBCXX_3.4.99");
        hip(&machine, CALLS_ROCR, &["new/libstdc++.so.6"]);
        versioned(&machine, "miniconda3/lib/libstdc++.so.6", "GLIBCXX_3.4.29");
        let outcome = machine.run(&[CHOSEN, ("LD_LIBRARY_PATH", "~/miniconda3/lib")]);
        assert_both(&outcome, "`GLIBCXX_3.4.99' not found", "hip-refused", "`conda install");
    });
}

#[test]
fn a_function_that_an_older_rocr_lacks_is_named() {
    Machine::case(load_and_diagnose, |machine| {
        for style in ["-Wl,--hash-style=gnu", "-Wl,--hash-style=sysv"] {
            machine.compile(ROCR, "int hsa_shut_down() { return 0; }", &[style]);
            hip(&machine, CALLS_ROCR, &[ROCR, style]);
            let fix = "another release of the library that has hsa_init";
            assert_both(&machine.run(&[CHOSEN]), "undefined symbol: hsa_init", "hip-refused", fix);
        }
        hip(&machine, &format!("__attribute__((weak)) {CALLS_ROCR}"), &[ROCR]);
        assert_eq!(machine.run(&[CHOSEN]), WORKS);
    });
}

#[test]
fn a_lack_of_static_tls_shows_only_in_the_loader_and_its_fix_works() {
    Machine::case(load_and_diagnose, |machine| {
        let source = "__thread char big[40000]; char *mine() { return big; }";
        hip(&machine, source, &["-ftls-model=initial-exec"]);
        let outcome = machine.run(&[CHOSEN]);
        let setting =
            outcome.split(['`', '$']).find_map(|p| p.strip_prefix("export GLIBC_TUNABLES="));
        assert!(outcome.contains("cannot allocate memory in static TLS block"), "{outcome}");
        assert_eq!(machine.run(&[CHOSEN, ("GLIBC_TUNABLES", setting.unwrap())]), WORKS);
    });
}

#[test]
fn a_level_of_x86_that_the_processor_lacks_is_named() {
    Machine::case(load_and_diagnose, |machine| {
        // A property note that asks for level 5, which no processor has.
        let note = r#"__asm__(".pushsection .note.gnu.property, \"a\"; .balign 8; .long 4, 16, 5;"
            ".asciz \"GNU\"; .long 0xc0008002, 4, 16, 0; .popsection");"#;
        hip(&machine, note, &["-fcf-protection=none"]);
        assert_both(&machine.run(&[CHOSEN]), "ISA level", "hip-refused", "for plain x86-64");
        hip(&machine, &note.replace("4, 16, 0", "4, 2, 0"), &["-fcf-protection=none"]);
        assert_eq!(machine.run(&[CHOSEN]), WORKS);
    });
}

/// Which way it goes depends on this machine's glibc.
#[test]
fn n16_the_files_tell_whether_this_glibc_allows_an_executable_stack() {
    Machine::case(load_and_diagnose, |machine| {
        hip(&machine, "", &["-Wl,-z,execstack"]);
        let outcome = machine.run(&[CHOSEN]);
        if outcome != WORKS {
            let fix = "`patchelf --clear-execstack ~/lib/libamdhip64.so.6`";
            assert_both(&outcome, "cannot enable executable stack", "hip-refused", fix);
        }
    });
}

/// These take a security module, a limit or a mount that a test cannot set up.
#[test]
fn the_loaders_other_complaints_have_their_fixes() {
    for (complaint, fix) in [
        ("cannot enable executable stack as shared object requires: Permission denied", "patchelf"),
        ("failed to map segment from shared object", "`findmnt -T '/my lib/h.so'` shows noexec"),
        ("cannot restore segment prot after reloc: Permission denied", "textrel_shlib_t"),
        ("cannot open shared object file: Permission denied", "chmod a+r '/my lib/h.so'"),
        ("cannot open shared object file: Operation not permitted", "fapolicyd"),
        ("cannot open shared object file: Too many open files", "ulimit -n"),
        ("cannot create shared object descriptor: Cannot allocate memory", "ulimit -v"),
        ("rebuild shared object with IBT support enabled", "GLIBC_TUNABLES"),
        ("unexpected reloc type 0x2a", "reinstall"),
        ("something new", "repair the installation"),
    ] {
        let text = format!("/my lib/h.so: {complaint}");
        let found = hip_sys::internal::Refusal::fix_for("/my lib/h.so".as_ref(), &text);
        assert!(found.contains(fix), "{complaint}: {found}");
    }
}
