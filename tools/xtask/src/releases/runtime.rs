//! An unpacked `libamdhip64`, and how a program is started on it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::apt::{self, Apt};
use crate::process;

const PACKAGE_LIST: &str = "packages.txt";
const LIBRARY_FOLDERS: [&str; 3] = ["usr/lib/x86_64-linux-gnu", "lib/x86_64-linux-gnu", "lib"];
const LOADER: &str = "ld-linux-x86-64.so.2";

pub struct Runtime {
    folders: Vec<PathBuf>,
    /// The exact versions of HIP and of its compiler.
    pub packages: String,
}

impl Runtime {
    pub(super) fn open(tree: PathBuf) -> Result<Runtime> {
        let list = fs::read_to_string(tree.join(PACKAGE_LIST))
            .with_context(|| format!("{} is damaged: delete it", tree.display()))?;
        let of_interest = |line: &&str| {
            ["hip", "comgr", "miopen", "rocblas"].iter().any(|name| line.contains(name))
        };
        let packages = list.lines().filter(of_interest).collect::<Vec<_>>().join(", ");
        Ok(Runtime { folders: Vec::new(), packages }.with_libraries_of(&tree))
    }

    pub(super) fn with_libraries_of(mut self, tree: &Path) -> Runtime {
        let folders = LIBRARY_FOLDERS.iter().map(|folder| tree.join(folder));
        self.folders.extend(folders.filter(|folder| folder.is_dir()));
        self
    }

    /// The folders of its libraries.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// The words to put before a program so that it finds this HIP, with `hsa` below it.
    ///
    /// `hsa` is preloaded because conda-forge's libraries would look beside themselves first.
    pub fn launcher(&self, hsa: &Path) -> Result<Vec<OsString>> {
        let own_loader = self.folders.iter().map(|folder| folder.join(LOADER)).find(|l| l.exists());
        let loader = own_loader.unwrap_or_else(|| Path::new("/lib64").join(LOADER));
        let folders = std::env::join_paths(&self.folders)?;
        Ok(vec![loader.into(), "--library-path".into(), folders, "--preload".into(), hsa.into()])
    }
}

pub(super) fn unpack_debian(apt: &Apt, version: &str, tree: &Path) -> Result<()> {
    let major = version.split('.').next().unwrap_or(version);
    unpack_package(apt, &format!("libamdhip64-{major}"), version, tree)
}

/// Unpacks a package with all that it depends on.
pub(super) fn unpack_package(apt: &Apt, package: &str, version: &str, tree: &Path) -> Result<()> {
    let version = apt.find_version(package, version)?;
    let mut packages = Vec::new();
    for archive in apt.download_with_dependencies(package, &version)? {
        let (name, version) = apt::identify(&archive)?;
        // Both HIP and our programs must find a C library as new as they were built with.
        if name != "libc6" || is_newer_than_own_libc(&version)? {
            apt::extract(&archive, tree)?;
            packages.push((name, version));
        }
    }
    apt.clean()?;
    record_packages(tree, &packages)
}

pub(super) fn record_packages(tree: &Path, packages: &[(String, String)]) -> Result<()> {
    let mut lines: Vec<_> =
        packages.iter().map(|(name, version)| format!("{name} {version}\n")).collect();
    lines.sort();
    Ok(fs::write(tree.join(PACKAGE_LIST), lines.concat())?)
}

fn is_newer_than_own_libc(version: &str) -> Result<bool> {
    let own = String::from_utf8(process::output(Command::new("getconf").arg("GNU_LIBC_VERSION"))?)?;
    let major_and_minor = |text: &str| -> Vec<u32> {
        text.split(['.', '-', ' ', '\n']).filter_map(|part| part.parse().ok()).take(2).collect()
    };
    Ok(major_and_minor(version) > major_and_minor(&own))
}
