use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use hip_sys::{hipStream_t, hipStreamNonBlocking, ihipStream_t};

use super::alarm::Alarms;
use crate::Result;
use crate::context::{Context, Handle, call, call_with_room};
use crate::event::RawEvent;

/// A HIP stream. Its methods expect the device to be current.
///
/// It holds no `Device`: the device's cache holds streams, and that would make a cycle.
pub(crate) struct RawStream {
    handle: Handle<ihipStream_t>,
    context: &'static Context,
    is_finished: AtomicBool,
    alarms: Alarms,
}

impl RawStream {
    pub(super) fn new(context: &'static Context) -> Result<RawStream> {
        let _entered = context.enter()?;
        let mut handle = ptr::null_mut();
        // SAFETY: `handle` outlives the call.
        unsafe {
            call_with_room!(context, hipStreamCreateWithFlags(&mut handle, hipStreamNonBlocking))
        }?;
        let (is_finished, alarms) = Default::default();
        Ok(RawStream { handle: Handle(handle), context, is_finished, alarms })
    }

    #[inline]
    pub(crate) fn handle(&self) -> hipStream_t {
        self.handle.0
    }

    pub(crate) fn context(&self) -> &'static Context {
        self.context
    }

    pub(crate) fn alarms(&self) -> &Alarms {
        &self.alarms
    }

    pub(crate) fn wait(&self, event: &RawEvent) -> Result<()> {
        // SAFETY: the stream and the event are alive.
        unsafe {
            call_with_room!(self.context, hipStreamWaitEvent(self.handle(), event.handle(), 0))
        }
    }

    /// Waits for its work, once nothing more can be queued on it. This selects the device itself.
    pub(super) fn finish(&self) -> Result<()> {
        let _entered = self.context.enter()?;
        self.synchronize()?;
        self.is_finished.store(true, Ordering::Release);
        Ok(())
    }

    /// Whether all the work that it will ever hold is done.
    pub(crate) fn is_finished(&self) -> bool {
        self.is_finished.load(Ordering::Acquire)
    }

    pub(super) fn is_idle(&self) -> Result<bool> {
        // SAFETY: the stream is alive.
        let status = unsafe { self.context.api().hipStreamQuery(self.handle()) };
        self.context.is_ready("hipStreamQuery", status)
    }

    pub(crate) fn synchronize(&self) -> Result<()> {
        // SAFETY: the stream is alive.
        unsafe { call!(self.context, hipStreamSynchronize(self.handle())) }
    }
}

impl Drop for RawStream {
    fn drop(&mut self) {
        if let Ok(_entered) = self.context.enter()
            && self.synchronize().is_ok()
        {
            // SAFETY: this is the last owner, and the stream is idle.
            let _ = unsafe { call!(self.context, hipStreamDestroy(self.handle())) };
        } else {
            self.alarms.strand();
        }
    }
}
