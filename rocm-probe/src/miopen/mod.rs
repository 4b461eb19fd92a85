//! The rules for MIOpen that `miopen-sys` and `miopen-rs` apply too, before they touch it.

pub(crate) mod folders;
pub(crate) mod rocblas;
mod search;

use std::path::Path;

pub use search::{LIBRARY_VARIABLE, NAMES, Search};

use crate::{Finding, Machine};

/// The oldest MIOpen that `miopen-rs` supports: that of ROCm 5.0.
pub const OLDEST_SUPPORTED: [u32; 2] = [2, 15];

/// Whether the rocBLAS at `library` has files for `processor`. Without them it aborts the process.
pub fn check_rocblas(machine: &Machine, library: &Path, processor: &str) -> Result<(), Finding> {
    rocblas::Files::of(machine, library).check(machine, processor)
}

/// Whether MIOpen can write its database, its cache and its lock files.
pub fn check_folders(machine: &Machine) -> Result<(), Finding> {
    folders::check(machine)
}
