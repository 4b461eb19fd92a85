mod access;
pub(crate) mod alarm;
mod fill;
mod peer;
mod pinned;
mod raw;
mod transfer;

use std::any::Any;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock, Weak};

use hip_sys::hipStream_t;

use crate::{Device, Event, Function, Launch, LaunchConfig, Result};
pub use access::Access;
pub(crate) use raw::RawStream;
pub(crate) use transfer::bytes_to_copy;

/// A queue of work that one device runs in order. Clones share the queue.
///
/// Streams run side by side, except that work on a buffer waits for any conflicting work that was
/// queued earlier on another stream. Dropping the last clone waits for the stream's work.
///
/// ```
/// # let device = hip_sim::device("gfx803")?;
/// let (producer, consumer) = (device.create_stream()?, device.create_stream()?);
/// let mut buffer = producer.zeros::<u32>(2)?;
/// producer.fill(7, &mut buffer)?;
/// // No event is needed: the buffer knows that the fill comes first.
/// assert_eq!(consumer.download(&buffer)?, [7, 7]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Stream(Arc<Open>);

/// The right to queue work. Records and events share the raw stream, and may outlive this.
struct Open {
    raw: Arc<RawStream>,
    device: Device,
    shared: AssertUnwindSafe<OnceLock<Arc<dyn Any + Send + Sync>>>,
}

impl Drop for Open {
    fn drop(&mut self) {
        // First, since it may hold buffers that this stream has used.
        self.shared.take();
        // Otherwise each cached block that the stream has used would have to keep it alive.
        if self.raw.finish().is_ok() {
            self.device.cache().forget(&self.raw);
        }
    }
}

/// A value that the streams of one device share, and that is dropped with the last of them that has
/// asked for it. So it may hold the device, but no stream. A program can have only one such type.
pub fn shared_by_streams<T: Any + Default + Send + Sync>(stream: &Stream) -> &T {
    let shared = stream.0.shared.get_or_init(|| {
        let mut known = crate::lock(stream.device().shared_by_streams());
        let shared =
            known.as_ref().and_then(Weak::upgrade).unwrap_or_else(|| Arc::new(T::default()));
        *known = Some(Arc::downgrade(&shared));
        shared
    });
    shared.downcast_ref().expect("only hip-nn asks, and for one type")
}

impl Stream {
    pub(crate) fn new(device: &Device) -> Result<Stream> {
        let raw = Arc::new(RawStream::new(device.context())?);
        Ok(Stream(Arc::new(Open { raw, device: device.clone(), shared: Default::default() })))
    }

    /// The device that runs this stream.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.0.device
    }

    /// Makes an [`Event`] that is reached when all the work queued so far on this stream is done.
    ///
    /// # Errors
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if a fault has stopped the device.
    #[doc(alias = "hipEventRecord")]
    pub fn record(&self) -> Result<Event> {
        self.forbid_replay("it records an event");
        Event::record(&self.0.device, &self.0.raw)
    }

    /// Makes later work on this stream wait for `event`. The host does not wait.
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `event` was recorded on another device.
    #[doc(alias = "hipStreamWaitEvent")]
    pub fn wait(&self, event: &Event) -> Result<()> {
        self.forbid_replay("it waits for an event");
        self.0.device.ensure_owns("event", event.device())?;
        let _entered = self.0.device.context().enter()?;
        let source = event.raw().stream().alarms();
        self.0.raw.alarms().follow(source, source.launches());
        self.0.raw.wait(event.raw())
    }

    /// Blocks until all the work queued on this stream is done.
    ///
    /// # Errors
    /// If HIP reports a failure of the work that was waited for. The kind is
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if the device cannot be used any more, and
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if an operator of `hip-nn` in that work
    /// met an index that is out of range, or divided an integer by zero.
    #[doc(alias = "hipStreamSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        self.forbid_replay("it waits for its stream");
        alarm::synchronize_quietly(self)?;
        self.0.raw.alarms().settle()
    }

    /// Whether all the work queued on this stream is done. This does not block.
    ///
    /// # Errors
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if a fault has stopped the device.
    #[doc(alias = "hipStreamQuery")]
    pub fn is_idle(&self) -> Result<bool> {
        let _entered = self.0.device.context().enter()?;
        self.0.raw.is_idle()
    }

    /// HIP's handle, to give to another ROCm library. It is valid while this stream lives.
    ///
    /// Work on this crate's buffers must still be queued inside [`submit`](Self::submit).
    #[inline]
    pub fn as_raw(&self) -> hipStream_t {
        self.0.raw.handle()
    }

    /// Begins a launch of `function`. Add its arguments in order, then enqueue it.
    ///
    /// ```
    /// use hip_rs::{CodeObjects, LaunchConfig, Module};
    ///
    /// # let device = hip_sim::device("gfx803")?;
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernels/hsaco/gfx803/axpy.hsaco");
    /// let images = CodeObjects::from_files([path])?;
    /// // SAFETY: we compiled the image ourselves.
    /// let reverse = unsafe { Module::load(&device, &images) }?.function("reverse")?;
    ///
    /// let stream = device.create_stream()?;
    /// let mut values = stream.upload(&Vec::from_iter(0..64u32))?;
    /// let one_block = LaunchConfig::new([1, 1, 1], [64, 1, 1]);
    /// // SAFETY: `reverse(u32* values)` touches one element for each of its 64 threads.
    /// unsafe { stream.launch(&reverse, one_block).arg(&mut values).enqueue() }?;
    ///
    /// let mut first = [0; 3];
    /// stream.read(values.slice(..3)?, &mut first)?;
    /// assert_eq!(first, [63, 62, 61]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "hipModuleLaunchKernel")]
    #[inline]
    pub fn launch<'a>(&'a self, function: &'a Function, config: LaunchConfig) -> Launch<'a> {
        Launch::new(self, function, config)
    }

    /// Lets `queue` put work on this stream through raw pointers, as other ROCm libraries need.
    ///
    /// While it runs, this stream's device is the thread's current one. All work that uses a
    /// pointer from the [`Access`] must be queued on [`Access::raw_stream`] before it returns. Do
    /// not lend the `Access` to code that you do not trust, which could swap it for another stream's.
    ///
    /// ```
    /// use hip_rs::hip_sys::hipError_t;
    ///
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let (api, mut buffer) = (stream.device().runtime().api(), stream.zeros::<u8>(2)?);
    /// let status = stream.submit(|access| -> hip_rs::Result<_> {
    ///     let address = access.write(&mut buffer)?.cast();
    ///     // SAFETY: the buffer has 2 bytes, and the work goes on the stream that was given.
    ///     Ok(unsafe { api.hipMemsetAsync(address, 9, 2, access.raw_stream()) })
    /// })??;
    /// assert_eq!(status, hipError_t::hipSuccess);
    /// assert_eq!(stream.download(&buffer)?, [9, 9]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if a fault has stopped the device. `queue` is
    /// not called then.
    #[inline]
    pub fn submit<'a, R>(&'a self, queue: impl FnOnce(&mut Access<'a>) -> R) -> Result<R> {
        self.forbid_replay(
            "it copies to or from the host or another device, or calls a library such as MIOpen",
        );
        self.submit_replayable(queue)
    }

    /// As [`submit`](Self::submit), for work that tells a capture about itself.
    #[inline]
    pub(crate) fn submit_replayable<'a, R>(
        &'a self,
        queue: impl FnOnce(&mut Access<'a>) -> R,
    ) -> Result<R> {
        let _entered = self.0.device.context().enter()?;
        let mut access = Access::new(self);
        let result = queue(&mut access);
        access.finish();
        Ok(result)
    }

    #[inline]
    pub(crate) fn raw(&self) -> &Arc<RawStream> {
        &self.0.raw
    }
}

/// Clones are equal.
impl PartialEq for Stream {
    fn eq(&self, other: &Stream) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Stream {}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stream(on {})", self.0.device)
    }
}
