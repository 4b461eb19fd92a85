//! Where Python keeps its packages, and where ROCm's libraries are among them.

use std::path::{Path, PathBuf};

use super::places::{Surroundings, newest_first, path_in};

/// The folders of AMD's wheels start so: `_rocm_sdk_core` has HIP, `_rocm_sdk_libraries` and its
/// variants for each family of GPUs have MIOpen and rocBLAS, and `_rocm_sdk_devel` repeats both.
pub const WHEEL_PREFIX: &str = "_rocm_sdk_";
const LIBRARY_FOLDER: &str = if cfg!(windows) { "bin" } else { "lib" };

/// The library folders of the wheels that are outside any active environment, best first.
pub(super) fn of_plain_python(machine: &dyn Surroundings) -> Vec<PathBuf> {
    let listed = machine.variable("PYTHONPATH").unwrap_or_default();
    let listed = std::env::split_paths(&listed).filter(|folder| folder.is_absolute());
    let user = path_in(machine, "PYTHONUSERBASE")
        .or_else(|| path_in(machine, "HOME").map(|home| home.join(".local")));
    let on_path = python_on_path(machine).and_then(|bin| bin.parent().map(Path::to_owned));
    let prefixes = [user, on_path].into_iter().flatten().filter(|prefix| prefix.is_absolute());
    let system = ["/usr/local", "/usr"].map(PathBuf::from);
    let prefixes = prefixes.filter(|prefix| !system.contains(prefix)).chain(system.clone());
    (listed.flat_map(|packages| in_packages(machine, &packages)))
        .chain(prefixes.flat_map(|prefix| in_prefix(machine, &prefix)))
        .collect()
}

/// The first folder on `PATH` that has Python. Container images activate an environment so.
pub fn python_on_path(machine: &dyn Surroundings) -> Option<PathBuf> {
    std::env::split_paths(&machine.variable("PATH")?)
        .find(|folder| folder.is_absolute() && machine.exists(&folder.join("python3")))
}

/// The library folders of the wheels in the Python environment or installation at `prefix`.
pub fn in_prefix(machine: &dyn Surroundings, prefix: &Path) -> Vec<PathBuf> {
    let pythons = match cfg!(windows) {
        true => vec![prefix.join("Lib")],
        false => {
            ["lib", "lib64"].map(|lib| newest_first(machine, &prefix.join(lib), "python")).concat()
        }
    };
    let packages =
        pythons.iter().flat_map(|p| ["site-packages", "dist-packages"].map(|n| p.join(n)));
    packages.flat_map(|packages| in_packages(machine, &packages)).collect()
}

/// The library folders of the wheels in `packages`, which is a `site-packages`.
pub fn in_packages(machine: &dyn Surroundings, packages: &Path) -> Vec<PathBuf> {
    let mut names = machine.names_in(packages, WHEEL_PREFIX);
    // The development package is unpacked on request, and then keeps old files after an upgrade.
    names.sort_by_key(|name| (name.to_string_lossy().contains("devel"), name.clone()));
    let folders = names.iter().map(|name| packages.join(name).join(LIBRARY_FOLDER));
    folders.chain([packages.join("torch/lib")]).filter(|f| machine.is_folder(f)).collect()
}
