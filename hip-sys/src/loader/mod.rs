//! Finds and loads the libraries. None is ever unloaded: HIP's threads outlive any handle.

mod error;
pub(crate) mod library;
pub(crate) mod places;

use std::ffi::CStr;
use std::path::Path;

use once_cell::sync::OnceCell;

use crate::{Api, RtcApi, hipError_t};
pub use error::LoadError;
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
const RTC_FUNCTIONS: &[&CStr] =
    &[c"hiprtcCreateProgram", c"hiprtcCompileProgram", c"hiprtcGetCode"];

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

impl RtcApi {
    /// The hipRTC that belongs to [`Api::system`]. It is loaded once; a failure is not remembered.
    pub fn system() -> Result<&'static RtcApi, LoadError> {
        static SYSTEM: OnceCell<RtcApi> = OnceCell::new();
        SYSTEM.get_or_try_init(|| {
            let hip = Api::system()?;
            let hip_path = hip.path().expect("a loaded library has a path");
            let accept = |library: &Library, path: &Path| {
                // SAFETY: a library with hipRTC's name is trusted to be it, and stays loaded.
                let mut api = unsafe { RtcApi::from_lookup(|name| library.address(name)) };
                api.require(RTC_FUNCTIONS)?;
                api.path = Some(path.to_owned());
                Ok(api)
            };
            // Before HIP 7 the runtime library itself may hold hipRTC.
            if let Ok(Ok(api)) = Library::open(hip_path).map(|library| accept(&library, hip_path)) {
                return Ok(api);
            }
            let beside_hip = hip_path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let mut places = Vec::from_iter(beside_hip.map(|f| Place::Folder(f.to_owned())));
            places.push(Place::SystemPath);
            let names = rtc_names(hip);
            search(Wanted::Rtc, &places, &Vec::from_iter(names.iter().map(String::as_str)), accept)
        })
    }
}

fn rtc_names(hip: &Api) -> Vec<String> {
    let mut version = 0;
    // SAFETY: `version` outlives the call.
    let known = unsafe { hip.hipRuntimeGetVersion(&mut version) } == hipError_t::hipSuccess;
    // Only HIP 5 needs a device to tell its version.
    let (major, minor) =
        if known { (version / 10_000_000, version / 100_000 % 100) } else { (5, 7) };
    if cfg!(windows) {
        vec![format!("hiprtc{major:02}{minor:02}.dll"), format!("hiprtc{major:02}.dll")]
    } else {
        vec![format!("libhiprtc.so.{major}"), "libhiprtc.so".to_owned()]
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
                _ => Library::open(&path),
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
