//! Where the packagings of ROCm put their libraries.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::wheels;

/// The folders below an installation's root that may hold libraries.
const LIBRARY_FOLDERS: &[&str] =
    if cfg!(windows) { &["bin"] } else { &["lib", "lib64", "lib/x86_64-linux-gnu", "hip/lib"] };

/// What the search asks of a machine. `rocm-probe` answers for one that is only a folder.
pub trait Surroundings {
    /// The value of an environment variable.
    fn variable(&self, name: &str) -> Option<OsString>;
    /// Whether there is a file, a folder or a link at `path`.
    fn exists(&self, path: &Path) -> bool;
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

    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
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
    pub fn candidates(&self, names: &[String]) -> Vec<PathBuf> {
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

/// The places that the user's choice of a file, a folder, an installation or a Python environment
/// stands for.
pub fn chosen_places(machine: &dyn Surroundings, path: &Path) -> Vec<Place> {
    if !machine.is_folder(path) {
        return vec![Place::File(path.to_owned())];
    }
    let wheels = [wheels::in_prefix(machine, path), wheels::in_packages(machine, path)].concat();
    let folders = [vec![path.to_owned()], installation(machine, path), wheels].concat();
    folders.into_iter().map(Place::Folder).collect()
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
    let in_variables = |names: &'static [&str]| names.iter().filter_map(|n| path_in(machine, n));
    let mut named = Vec::from_iter(
        in_variables(&["ROCM_PATH", "HIP_PATH"]).flat_map(|root| installation(machine, &root)),
    );
    // Left to the system's loader, a newer HIP elsewhere would beat an older one named here.
    let list = machine.variable("LD_LIBRARY_PATH").unwrap_or_default();
    named.extend(std::env::split_paths(&list).filter(|folder| folder.is_absolute()));

    let mut others =
        Vec::from_iter(packaged(machine).iter().flat_map(|root| installation(machine, root)));
    for prefix in in_variables(&["CONDA_PREFIX", "VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"]) {
        others.extend(installation(machine, &prefix));
        others.extend(wheels::in_prefix(machine, &prefix));
    }
    others.extend(nix_profiles(machine));
    others.extend(wheels::of_plain_python(machine));

    let mut places = vec![Place::Process];
    places.extend(named.into_iter().map(Place::Folder));
    places.push(Place::SystemPath);
    places.extend(others.into_iter().map(Place::Folder));
    let mut seen = HashSet::new();
    places.retain(|place| seen.insert(place.clone()));
    places
}

/// Whether `folder` is ROCm's by its name, so that being unable to look into it is worth a report.
pub fn is_rocms_folder(folder: &Path) -> bool {
    folder.to_string_lossy().contains("rocm")
}

/// The path in the variable called `name`. An empty one counts as unset.
pub(super) fn path_in(machine: &dyn Surroundings, name: &str) -> Option<PathBuf> {
    machine.variable(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The roots of the installations that packages keep off the loader's path.
fn packaged(machine: &dyn Surroundings) -> Vec<PathBuf> {
    if cfg!(windows) {
        let sdks = path_in(machine, "ProgramFiles").map(|folder| folder.join("AMD/ROCm"));
        return sdks.map_or_else(Vec::new, |sdks| newest_first(machine, &sdks, ""));
    }
    let versioned = ["/opt", "/usr/lib64/rocm"].map(|f| newest_first(machine, f.as_ref(), "rocm-"));
    [vec!["/opt/rocm".into()], versioned.concat()].concat()
}

/// The usual library folder below `root`, and the unusual ones that exist.
fn installation(machine: &dyn Surroundings, root: &Path) -> Vec<PathBuf> {
    let usual = root.join(LIBRARY_FOLDERS[0]);
    // From ROCm 7.14 each release is in a `core-X.Y`, and `core` links to the system's choice.
    let cores = [vec![root.join("core")], newest_first(machine, root, "core-")].concat();
    let unusual = (LIBRARY_FOLDERS[1..].iter().map(|folder| root.join(folder)))
        .chain(cores.iter().map(|core| core.join(LIBRARY_FOLDERS[0])));
    [usual].into_iter().chain(unusual.filter(|folder| machine.is_folder(folder))).collect()
}

/// The folders in which Nix gathers links to the libraries of installed packages.
fn nix_profiles(machine: &dyn Surroundings) -> Vec<PathBuf> {
    let listed = machine.variable("NIX_PROFILES").unwrap_or_default();
    let mut profiles = vec![PathBuf::from("/run/opengl-driver")];
    // The list ends with the profile that counts most. A service's environment lacks it.
    profiles.extend(listed.to_string_lossy().split_whitespace().rev().map(PathBuf::from));
    profiles.extend(path_in(machine, "HOME").map(|home| home.join(".nix-profile")));
    profiles.push("/run/current-system/sw".into());
    let folders = profiles.into_iter().map(|profile| profile.join("lib"));
    folders.filter(|folder| folder.is_absolute() && machine.is_folder(folder)).collect()
}

/// The entries of `folder` whose name is `prefix` and a version, compared as numbers.
pub fn newest_first(machine: &dyn Surroundings, folder: &Path, prefix: &str) -> Vec<PathBuf> {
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

    /// A machine that has only these folders, and these variables.
    struct Folders(&'static [&'static str], &'static [(&'static str, &'static str)]);

    impl Surroundings for Folders {
        fn variable(&self, name: &str) -> Option<OsString> {
            self.1.iter().find(|row| row.0 == name).map(|row| row.1.into())
        }

        fn exists(&self, path: &Path) -> bool {
            self.is_folder(path)
        }

        fn is_folder(&self, path: &Path) -> bool {
            self.0.iter().any(|folder| Path::new(folder).starts_with(path))
        }

        fn names_in(&self, folder: &Path, prefix: &str) -> Vec<OsString> {
            let below = self.0.iter().filter_map(|path| Path::new(path).strip_prefix(folder).ok());
            let names = below.filter_map(|path| path.iter().next()?.to_str());
            names.filter(|name| name.starts_with(prefix)).map(Into::into).collect()
        }
    }

    #[test]
    fn every_packaging_is_searched_in_order() {
        const IN_ORDER: &[&str] = &[
            "/mine/lib",
            "/mine/lib64",
            "/extra",
            "/opt/rocm/lib",
            "/opt/rocm/core/lib",
            "/opt/rocm/core-10.0/lib",
            "/opt/rocm/core-7.14/lib",
            "/opt/rocm-6.10.0/lib",
            "/opt/rocm-6.4.3/lib",
            "/opt/rocm-5.2.3/lib",
            "/opt/rocm-5.2.3/hip/lib",
            "/usr/lib64/rocm/rocm-7.2/lib",
            "/conda/lib",
            "/venv/lib",
            "/venv/lib/python3.12/site-packages/_rocm_sdk_core/lib",
            "/venv/lib/python3.12/site-packages/_rocm_sdk_libraries_gfx1151/lib",
            "/venv/lib/python3.12/site-packages/_rocm_sdk_devel/lib",
            "/venv/lib/python3.12/site-packages/torch/lib",
            "/run/opengl-driver/lib",
            "/etc/profiles/per-user/me/lib",
            "/nix/var/nix/profiles/default/lib",
            "/run/current-system/sw/lib",
            "/target/_rocm_sdk_core/lib",
            "/home/me/.local/lib/python3.13/site-packages/_rocm_sdk_core/lib",
            "/usr/local/lib/python3.12/dist-packages/torch/lib",
            "/usr/lib64/python3.14/site-packages/torch/lib",
        ];
        let variables = &[
            ("ROCM_PATH", "/mine"),
            ("HIP_PATH", ""),
            ("LD_LIBRARY_PATH", ":/extra:/mine/lib"),
            ("CONDA_PREFIX", "/conda"),
            ("VIRTUAL_ENV", "/venv"),
            ("NIX_PROFILES", "/nix/var/nix/profiles/default /none /etc/profiles/per-user/me"),
            ("PYTHONPATH", ".:/target"),
            ("HOME", "/home/me"),
        ];
        let mut expected = Vec::from_iter(IN_ORDER.iter().map(|path| Place::Folder(path.into())));
        expected.insert(3, Place::SystemPath);
        expected.insert(0, Place::Process);
        let shuffled = Vec::from_iter(IN_ORDER.iter().rev().copied().chain(["/opt/other/lib"]));
        assert_eq!(usual_places(&Folders(shuffled.leak(), variables)), expected);
    }
}
