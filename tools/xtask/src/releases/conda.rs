//! A release from conda-forge, in an environment of its own.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::runtime::record_packages;
use crate::process;

const PACKAGE: &str = "hip-runtime-amd";

/// The libraries find each other by relative paths, so `tree` can be moved afterwards.
pub fn create(version: &str, tree: &Path) -> Result<()> {
    process::output(Command::new("micromamba").arg("--version")).with_context(|| {
        format!(
            "HIP {version} comes from conda-forge, and fetching it needs micromamba on the PATH: \
             install that, or choose other releases with --release"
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
    process::output(create.arg(format!("{PACKAGE}={version}")))?;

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
