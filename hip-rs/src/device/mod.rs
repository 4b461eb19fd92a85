mod properties;

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, Weak};

use hip_sys::Api;
use hsaco::{HipVersion, Target};

use crate::context::Context;
use crate::memory::Cache;
use crate::module::Loaded;
use crate::{Error, ErrorKind, Result, Stream};
pub(crate) use properties::Properties;

/// One GPU. Clones are the same device and compare equal.
#[derive(Clone)]
pub struct Device(Arc<Shared>);

struct Shared {
    context: &'static Context,
    version: HipVersion,
    properties: Properties,
    cache: Cache,
    /// By the address of their `CodeObjects`.
    modules: Mutex<BTreeMap<usize, Arc<Loaded>>>,
}

impl Device {
    /// The product's name, such as `Radeon RX 580 Series`.
    pub fn name(&self) -> &str {
        &self.properties().name
    }

    /// What code must be built for to run here.
    #[doc(alias = "gcnArchName")]
    pub fn target(&self) -> &Target {
        &self.properties().target
    }

    /// HIP's count of multiprocessors. From gfx10 on, each is normally a pair of compute units.
    #[doc(alias = "multiProcessorCount")]
    pub fn compute_units(&self) -> u32 {
        self.properties().compute_units
    }

    /// A new queue of work, which never waits for HIP's null stream.
    #[doc(alias = "hipStreamCreateWithFlags")]
    pub fn create_stream(&self) -> Result<Stream> {
        Stream::new(self)
    }

    #[inline]
    pub(crate) fn context(&self) -> &'static Context {
        self.0.context
    }

    #[inline]
    pub(crate) fn properties(&self) -> &Properties {
        &self.0.properties
    }

    pub(crate) fn hip_version(&self) -> HipVersion {
        self.0.version
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.0.cache
    }

    pub(crate) fn shared_modules(&self) -> &Mutex<BTreeMap<usize, Arc<Loaded>>> {
        &self.0.modules
    }

    /// Checks that `resource`, which belongs to `owner`, may be used on this device.
    #[inline]
    pub(crate) fn ensure_owns(&self, resource: &str, owner: &Device) -> Result<()> {
        if self == owner { Ok(()) } else { Err(self.wrong_device(resource, owner)) }
    }

    #[cold]
    fn wrong_device(&self, resource: &str, owner: &Device) -> Error {
        let same_runtime = std::ptr::eq(self.context().api(), owner.context().api());
        let runtime = if same_runtime { "" } else { " of another runtime" };
        let message = format_args!(
            "the {resource} belongs to {owner}{runtime}, and cannot be used on {self}"
        );
        Error::new(ErrorKind::WrongDevice, message)
    }
}

impl PartialEq for Device {
    #[inline]
    fn eq(&self, other: &Device) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Device {}

impl Hash for Device {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// As in `device 0 (Radeon RX 580 Series, gfx803)`.
impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "device {} ({}, {})", self.context().ordinal(), self.name(), self.target())
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a runtime remembers of a device. The cached memory goes with the last [`Device`].
pub(crate) struct Slot {
    context: &'static Context,
    device: Weak<Shared>,
}

impl Slot {
    pub(crate) fn new(api: &'static Api, ordinal: c_int) -> Slot {
        Slot { context: Box::leak(Box::new(Context::new(api, ordinal))), device: Weak::new() }
    }

    pub(crate) fn open(&mut self, version: HipVersion) -> Result<Device> {
        if let Some(shared) = self.device.upgrade() {
            return Ok(Device(shared));
        }
        let context = self.context;
        let properties = Properties::read(context)
            .map_err(|error| error.during(format_args!("open device {}", context.ordinal())))?;
        let cache = Cache::new(context, properties.total_memory);
        let shared =
            Arc::new(Shared { context, version, properties, cache, modules: Mutex::default() });
        self.device = Arc::downgrade(&shared);
        Ok(Device(shared))
    }
}
