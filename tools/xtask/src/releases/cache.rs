//! The folder where what was fetched is kept.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::tree;

const CACHE_VARIABLE: &str = "XTASK_CACHE";

pub fn root() -> Result<PathBuf> {
    match std::env::var_os(CACHE_VARIABLE) {
        Some(folder) if !folder.is_empty() => Ok(std::path::absolute(folder)?),
        _ => Ok(tree::root().join("target")),
    }
}

/// Gives `folder/part`, which `fetch` fills if it is not there yet.
pub fn fetch_once(
    folder: &Path,
    part: &str,
    release: &str,
    fetch: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let unpacked = folder.join(part);
    if !unpacked.is_dir() {
        eprintln!("fetching the {part} of {release} into {}", folder.display());
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        // Renamed into place, so that an interrupted run leaves no half-filled cache.
        let staging = tempfile::tempdir_in(folder)?;
        let tree = staging.path().join("tree");
        fetch(&tree)?;
        fs::rename(tree, &unpacked)?;
    }
    Ok(unpacked)
}
