//! Finds a compiler that can do the job.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::compiler::Compiler;
use crate::settings::Settings;
use crate::targets::Need;
use crate::{Error, ErrorKind, Result};

pub(crate) const OVERRIDE: &str = "HIP_BUILD_COMPILER";
pub(crate) const ROCM_PATH: &str = "ROCM_PATH";

/// The first compiler that knows every target but the newer ones, or else the first that can build at all.
///
/// The newer targets have no say, since a source that needs ROCm's headers would break with another compiler.
pub(crate) fn find(chosen: Option<&Path>, settings: &Settings) -> Result<Compiler> {
    let from_variable = || env::var_os(OVERRIDE).filter(|name| !name.is_empty()).map(PathBuf::from);
    let named = chosen.map(PathBuf::from).or_else(from_variable);
    let mut message = String::from("no compiler for HIP kernels was found");
    let is_enough = |compiler: &Compiler| {
        settings.targets.iter().all(|target| target.need == Need::Newer || compiler.knows(target))
    };
    let mut too_old = None;
    for program in named.map_or_else(installed, |program| vec![program]) {
        match Compiler::open(&program, settings) {
            Ok(compiler) if is_enough(&compiler) => return Ok(compiler),
            Ok(compiler) => _ = too_old.get_or_insert(compiler),
            Err(reason) => _ = write!(message, "\n  {} {reason}", program.display()),
        }
    }
    _ = write!(
        message,
        "\nInstall clang and lld, version 14 or later (on Debian or Ubuntu: apt install clang-19 \
         lld-19), or ROCm's hipcc. {OVERRIDE} names the compiler to use."
    );
    too_old.ok_or_else(|| Error::new(ErrorKind::NoCompiler, message))
}

/// ROCm's come first, since they have all of HIP's headers. Then the newest clang.
fn installed() -> Vec<PathBuf> {
    let path = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let rocm = env::var_os(ROCM_PATH).map_or("/opt/rocm".into(), PathBuf::from).join("bin");
    let in_folders = |name: &str, folders: &[PathBuf]| {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        folders.iter().map(|folder| folder.join(&file)).find(|program| program.is_file())
    };

    let with_rocm = [&path[..], &[rocm]].concat();
    let mut found = Vec::from_iter(
        ["hipcc", "amdclang++"].iter().filter_map(|name| in_folders(name, &with_rocm)),
    );
    let entries = path.iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let mut versions = Vec::from_iter(entries.filter_map(|entry| {
        entry.file_name().to_str()?.strip_prefix("clang-")?.parse::<u32>().ok()
    }));
    versions.sort_by_key(|&version| Reverse(version));
    versions.dedup();
    let names = versions.iter().map(|version| format!("clang-{version}")).chain(["clang".into()]);
    found.extend(names.filter_map(|name| in_folders(&name, &path)));
    found
}
