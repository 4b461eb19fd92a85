//! Where the packagings of ROCm put their libraries.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

/// The folders below an installation's root that may hold libraries.
const LIBRARY_FOLDERS: &[&str] =
    if cfg!(windows) { &["bin"] } else { &["lib", "lib64", "hip/lib"] };
/// The same below Python's `site-packages`.
const WHEEL_FOLDERS: &[&str] =
    if cfg!(windows) { &["_rocm_sdk_core/bin"] } else { &["_rocm_sdk_core/lib", "torch/lib"] };

/// What the search asks of a machine. `rocm-probe` answers for one that is only a folder.
pub trait Surroundings {
    /// The value of an environment variable.
    fn variable(&self, name: &str) -> Option<OsString>;
    /// Whether `path` is a folder, or a link to one.
    fn is_folder(&self, path: &Path) -> bool;
    /// The names in `folder` that start with `prefix`.
    fn names_in(&self, folder: &Path, prefix: &str) -> Vec<OsString>;
}

/// The machine and the variables of this process.
pub struct ThisProcess;

impl Surroundings for ThisProcess {
    fn variable(&self, name: &str) -> Option<OsString> {
        std::env::var_os(name)
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn names_in(&self, folder: &Path, prefix: &str) -> Vec<OsString> {
        let names = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let names = names.map(|entry| entry.file_name());
        names.filter(|name| name.to_string_lossy().starts_with(prefix)).collect()
    }
}

/// Somewhere to look for a library.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The libraries that the process has already loaded.
    Process,
    /// Wherever the system's loader looks.
    SystemPath,
    /// One folder.
    Folder(PathBuf),
    /// One path or bare name, whatever the usual names are.
    File(PathBuf),
}

impl Place {
    /// What to open here, best first: paths, or bare names for the system's loader.
    pub fn candidates(&self, names: &[&str]) -> Vec<PathBuf> {
        match self {
            Place::Process | Place::SystemPath => names.iter().map(PathBuf::from).collect(),
            Place::Folder(folder) => names.iter().map(|name| folder.join(name)).collect(),
            Place::File(path) => vec![path.clone()],
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Process => f.write_str("the libraries already loaded"),
            Place::SystemPath => f.write_str("the system's library search path"),
            Place::Folder(path) | Place::File(path) => path.display().fmt(f),
        }
    }
}

/// The places that the user's choice of a file, a folder or an installation stands for.
pub fn chosen_places(machine: &dyn Surroundings, path: &Path) -> Vec<Place> {
    if !machine.is_folder(path) {
        return vec![Place::File(path.to_owned())];
    }
    std::iter::once(Place::Folder(path.to_owned())).chain(installation(machine, path)).collect()
}

/// The folders among the usual places.
pub fn usual_folders(machine: &dyn Surroundings) -> Vec<PathBuf> {
    folders(usual_places(machine))
}

/// The folders among the chosen places.
pub fn chosen_folders(machine: &dyn Surroundings, path: &Path) -> Vec<PathBuf> {
    folders(chosen_places(machine, path))
}

fn folders(places: Vec<Place>) -> Vec<PathBuf> {
    let folder = |place| if let Place::Folder(folder) = place { Some(folder) } else { None };
    places.into_iter().filter_map(folder).collect()
}

/// Every place to look, best first.
pub fn usual_places(machine: &dyn Surroundings) -> Vec<Place> {
    usual_with(machine, Path::new("/opt"), |name| machine.variable(name))
}

fn usual_with(
    machine: &dyn Surroundings,
    opt: &Path,
    variable: impl Fn(&str) -> Option<OsString>,
) -> Vec<Place> {
    let folder_in = |name| variable(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let mut places = vec![Place::Process];

    for root in ["ROCM_PATH", "HIP_PATH"].into_iter().filter_map(folder_in) {
        places.extend(installation(machine, &root));
    }
    // Left to the system's loader, a newer HIP elsewhere would beat an older one named here.
    if let Some(list) = variable("LD_LIBRARY_PATH") {
        let folders = std::env::split_paths(&list).filter(|folder| folder.is_absolute());
        places.extend(folders.map(Place::Folder));
    }
    places.push(Place::SystemPath);

    let roots = if cfg!(windows) {
        let sdks = folder_in("ProgramFiles").map(|folder| folder.join("AMD/ROCm"));
        sdks.map_or_else(Vec::new, |sdks| newest_first(machine, &sdks, ""))
    } else {
        let linked = opt.join("rocm");
        [
            vec![linked.clone()],
            newest_first(machine, &linked, "core-"),
            newest_first(machine, opt, "rocm-"),
        ]
        .concat()
    };
    places.extend(roots.iter().flat_map(|root| installation(machine, root)));

    for prefix in ["CONDA_PREFIX", "VIRTUAL_ENV"].into_iter().filter_map(folder_in) {
        places.extend(installation(machine, &prefix));
        places.extend(wheels(machine, &prefix));
    }

    let mut seen = HashSet::new();
    places.retain(|place| seen.insert(place.clone()));
    places
}

/// The usual library folder below `root`, and the unusual ones that exist.
fn installation(machine: &dyn Surroundings, root: &Path) -> impl Iterator<Item = Place> {
    let folders = LIBRARY_FOLDERS.iter().map(|folder| root.join(folder)).enumerate();
    folders
        .filter(|(index, folder)| *index == 0 || machine.is_folder(folder))
        .map(|(_, folder)| Place::Folder(folder))
}

fn wheels(machine: &dyn Surroundings, prefix: &Path) -> Vec<Place> {
    let pythons = match cfg!(windows) {
        true => vec![prefix.join("Lib")],
        false => newest_first(machine, &prefix.join("lib"), "python"),
    };
    let in_python = |python: PathBuf| {
        WHEEL_FOLDERS.iter().map(move |folder| python.join("site-packages").join(folder))
    };
    pythons
        .into_iter()
        .flat_map(in_python)
        .filter(|f| machine.is_folder(f))
        .map(Place::Folder)
        .collect()
}

/// The entries of `folder` whose name is `prefix` and a version, compared as numbers.
fn newest_first(machine: &dyn Surroundings, folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let mut versions: Vec<(Vec<u32>, PathBuf)> = Vec::new();
    for name in machine.names_in(folder, prefix) {
        if let Some(version) = name.to_string_lossy().strip_prefix(prefix) {
            let numbers = version.split(['.', '-']).map_while(|part| part.parse().ok());
            versions.push((numbers.collect(), folder.join(&name)));
        }
    }
    versions.sort();
    versions.into_iter().rev().map(|(_, path)| path).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn every_packaging_is_searched_in_order() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        for folder in [
            "opt/rocm/core-7.14",
            "opt/rocm/core-10.0",
            "opt/rocm-5.2.3/hip/lib",
            "opt/rocm-6.4.3",
            "opt/rocm-6.10.0",
            "opt/other",
            "mine/lib64",
            "venv/lib/python3.12/site-packages/torch/lib",
            "venv/lib/python3.12/site-packages/_rocm_sdk_core/lib",
        ] {
            std::fs::create_dir_all(root.join(folder)).unwrap();
        }
        let places = usual_with(&ThisProcess, &root.join("opt"), |name| match name {
            "ROCM_PATH" => Some(root.join("mine").into()),
            "HIP_PATH" => Some("".into()),
            "LD_LIBRARY_PATH" => Some(format!(":{0}/extra:{0}/mine/lib", root.display()).into()),
            "CONDA_PREFIX" => Some(root.join("conda").into()),
            "VIRTUAL_ENV" => Some(root.join("venv").into()),
            _ => None,
        });
        let prefix = format!("{}/", root.display());
        let places: Vec<_> = places.iter().map(|p| p.to_string().replace(&prefix, "")).collect();
        let expected = [
            "the libraries already loaded",
            "mine/lib",
            "mine/lib64",
            "extra",
            "the system's library search path",
            "opt/rocm/lib",
            "opt/rocm/core-10.0/lib",
            "opt/rocm/core-7.14/lib",
            "opt/rocm-6.10.0/lib",
            "opt/rocm-6.4.3/lib",
            "opt/rocm-5.2.3/lib",
            "opt/rocm-5.2.3/hip/lib",
            "conda/lib",
            "venv/lib",
            "venv/lib/python3.12/site-packages/_rocm_sdk_core/lib",
            "venv/lib/python3.12/site-packages/torch/lib",
        ];
        assert_eq!(places, expected);
    }
}
