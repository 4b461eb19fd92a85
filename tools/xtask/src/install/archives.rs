//! Packs each shipped crate with `cargo package`, and checks what it holds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::includes;
use super::user::User;
use crate::workspace::{self, Package};
use crate::{process, tree};

const MOST_BYTES: u64 = 10_000_000;
const LICENCE: &str = "MIT OR Apache-2.0";
const LICENCE_FILES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
const HEADER_LICENCE_FILES: [(&str, &str); 2] =
    [("hip-sys", "LICENSE-HIP"), ("miopen-sys", "LICENSE-MIOPEN")];

/// Returns the folder of each crate.
pub fn unpack(shipped: &[Package], user: &User) -> Result<BTreeMap<String, PathBuf>> {
    let (packed, unpacked) = (user.empty_folder("packed")?, user.empty_folder("unpacked")?);
    let mut cargo = workspace::cargo(tree::root());
    cargo.args(["package", "--no-verify", "--allow-dirty", "--target-dir"]).arg(&packed);
    process::output(cargo.args(shipped.iter().map(|each| format!("--package={}", each.name))))?;

    let mut folders = BTreeMap::new();
    for package in shipped {
        let stem = format!("{}-{}", package.name, package.version);
        let archive = packed.join(format!("package/{stem}.crate"));
        // The archive's own times are fixed, and would hide a change from Cargo.
        process::output(Command::new("tar").arg("-xmzf").arg(&archive).arg("-C").arg(&unpacked))?;
        let folder = unpacked.join(&stem);
        check(package, &archive, &folder).with_context(|| format!("{stem}.crate is not fit"))?;
        folders.insert(package.name.clone(), folder);
    }
    Ok(folders)
}

fn check(package: &Package, archive: &Path, folder: &Path) -> Result<()> {
    let files = files_below(folder)?;
    let size = |path: &Path| fs::metadata(path).map(|metadata| metadata.len());
    let packed = size(archive)?;
    let unpacked = files.iter().map(|path| size(path)).sum::<Result<u64, _>>()?;
    println!("{:18}{:6} kB packed,{:6} kB unpacked", package.name, packed / 1000, unpacked / 1000);
    ensure!(packed <= MOST_BYTES, "it has {packed} bytes, and may have {MOST_BYTES}");
    ensure!(package.description.is_some(), "it has no description");
    ensure!(!folder.join("tests").exists(), "it holds tests/: set `exclude.workspace = true`");
    check_licences(package, folder)?;
    for file in files.iter().filter(|path| path.extension().is_some_and(|end| end == "rs")) {
        includes::check(folder, file)?;
    }
    Ok(())
}

fn check_licences(package: &Package, folder: &Path) -> Result<()> {
    ensure!(package.license.as_deref() == Some(LICENCE), "its licence is not {LICENCE}");
    for name in LICENCE_FILES {
        let is_ours = fs::read(folder.join(name)).ok() == Some(fs::read(tree::root().join(name))?);
        ensure!(is_ours, "it lacks {name}: link to the workspace's from the crate's folder");
    }
    for (_, name) in HEADER_LICENCE_FILES.iter().filter(|(owner, _)| *owner == package.name) {
        ensure!(folder.join(name).is_file(), "it lacks {name}, the licence of AMD's headers");
    }
    Ok(())
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_below(&path)? } else { vec![path] });
    }
    Ok(files)
}
