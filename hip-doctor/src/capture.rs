//! `hip-doctor capture`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rocm_probe::Machine;

/// A new folder gets its name only when it is whole, since part of a capture would be diagnosed as
/// a broken machine.
pub fn write(machine: &Machine, folder: &Path) -> Result<()> {
    // One that exists may be the working folder or a mount point, and cannot be replaced.
    let (Err(_), Some(parent)) = (folder.symlink_metadata(), folder.parent()) else {
        return Ok(machine.capture(folder)?);
    };
    let failure = || format!("cannot write a capture to {}", rocm_probe::escape(folder));
    let draft = fs::create_dir_all(parent)
        .and_then(|()| tempfile::Builder::new().prefix("unfinished-capture-").tempdir_in(parent))
        .with_context(failure)?;
    machine
        .capture(draft.path())
        .with_context(|| format!("{} was not made", rocm_probe::escape(folder)))?;
    fs::rename(draft.path(), folder).with_context(failure)
}
