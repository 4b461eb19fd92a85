//! Runs the pinned clang: through `hip-build` for AMD, and directly for the NVIDIA twin.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use hip_build::Build;
use hip_kernels::targets::Family;

use crate::process::output;
use crate::tree::root;

const CLANG: &str = "clang-22";
const BUNDLER: &str = "clang-offload-bundler-22";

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

/// What one module is compiled from.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub path: PathBuf,
    /// The option that defines its element type, if it is built for each.
    pub definition: Option<String>,
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Self { name, path, definition: None }
    }
}

pub fn version() -> Result<String> {
    static KNOWN: OnceLock<String> = OnceLock::new();
    if let Some(version) = KNOWN.get() {
        return Ok(version.clone());
    }
    let text = String::from_utf8(output(Command::new(CLANG).arg("-dumpversion"))?)?;
    Ok(KNOWN.get_or_init(|| format!("clang {}", text.trim())).clone())
}

pub fn code_object(source: &Source, target: &str) -> Result<Vec<u8>> {
    // LLVM 22 can lose track of part of a wide register, and then drops a copy. This makes that an error.
    let assembly = stopped_at(&["-S", "-mllvm", "-verify-regalloc"], source, target)?;
    super::mend::assemble(&String::from_utf8(assembly)?, target)
}

pub fn preprocessed(source: &Source, target: &str) -> Result<Vec<u8>> {
    stopped_at(&["-E", "-P"], source, target)
}

fn stopped_at(stage: &[&str], source: &Source, target: &str) -> Result<Vec<u8>> {
    let mut flags =
        [AMD_FLAGS, Family::of(target).map_or(&[], |family| family.flags), stage].concat();
    flags.extend(source.definition.as_deref());
    with_flags(&source.path, &[target], &flags)
}

/// One compressed bundle of an object for each target. They differ little, so it is far smaller than they.
pub fn bundle(objects: &[(&str, Vec<u8>)]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let mut bundler = Command::new(BUNDLER);
    bundler.current_dir(&folder).args(["--type=o", "--compress", "--compression-level=19"]);
    bundler.args(["--targets=host-x86_64-unknown-linux-gnu", "--input=/dev/null"]);
    for (target, object) in objects {
        fs::write(folder.path().join(target), object)?;
        bundler.arg(format!("--targets=hipv4-amdgcn-amd-amdhsa--{target}"));
        bundler.arg(format!("--input={target}"));
    }
    output(bundler.arg("--output=bundle"))?;
    Ok(fs::read(folder.path().join("bundle"))?)
}

pub fn assemble(assembly: &str, target: &str, flags: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let [source, object] = ["module.s", "module.hsaco"].map(|name| folder.path().join(name));
    fs::write(&source, assembly)?;
    let mut clang = Command::new(CLANG);
    // The local symbols are only the compiler's counts of registers.
    clang.args(["--target=amdgcn-amd-amdhsa", "-mcode-object-version=4", "-Wl,--discard-all"]);
    output(clang.arg(format!("-mcpu={target}")).args(flags).arg(source).arg("-o").arg(&object))?;
    Ok(fs::read(object)?)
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

pub fn ptx(source: &Source, further_flags: &[&str]) -> Result<Vec<u8>> {
    let mut clang = Command::new(CLANG);
    clang.current_dir(root()).args(COMMON_FLAGS).args(NVIDIA_FLAGS).args(further_flags);
    clang.args(["-I", super::SHIPPED_SOURCES]).args(&source.definition);
    output(clang.arg(&source.path).args(["-o", "-"]))
}
