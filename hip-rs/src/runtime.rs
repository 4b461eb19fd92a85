use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_int};
use std::fmt;
use std::sync::{Mutex, OnceLock};

use hip_sys::{Api, LoadError, LoadErrorKind, hipError_t};
use hsaco::HipVersion;
use rocm_probe::Machine;

use crate::context::{call, describe};
use crate::device::Slot;
use crate::rtc::Compiler;
use crate::{Device, Error, ErrorKind, Result, failed_start, lock};

const OLDEST_SUPPORTED: HipVersion = HipVersion::new(5, 0);

/// Every function that this crate calls, besides one of the two for device properties.
const REQUIRED: &[&CStr] = &[
    c"hipDeviceSynchronize",
    c"hipEventCreateWithFlags",
    c"hipEventDestroy",
    c"hipEventElapsedTime",
    c"hipEventQuery",
    c"hipEventRecord",
    c"hipEventSynchronize",
    c"hipFree",
    c"hipGetDevice",
    c"hipGetDeviceCount",
    c"hipGetErrorName",
    c"hipGetErrorString",
    c"hipGetLastError",
    c"hipHostFree",
    c"hipHostMalloc",
    c"hipInit",
    c"hipMalloc",
    c"hipMemGetInfo",
    c"hipMemcpyAsync",
    c"hipMemcpyPeerAsync",
    c"hipMemsetAsync",
    c"hipMemsetD16Async",
    c"hipMemsetD32Async",
    c"hipModuleGetFunction",
    c"hipModuleGetGlobal",
    c"hipModuleLaunchKernel",
    c"hipModuleLoadData",
    c"hipModuleOccupancyMaxActiveBlocksPerMultiprocessor",
    c"hipModuleUnload",
    c"hipRuntimeGetVersion",
    c"hipSetDevice",
    c"hipStreamCreateWithFlags",
    c"hipStreamDestroy",
    c"hipStreamQuery",
    c"hipStreamSynchronize",
    c"hipStreamWaitEvent",
];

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
        let api = Api::system().map_err(library_error)?;
        // SAFETY: the table was filled from the real library.
        let runtime = unsafe { Runtime::from_api(api) }?;
        if runtime.device_count()? == 0 {
            return Err(Error::new(ErrorKind::NoDevice, no_device(api, "it counts 0 devices")));
        }
        Ok(runtime)
    }

    /// Starts the runtime behind any table of functions.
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

    /// Every GPU that HIP can see, in its order.
    #[doc(alias = "hipGetDeviceCount")]
    pub fn devices(&self) -> Result<Vec<Device>> {
        (0..self.device_count()?).map(|ordinal| self.open(ordinal)).collect()
    }

    /// The GPU at `index` in [`devices`](Self::devices), without touching the others.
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

fn check(api: &Api, function: &str, status: hipError_t) -> Result<()> {
    if status == hipError_t::hipSuccess { Ok(()) } else { Err(describe(api, function, status)) }
}

fn start(api: &Api) -> Result<HipVersion> {
    let incomplete = |error| {
        let message = format_args!("{error}; install HIP {OLDEST_SUPPORTED} or later");
        Error::new(ErrorKind::UnusableLibrary, message)
    };
    api.require(REQUIRED).map_err(incomplete)?;
    if !api.has(c"hipGetDevicePropertiesR0600") {
        api.require(&[c"hipGetDeviceProperties"]).map_err(incomplete)?;
    }

    // SAFETY: it takes no pointer.
    let initialised = check(api, "hipInit", unsafe { api.hipInit(0) });
    initialised.map_err(|error| match error.status() {
        // HIP 5.2 says "invalid device" where later releases say "no device".
        Some(hipError_t::hipErrorNoDevice | hipError_t::hipErrorInvalidDevice) => {
            error.restate(ErrorKind::NoDevice, no_device(api, &error))
        }
        _ => error.during("start HIP"),
    })?;

    let mut number = 0;
    // SAFETY: `number` outlives the call.
    check(api, "hipRuntimeGetVersion", unsafe { api.hipRuntimeGetVersion(&mut number) })?;
    let number = u32::try_from(number).unwrap_or(0);
    let version = HipVersion::new(number / 10_000_000, number / 100_000 % 100);
    if version < OLDEST_SUPPORTED {
        let message = format_args!(
            "{} is version {version}; install HIP {OLDEST_SUPPORTED} or later",
            library_name(api)
        );
        return Err(Error::new(ErrorKind::UnusableLibrary, message));
    }
    Ok(version)
}

fn library_error(error: LoadError) -> Error {
    let kind = match error.kind() {
        LoadErrorKind::NotInstalled => ErrorKind::NoLibrary,
        _ => ErrorKind::UnusableLibrary,
    };
    Error::new(kind, diagnosed(&error).unwrap_or_else(|| error.to_string()))
}

fn diagnosed(symptom: impl fmt::Display) -> Option<String> {
    cfg!(target_os = "linux")
        .then(|| failed_start::explain(&Machine::this().diagnose(), symptom))?
}

fn library_name(api: &Api) -> String {
    match api.path() {
        Some(path) => format!("the HIP runtime {}", path.display()),
        None => "the HIP runtime".to_owned(),
    }
}

fn no_device(api: &Api, finding: impl fmt::Display) -> String {
    let symptom = format!("{} finds no usable AMD GPU: {finding}", library_name(api));
    // A table that no library filled has nothing to do with this machine's driver.
    if let Some(message) = api.path().and_then(|_| diagnosed(&symptom)) {
        return message;
    }
    format!(
        "{symptom}\n\
         If this machine has one, check that:\n  \
         - /dev/kfd exists, and you may open it and /dev/dri/renderD* (group render);\n  \
         - HIP_VISIBLE_DEVICES, CUDA_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES do not hide it;\n  \
         - this HIP supports it. HIP 7 refuses gfx803 (RX 400 and 500 series): install HIP 5 or \
         6, and set HIP_RS_LIBRARY to its library."
    )
}
