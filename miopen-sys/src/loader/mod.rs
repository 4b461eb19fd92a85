//! Finds the MIOpen that belongs to the loaded HIP. It is never unloaded.

mod candidate;
mod places;

use std::ffi::CStr;
use std::path::{Path, PathBuf};

use hip_sys::internal::{Library, chosen_folders};
use once_cell::sync::OnceCell;
use rocm_probe::file_mapped_at;

use crate::LoadErrorKind::{NotInstalled, Unusable};
use crate::{Api, LoadError};
use candidate::Candidate;
use places::NAMES;

const LIBRARY_VARIABLE: &str = "MIOPEN_RS_LIBRARY";

static SYSTEM: OnceCell<(Api, Library)> = OnceCell::new();

impl Api {
    /// The MIOpen that works with [`hip_sys::Api::system`], on Linux. It is loaded once and not
    /// called; a failure is not remembered.
    ///
    /// If `MIOPEN_RS_LIBRARY` is set, only the file or folder that it names is tried. Otherwise
    /// HIP's own folder is tried first, and then the places where HIP is looked for. A file that
    /// would bring in OpenCL or a second HIP runtime is refused without being loaded. If every
    /// file is refused, the error gives each reason, and has the kind of the first.
    pub fn system() -> Result<&'static Api, LoadError> {
        Ok(&SYSTEM.get_or_try_init(search)?.0)
    }

    /// The file that gives the loaded MIOpen the function called `name`, such as rocBLAS's library.
    #[doc(hidden)]
    pub fn provider_of(name: &CStr) -> Option<PathBuf> {
        file_mapped_at(SYSTEM.get()?.1.address(name).addr())
    }
}

fn search() -> Result<(Api, Library), LoadError> {
    let hip = hip_sys::Api::system().map_err(|error| {
        let kind = if error.is_not_installed() { NotInstalled } else { Unusable };
        LoadError::new(kind, format_args!("MIOpen needs HIP: {error}"))
    })?;
    let opened_as = hip.path().expect("a loaded library has a path");
    let mapped = file_mapped_at(hip.address(c"hipInit").addr());
    let hip_file = mapped.as_deref().unwrap_or(opened_as);

    let chosen = std::env::var_os(LIBRARY_VARIABLE).filter(|value| !value.is_empty());
    let chosen = chosen.as_deref().map(Path::new);
    let folders =
        chosen.map_or_else(|| places::usual([hip_file, opened_as].into_iter()), chosen_folders);
    let chosen_file = chosen.filter(|path| !path.is_dir()).map(Path::to_owned);

    let mut refusals = Vec::new();
    for path in places::files_in(&folders).iter().chain(&chosen_file) {
        match (Candidate { path, hip, hip_file }).open() {
            Ok(loaded) => return Ok(loaded),
            Err(error) => refusals.push(error),
        }
    }
    Err(failure(&refusals, &folders, chosen.is_some()))
}

fn failure(refusals: &[LoadError], folders: &[PathBuf], is_chosen: bool) -> LoadError {
    let (kind, found) = match refusals.first() {
        Some(first) => {
            (first.kind(), Vec::from_iter(refusals.iter().map(LoadError::to_string)).join("\n"))
        }
        None => {
            let folders: Vec<_> = folders.iter().map(|folder| folder.to_string_lossy()).collect();
            let kind = if is_chosen { Unusable } else { NotInstalled };
            (kind, format!("there is no {} in {}", NAMES[0], folders.join(", ")))
        }
    };
    let message = if is_chosen {
        format!(
            "{found}\n{LIBRARY_VARIABLE} is set, so nothing else was tried. Correct it, or unset \
             it to search the usual places."
        )
    } else if refusals.is_empty() {
        format!(
            "{found}; install the MIOpen of the same ROCm release as HIP, or set \
             {LIBRARY_VARIABLE} to its library"
        )
    } else {
        found
    };
    LoadError::new(kind, message)
}
