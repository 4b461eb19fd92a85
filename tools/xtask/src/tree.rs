//! Generated files, and how they reach or are compared with the source tree.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The root of the workspace.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(2).expect("xtask is two folders below the root")
}

/// What a task made. Paths are relative to [`root`].
#[derive(Default)]
pub struct Generated {
    files: BTreeMap<PathBuf, Vec<u8>>,
    owned_folders: Vec<PathBuf>,
}

impl Generated {
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), contents.into());
    }

    /// Declares that any file directly in `folder` that was not added is a leftover.
    pub fn own_folder(&mut self, folder: impl Into<PathBuf>) {
        self.owned_folders.push(folder.into());
    }

    /// Writes the files, or only checks that the committed ones are the same.
    pub fn settle(&self, only_check: bool) -> Result<()> {
        if only_check { self.check() } else { self.write() }
    }

    pub fn write(&self) -> Result<()> {
        for path in self.outdated() {
            let destination = root().join(path);
            fs::create_dir_all(destination.parent().unwrap_or(root()))?;
            fs::write(&destination, &self.files[path])
                .with_context(|| format!("cannot write {}", path.display()))?;
            println!("wrote {}", path.display());
        }
        for path in self.leftovers()? {
            fs::remove_file(root().join(&path))?;
            println!("removed {}", path.display());
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let mut differing = self.leftovers()?;
        differing.extend(self.outdated().cloned());
        ensure!(
            differing.is_empty(),
            "these files are out of date; run the task without --check: {differing:#?}"
        );
        println!("{} generated files are up to date", self.files.len());
        Ok(())
    }

    fn outdated(&self) -> impl Iterator<Item = &PathBuf> {
        self.files
            .iter()
            .filter(|(path, contents)| fs::read(root().join(path)).ok().as_ref() != Some(contents))
            .map(|(path, _)| path)
    }

    fn leftovers(&self) -> Result<Vec<PathBuf>> {
        let mut leftovers = Vec::new();
        for folder in self.owned_folders.iter().filter(|folder| root().join(folder).is_dir()) {
            for entry in fs::read_dir(root().join(folder))? {
                let path = folder.join(entry?.file_name());
                if !self.files.contains_key(&path) {
                    leftovers.push(path);
                }
            }
        }
        Ok(leftovers)
    }
}
