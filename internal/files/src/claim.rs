//! Keeps two runs from saving their work to one file.

use std::io;
use std::path::Path;

use crate::companion::{Companion, path_beside};
use crate::destination::resolve;
use crate::draft::refuse;

/// The sole right to replace a file, among the processes that ask for it. It lasts until it is
/// dropped or its process ends.
#[derive(Debug)]
pub struct Claim {
    /// The file itself cannot hold the lock, since each save replaces it.
    _lock: Companion,
}

impl Claim {
    /// Claims the file that `path` leads to, which need not exist. Fails at once if it is taken.
    pub fn new(path: &Path) -> io::Result<Self> {
        let destination = resolve(path)?;
        match Companion::create(&destination, "lock")? {
            Some(_lock) => Ok(Self { _lock }),
            None => refuse(format!(
                "another run is saving to it, and holds {}; wait for that run, or choose another file",
                path_beside(&destination, "lock").display()
            )),
        }
    }
}
