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

/// Or LLVM joins neighbouring f16 into words at any even address. That works only in an alignment
/// mode that the driver must have set.
pub const AMD_FLAGS: &[&str] = &["-Xclang", "-target-feature", "-Xclang", "-unaligned-access-mode"];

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
    let flags = [AMD_FLAGS, target_flags(target), &["-S"]].concat();
    super::mend::assemble(&String::from_utf8(with_flags(source, &[target], &flags)?)?, target)
}

pub fn assemble(assembly: &str, target: &str, flags: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let [source, object] = ["module.s", "module.hsaco"].map(|name| folder.path().join(name));
    std::fs::write(&source, assembly)?;
    let mut clang = Command::new(CLANG);
    // The local symbols are only the compiler's counts of registers.
    clang.args(["--target=amdgcn-amd-amdhsa", "-mcode-object-version=4", "-Wl,--discard-all"]);
    output(clang.arg(format!("-mcpu={target}")).args(flags).arg(source).arg("-o").arg(&object))?;
    Ok(std::fs::read(object)?)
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
