//! A hidden file beside another, which belongs to whichever process holds its lock.
//!
//! The system releases the lock when that process ends, however it ends. So the file of a killed
//! process is known for what it is, and the next process that wants its name removes it.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::fingerprint;

/// Most file systems allow 255 bytes, of which some go to the prefix and the suffix.
const LONGEST_NAME: usize = 200;

/// Dropping it removes the file.
#[derive(Debug)]
pub(crate) struct Companion {
    pub(crate) file: File,
    /// `None` once the file has another name.
    path: Option<PathBuf>,
}

impl Companion {
    /// Creates and locks `.<name>.<suffix>` beside `destination`. `None` if that name is in use.
    pub(crate) fn create(destination: &Path, suffix: &str) -> io::Result<Option<Self>> {
        let path = path_beside(destination, suffix);
        loop {
            match File::create_new(&path) {
                // On a file system without locks, the name alone keeps others out.
                Ok(file) => match holds(&file, &path) {
                    Ok(false) => {}
                    Ok(true) | Err(_) => return Ok(Some(Self { file, path: Some(path) })),
                },
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                Err(_) => match remove_if_abandoned(&path) {
                    Ok(true) => {}
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    Ok(false) | Err(_) => return Ok(None),
                },
            }
        }
    }

    pub(crate) fn rename_to(mut self, destination: &Path) -> io::Result<()> {
        self.path.as_ref().map_or(Ok(()), |path| fs::rename(path, destination))?;
        self.path = None;
        Ok(())
    }
}

impl Drop for Companion {
    /// The file is still locked here, so the name cannot have passed to another process.
    fn drop(&mut self) {
        self.path.as_ref().map(fs::remove_file);
    }
}

pub(crate) fn path_beside(destination: &Path, suffix: &str) -> PathBuf {
    let (own, mut name) = (destination.file_name().unwrap_or_default(), OsString::from("."));
    match own.len() {
        ..=LONGEST_NAME => name.push(own),
        _ => name.push(fingerprint(own.as_encoded_bytes())),
    }
    name.push(format!(".{suffix}"));
    destination.with_file_name(name)
}

fn remove_if_abandoned(path: &Path) -> io::Result<bool> {
    // Opening a pipe would block, and a link could lead to a file that matters.
    if !path.symlink_metadata()?.is_file() {
        return Ok(false);
    }
    let file = File::options().write(true).open(path)?;
    if !holds(&file, path)? {
        return Ok(false);
    }
    fs::remove_file(path).map(|()| true)
}

/// Tries to lock `file`, and checks that it was not removed from `path` before that.
fn holds(file: &File, path: &Path) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(false),
        Err(TryLockError::Error(error)) => return Err(error),
    }
    let ours = Handle::from_file(file.try_clone()?)?;
    Ok(Handle::from_path(path).is_ok_and(|named| named == ours))
}
