//! Finds and loads the libraries. None is ever unloaded: HIP's threads outlive any handle.

mod compiler;
mod error;
mod extent;
pub(crate) mod library;
pub(crate) mod names;
pub(crate) mod places;
pub(crate) mod refusal;
pub mod wheels;

use std::ffi::CStr;
use std::io::ErrorKind;
use std::path::Path;

use once_cell::sync::OnceCell;

use crate::Api;
pub use error::{LoadError, LoadErrorKind};
use error::{Rejected, Wanted};
use library::{Library, OpenError};
use names::System;
use places::{Place, ThisProcess, chosen_places, is_rocms_folder, usual_places};

/// Names the one HIP library to use: a file, a folder, or a name for the system's loader.
pub const LIBRARY_VARIABLE: &str = "HIP_RS_LIBRARY";

/// What tells a HIP runtime from some other library with its name.
const HIP_FUNCTIONS: &[&CStr] = &[c"hipInit", c"hipRuntimeGetVersion", c"hipGetDeviceCount"];

impl Api {
    /// The installed HIP runtime. It is loaded once and not called; a failure is not remembered.
    ///
    /// If `HIP_RS_LIBRARY` is set, only what it names is tried: a library file, a bare name such
    /// as `libamdhip64.so.6`, or the folder of a library, an installation or a Python environment.
    /// Otherwise the first that loads is taken from these places. Within each, HIP 7, 6 and 5 are
    /// tried in that order, and then any later major version.
    ///
    /// 1. a HIP that the process has already loaded;
    /// 2. `ROCM_PATH`, `HIP_PATH` and `LD_LIBRARY_PATH`;
    /// 3. the system's library search path;
    /// 4. `/opt/rocm`, `/opt/rocm/core-*`, `/opt/rocm-*` and Fedora's `/usr/lib64/rocm/rocm-*`, or
    ///    `Program Files\AMD\ROCm` on Windows;
    /// 5. the active conda, venv or uv environment, with its ROCm and PyTorch wheels;
    /// 6. NixOS's `/run/opengl-driver`, and Nix's profiles;
    /// 7. such wheels on `PYTHONPATH`, among the user's packages, those of the `python3` on `PATH`,
    ///    and the system's.
    pub fn system() -> Result<&'static Api, LoadError> {
        load_hip(&|_| None)
    }
}

/// As [`Api::system`], but passes over each file or bare name to which `screen` objects.
///
/// An objection is worded as the system's loader would word it.
pub fn load_hip(screen: Screen) -> Result<&'static Api, LoadError> {
    static SYSTEM: OnceCell<Api> = OnceCell::new();
    SYSTEM.get_or_try_init(|| {
        let chosen = std::env::var_os(LIBRARY_VARIABLE).filter(|value| !value.is_empty());
        let (wanted, places) = match chosen {
            Some(value) => (Wanted::ChosenHip, chosen_places(&ThisProcess, Path::new(&value))),
            None => (Wanted::Hip, usual_places(&ThisProcess)),
        };
        search(wanted, &places, &System::THIS.hip_names(), screen, |library, path| {
            // SAFETY: a library with HIP's name is trusted to be HIP, and stays loaded.
            let mut api = unsafe { Api::from_lookup(|name| library.address(name)) };
            api.require(HIP_FUNCTIONS)?;
            api.path = Some(path.to_owned());
            Ok(api)
        })
    })
}

type Screen<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// The table of the first library in `places` that loads and that `accept` takes.
fn search<T>(
    wanted: Wanted,
    places: &[Place],
    names: &[String],
    screen: Screen,
    accept: impl Fn(&Library, &Path) -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    let mut rejected = Vec::new();
    for place in places {
        if let Place::Folder(folder) = place
            && let Err(cause) = folder.join(".").metadata()
        {
            if cause.kind() == ErrorKind::PermissionDenied && is_rocms_folder(folder) {
                rejected.push(Rejected::closed_folder(folder));
            }
            continue;
        }
        for path in place.candidates(names) {
            let opened = match place {
                Place::Process => Library::already_loaded(&path),
                _ => match screen(&path) {
                    Some(objection) => Err(OpenError::Refused(objection)),
                    // SAFETY: the place is one of ROCm's, or the user's choice.
                    None => unsafe { Library::open(&path) },
                },
            };
            rejected.push(match opened.map(|library| accept(&library, &path)) {
                Ok(Ok(table)) => return Ok(table),
                Ok(Err(error)) => Rejected::incomplete(path, &error),
                Err(OpenError::Refused(text)) => Rejected::by_loader(path, text),
                Err(OpenError::Absent) => continue,
            });
        }
    }
    Err(LoadError::not_found(wanted, names, places, rejected))
}
