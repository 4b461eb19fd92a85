//! Where a write to a path lands, however the path is spelt.

use std::io;
use std::path::{Path, PathBuf};

use crate::draft::refuse;

/// Whether two paths name one file, through any link, or will once it has been written.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let place = |path| {
        let destination = resolve(path).ok()?;
        Some(folder_of(&destination).canonicalize().ok()?.join(destination.file_name()?))
    };
    // Only plain files are opened, since opening a pipe would block.
    if first.is_file() && second.is_file() {
        return same_file::is_same_file(first, second).unwrap_or(false);
    }
    place(first).is_some_and(|first| Some(first) == place(second))
}

/// Follows the symbolic links at `path`. Its folder must exist, and the file need not.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else {
            let folder = folder_of(&path);
            if !folder.is_dir() {
                let message = format!("there is no folder {}", folder.display());
                return Err(io::Error::new(io::ErrorKind::NotFound, message));
            }
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    refuse("its symbolic links form a loop")
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
