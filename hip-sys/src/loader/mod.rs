//! Finds and loads the libraries. None is ever unloaded: HIP's threads outlive any handle.

mod compiler;
mod error;
pub(crate) mod library;
pub(crate) mod places;

use std::ffi::CStr;
use std::path::Path;

use once_cell::sync::OnceCell;

use crate::Api;
pub use error::{LoadError, LoadErrorKind};
use error::{Rejected, Wanted};
use library::{Library, OpenError};
use places::{Place, ThisProcess, chosen_places, usual_places};

/// Names the one HIP library to use: a file, a folder, or a name for the system's loader.
pub const LIBRARY_VARIABLE: &str = "HIP_RS_LIBRARY";

/// Newest first. The unversioned name is last because only some packagings have it.
pub const HIP_NAMES: &[&str] = if cfg!(windows) {
    &["amdhip64_7.dll", "amdhip64_6.dll", "amdhip64.dll"]
} else {
    &["libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"]
};

/// What tells a HIP runtime from some other library with its name.
const HIP_FUNCTIONS: &[&CStr] = &[c"hipInit", c"hipRuntimeGetVersion", c"hipGetDeviceCount"];

impl Api {
    /// The installed HIP runtime. It is loaded once and not called; a failure is not remembered.
    ///
    /// If `HIP_RS_LIBRARY` is set, only what it names is tried: a library file, a folder, or a
    /// bare name such as `libamdhip64.so.6`. Otherwise the first that loads is taken from these
    /// places, and the newest within each:
    ///
    /// 1. a HIP that the process has already loaded;
    /// 2. `ROCM_PATH`, `HIP_PATH` and `LD_LIBRARY_PATH`;
    /// 3. the system's library search path;
    /// 4. `/opt/rocm` and `/opt/rocm-*`, or `Program Files\AMD\ROCm` on Windows;
    /// 5. the active conda or Python environment, with its ROCm and PyTorch wheels.
    pub fn system() -> Result<&'static Api, LoadError> {
        static SYSTEM: OnceCell<Api> = OnceCell::new();
        SYSTEM.get_or_try_init(|| {
            let chosen = std::env::var_os(LIBRARY_VARIABLE).filter(|value| !value.is_empty());
            let (wanted, places) = match chosen {
                Some(value) => (Wanted::ChosenHip, chosen_places(&ThisProcess, Path::new(&value))),
                None => (Wanted::Hip, usual_places(&ThisProcess)),
            };
            search(wanted, &places, HIP_NAMES, |library, path| {
                // SAFETY: a library with HIP's name is trusted to be HIP, and stays loaded.
                let mut api = unsafe { Api::from_lookup(|name| library.address(name)) };
                api.require(HIP_FUNCTIONS)?;
                api.path = Some(path.to_owned());
                Ok(api)
            })
        })
    }
}

/// The table of the first library in `places` that loads and that `accept` takes.
fn search<T>(
    wanted: Wanted,
    places: &[Place],
    names: &[&str],
    accept: impl Fn(&Library, &Path) -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    let mut rejected = Vec::new();
    for place in places {
        for path in place.candidates(names) {
            let opened = match place {
                Place::Process => Library::already_loaded(&path),
                // SAFETY: the place is one of ROCm's, or the user's choice.
                _ => unsafe { Library::open(&path) },
            };
            let reason = match opened.map(|library| accept(&library, &path)) {
                Ok(Ok(table)) => return Ok(table),
                Ok(Err(error)) => error.to_string(),
                Err(OpenError::Refused(text)) => text,
                Err(OpenError::Absent) => continue,
            };
            rejected.push(Rejected { path, reason });
        }
    }
    Err(LoadError::not_found(wanted, names, places, rejected))
}
