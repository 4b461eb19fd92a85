//! Everything that one diagnosis read, from which a capture is written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Record;
use super::library::{Linkage, Terms};

#[derive(Default)]
pub(crate) struct Trace {
    /// By paths that have no link in them.
    pub(crate) entries: BTreeMap<PathBuf, Entry>,
    pub(crate) record: Record,
}

pub(crate) enum Entry {
    Folder,
    Link(PathBuf),
    /// The part of the file that was used. It is empty if only the file's presence mattered.
    Text(String),
    Library(Linkage, Box<Terms>),
    /// The names that were looked up in `ld.so.cache`, with their paths.
    LoaderCache(Vec<(String, PathBuf)>),
}
