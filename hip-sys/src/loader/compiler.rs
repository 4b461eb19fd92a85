//! Finds the hipRTC that belongs to the loaded HIP, and the comgr that compiles for it.

use std::ffi::CStr;
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use super::error::Wanted;
use super::library::{Library, file_at};
use super::places::Place;
use super::{LoadError, search};
use crate::comgr::ComgrApi;
use crate::{Api, RtcApi, hipError_t};

const RTC_FUNCTIONS: &[&CStr] =
    &[c"hiprtcCreateProgram", c"hiprtcCompileProgram", c"hiprtcGetCode"];

impl RtcApi {
    /// The hipRTC that belongs to [`Api::system`]. It is loaded once; a failure is not remembered.
    ///
    /// It is the runtime library itself where that holds hipRTC, as before HIP 7. Otherwise it is
    /// the one beside the runtime, or one of the same major version on the system's search path.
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
            // SAFETY: it is loaded already.
            let opened = unsafe { Library::open(hip_path) };
            if let Ok(Ok(api)) = opened.map(|library| accept(&library, hip_path)) {
                return Ok(api);
            }
            let (major, minor) = version(hip);
            let names = match cfg!(windows) {
                true => {
                    vec![format!("hiprtc{major:02}{minor:02}.dll"), format!("hiprtc{major:02}.dll")]
                }
                false => vec![format!("libhiprtc.so.{major}")],
            };
            let folder = folder_of(hip);
            let mut places = Vec::from_iter(folder.clone().map(Place::Folder));
            // PyTorch's wheels have only this name. Anywhere else it could be another release's.
            let unversioned = folder.map(|folder| folder.join("libhiprtc.so"));
            let beside_wheels_hip = hip_path.extension().is_some_and(|ending| ending == "so");
            places.extend(unversioned.filter(|_| beside_wheels_hip).map(Place::File));
            places.push(Place::SystemPath);
            search(Wanted::Rtc(major), &places, &as_strs(&names), accept)
        })
    }
}

impl ComgrApi {
    /// The comgr that HIP loaded as it started, or else the one that hipRTC would load.
    pub fn system() -> Result<&'static ComgrApi, LoadError> {
        static SYSTEM: OnceCell<ComgrApi> = OnceCell::new();
        SYSTEM.get_or_try_init(|| {
            let hip = Api::system()?;
            let (major, minor) = version(hip);
            let interfaces = if (major, minor) < (6, 4) { [2, 3] } else { [3, 2] };
            let (versioned, other) = match cfg!(windows) {
                true => (
                    interfaces.map(|n| format!("amd_comgr_{n}.dll")),
                    format!("amd_comgr{major:02}{minor:02}.dll"),
                ),
                false => {
                    (interfaces.map(|n| format!("libamd_comgr.so.{n}")), "libamd_comgr.so".into())
                }
            };
            let names = [&versioned[..], &[other]].concat();
            let places =
                [Some(Place::Process), folder_of(hip).map(Place::Folder), Some(Place::SystemPath)];
            let places = Vec::from_iter(places.into_iter().flatten());
            search(Wanted::Comgr, &places, &as_strs(&names), |library, path| {
                // SAFETY: a library with comgr's name is trusted to be it, and stays loaded.
                let mut api = unsafe { ComgrApi::from_lookup(|name| library.address(name)) };
                api.require(ComgrApi::REQUIRED)?;
                api.path = Some(path.to_owned());
                Ok(api)
            })
        })
    }
}

fn version(hip: &Api) -> (i32, i32) {
    let mut version = 0;
    // SAFETY: `version` outlives the call.
    let known = unsafe { hip.hipRuntimeGetVersion(&mut version) } == hipError_t::hipSuccess;
    // Only HIP 5 needs a device to tell its version.
    if known { (version / 10_000_000, version / 100_000 % 100) } else { (5, 7) }
}

/// Also for a HIP that was opened by a bare name.
fn folder_of(hip: &Api) -> Option<PathBuf> {
    let file =
        file_at(hip.address(c"hipInit").addr()).or_else(|| hip.path().map(Path::to_owned))?;
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).map(Path::to_owned)
}

fn as_strs(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}
