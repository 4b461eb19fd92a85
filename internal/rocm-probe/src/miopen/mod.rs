//! The rules for MIOpen that `miopen-sys` and `miopen-rs` apply too, before they touch it.

pub(crate) mod folders;
pub(crate) mod headers;
pub(crate) mod rocblas;
mod search;

use std::path::Path;

pub use search::{LIBRARY_VARIABLE, NAMES, Search};

use hsaco::HipVersion;

use crate::libraries::Loader;
use crate::libraries::version::Release;
use crate::{Finding, Machine};

/// The oldest MIOpen that `miopen-rs` supports: that of ROCm 5.0.
pub const OLDEST_SUPPORTED: [u32; 2] = [2, 15];

/// Whether the rocBLAS at `library` has files for `target`. Without them it aborts the process.
///
/// `library` is the path by which the loader found it, and `target` may have modes, as
/// `gfx90a:xnack-` has.
pub fn check_rocblas(machine: &Machine, library: &Path, target: &str) -> Result<(), Finding> {
    rocblas::Files::of(machine, library).check(machine, target)
}

/// Whether the MIOpen at `library` would find the C++ headers that its kernels need under `hip`.
pub fn check_headers(machine: &Machine, library: &Path, hip: HipVersion) -> Result<(), Finding> {
    let library = machine.root.real_path(library).unwrap_or_else(|_| library.to_owned());
    headers::check(&Loader::new(machine), &library, &Release::of_version(hip))
}

/// Whether a MIOpen at `miopen` that needs the library `needed` gets the HIP at `hip` by that name.
///
/// PyTorch's wheels rename their libraries' files, and leave the names inside them as they were.
pub fn gets_hip(machine: &Machine, miopen: &Path, needed: &str, hip: &Path) -> bool {
    let root = &machine.root;
    let name = root.library(hip).ok().and_then(|(linkage, _)| linkage.name);
    let beside = root.real_path(miopen.with_file_name(needed));
    name.map_or(hip.ends_with(needed), |name| name == needed)
        || beside.is_ok_and(|beside| Ok(beside) == root.real_path(hip))
}

/// Whether MIOpen can write its database, its cache and its lock files.
pub fn check_folders(machine: &Machine) -> Result<(), Finding> {
    folders::check(machine)
}
