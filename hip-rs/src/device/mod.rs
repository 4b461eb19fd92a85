mod disguise;
mod properties;

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

use bytemuck::Pod;
use hip_sys::Api;
use hsaco::Target;

use crate::context::Context;
use crate::memory::{BufferChecker, Cache};
use crate::module::Loaded;
use crate::runtime::first_stream_error;
use crate::stream::alarm::AlarmPool;
use crate::{Error, ErrorKind, MemoryStatistics, PinnedBuffer, Result, Runtime, Stream};
pub(crate) use properties::Properties;

/// One GPU. Clones are the same device and compare equal.
///
/// Any thread may use any device: each call selects its own, and then restores the thread's.
///
/// ```
/// let device = hip_sim::device("gfx1030")?;
/// assert_eq!(device.target().processor(), "gfx1030");
/// assert_eq!(device.wave_size(), 32);
/// println!("{device} has {} of {} bytes free", device.free_memory()?, device.total_memory());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Device(Arc<Shared>);

struct Shared {
    context: &'static Context,
    runtime: Runtime,
    properties: Properties,
    cache: Arc<Cache>,
    /// After one has been made, the machine's setup is not why another fails.
    has_made_a_stream: AtomicBool,
    /// By the address of their `CodeObjects`.
    modules: Mutex<BTreeMap<usize, Arc<Loaded>>>,
    of_streams: Mutex<Option<Weak<dyn Any + Send + Sync>>>,
    alarms: AlarmPool,
}

impl Device {
    /// The product's name, such as `Radeon RX 580 Series`.
    pub fn name(&self) -> &str {
        &self.properties().name
    }

    /// The device's processor and modes, such as `gfx906:xnack-`, which decide the code that it can
    /// run.
    #[doc(alias = "gcnArchName")]
    pub fn target(&self) -> Target {
        self.properties().target
    }

    /// HIP's count of multiprocessors. From gfx10 on, each is normally a pair of compute units.
    #[doc(alias = "multiProcessorCount")]
    pub fn compute_units(&self) -> u32 {
        self.properties().compute_units
    }

    /// The threads in a wave: 64 up to gfx9, and 32 from gfx10 on.
    #[doc(alias = "warpSize")]
    pub fn wave_size(&self) -> u32 {
        self.properties().wave_size
    }

    /// The most threads in a block. A kernel may [allow fewer](crate::Function::max_block_threads).
    #[doc(alias = "maxThreadsPerBlock")]
    pub fn max_block_threads(&self) -> u32 {
        self.properties().max_block_threads
    }

    /// The most bytes of shared memory (LDS) for a block, static and dynamic together.
    #[doc(alias = "sharedMemPerBlock")]
    pub fn max_shared_memory(&self) -> usize {
        self.properties().max_shared_memory
    }

    /// The cores' highest clock rate, in kHz.
    #[doc(alias = "clockRate")]
    pub fn clock_khz(&self) -> u32 {
        self.properties().clock_khz
    }

    /// Whether the GPU is built into the computer's processor, and so shares the host's memory.
    pub fn is_integrated(&self) -> bool {
        self.properties().is_integrated()
    }

    /// The device's place on the PCI bus as `lspci -D` writes it, such as `0000:03:00.0`.
    pub fn pci_address(&self) -> String {
        let [domain, bus, device] = self.properties().pci_address;
        format!("{domain:04x}:{bus:02x}:{device:02x}.0")
    }

    /// The device's place in [`Runtime::devices`], which is HIP's number for it.
    #[doc(alias = "ordinal")]
    pub fn index(&self) -> usize {
        self.context().ordinal() as usize
    }

    /// The runtime that this device was opened from.
    pub fn runtime(&self) -> &Runtime {
        &self.0.runtime
    }

    /// The size of the device's memory, in bytes.
    #[doc(alias = "totalGlobalMem")]
    pub fn total_memory(&self) -> usize {
        self.properties().total_memory
    }

    /// The bytes of the device's memory that HIP says are free now. What this crate has
    /// [cached](MemoryStatistics::cached) for reuse does not count as free.
    ///
    /// # Errors
    /// [`Runtime`](crate::ErrorKind::Runtime) if HIP cannot tell, as on some gfx803 machines. The
    /// device works all the same.
    #[doc(alias = "hipMemGetInfo")]
    pub fn free_memory(&self) -> Result<usize> {
        self.context().free_memory()
    }

    /// How much of the device's memory is in this crate's buffers, and how much is cached for
    /// reuse.
    pub fn memory_statistics(&self) -> MemoryStatistics {
        self.cache().statistics()
    }

    /// Gives the memory of dropped buffers back to HIP, which waits for all of the device's work.
    ///
    /// Several buffers may share one of HIP's allocations, which stays until the last is dropped.
    ///
    /// ```
    /// # let device = hip_sim::device("gfx803")?;
    /// # device.set_cache_limit(1 << 20)?;
    /// drop(device.create_stream()?.zeros::<u8>(1000)?);
    /// assert_eq!(device.memory_statistics().cached, 1000);
    /// device.trim()?;
    /// assert_eq!(device.memory_statistics().cached, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if a fault has stopped the device.
    #[doc(alias = "empty_cache", alias = "hipFree")]
    pub fn trim(&self) -> Result<()> {
        self.cache().trim().map(drop)
    }

    /// Limits the memory that is kept from dropped buffers for reuse to `bytes`, now and from now
    /// on. At first there is no limit, and the cache gives memory back when the device is short of
    /// it.
    ///
    /// With 0, each new buffer is an allocation of its own, and dropping it waits for the device
    /// and frees it.
    ///
    /// # Errors
    /// Those of [`trim`](Self::trim).
    pub fn set_cache_limit(&self, bytes: usize) -> Result<()> {
        self.cache().set_limit(bytes)
    }

    /// For the simulator. Only the first call has an effect.
    ///
    /// # Safety
    /// An address from the checker must reach the same memory as the one that it replaces.
    #[doc(hidden)]
    pub unsafe fn set_buffer_checker(&self, checker: BufferChecker) {
        self.cache().set_checker(checker);
    }

    /// Allocates `len` zeros in page-locked host memory, which the device's streams can copy from
    /// and to without blocking the host.
    ///
    /// # Errors
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the host cannot lock that much memory.
    #[doc(alias = "hipHostMalloc")]
    pub fn pinned<T: Pod>(&self, len: usize) -> Result<PinnedBuffer<T>> {
        PinnedBuffer::allocate(self, len)
    }

    /// Blocks until every stream of this device has finished its queued work.
    ///
    /// # Errors
    /// If HIP reports a failure of the work that was waited for. The kind is
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if the device cannot be used any more, and
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if an operator of `hip-nn` in that work
    /// met an index that is out of range, or divided an integer by zero.
    #[doc(alias = "hipDeviceSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        self.context().synchronize()?;
        self.alarms().check()
    }

    /// Creates a queue of work on this device. It never waits for HIP's null stream, which other
    /// libraries use by default.
    ///
    /// # Errors
    /// [`UnusableDevice`](crate::ErrorKind::UnusableDevice) if the device's first stream fails and
    /// the card has a known fault with this Linux and ROCm. The message names versions that work.
    #[doc(alias = "hipStreamCreateWithFlags")]
    pub fn create_stream(&self) -> Result<Stream> {
        let stream = Stream::new(self);
        let has_made_one = self.0.has_made_a_stream.fetch_or(stream.is_ok(), Ordering::Relaxed);
        stream.map_err(|error| if has_made_one { error } else { first_stream_error(self, error) })
    }

    #[inline]
    pub(crate) fn context(&self) -> &'static Context {
        self.0.context
    }

    #[inline]
    pub(crate) fn properties(&self) -> &Properties {
        &self.0.properties
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.0.cache
    }

    pub(crate) fn shared_modules(&self) -> &Mutex<BTreeMap<usize, Arc<Loaded>>> {
        &self.0.modules
    }

    pub(crate) fn alarms(&self) -> &AlarmPool {
        &self.0.alarms
    }

    pub(crate) fn shared_by_streams(&self) -> &Mutex<Option<Weak<dyn Any + Send + Sync>>> {
        &self.0.of_streams
    }

    /// Checks that `resource`, which belongs to `owner`, may be used on this device.
    #[inline]
    pub(crate) fn ensure_owns(&self, resource: &str, owner: &Device) -> Result<()> {
        if self == owner { Ok(()) } else { Err(self.wrong_device(resource, owner)) }
    }

    pub(crate) fn ensure_shares_runtime(&self, resource: &str, owner: &Device) -> Result<()> {
        if self.shares_runtime(owner) { Ok(()) } else { Err(self.wrong_device(resource, owner)) }
    }

    fn shares_runtime(&self, other: &Device) -> bool {
        std::ptr::eq(self.context().api(), other.context().api())
    }

    #[cold]
    fn wrong_device(&self, resource: &str, owner: &Device) -> Error {
        let runtime = if self.shares_runtime(owner) { "" } else { " of another runtime" };
        let message = format_args!(
            "the {resource} belongs to {owner}{runtime}, and cannot be used on {self}"
        );
        Error::new(ErrorKind::WrongDevice, message)
    }
}

/// Refuses buffers that belong to `owners`, unless those are all the stream's device.
///
/// A launch checks its own arguments. This is for work that writes a result before its last launch.
pub fn ensure_all_on<'a>(
    stream: &Stream,
    owners: impl IntoIterator<Item = &'a Device>,
) -> Result<()> {
    owners.into_iter().try_for_each(|owner| stream.device().ensure_owns("buffer", owner))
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

    pub(crate) fn open(&mut self, runtime: &Runtime) -> Result<Device> {
        if let Some(shared) = self.device.upgrade() {
            return Ok(Device(shared));
        }
        let context = self.context;
        let properties = Properties::read(context)
            .and_then(|mut properties| {
                // Only a real library's devices are this machine's.
                if context.api().path().is_some() {
                    let (reported, address) = (properties.target, properties.pci_address);
                    properties.hardware = disguise::see_through(Path::new("/"), reported, address)?;
                }
                Ok(properties)
            })
            .map_err(|error| error.during(format_args!("open device {}", context.ordinal())))?;
        let cache = Arc::new(Cache::new(context, &properties));
        context.set_cache(&cache);
        let shared = Arc::new(Shared {
            context,
            runtime: runtime.clone(),
            properties,
            cache,
            has_made_a_stream: AtomicBool::new(false),
            modules: Mutex::default(),
            of_streams: Mutex::default(),
            alarms: AlarmPool::default(),
        });
        self.device = Arc::downgrade(&shared);
        Ok(Device(shared))
    }
}
