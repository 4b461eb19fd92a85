//! Keeps the user's programs and projects out of a capture, although `PATH` may lead to ROCm.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use hip_sys::internal::wheels;

use crate::{Machine, Variables};

/// The machine's variables, with only those folders in `PATH` and `PYTHONPATH` that lead to wheels.
pub(super) fn without_unrelated_folders(machine: &Machine) -> Variables {
    let has_wheels = |prefix: &Path| !wheels::in_prefix(machine, prefix).is_empty();
    let narrow = |(name, value): (&str, &OsStr)| {
        let kept: OsString = match name {
            "PATH" => wheels::python_on_path(machine)
                .filter(|bin| bin.parent().is_some_and(has_wheels))?
                .into(),
            "PYTHONPATH" => {
                let folders = std::env::split_paths(value).filter(|folder| {
                    folder.is_absolute() && !wheels::in_packages(machine, folder).is_empty()
                });
                std::env::join_paths(folders).ok().filter(|list| !list.is_empty())?
            }
            _ => value.to_owned(),
        };
        Some((name.to_owned(), kept))
    };
    machine.variables.iter().filter_map(narrow).collect()
}
