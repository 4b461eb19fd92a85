//! Finds the MIOpen that belongs to the loaded HIP. It is never unloaded.

use std::ffi::CStr;
use std::path::{Path, PathBuf};

use hip_sys::internal::{Library, OpenError, chosen_folders, usual_folders};
use once_cell::sync::OnceCell;
use rocm_probe::{Linkage, file_mapped_at};

use crate::LoadErrorKind::{NotInstalled, OtherRuntime, Unusable};
use crate::{Api, LoadError};

const LIBRARY_VARIABLE: &str = "MIOPEN_RS_LIBRARY";
const NAMES: [&str; 2] = ["libMIOpen.so.1", "libMIOpen.so"];
const SYSTEM_FOLDERS: [&str; 4] =
    ["/usr/local/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"];

static SYSTEM: OnceCell<(Api, Library)> = OnceCell::new();

impl Api {
    /// The MIOpen that works with [`hip_sys::Api::system`], on Linux. It is loaded once and not
    /// called; a failure is not remembered.
    ///
    /// If `MIOPEN_RS_LIBRARY` is set, only the file or folder that it names is tried. Otherwise
    /// HIP's own folder is tried first, and then the places where HIP is looked for. A file that
    /// would bring in OpenCL or a second HIP runtime is refused without being loaded.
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
        LoadError::new(kind, format_args!("MIOpen needs HIP, but {error}"))
    })?;
    let hip_file = file_mapped_at(hip.address(c"hipInit").addr());
    let chosen = std::env::var_os(LIBRARY_VARIABLE).filter(|value| !value.is_empty());
    let chosen = chosen.map(PathBuf::from);
    let mut folders = match &chosen {
        Some(path) => chosen_folders(path),
        None => {
            let beside_hip = hip_file.iter().filter_map(|file| Some(file.parent()?.to_owned()));
            beside_hip.chain(usual_folders()).chain(SYSTEM_FOLDERS.map(PathBuf::from)).collect()
        }
    };
    let mut seen = std::collections::HashSet::new();
    folders.retain(|folder| seen.insert(folder.clone()));
    let in_folder = |folder: &PathBuf| {
        NAMES.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
    };
    let chosen_file = chosen.clone().filter(|path| !path.is_dir());

    let mut first_refusal = None;
    for path in folders.iter().filter_map(in_folder).chain(chosen_file) {
        match open(&path, hip, hip_file.as_deref()) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => _ = first_refusal.get_or_insert(error),
        }
    }
    Err(first_refusal.unwrap_or_else(|| {
        let places: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
        let message = format_args!(
            "there is no {} in {}; install the MIOpen of the same ROCm release as HIP, or set \
             {LIBRARY_VARIABLE} to its library",
            NAMES[0],
            places.join(", ")
        );
        LoadError::new(if chosen.is_some() { Unusable } else { NotInstalled }, message)
    }))
}

fn open(
    path: &Path,
    hip: &hip_sys::Api,
    hip_file: Option<&Path>,
) -> Result<(Api, Library), LoadError> {
    let refusal =
        |kind, reason: &str| LoadError::new(kind, format_args!("{} {reason}", path.display()));
    let linkage = Linkage::read(path)
        .map_err(|cause| refusal(Unusable, &format!("cannot be read: {cause}")))?;
    let needed = |prefix: &str| linkage.needs.iter().find(|name| name.starts_with(prefix));
    let loaded_hip = hip_file.and_then(|file| Linkage::read(file).ok()?.name);
    match (needed("libamdhip64"), loaded_hip) {
        (None, _) if needed("libOpenCL").is_some() => {
            let reason = "is the OpenCL build of MIOpen; install the HIP build (miopen-hip)";
            return Err(refusal(Unusable, reason));
        }
        (Some(needed), Some(loaded)) if *needed != loaded => {
            let reason = format!(
                "needs {needed}, but the HIP in use is {loaded}; install both from one ROCm \
                 release, or set HIP_RS_LIBRARY to the HIP that it needs"
            );
            return Err(refusal(OtherRuntime, &reason));
        }
        _ => {}
    }

    // An absolute path keeps the system's loader from searching for a file of the same name.
    let library =
        Library::open(&std::path::absolute(path).unwrap_or(path.into())).map_err(|error| {
            match error {
                OpenError::Refused(text) => refusal(Unusable, &format!("does not load: {text}")),
                OpenError::Absent => refusal(Unusable, "has gone"),
            }
        })?;
    // SAFETY: a library with MIOpen's name is trusted to be MIOpen, and stays loaded.
    let mut api = unsafe { Api::from_lookup(|name| library.address(name)) };
    api.path = Some(path.to_owned());
    api.require(&[c"miopenGetVersion", c"miopenCreateWithStream"])?;
    if library.address(c"hipMalloc") != hip.address(c"hipMalloc") {
        return Err(refusal(OtherRuntime, "does not call the HIP runtime that is in use"));
    }
    Ok((api, library))
}
