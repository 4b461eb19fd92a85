//! Follows links as the kernel would if the folder were `/`.

use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::{Entry, Fault, PATH_MAX, Root};

/// The kernel's own limit.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastLink {
    Follow,
    Keep,
}

impl Root {
    /// The same path with no link and no `..` in it.
    pub(super) fn resolve(&self, path: &Path, last: LastLink) -> Result<PathBuf, Fault> {
        if path.is_relative() {
            self.trace(|trace| trace.record.working_folder = Some(self.working_folder.clone()));
        }
        let path = self.working_folder.join(path);
        if path.as_os_str().len() >= PATH_MAX {
            return Err(Fault::NAME_TOO_LONG);
        }
        let mut pending = steps_backwards(&path);
        let mut reached = PathBuf::from("/");
        let mut links = 0;
        while let Some(step) = pending.pop() {
            if step == ".." {
                reached.pop();
                continue;
            }
            reached.push(step);
            let on_disk = self.on_disk(&reached);
            let metadata = fs::symlink_metadata(&on_disk)?;
            let kind = metadata.file_type();
            let target = kind.is_symlink().then(|| fs::read_link(&on_disk)).transpose()?;
            self.trace(|trace| {
                trace.entries.entry(reached.clone()).or_insert_with(|| match &target {
                    Some(target) => Entry::Link(target.clone()),
                    None if kind.is_dir() => Entry::Folder,
                    None => Entry::Text(String::new()),
                });
            });
            match target {
                Some(_) if pending.is_empty() && last == LastLink::Keep => {}
                Some(_) if links == MOST_LINKS => return Err(Fault::LINK_LOOP),
                Some(target) => {
                    links += 1;
                    reached.pop();
                    if target.has_root() {
                        reached = "/".into();
                    }
                    pending.extend(steps_backwards(&target));
                }
                None if !kind.is_dir() && !pending.is_empty() => return Err(Fault::NOT_A_FOLDER),
                None if self.is_sealed(&metadata) && !pending.is_empty() => {
                    return Err(Fault::DENIED);
                }
                None => {}
            }
        }
        Ok(reached)
    }

    /// A path by which this process can reach the file.
    pub(super) fn locate(&self, path: &Path, last: LastLink) -> Result<PathBuf, Fault> {
        match self.is_live() && self.trace.is_none() {
            true => Ok(path.to_owned()),
            false => Ok(self.on_disk(&self.resolve(path, last)?)),
        }
    }

    fn on_disk(&self, resolved: &Path) -> PathBuf {
        self.folder.join(resolved.strip_prefix("/").unwrap_or(resolved))
    }
}

fn steps_backwards(path: &Path) -> Vec<OsString> {
    let steps = path.components().rev();
    let steps = steps.filter(|step| matches!(step, Component::Normal(_) | Component::ParentDir));
    steps.map(|step| step.as_os_str().to_owned()).collect()
}
