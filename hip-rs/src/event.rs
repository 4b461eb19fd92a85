use std::ffi::c_uint;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, ptr};

use hip_sys::{hipEvent_t, hipEventDefault, hipEventDisableTiming, ihipEvent_t};

use crate::context::{Handle, call, call_with_room};
use crate::stream::RawStream;
use crate::{Device, Error, ErrorKind, Result};

/// A point in a stream's work, made by [`Stream::record`](crate::Stream::record).
#[derive(Clone)]
pub struct Event {
    raw: Arc<RawEvent>,
    device: Device,
}

impl Event {
    /// Blocks until the stream has finished all the work that was queued before this event.
    ///
    /// # Errors
    /// If HIP reports a failure of the work that was waited for. The kind is
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if the device cannot be used any more, and
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if an operator of `hip-nn` in that work
    /// met an index that is out of range, or divided an integer by zero.
    #[doc(alias = "hipEventSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        let _entered = self.device.context().enter()?;
        self.raw.synchronize()?;
        let alarms = self.raw.stream.alarms();
        alarms.check(alarms.launches())
    }

    /// Whether the stream has finished all the work that was queued before this event. This does
    /// not block.
    ///
    /// # Errors
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if a fault has stopped the device.
    #[doc(alias = "hipEventQuery")]
    pub fn is_complete(&self) -> Result<bool> {
        let context = self.device.context();
        let _entered = context.enter()?;
        // SAFETY: the event is alive.
        context.is_ready("hipEventQuery", unsafe { context.api().hipEventQuery(self.as_raw()) })
    }

    /// HIP's handle of this event, for another library to wait on. The handle is valid while this
    /// event lives, and must not be recorded again.
    pub fn as_raw(&self) -> hipEvent_t {
        self.raw.handle()
    }

    /// The time that passed on the device from the event `start` to this one. Blocks until both are
    /// reached.
    ///
    /// ```
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let start = stream.record()?;
    /// let buffer = stream.zeros::<f32>(1 << 16)?;
    /// println!("clearing took {:?}", stream.record()?.elapsed_since(&start)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if the two are on different devices, and
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if `start` is the later one.
    #[doc(alias = "hipEventElapsedTime")]
    pub fn elapsed_since(&self, start: &Event) -> Result<Duration> {
        self.device.ensure_owns("start event", &start.device)?;
        let context = self.device.context();
        let _entered = context.enter()?;
        start.raw.synchronize()?;
        self.raw.synchronize()?;

        let (from, to) = (start.raw.handle(), self.raw.handle());
        let mut milliseconds = 0.0;
        // SAFETY: both events are alive and reached, and `milliseconds` outlives the call.
        unsafe { call!(context, hipEventElapsedTime(&mut milliseconds, from, to)) }?;
        Duration::try_from_secs_f64(f64::from(milliseconds) / 1000.0).map_err(|_| {
            let message = format_args!("the start event came {} ms after the end", -milliseconds);
            Error::new(ErrorKind::InvalidArgument, message)
        })
    }

    pub(crate) fn record(device: &Device, stream: &Arc<RawStream>) -> Result<Event> {
        let _entered = device.context().enter()?;
        Ok(Event { raw: RawEvent::record(stream, hipEventDefault)?, device: device.clone() })
    }

    /// The device of the stream that recorded this event.
    pub fn device(&self) -> &Device {
        &self.device
    }

    pub(crate) fn raw(&self) -> &RawEvent {
        &self.raw
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Event(on {})", self.device)
    }
}

/// A recorded HIP event. Its methods expect the device to be current.
pub(crate) struct RawEvent {
    handle: Handle<ihipEvent_t>,
    /// HIP's event points into its stream, which must therefore outlive it.
    stream: Arc<RawStream>,
}

impl RawEvent {
    /// Marks the end of what `stream` holds now. It cannot be timed, which makes it cheaper.
    pub(crate) fn at_tail(stream: &Arc<RawStream>) -> Result<Arc<RawEvent>> {
        RawEvent::record(stream, hipEventDisableTiming)
    }

    fn record(stream: &Arc<RawStream>, flags: c_uint) -> Result<Arc<RawEvent>> {
        let context = stream.context();
        let mut handle = ptr::null_mut();
        // SAFETY: `handle` outlives the call.
        unsafe { call_with_room!(context, hipEventCreateWithFlags(&mut handle, flags)) }?;
        let event = RawEvent { handle: Handle(handle), stream: Arc::clone(stream) };
        // SAFETY: the event and the stream are alive.
        unsafe { call_with_room!(context, hipEventRecord(handle, stream.handle())) }?;
        Ok(Arc::new(event))
    }

    pub(crate) fn synchronize(&self) -> Result<()> {
        // SAFETY: the event is alive.
        unsafe { call!(self.stream.context(), hipEventSynchronize(self.handle())) }
    }

    pub(crate) fn stream(&self) -> &RawStream {
        &self.stream
    }

    pub(crate) fn handle(&self) -> hipEvent_t {
        self.handle.0
    }
}

impl Drop for RawEvent {
    fn drop(&mut self) {
        let context = self.stream.context();
        if let Ok(_entered) = context.enter() {
            // SAFETY: this is the last owner. HIP keeps what queued waits still need.
            let _ = unsafe { call!(context, hipEventDestroy(self.handle())) };
        }
    }
}
