mod failed_start;
mod start;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fmt;
use std::sync::{Mutex, OnceLock};

pub(crate) use failed_start::first_stream_error;
use failed_start::{library_error, no_device};
use hip_sys::{Api, hipError_t};
use hsaco::HipVersion;
pub use start::load;
use start::{check, start};

use crate::context::call;
use crate::device::Slot;
use crate::rtc::Compiler;
use crate::{Device, Error, ErrorKind, Result, lock};

/// A started HIP runtime. It is never shut down.
#[derive(Clone)]
pub struct Runtime(&'static Shared);

/// One for each table, so that two `Runtime`s agree on which devices are the same.
struct Shared {
    api: &'static Api,
    version: HipVersion,
    devices: Mutex<BTreeMap<c_int, Slot>>,
    /// In place of the installed one.
    compiler: OnceLock<Compiler>,
}

impl Runtime {
    /// Loads and starts the installed ROCm. [`Api::system`] says where it is looked for.
    ///
    /// ```
    /// use hip_rs::{ErrorKind, Runtime};
    ///
    /// match Runtime::system() {
    ///     Ok(runtime) => println!("HIP {}", runtime.version()),
    ///     Err(error) if error.kind() == ErrorKind::NoLibrary => println!("no ROCm here"),
    ///     Err(error) => println!("{error}"),
    /// }
    /// ```
    ///
    /// # Errors
    /// [`NoLibrary`](ErrorKind::NoLibrary), [`UnusableLibrary`](ErrorKind::UnusableLibrary), or
    /// [`NoDevice`](ErrorKind::NoDevice) when HIP loads and finds no GPU. On Linux the message
    /// names the cause and its fix, as `hip-doctor` does.
    #[doc(alias = "hipInit")]
    pub fn system() -> Result<Runtime> {
        let api = load().map_err(library_error)?;
        // SAFETY: the table was filled from the real library.
        let runtime = unsafe { Runtime::from_api(api) }?;
        if runtime.device_count()? == 0 {
            return Err(Error::new(ErrorKind::NoDevice, no_device(api, "it counts 0 devices")));
        }
        Ok(runtime)
    }

    /// Starts a runtime whose functions are those in `api`, as the simulator does with its own.
    ///
    /// # Errors
    /// [`UnusableLibrary`](crate::ErrorKind::UnusableLibrary) if a function that this crate needs
    /// is missing or the version is too old, and [`NoDevice`](crate::ErrorKind::NoDevice) if it
    /// finds no GPU.
    ///
    /// # Safety
    /// The functions must do what HIP's do.
    pub unsafe fn from_api(api: &'static Api) -> Result<Runtime> {
        static STARTED: Mutex<BTreeMap<usize, &'static Shared>> = Mutex::new(BTreeMap::new());
        let address = std::ptr::from_ref(api).addr();
        let mut started = lock(&STARTED);
        if let Some(shared) = started.get(&address) {
            return Ok(Runtime(shared));
        }
        let version = start(api)?;
        let shared = Box::leak(Box::new(Shared {
            api,
            version,
            devices: Mutex::default(),
            compiler: OnceLock::new(),
        }));
        started.insert(address, shared);
        Ok(Runtime(shared))
    }

    /// HIP's version, which is not always that of the ROCm release.
    #[doc(alias = "hipRuntimeGetVersion")]
    pub fn version(&self) -> HipVersion {
        self.0.version
    }

    /// Opens every GPU that HIP can see, in HIP's order.
    ///
    /// # Errors
    /// Those of [`device`](Self::device), for the first GPU that does not open.
    #[doc(alias = "hipGetDeviceCount")]
    pub fn devices(&self) -> Result<Vec<Device>> {
        (0..self.device_count()?).map(|ordinal| self.open(ordinal)).collect()
    }

    /// Opens the GPU at `index` in [`devices`](Self::devices), without touching the others.
    ///
    /// # Errors
    /// [`NoDevice`](crate::ErrorKind::NoDevice) if HIP has no GPU with that index, and
    /// [`UnusableDevice`](crate::ErrorKind::UnusableDevice) if `HSA_OVERRIDE_GFX_VERSION` would
    /// have HIP run code that is wrong for the GPU.
    pub fn device(&self, index: usize) -> Result<Device> {
        let count = self.device_count()?;
        match c_int::try_from(index) {
            Ok(ordinal) if ordinal < count => self.open(ordinal),
            _ => Err(Error::new(
                ErrorKind::NoDevice,
                format_args!("there is no device {index}: HIP sees {count}, numbered from 0"),
            )),
        }
    }

    /// The GPU most likely to be fastest: a discrete one before an integrated one, and then by
    /// arithmetic rate and by memory. A GPU that cannot be opened is passed over.
    ///
    /// ```no_run
    /// let device = hip_rs::Runtime::system()?.best_device()?;
    /// println!("using {device}");
    /// # Ok::<(), hip_rs::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no GPU opens, the error that [`device`](Self::device) gives for the first.
    pub fn best_device(&self) -> Result<Device> {
        let usable = (0..self.device_count()?).filter_map(|ordinal| self.open(ordinal).ok());
        // Of equals, the first is taken. With none, opening device 0 again says why.
        let best = usable.min_by_key(|device| Reverse(device.properties().rank()));
        best.map_or_else(|| self.device(0), Ok)
    }

    /// The table of HIP's functions, for calls that this crate does not offer.
    pub fn api(&self) -> &'static Api {
        self.0.api
    }

    /// For tests, with a table that no library filled. Only the first call has an effect.
    #[doc(hidden)]
    pub fn set_compiler(&self, compiler: Compiler) {
        self.0.compiler.get_or_init(|| compiler);
    }

    /// The hipRTC of this runtime's own release.
    pub(crate) fn compiler(&self) -> Result<Compiler> {
        match (self.0.compiler.get(), self.api().path()) {
            (Some(compiler), _) => Ok(compiler.clone()),
            (None, Some(_)) => Compiler::system(),
            (None, None) => Err(Error::new(
                ErrorKind::NoCompiler,
                "this runtime is not AMD's library, so it has no hipRTC; build the kernels \
                 beforehand, or with an installed ROCm's `rtc::Compiler::system()`",
            )),
        }
    }

    fn open(&self, ordinal: c_int) -> Result<Device> {
        let mut devices = lock(&self.0.devices);
        let slot = devices.entry(ordinal).or_insert_with(|| Slot::new(self.api(), ordinal));
        slot.open(self)
    }

    fn device_count(&self) -> Result<c_int> {
        let mut count = 0;
        // SAFETY: `count` outlives the call.
        match unsafe { call!(self, hipGetDeviceCount(&mut count)) } {
            Err(error) if error.status() == Some(hipError_t::hipErrorNoDevice) => Ok(0),
            other => other.map(|()| count),
        }
    }

    fn check(&self, function: &str, status: hipError_t) -> Result<()> {
        check(self.api(), function, status)
    }
}

impl fmt::Debug for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Runtime(HIP {})", self.version())
    }
}
