mod access;
mod raw;
mod transfer;

use std::fmt;
use std::sync::Arc;

use crate::{Device, Event, Function, Launch, LaunchConfig, Result};
pub use access::Access;
pub(crate) use raw::RawStream;

/// A queue of work that one device runs in order. Clones share the queue.
///
/// Streams run side by side, except that work on a buffer waits for any conflicting work that was
/// queued earlier on another stream.
#[derive(Clone)]
pub struct Stream {
    raw: Arc<RawStream>,
    device: Device,
}

impl Stream {
    pub(crate) fn new(device: &Device) -> Result<Stream> {
        Ok(Stream { raw: Arc::new(RawStream::new(device.context())?), device: device.clone() })
    }

    /// The device that runs this stream.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Marks the end of the work queued so far.
    #[doc(alias = "hipEventRecord")]
    pub fn record(&self) -> Result<Event> {
        Event::record(&self.device, &self.raw)
    }

    /// Makes later work on this stream wait for `event`. The host does not wait.
    #[doc(alias = "hipStreamWaitEvent")]
    pub fn wait(&self, event: &Event) -> Result<()> {
        self.device.ensure_owns("event", event.device())?;
        let _entered = self.device.context().enter()?;
        self.raw.wait(event.raw())
    }

    /// Blocks until all queued work is done, and reports any fault in it.
    #[doc(alias = "hipStreamSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        let _entered = self.device.context().enter()?;
        self.raw.synchronize()
    }

    /// Begins a launch of `function`. Add its arguments in order, then enqueue it.
    ///
    /// ```
    /// use hip_rs::{CodeObjects, LaunchConfig, Module};
    ///
    /// # let device = hip_sim::device("gfx803")?;
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernels/hsaco/gfx803/axpy.hsaco");
    /// let images = CodeObjects::from_owned([std::fs::read(path)?]);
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
    /// pointer from the [`Access`] must be queued on [`Access::raw_stream`] before it returns.
    #[inline]
    pub fn submit<'a, R>(&'a self, queue: impl FnOnce(&mut Access<'a>) -> R) -> Result<R> {
        let _entered = self.device.context().enter()?;
        let mut access = Access::new(self);
        let result = queue(&mut access);
        access.finish();
        Ok(result)
    }

    #[inline]
    pub(crate) fn raw(&self) -> &Arc<RawStream> {
        &self.raw
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stream(on {})", self.device)
    }
}
