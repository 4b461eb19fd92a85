//! Replaces a file in one step.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Has `write` fill a [`Draft`], and commits it.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    write(&mut draft)?;
    draft.commit()
}

/// The next contents of a file. Until they are committed the file is as it was, and dropping the
/// draft leaves nothing behind. A process that is killed leaves a `.tmp` file in the same folder.
#[derive(Debug)]
pub struct Draft {
    /// Apart from its name, which tempfile would add to every error.
    file: BufWriter<File>,
    temporary: TempPath,
    destination: PathBuf,
}

impl Draft {
    /// A symbolic link is written through, and a file that is replaced keeps its permissions.
    pub fn new(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        let folder = folder_of(&destination);
        if !folder.is_dir() {
            let message = format!("there is no folder {}", folder.display());
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }
        // Created plainly, since tempfile's own files can be read only by their owner.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = file.into_parts();
        match destination.metadata() {
            Ok(old) if !old.is_file() => return refuse("it exists, and is not a plain file"),
            Ok(old) if old.permissions().readonly() => return refuse("it is read-only"),
            Ok(old) => file.set_permissions(old.permissions())?,
            Err(_) => {}
        }
        Ok(Self { file: BufWriter::new(file), temporary, destination })
    }

    /// Flushes it to the disk, and renames it.
    pub fn commit(self) -> io::Result<()> {
        self.file.into_inner()?.sync_all()?;
        self.temporary.persist(&self.destination)?;
        // This makes the rename last through a power cut. Not every file system offers it.
        let _ = File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> io::Result<T> {
    Err(io::Error::other(reason.into()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this works when the last target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    refuse("its symbolic links form a loop")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_midway_leaves_only_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        std::fs::write(&path, "old").unwrap();
        let outcome = replace(&path, |file| {
            file.write_all(b"half of the new")?;
            file.flush()?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
