//! Runs a build script as a process, with no Cargo around it.

#![cfg(target_os = "linux")]

mod defaults;
mod record;

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

#[test]
#[ignore = "other tests run it as a process"]
fn build_script() {
    let Ok(settings) = std::env::var("SETTINGS") else { return };
    let mut build = hip_build::Build::new();
    for setting in settings.split_whitespace() {
        match setting {
            "sample" => {
                build.targets(["gfx803", "gfx906:xnack-"]).include("inc").define("OFFSET", "1 + 1")
            }
            "prebuilt" => build.prebuilt("built"),
            "first-list" => build.targets(hip_build::DEFAULT_TARGETS),
            target => build.target(target),
        };
    }
    build.compile(["scale.hip"]).unwrap_or_else(|error| panic!("{error}"));
}

/// A copy of a committed package.
fn sample(name: &str) -> TempDir {
    let package = TempDir::new().unwrap();
    let sample = format!("{}/tests/samples/{name}/.", env!("CARGO_MANIFEST_DIR"));
    assert!(
        Command::new("cp").args(["-r", &sample]).arg(package.path()).status().unwrap().success()
    );
    package
}

/// A build that succeeded.
#[derive(Debug)]
struct Built {
    /// What `include_kernels!` would read.
    index: String,
    /// What the script told Cargo.
    printed: String,
}

/// With no compiler among the `variables`, there is none, and the script has 100 MB of memory.
fn build(package: &Path, settings: &str, variables: &[(&str, &str)]) -> Result<Built, String> {
    let limit = if variables.is_empty() { "ulimit -v 100000 &&" } else { "" };
    let output = Command::new("/bin/sh")
        .args(["-c", &format!("{limit} exec \"$0\" build_script --exact --ignored --nocapture")])
        .arg(std::env::current_exe().unwrap())
        .current_dir(package)
        .envs([("OUT_DIR", package.join("out")), ("CARGO_MANIFEST_DIR", package.into())])
        .envs([("SETTINGS", settings), ("CARGO_PKG_NAME", "sample"), ("RUST_BACKTRACE", "0")])
        .env("HIP_BUILD_COMPILER", "none")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let index = fs::read_to_string(package.join("out/hip-build/scale.rs")).unwrap();
    Ok(Built { index, printed: String::from_utf8(output.stdout).unwrap() })
}

#[track_caller]
fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}
