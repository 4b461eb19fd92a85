//! Finds the MIOpen that belongs to the loaded HIP. It is never unloaded.

mod candidate;
mod rocblas;

use std::ffi::CStr;
use std::path::PathBuf;

use hip_sys::internal::{Library, file_at, shell_quote};
use once_cell::sync::OnceCell;
use rocm_probe::file_mapped_at;
use rocm_probe::miopen::{LIBRARY_VARIABLE, NAMES, Search};

use crate::LoadErrorKind::{NotInstalled, Unusable};
use crate::{Api, LoadError};
use candidate::Candidate;

static SYSTEM: OnceCell<(Api, Library)> = OnceCell::new();

impl Api {
    /// The MIOpen that works with [`hip_sys::Api::system`], on Linux. It is loaded once and not
    /// called; a failure is not remembered.
    ///
    /// If `MIOPEN_RS_LIBRARY` is set, only the file or folder that it names is tried. Otherwise
    /// HIP's own folder is tried first, with the other wheels beside HIP's, and then the places
    /// where HIP is looked for. A file that would bring in OpenCL or a second HIP runtime is
    /// refused without being loaded. If every file is refused, the error gives each reason, and has
    /// the kind of the first.
    pub fn system() -> Result<&'static Api, LoadError> {
        Ok(&SYSTEM.get_or_try_init(|| search(None))?.0)
    }

    /// As [`system`](Self::system). Among AMD's wheels, it prefers the one for `processor`.
    #[doc(hidden)]
    pub fn system_for(processor: &str) -> Result<&'static Api, LoadError> {
        Ok(&SYSTEM.get_or_try_init(|| search(Some(processor)))?.0)
    }

    /// The path by which the system's loader found the rocBLAS of the loaded MIOpen.
    #[doc(hidden)]
    pub fn rocblas_path() -> Option<PathBuf> {
        file_at(SYSTEM.get()?.1.address(c"rocblas_create_handle").addr())
    }

    /// The processor whose files that rocBLAS takes for HIP's device number `device`, if it tells.
    #[doc(hidden)]
    pub fn rocblas_processor(device: usize) -> Option<String> {
        rocblas::processor(&SYSTEM.get()?.1, device.try_into().ok()?)
    }

    /// The file that gives the loaded MIOpen the function called `name`, such as rocBLAS's library.
    #[doc(hidden)]
    pub fn provider_of(name: &CStr) -> Option<PathBuf> {
        file_mapped_at(SYSTEM.get()?.1.address(name).addr())
    }
}

fn search(processor: Option<&str>) -> Result<(Api, Library), LoadError> {
    let hip = hip_sys::Api::system().map_err(|error| {
        let kind = match error.kind() {
            hip_sys::LoadErrorKind::NotInstalled => NotInstalled,
            _ => Unusable,
        };
        LoadError::new(kind, format_args!("MIOpen needs HIP: {error}"))
    })?;
    let opened_as = hip.path().expect("a loaded library has a path");
    let mapped = file_mapped_at(hip.address(c"hipInit").addr());
    let hip_file = mapped.as_deref().unwrap_or(opened_as);

    let search = Search::beside([hip_file, opened_as], processor);
    let mut refusals = Vec::new();
    for path in &search.files {
        match (Candidate { path, hip, hip_file }).open() {
            Ok(loaded) => return Ok(loaded),
            Err(error) => refusals.push(error),
        }
    }
    Err(failure(&refusals, search))
}

fn failure(refusals: &[LoadError], search: Search) -> LoadError {
    let Search { folders, is_chosen, other_wheels, .. } = search;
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
    } else if let Some(packages) = other_wheels.filter(|_| refusals.is_empty()) {
        format!(
            "{found}; the one among your wheels belongs to the HIP beside it, so run `export \
             HIP_RS_LIBRARY={}` to use both",
            shell_quote(packages)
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
