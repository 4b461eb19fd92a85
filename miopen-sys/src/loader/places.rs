//! Where MIOpen is looked for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hip_sys::internal::usual_folders;

pub(super) const NAMES: [&str; 2] = ["libMIOpen.so.1", "libMIOpen.so"];

/// A file must be read before it is loaded, so the search cannot be left to the system's loader.
const SYSTEM_FOLDERS: [&str; 4] =
    ["/usr/local/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"];

/// The folders of `hip_paths`, then those where HIP is looked for.
pub(super) fn usual<'a>(hip_paths: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let beside_hip = hip_paths.filter_map(Path::parent).filter(|folder| *folder != Path::new(""));
    let folders = (beside_hip.map(Path::to_owned))
        .chain(usual_folders())
        .chain(SYSTEM_FOLDERS.map(PathBuf::from));
    let mut seen = HashSet::new();
    folders.filter(|folder| seen.insert(folder.clone())).collect()
}

/// The files in `folders` that have MIOpen's name. A dangling link counts: it is worth reporting.
pub(super) fn files_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for folder in folders {
        for file in NAMES.map(|name| folder.join(name)) {
            // A link from another folder is not a repeat, as it finds other dependencies there.
            if file.symlink_metadata().is_ok() && seen.insert((real(folder), real(&file))) {
                files.push(file);
            }
        }
    }
    files
}
