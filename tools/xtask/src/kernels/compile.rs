//! Runs the pinned clang.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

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

pub const AMD_FLAGS: &[&str] = &[
    "-xhip",
    "--offload-device-only",
    "--no-gpu-bundle-output",
    // The only version that HIP 5, 6 and 7 all load.
    "-mcode-object-version=4",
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
    let arch = format!("--offload-arch={target}");
    compile(source, &[AMD_FLAGS, target_flags(target), &[&arch]].concat())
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
    compile(source, NVIDIA_FLAGS)
}

pub fn compile(source: &Path, flags: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let destination = folder.path().join("module");
    let mut clang = Command::new(CLANG);
    clang.current_dir(root()).args(COMMON_FLAGS).args(flags).args(["-I", super::SHIPPED_SOURCES]);
    output(clang.arg(source).arg("-o").arg(&destination))?;
    Ok(std::fs::read(destination)?)
}
