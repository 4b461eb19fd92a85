//! Replaces a file in one step.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::companion::Companion;
use crate::destination::{folder_of, resolve};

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
/// draft leaves nothing behind. The hidden `.tmp` file of a process that is killed goes with the next
/// draft of the same file.
#[derive(Debug)]
pub struct Draft {
    file: BufWriter<File>,
    temporary: Companion,
    destination: PathBuf,
}

impl Draft {
    /// A symbolic link is written through, and a file that is replaced keeps its permissions.
    pub fn new(path: &Path) -> io::Result<Self> {
        let destination = resolve(path)?;
        let permissions = match destination.metadata() {
            Ok(old) if !old.is_file() => return refuse("it exists, and is not a plain file"),
            Ok(old) if old.permissions().readonly() => return refuse("it is read-only"),
            old => old.ok().map(|old| old.permissions()),
        };
        // Each of several writers at once takes the first number that is free.
        let mut number = 0;
        let temporary = loop {
            match Companion::create(&destination, &format!("{number}.tmp"))? {
                Some(temporary) => break temporary,
                None => number += 1,
            }
        };
        let file = temporary.file.try_clone()?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Self { file: BufWriter::new(file), temporary, destination })
    }

    /// Flushes it to the disk, and renames it.
    pub fn commit(self) -> io::Result<()> {
        self.file.into_inner()?.sync_all()?;
        self.temporary.rename_to(&self.destination)?;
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
