use std::fs;
use std::path::{Path, PathBuf};

use hip_files::Cache;
use hip_rs::rtc::{Compiled, Program};
use tempfile::tempdir;

use super::{compile_with, is_rerun_with};
use crate::mock::rtc::{WARNING, compiler, requests};
use crate::{GFX803, GFX1030};

/// Each call has a compiler of its own, as a new process would.
fn compile(caches: &Path, program: &Program) -> Compiled {
    compile_with(&compiler("mock", Some(caches)), program, "gfx803").unwrap()
}

fn entries(caches: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(caches.join("hiprtc")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// It has a header, an option and two name expressions. Its entry never changes.
fn sample() -> (Program, PathBuf) {
    let program = Program::new("sample.hip", "#include \"axpy.h\"")
        .header("axpy.h", "// a header")
        .option("-O2")
        .name_expression("axpy<float>")
        .name_expression("reverse");
    (program, Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cache-version-1"))
}

#[test]
fn version_1_is_read() {
    let (program, caches) = sample();
    let copy = tempdir().unwrap();
    let [entry] = &entries(&caches)[..] else { panic!("the sample is one entry") };
    fs::create_dir(copy.path().join("hiprtc")).unwrap();
    fs::copy(entry, copy.path().join(entry.strip_prefix(&caches).unwrap())).unwrap();

    let compiled = compile(copy.path(), &program);
    assert!(compiled.is_from_cache());
    assert_eq!(compiled.lowered_name("axpy<float>").unwrap(), "axpy");
    assert_eq!(compiled.log(), "warning: a sample\n");
    assert!(compiled.code_object().kernel("reverse").is_some());
}

#[test]
fn a_variable_that_adds_options_is_part_of_the_key() {
    if is_rerun_with("a_variable_that_adds_options", "HIPRTC_COMPILE_OPTIONS_APPEND", "-O1") {
        let ((program, sample), caches) = (sample(), tempdir().unwrap());
        compile(caches.path(), &program);
        assert_ne!(entries(caches.path())[0].file_name(), entries(&sample)[0].file_name());
    }
}

#[test]
fn a_variable_that_names_a_folder_stops_the_caching() {
    if is_rerun_with("a_variable_that_names_a_folder", "HIPRTC_COMPILE_OPTIONS_APPEND", "-O1 -I.") {
        let caches = tempdir().unwrap();
        compile(caches.path(), &sample().0);
        assert_eq!(entries(caches.path()), [] as [PathBuf; 0]);
    }
}

#[test]
fn a_hit_has_all_of_the_result_and_any_change_is_a_miss() {
    let caches = tempdir().unwrap();
    let base = |source| Program::new("key.hip", source).header("a.h", "a").option("-DA");
    let programs = [
        base("x"),
        base("y"),
        base("x").header("a.h", "b"),
        base("x").header("b.h", ""),
        base("x").option("-DB"),
        base("x").name_expression("-DB"),
        base("x").name_expression("axpy<1>").name_expression("reverse"),
        base("x").name_expression("reverse").name_expression("axpy<1>"),
        Program::new("key.hip", "x").header("a.ha", "").option("-DA"),
        Program::new("key2.hip", "x").header("a.h", "a").option("-DA"),
    ];
    for is_hit in [false, true] {
        for program in &programs {
            let compiled = compile(caches.path(), program);
            assert_eq!(compiled.is_from_cache(), is_hit, "{program:?}");
            assert_eq!((compiled.log(), compiled.code_object().bytes()), (WARNING, GFX803));
            assert_eq!(compiled.lowered_name("axpy<1>").unwrap_or("axpy"), "axpy");
        }
        for (identity, target) in
            [("newer", "gfx803"), ("mock", "gfx906"), ("mock", "gfx906:xnack-")]
        {
            let compiled =
                compile_with(&compiler(identity, Some(caches.path())), &programs[0], target);
            assert_eq!(compiled.unwrap().is_from_cache(), is_hit, "{identity}, {target}");
        }
    }
    assert_eq!(requests("key.hip").len(), 12);
}

#[test]
fn a_bad_entry_is_compiled_again_and_replaced() {
    let (caches, program) =
        (tempdir().unwrap(), Program::new("bad.hip", "").name_expression("axpy"));
    compile(caches.path(), &program);
    let path = &entries(caches.path())[0];
    let whole = fs::read(path).unwrap();
    let is_mended =
        || !compile(caches.path(), &program).is_from_cache() && fs::read(path).unwrap() == whole;

    let mut changed = whole.clone();
    changed[whole.len() / 2] ^= 1;
    for damaged in [&[][..], &whole[..whole.len() - 1], &changed] {
        fs::write(path, damaged).unwrap();
        assert!(is_mended());
    }

    // With a right checksum.
    let key = Vec::from_iter(String::from_utf8_lossy(&whole).lines().skip(2).take(3)).join("\n");
    let with_image = |image: &[u8]| [b"axpy\0\0", image].concat();
    for value in [b"axpy".to_vec(), with_image(&GFX803[..900]), with_image(GFX1030)] {
        Cache::new(caches.path().join("hiprtc"), 1 << 20).put(&key, &value).unwrap();
        assert!(is_mended());
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    // Unlike a read-only folder, this stops root too.
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..2 {
        assert!(!compile(not_a_folder.path(), &Program::new("homeless.hip", "")).is_from_cache());
    }
}

#[test]
fn failures_and_programs_that_read_files_are_not_kept() {
    let caches = tempdir().unwrap();
    let plain = || Program::new("files.hip", "");
    // SAFETY: the mock reads no options.
    let forced = unsafe { plain().unchecked_option("-include").unchecked_option("a.h") };
    let texts = [
        "\n # include </home/a.h>",
        "#include \"../a.h\"",
        "#include FROM_A_MACRO",
        "#include_next <a.h>",
        "#import \"/a.h\"",
        "#embed \"/a.bin\"",
        r#"asm(".incbin \"a.bin\"");"#,
    ];
    compile(caches.path(), &forced);
    for text in texts {
        compile(caches.path(), &Program::new("files.hip", text));
        compile(caches.path(), &plain().header("a.h", text));
    }
    for option in ["-I.", "-fprofile-use", "-fsanitize-ignorelist=Cargo.toml"] {
        compile(caches.path(), &plain().option(option));
    }
    for source in ["#error", "// cut short"] {
        let program = Program::new("files.hip", source);
        compile_with(&compiler("mock", Some(caches.path())), &program, "gfx803").unwrap_err();
    }
    assert_eq!(entries(caches.path()), [] as [PathBuf; 0]);
}

/// Our own kernels' headers are like the first.
#[test]
fn an_upward_include_is_kept_only_if_it_leads_to_another_header() {
    for (path, is_kept) in [
        ("\"../c/d.h\"", true),
        ("\"../../top.h\"", true),
        ("\"../top.h\"", false),
        ("\"../../../top.h\"", false),
        ("<../c/d.h>", false),
    ] {
        let (caches, program) = (tempdir().unwrap(), Program::new("upward.hip", ""));
        let program = program.header("top.h", "").header("a/c/d.h", "");
        compile(caches.path(), &program.header("a/b/from.h", format!("#include {path}")));
        assert_eq!(entries(caches.path()).len(), usize::from(is_kept), "{path}");
    }
}

#[test]
fn threads_that_want_the_same_program_compile_it_once() {
    let (caches, program) = (tempdir().unwrap(), Program::new("shared.hip", ""));
    let (compiler, start) = (compiler("mock", Some(caches.path())), std::sync::Barrier::new(8));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                start.wait();
                compile_with(&compiler, &program, "gfx803").unwrap()
            });
        }
    });
    assert_eq!(requests("shared.hip").len(), 1);
}
