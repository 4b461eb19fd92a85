//! Looks for a HIP in places from which the loader takes none unasked.
//!
//! An environment that is not active may be anyone's, above all one in the working folder.

use std::path::{Path, PathBuf};

use hip_sys::internal::{System, chosen_folders};

use crate::Machine;

/// Below the working folder and the home: environments, and folders of environments.
const ENVIRONMENTS: [&str; 2] = [".venv", "venv"];
const COLLECTIONS: [&str; 7] = [
    ".pyenv/versions",
    ".virtualenvs",
    ".conda/envs",
    "miniconda3/envs",
    "miniforge3/envs",
    "anaconda3/envs",
    "micromamba/envs",
];
const MOST_PLACES: usize = 128;

/// The folder of a HIP that `HIP_RS_LIBRARY` could name.
pub(crate) fn hip_folder(machine: &Machine) -> Option<PathBuf> {
    // A capture is to hold the way to that one, and not the names of the user's other projects.
    let quiet = Machine { root: machine.root.untraced(), variables: machine.variables.clone() };
    let place = places(&quiet).into_iter().find(|place| hip_in(&quiet, place).is_some())?;
    machine.root.real_path(hip_in(machine, &place)?).ok()
}

fn hip_in(machine: &Machine, place: &Path) -> Option<PathBuf> {
    let names = System::Linux.hip_names();
    let has_hip = |folder: &PathBuf| names.iter().any(|n| machine.root.exists(folder.join(n)));
    chosen_folders(machine, place).into_iter().find(has_hip)
}

fn places(Machine { root, variables }: &Machine) -> Vec<PathBuf> {
    let inside = |folder: PathBuf, is_wanted: fn(&str) -> bool| {
        let names = root.list(&folder, is_wanted).unwrap_or_default();
        names.into_iter().rev().map(move |name| folder.join(name))
    };
    let named = ["ROCM_PATH", "HIP_PATH"].into_iter().filter_map(|name| variables.path(name));
    let mut places = Vec::from_iter(named.map(Path::to_owned).chain(ENVIRONMENTS.map(Into::into)));
    if let Some(home) = variables.path("HOME") {
        places.extend(ENVIRONMENTS.map(|name| home.join(name)));
        places.extend(COLLECTIONS.iter().flat_map(|name| inside(home.join(name), |_| true)));
    }
    places.extend(["/opt/venv", "/opt/conda"].map(Into::into));
    places.extend(inside("/opt/conda/envs".into(), |_| true));
    places.extend(inside("/nix/store".into(), |name| name.contains("-clr-")));
    places.truncate(MOST_PLACES);
    places
}
