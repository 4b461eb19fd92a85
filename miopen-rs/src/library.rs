//! Whether MIOpen can be used, decided without calling anything that could abort.

use std::fmt;
use std::path::Path;

use hip_rs::Device;
use miopen_sys::Api;
use rocm_probe::Machine;
use rocm_probe::miopen::{OLDEST_SUPPORTED, check_folders, check_rocblas};

use crate::raw::call;
use crate::{Error, ErrorKind, Result};

/// An installed MIOpen that can work on a device. It is always the HIP build.
#[derive(Clone, Copy)]
pub struct Library {
    api: &'static Api,
    version: [usize; 3],
}

impl Library {
    /// The MIOpen for `device`, or why there is none. [`Api::system`] says where it is looked for.
    ///
    /// ```
    /// let error = miopen_rs::Library::for_device(&hip_sim::device("gfx906")?).unwrap_err();
    /// assert_eq!(error.kind(), miopen_rs::ErrorKind::RuntimeMismatch);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// - [`NoLibrary`](ErrorKind::NoLibrary) if none is installed.
    /// - [`RuntimeMismatch`](ErrorKind::RuntimeMismatch) if it is for another HIP.
    /// - [`UnusableLibrary`](ErrorKind::UnusableLibrary) for the OpenCL build, a missing
    ///   dependency, a rocBLAS with no files for the device, a cache folder that cannot be written,
    ///   or a HIP that cannot tell the device's free memory.
    pub fn for_device(device: &Device) -> Result<Library> {
        let unusable = |reason: String| Error::new(ErrorKind::UnusableLibrary, reason);
        device.free_memory().map_err(|error| match error.kind() {
            hip_rs::ErrorKind::DeviceLost => error.into(),
            _ => unusable(format!("MIOpen needs to know the device's free memory, but {error}")),
        })?;
        if device.runtime().api().path().is_none() {
            let message =
                "MIOpen works only with AMD's own HIP runtime, and this device has another";
            return Err(Error::new(ErrorKind::RuntimeMismatch, message));
        }
        let api = Api::system().map_err(Error::from_load)?;
        let [mut major, mut minor, mut patch] = [0; 3];
        // SAFETY: all three outlive the call.
        unsafe { call!(api, miopenGetVersion(&mut major, &mut minor, &mut patch)) }?;
        let library = Library { api, version: [major, minor, patch] };
        if [major, minor] < OLDEST_SUPPORTED.map(|number| number as usize) {
            return Err(unusable(format!("{library} is too old; install that of ROCm 5 or later")));
        }

        let machine = Machine::this();
        let rocblas = Api::provider_of(c"rocblas_create_handle");
        rocblas
            .map_or(Ok(()), |file| check_rocblas(&machine, &file, &device.target().processor()))
            .and_then(|()| check_folders(&machine))
            .map_err(|reason| unusable(format!("{library} cannot be used: {reason}")))?;
        Ok(library)
    }

    /// Its file.
    pub fn path(&self) -> &'static Path {
        self.api.path().unwrap_or(Path::new(""))
    }

    /// Its own major, minor and patch version, such as `[2, 20, 0]` in ROCm 5.7.
    #[doc(alias = "miopenGetVersion")]
    pub fn version(&self) -> [usize; 3] {
        self.version
    }

    /// The table of its functions.
    pub fn api(&self) -> &'static Api {
        self.api
    }
}

/// As in `MIOpen 2.20.0 for HIP (/opt/rocm/lib/libMIOpen.so.1)`.
impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.version;
        write!(f, "MIOpen {major}.{minor}.{patch} for HIP ({})", self.path().display())
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
