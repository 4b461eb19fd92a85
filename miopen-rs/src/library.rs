//! Whether MIOpen can be used, decided without calling anything that could abort.

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use hip_files::{fingerprint, stamp};
use hip_rs::internal::note;
use hip_rs::{Device, Runtime};
use miopen_sys::Api;
use rocm_probe::miopen::{OLDEST_SUPPORTED, check_folders, check_headers, check_rocblas};
use rocm_probe::{Finding, Machine};

use crate::raw::call;
use crate::{Error, ErrorKind, Result};

const ROCBLAS_FUNCTION: &std::ffi::CStr = c"rocblas_create_handle";

/// A runtime that is no library, and the table that serves as its MIOpen.
static SUBSTITUTE: OnceLock<(Runtime, &Api)> = OnceLock::new();

/// What the files say will keep the installed MIOpen's kernels from compiling.
///
/// It is no reason to refuse MIOpen, which may have compiled kernels in store.
pub(crate) static COMPILER_TROUBLE: OnceLock<Option<Finding>> = OnceLock::new();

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
        let is_own = |runtime: &Runtime| std::ptr::eq(runtime.api(), device.runtime().api());
        if let Some((_, api)) = SUBSTITUTE.get().filter(|(runtime, _)| is_own(runtime)) {
            return Library::of(api);
        }
        if device.runtime().api().path().is_none() {
            let message =
                "MIOpen works only with AMD's own HIP runtime, and this device has another";
            return Err(Error::new(ErrorKind::RuntimeMismatch, message));
        }
        let processor = device.target().processor();
        let library = Library::of(Api::system_for(&processor).map_err(Error::from_load)?)?;
        if library.version[..2] < OLDEST_SUPPORTED.map(|number| number as usize)[..] {
            return Err(unusable(format!("{library} is too old; install that of ROCm 5 or later")));
        }

        let machine = Machine::this();
        let sibling = Api::rocblas_processor(device.index()).filter(|name| *name != processor);
        let target = sibling.unwrap_or_else(|| device.target().to_string());
        Api::rocblas_path()
            .map_or(Ok(()), |file| check_rocblas(&machine, &file, &target))
            .and_then(|()| check_folders(&machine))
            .map_err(|reason| unusable(format!("{library} cannot be used: {reason}")))?;
        let trouble = || check_headers(&machine, library.path(), device.runtime().version()).err();
        if COMPILER_TROUBLE.get().is_none()
            && COMPILER_TROUBLE.set(trouble()).is_ok()
            && let Some(Some(trouble)) = COMPILER_TROUBLE.get()
        {
            note!(warn, "{trouble}");
        }
        Ok(library)
    }

    fn of(api: &'static Api) -> Result<Library> {
        let [mut major, mut minor, mut patch] = [0; 3];
        // SAFETY: all three outlive the call.
        unsafe { call!(api, miopenGetVersion(&mut major, &mut minor, &mut patch)) }?;
        Ok(Library { api, version: [major, minor, patch] })
    }

    /// For tests: makes `api` the MIOpen of `runtime`'s devices. Only the first call has an effect.
    ///
    /// # Safety
    /// The functions must do what MIOpen's do, on that runtime.
    #[doc(hidden)]
    pub unsafe fn substitute(runtime: Runtime, api: &'static Api) {
        SUBSTITUTE.get_or_init(|| (runtime, api));
    }

    /// One line that changes when this MIOpen, its rocBLAS or the HIP of `device` is replaced.
    #[doc(hidden)]
    pub fn identity(&self, device: &Device) -> String {
        let [major, minor, patch] = self.version;
        let files = [c"miopenGetVersion", ROCBLAS_FUNCTION]
            .map(|function| Api::provider_of(function).as_deref().and_then(stamp));
        let rest = format!("{files:?} {}", device.runtime().version());
        format!("MIOpen {major}.{minor}.{patch} {}", fingerprint(rest.as_bytes()))
    }

    /// The path of MIOpen's shared library.
    pub fn path(&self) -> &'static Path {
        self.api.path().unwrap_or(Path::new(""))
    }

    /// MIOpen's own major, minor and patch version, such as `[2, 20, 0]` in ROCm 5.7.
    #[doc(alias = "miopenGetVersion")]
    pub fn version(&self) -> [usize; 3] {
        self.version
    }

    /// The table of MIOpen's functions, for calls that this crate does not offer.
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
