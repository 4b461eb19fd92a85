//! The kernels of `built_ins.hip` check themselves, and report the line that failed.

use hip_build::Build;
use hip_rs::LaunchConfig;

use crate::{OLDER_COMPILERS, TARGETS, assert_no_line_fails, clang, load, run};

const SOURCE: &str = include_str!("built_ins.hip");

fn check(build: &mut Build, target: &str, wave: u32) {
    let Some(module) = load(build.define("WAVE", wave), SOURCE, target) else { return };

    let config = LaunchConfig::new([2, 3, 5], [4, 3, 2]);
    let indices = run(&module, "coordinates", config, &[0_u32; 720]);
    assert_eq!(indices, Vec::from_iter(5000..5720), "{target}");

    let config = LaunchConfig::new([1, 1, 1], [128, 1, 1]).shared_memory(512);
    for name in ["warps", "barriers", "atomics", "integers", "floats", "halves"] {
        let lines = run(&module, name, config, &[0_u32; 128]);
        assert_no_line_fails(SOURCE, &lines, format_args!("{target}\n{build:?}"));
    }
}

fn native_wave(target: &str) -> u32 {
    if target.starts_with("gfx1") { 32 } else { 64 }
}

#[test]
fn on_each_target() {
    for target in TARGETS.iter().chain(hip_build::NEWER_TARGETS) {
        check(&mut clang(), target, native_wave(target));
    }
}

/// Only compiled: the simulator runs RDNA with 32 lanes, as HIP does.
#[test]
fn the_wave_size_follows_the_flag() {
    load(
        clang().flag("-mwavefrontsize64"),
        "__global__ void k() { static_assert(warpSize == 64); }",
        "gfx1030",
    );
}

#[test]
fn unoptimised() {
    check(clang().opt_level(0).debug(true), "gfx906", 64);
}

#[test]
fn with_older_compilers() {
    for compiler in OLDER_COMPILERS {
        for target in ["gfx803", "gfx1030"] {
            check(clang().compiler(compiler), target, native_wave(target));
        }
    }
}
