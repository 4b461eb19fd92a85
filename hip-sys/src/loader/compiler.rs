//! Finds the hipRTC that belongs to the loaded HIP, and the comgr that compiles for it.

use std::ffi::CStr;
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use super::error::Wanted;
use super::library::{Library, file_at};
use super::names::System;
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
            let mut places = Vec::from_iter(folders_of(hip).into_iter().map(Place::Folder));
            // PyTorch's wheels have only this name. Anywhere else it could be another release's.
            if hip_path.extension().is_some_and(|ending| ending == "so") {
                let unversioned = folders_of(hip).into_iter().map(|f| f.join("libhiprtc.so"));
                places.extend(unversioned.map(Place::File));
            }
            places.push(Place::SystemPath);
            let names = System::THIS.hiprtc_names(major, minor);
            search(Wanted::Rtc(major), &places, &names, &|_| None, accept)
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
            let mut places = vec![Place::Process];
            places.extend(folders_of(hip).into_iter().map(Place::Folder));
            places.push(Place::SystemPath);
            let names = System::THIS.comgr_names(major, minor);
            search(Wanted::Comgr, &places, &names, &|_| None, |library, path| {
                // SAFETY: a library with comgr's name is trusted to be it, and stays loaded.
                let mut api = unsafe { ComgrApi::from_lookup(|name| library.address(name)) };
                api.require(ComgrApi::REQUIRED)?;
                api.path = Some(path.to_owned());
                Ok(api)
            })
        })
    }
}

fn version(hip: &Api) -> (u32, u32) {
    let mut version = 0;
    // SAFETY: `version` outlives the call.
    let known = unsafe { hip.hipRuntimeGetVersion(&mut version) } == hipError_t::hipSuccess;
    let version = version.unsigned_abs();
    // Only HIP 5 needs a device to tell its version.
    if known { (version / 10_000_000, version / 100_000 % 100) } else { (5, 7) }
}

/// The folder in which HIP was found, also by a bare name, and that of the file if it is a link.
fn folders_of(hip: &Api) -> Vec<PathBuf> {
    let file = file_at(hip.address(c"hipInit").addr()).or_else(|| hip.path().map(Path::to_owned));
    let real = file.as_ref().filter(|file| file.is_symlink()).and_then(|f| f.canonicalize().ok());
    let folders = [&file, &real].into_iter().flatten().filter_map(|file| file.parent());
    let mut folders = Vec::from_iter(folders.filter(|f| *f != Path::new("")).map(Path::to_owned));
    folders.dedup();
    folders
}
