//! Values on disk, by key. `docs/tuning.md` gives the format, which later releases must still read.
//!
//! Each entry is a file that is replaced in one step. So writers need no lock and cannot lose each
//! other's entries, and damage costs only the entry that it hits.

use std::fs::{DirBuilder, File};
use std::hash::Hasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::draft::{refuse, replace};

const MAGIC: &str = "hip-rs cache ";
const VERSION: u64 = 1;

/// The 64-bit FNV-1a hash in 16 hexadecimal digits. It tells accidents apart, and not forgeries.
pub fn fingerprint(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

/// One folder of entries. An error costs at most its own entry, so log it and carry on.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    most_bytes: usize,
}

impl Cache {
    /// No file of more than `most_bytes` is read or written. The first entry creates the folder.
    pub fn new(folder: PathBuf, most_bytes: usize) -> Self {
        Self { folder, most_bytes }
    }

    /// The file of the entry for `key`.
    pub fn path(&self, key: &str) -> PathBuf {
        self.folder.join(fingerprint(key.as_bytes()))
    }

    /// The value that was stored for `key`, if any. A file that cannot be used is an error.
    pub fn get(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        let Some((mut file, rest)) = open(&self.path(key))? else { return Ok(None) };
        self.check_size(rest.metadata()?.len())?;
        // With the limit again, in case it grows meanwhile.
        rest.take(self.most_bytes as u64).read_to_end(&mut file)?;
        let Some(body) = body_of(&file) else { return refuse("it is damaged") };
        let Some(value) = body.strip_prefix(heading(key).as_bytes()) else { return Ok(None) };
        file.drain(..file.len() - value.len());
        Ok(Some(file))
    }

    /// Stores `value` in place of any earlier or damaged entry, but not of a later version's.
    pub fn put(&self, key: &str, value: &[u8]) -> io::Result<()> {
        let body = [heading(key).as_bytes(), value].concat();
        let file = [header(&body).as_bytes(), &body].concat();
        self.check_size(file.len() as u64)?;
        let path = self.path(key);
        open(&path)?;
        let mut folders = DirBuilder::new();
        // As the XDG base directory specification asks.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(&self.folder)?;
        replace(&path, |draft| draft.write_all(&file))
    }

    fn check_size(&self, len: u64) -> io::Result<()> {
        if len > self.most_bytes as u64 {
            return refuse(format!("it is past the limit of {} bytes", self.most_bytes));
        }
        Ok(())
    }
}

/// A file's first bytes, and the rest of it. What is not ours to read or replace is an error.
fn open(path: &Path) -> io::Result<Option<(Vec<u8>, File)>> {
    const LONGEST_VERSION_LINE: u64 = 64;
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
        // Opening a pipe would block, and a link could lead to a file that matters.
        Ok(found) if !found.is_file() => return refuse("it is not a plain file"),
        Ok(_) => {}
    }
    let (file, mut start) = (File::open(path)?, Vec::new());
    (&file).take(LONGEST_VERSION_LINE).read_to_end(&mut start)?;
    match version_of(&start) {
        Some(version) if version > VERSION => {
            refuse(format!("a later release wrote it, in version {version} of the format"))
        }
        _ => Ok(Some((start, file))),
    }
}

fn header(body: &[u8]) -> String {
    format!("{MAGIC}{VERSION}\n{}\n", fingerprint(body))
}

fn heading(key: &str) -> String {
    format!("{key}\n\n")
}

fn version_of(file: &[u8]) -> Option<u64> {
    let digits = file.strip_prefix(MAGIC.as_bytes())?.split(|&byte| byte == b'\n').next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}

fn body_of(file: &[u8]) -> Option<&[u8]> {
    let (found, body) = file.split_at_checked(header(&[]).len())?;
    (found == header(body).as_bytes()).then_some(body)
}
