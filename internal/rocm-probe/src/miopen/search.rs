//! Where MIOpen is looked for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hip_sys::internal::{Place, chosen_folders, usual_places, wheels};

use crate::Machine;
use crate::libraries::configuration;
use crate::libraries::packaging::{Wheel, is_fedoras_family};
use crate::text::distinct;

/// Names the one MIOpen to use: a file or a folder.
pub const LIBRARY_VARIABLE: &str = "MIOPEN_RS_LIBRARY";
/// MIOpen's names, best first. No release has the last two yet.
pub const NAMES: [&str; 4] = ["libMIOpen.so.1", "libMIOpen.so", "libMIOpen.so.3", "libMIOpen.so.2"];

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
    /// A `site-packages` whose wheels have MIOpen, and another HIP than the one in use.
    pub other_wheels: Option<PathBuf>,
}

impl Search {
    /// On this machine: in the folders of `hip_paths`, then wherever HIP is looked for.
    ///
    /// Of AMD's wheels for several families of GPUs, that for `processor` comes first.
    pub fn beside(hip_paths: [&Path; 2], processor: Option<&str>) -> Search {
        Search::on(&Machine::this(), hip_paths, processor)
    }

    pub(crate) fn on(machine: &Machine, hip_paths: [&Path; 2], processor: Option<&str>) -> Search {
        let chosen = machine.variables.path(LIBRARY_VARIABLE);
        let (mut folders, other_wheels) = match chosen {
            Some(chosen) => (chosen_folders(machine, chosen), None),
            None => usual(machine, hip_paths),
        };
        folders.sort_by_key(|folder| {
            let wheel = Wheel::with_libraries_in(folder).zip(processor);
            let is_unsuited = wheel.is_some_and(|(wheel, processor)| wheel.excludes(processor));
            (is_unsuited, !is_fedoras_family(folder))
        });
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
        Search { folders, files, is_chosen: chosen.is_some(), other_wheels }
    }
}

/// The folders to look in, and the packages that were left out as another HIP's.
fn usual(machine: &Machine, hip_paths: [&Path; 2]) -> (Vec<PathBuf>, Option<PathBuf>) {
    let has_miopen = |folder: &PathBuf| NAMES.iter().any(|n| machine.root.exists(folder.join(n)));
    let beside_hip = hip_paths.into_iter().filter_map(Path::parent);
    let mut folders =
        Vec::from_iter(beside_hip.filter(|folder| *folder != Path::new("")).map(Path::to_owned));
    let own_wheels = hip_paths.into_iter().find_map(Wheel::of);
    folders.extend(own_wheels.iter().flat_map(|own| wheels::in_packages(machine, own.packages)));

    let (mut is_named_by_user, mut other_wheels) = (true, None);
    for place in usual_places(machine) {
        is_named_by_user &= place != Place::SystemPath;
        let Place::Folder(folder) = place else { continue };
        match Wheel::with_libraries_in(&folder).filter(|_| !is_named_by_user) {
            Some(wheel) if has_miopen(&folder) => {
                other_wheels.get_or_insert(wheel.packages.to_owned());
            }
            Some(_) => {}
            None => folders.push(folder),
        }
    }
    folders.extend(SYSTEM_FOLDERS.map(PathBuf::from));
    folders.extend(configuration::folders(&machine.root).into_iter().flatten().filter(has_miopen));
    (distinct(folders), other_wheels)
}
