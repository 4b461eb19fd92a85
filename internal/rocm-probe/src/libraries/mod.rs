//! Shared libraries, read as files and never loaded.

mod admission;
mod c_runtime;
mod cache;
pub(crate) mod configuration;
pub(crate) mod elsewhere;
pub(crate) mod hip;
mod loader;
pub(crate) mod packaging;
pub(crate) mod version;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use cache::write as write_loader_cache;
pub(crate) use loader::{Loaded, Loader, Problem, Process};

use crate::files::Fault;
use crate::{Machine, shell_quote};

/// What to say of `name`, a path or a bare name, if loading it would map a file that is cut short.
///
/// glibc's loader would die of SIGBUS on that file, even if it is only a dependency. The process
/// is taken to have the library `earlier` already, and all that that one needs.
pub fn find_cut_short(name: &Path, earlier: Option<&Path>) -> Option<String> {
    let is_bare_name = name.components().count() == 1;
    if !cfg!(target_os = "linux") || !is_bare_name && !name.exists() {
        return None;
    }
    let machine = Machine::this();
    let (loader, mut process) = (Loader::new(&machine), Process::default());
    if let Some(Ok(library)) = earlier.and_then(|path| loader.open(path, None)) {
        loader.load(&mut process, library);
    }
    let hip = hip::examine(&loader, process, name.to_owned(), loader.open(name, None)?);
    // The loader stops at the first problem.
    match hip.problems.first()? {
        Problem::Damaged { path, fault: fault @ Fault::CutShort } => {
            Some(format!("{}: {fault}", path.display()))
        }
        _ => None,
    }
}

/// The advice to put `folder` first in `LD_LIBRARY_PATH`.
pub(crate) fn adding_to_library_path(folder: &Path) -> String {
    let folder = shell_quote(folder);
    format!("run `export LD_LIBRARY_PATH={folder}${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}`")
}

/// The file that this process has mapped at `address`.
pub fn file_mapped_at(address: usize) -> Option<PathBuf> {
    let maps = fs::read("/proc/self/maps").ok()?;
    String::from_utf8_lossy(&maps).lines().find_map(|line| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let [start, end] = [start, end].map(|text| usize::from_str_radix(text, 16).ok());
        (start?..end?).contains(&address).then_some(line[line.find('/')?..].into())
    })
}
