//! Where MIOpen is looked for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hip_sys::internal::{chosen_folders, usual_folders};

use crate::Machine;
use crate::text::distinct;

/// Names the one MIOpen to use: a file or a folder.
pub const LIBRARY_VARIABLE: &str = "MIOPEN_RS_LIBRARY";
/// MIOpen's names, best first.
pub const NAMES: [&str; 2] = ["libMIOpen.so.1", "libMIOpen.so"];

/// A file must be read before it is loaded, so the search cannot be left to the system's loader.
const SYSTEM_FOLDERS: [&str; 4] =
    ["/usr/local/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"];

/// The files that may be MIOpen.
pub struct Search {
    /// Where they were looked for.
    pub folders: Vec<PathBuf>,
    /// Best first. A dangling link counts: it is worth reporting.
    pub files: Vec<PathBuf>,
    /// Whether [`LIBRARY_VARIABLE`] is set.
    pub is_chosen: bool,
}

impl Search {
    /// On this machine: in the folders of `hip_paths`, then wherever HIP is looked for.
    pub fn beside(hip_paths: [&Path; 2]) -> Search {
        Search::on(&Machine::this(), hip_paths)
    }

    pub(crate) fn on(machine: &Machine, hip_paths: [&Path; 2]) -> Search {
        let chosen = machine.variables.path(LIBRARY_VARIABLE);
        let folders =
            chosen.map_or_else(|| usual(machine, hip_paths), |c| chosen_folders(machine, c));
        let root = &machine.root;
        let real = |path: &Path| root.real_path(path).unwrap_or_else(|_| path.to_owned());
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        for folder in &folders {
            for file in NAMES.map(|name| folder.join(name)) {
                // A link from another folder is not a repeat, as it finds other dependencies there.
                if root.exists(&file) && seen.insert((real(folder), real(&file))) {
                    files.push(file);
                }
            }
        }
        files.extend(chosen.filter(|path| !root.is_folder(path)).map(Path::to_owned));
        Search { folders, files, is_chosen: chosen.is_some() }
    }
}

fn usual(machine: &Machine, hip_paths: [&Path; 2]) -> Vec<PathBuf> {
    let beside_hip = hip_paths.into_iter().filter_map(Path::parent);
    let beside_hip = beside_hip.filter(|folder| *folder != Path::new("")).map(Path::to_owned);
    distinct(beside_hip.chain(usual_folders(machine)).chain(SYSTEM_FOLDERS.map(PathBuf::from)))
}
