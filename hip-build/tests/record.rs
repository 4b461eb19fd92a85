//! A committed folder of prebuilt objects, with version 1 of the record, and no compiler.
//!
//! The sample is never changed: later formats get samples of their own.

#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const RECORD: &str = "built/scale/record.txt";

#[test]
#[ignore = "other tests run it as a process"]
fn build_script() {
    if std::env::var_os("IS_BUILD_SCRIPT").is_some() {
        let mut build = hip_build::Build::new();
        build.targets(["gfx803", "gfx906:xnack-"]).include("inc").define("OFFSET", "1 + 1");
        build.prebuilt("built").compile(["scale.hip"]).unwrap_or_else(|error| panic!("{error}"));
    }
}

fn sample() -> TempDir {
    let package = TempDir::new().unwrap();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/prebuilt-v1/.");
    assert!(
        Command::new("cp").args(["-r", sample]).arg(package.path()).status().unwrap().success()
    );
    package
}

/// What `include_kernels!` would read, or the error. The script has 100 MB of memory.
fn build(package: &Path) -> Result<String, String> {
    let output = Command::new("sh")
        .args(["-c", "ulimit -v 100000 && exec \"$0\" build_script --exact --ignored --nocapture"])
        .arg(std::env::current_exe().unwrap())
        .current_dir(package)
        .envs([("OUT_DIR", package.join("out")), ("CARGO_MANIFEST_DIR", package.into())])
        .envs([("IS_BUILD_SCRIPT", "1"), ("CARGO_PKG_NAME", "sample"), ("RUST_BACKTRACE", "0")])
        .env("HIP_BUILD_COMPILER", "none")
        .output()
        .unwrap();
    fs::read_to_string(package.join("out/hip-build/scale.rs"))
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn version_1_serves_without_a_compiler() {
    let index = build(sample().path()).unwrap();
    for object in ["built/scale/gfx803.hsaco", "built/scale/gfx906_xnack-.hsaco"] {
        assert!(index.contains(object), "{index}");
    }
}

#[test]
fn huge_files_and_folders_are_refused_unread() {
    for (file, refusal) in [
        (RECORD, "record.txt is past the limit of 4194304 bytes"),
        ("inc/factor.h", "inc/factor.h: it is past the limit of 2 GiB"),
    ] {
        let package = sample();
        let path = package.path().join(file);
        fs::File::options().write(true).open(&path).unwrap().set_len(1 << 40).unwrap();
        let error = build(package.path()).unwrap_err();
        assert!(error.contains(refusal), "{error}");

        fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
        let error = build(package.path()).unwrap_err();
        assert!(error.contains(&format!("{file}: it is not a plain file")), "{error}");
    }
}
