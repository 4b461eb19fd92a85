//! Runs the pinned clang: through `hip-build` for AMD, and directly for the NVIDIA twin.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use hip_build::Build;

use crate::process::output;
use crate::tree::root;

const CLANG: &str = "clang-22";

pub const COMMON_FLAGS: &[&str] = &[
    "-std=c++20",
    "-O3",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-nogpulib",
    "-nogpuinc",
    "-nostdinc",
    // The default id is a hash of the command line, which holds a temporary path.
    "-fuse-cuid=none",
    // Vectorising the accumulators gains nothing on these targets and nearly doubles the VGPRs.
    "-fno-slp-vectorize",
];

pub const NVIDIA_FLAGS: &[&str] = &[
    "-xcuda",
    "--cuda-device-only",
    "--offload-arch=sm_80",
    // Without these, an installed CUDA toolkit would change the output.
    "--cuda-path=/nonexistent",
    "--cuda-feature=+ptx70",
    "-S",
];

pub fn version() -> Result<String> {
    let text = String::from_utf8(output(Command::new(CLANG).arg("-dumpversion"))?)?;
    Ok(format!("clang {}", text.trim()))
}

pub fn code_object(source: &Path, target: &str) -> Result<Vec<u8>> {
    with_flags(source, &[target], target_flags(target))
}

/// With `--gpu-bundle-output` among the flags, a bundle of `targets`.
pub fn with_flags(source: &Path, targets: &[&str], flags: &[&str]) -> Result<Vec<u8>> {
    let (first, others) = targets.split_first().context("there is no target")?;
    let mut build = Build::new();
    build.compiler(CLANG).freestanding(true).include(root().join(super::SHIPPED_SOURCES));
    build.flags(COMMON_FLAGS).flags(flags);
    build.flags(others.iter().map(|target| format!("--offload-arch={target}")));
    Ok(build.object(root().join(source), first)?.into_bytes())
}

pub fn target_flags(target: &str) -> &'static [&'static str] {
    match target {
        // As is the default on gfx803, this allows v_mac_f32. These targets' fused multiply-add has
        // no two-operand form, and with it the large tiles need more than 128 registers.
        "gfx900" | "gfx904" => &["-fgpu-flush-denormals-to-zero"],
        _ => &[],
    }
}

pub fn ptx(source: &Path) -> Result<Vec<u8>> {
    let mut clang = Command::new(CLANG);
    clang.current_dir(root()).args(COMMON_FLAGS).args(NVIDIA_FLAGS);
    output(clang.args(["-I", super::SHIPPED_SOURCES]).arg(source).args(["-o", "-"]))
}
