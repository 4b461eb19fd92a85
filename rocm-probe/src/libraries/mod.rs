//! Shared libraries, read as files and never loaded.

mod cache;
mod configuration;
pub(crate) mod hip;
mod linkage;
mod loader;
mod stand_in;
pub(crate) mod version;

use std::fs;
use std::path::PathBuf;

pub(crate) use cache::write as write_loader_cache;
pub use linkage::Linkage;
pub(crate) use loader::{Loaded, Loader, Problem, Process};

/// The file that this process has mapped at `address`.
pub fn file_mapped_at(address: usize) -> Option<PathBuf> {
    let maps = fs::read("/proc/self/maps").ok()?;
    String::from_utf8_lossy(&maps).lines().find_map(|line| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let [start, end] = [start, end].map(|text| usize::from_str_radix(text, 16).ok());
        (start?..end?).contains(&address).then_some(line[line.find('/')?..].into())
    })
}
