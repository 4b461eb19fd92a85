//! A release from conda-forge, in an environment of its own.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::runtime::record_packages;
use crate::process;

const HIP: &str = "hip-runtime-amd";

/// `wanted` is a package and any flags. Libraries find each other by relative paths, so `tree` can be moved
/// afterwards.
pub fn create(wanted: &[&str], tree: &Path) -> Result<()> {
    process::output(Command::new("micromamba").arg("--version")).with_context(|| {
        format!(
            "{} comes from conda-forge, and fetching it needs micromamba on the PATH",
            wanted[0]
        )
    })?;
    let scratch = tempfile::tempdir_in(tree.parent().context("the cache has no parent")?)?;
    let mut create = Command::new("micromamba");
    // It lists each environment in the home folder, so it gets another, and only the settings.
    create.env("HOME", scratch.path());
    let settings = std::env::home_dir().map(|home| home.join(".condarc"));
    if std::env::var_os("CONDARC").is_none() {
        create.envs(settings.filter(|file| file.exists()).map(|file| ("CONDARC", file)));
    }
    create.args(["create", "--yes", "--always-copy"]);
    create.arg("--root-prefix").arg(scratch.path().join("root")).arg("--prefix").arg(tree);
    create.args(["--override-channels", "--channel", "conda-forge"]);
    process::output(create.args(wanted)).map(drop)
}

pub fn create_hip(version: &str, tree: &Path) -> Result<()> {
    create(&[&format!("{HIP}={version}")], tree)
        .with_context(|| format!("cannot fetch HIP {version}; --release chooses others"))?;
    let mut packages = Vec::new();
    for entry in fs::read_dir(tree.join("conda-meta"))? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let Some(stem) = file.strip_suffix(".json") else { continue };
        if let [build, version, name] = stem.rsplitn(3, '-').collect::<Vec<_>>()[..] {
            packages.push((name.to_owned(), format!("{version}-{build}")));
        }
    }
    record_packages(tree, &packages)
}
