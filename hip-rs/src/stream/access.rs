use std::cell::Cell;
use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::Pod;
use hip_sys::hipStream_t;

use crate::event::RawEvent;
use crate::memory::{Claim, Memory, Mode, Region, UseRecord};
use crate::{DeviceSlice, DeviceSliceMut, Result, Stream};

/// Hands out device pointers inside [`Stream::submit`], and orders the stream to suit.
pub struct Access<'a> {
    stream: &'a Stream,
    /// The uses that want an event of their own. Empty unless a buffer has crossed streams.
    awaiting_event: Vec<(&'a UseRecord, Mode)>,
    /// Empty unless a graph holds one of the buffers.
    claims: Vec<Claim<'a>>,
    /// If `'a` could shrink, a buffer could be dropped before its work was queued.
    invariant: PhantomData<Cell<&'a ()>>,
    /// `submit` has selected the device for the calling thread alone.
    not_send: PhantomData<*const ()>,
}

impl<'a> Access<'a> {
    /// The device address of `slice`, for work that only reads it. It is null for an empty buffer.
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `slice` is on another device than the
    /// stream's.
    pub fn read<T: Pod>(&mut self, slice: impl Into<DeviceSlice<'a, T>>) -> Result<*const T> {
        Ok(self.begin(slice.into().region(), Mode::Read)?.cast_const().cast())
    }

    /// The device address of `slice`, for work that may write it. It is null for an empty buffer.
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `slice` is on another device than the
    /// stream's.
    pub fn write<T: Pod>(&mut self, slice: impl Into<DeviceSliceMut<'a, T>>) -> Result<*mut T> {
        Ok(self.begin(slice.into().into_region(), Mode::Write)?.cast())
    }

    /// HIP's handle of the stream that the work must be queued on. Do not destroy it.
    #[inline]
    pub fn raw_stream(&self) -> hipStream_t {
        self.stream.raw().handle()
    }

    #[inline]
    pub(super) fn new(stream: &'a Stream) -> Access<'a> {
        let (awaiting_event, claims) = (Vec::new(), Vec::new());
        Access { stream, awaiting_event, claims, invariant: PhantomData, not_send: PhantomData }
    }

    /// Records the use before the work is queued, so that no error or panic can lose it.
    #[inline]
    pub(crate) fn begin(&mut self, region: Region<'a>, mode: Mode) -> Result<*mut c_void> {
        self.stream.device().ensure_owns("buffer", region.device())?;
        if let Some(memory) = region.memory() {
            if mode == Mode::Write && !Memory::is_unshared(memory) {
                self.claims.push(memory.claim(mode)?);
            }
            self.begin_use(memory.record(), mode)?;
        }
        Ok(region.address())
    }

    /// Records a replay's uses of memory that is this device's.
    pub(crate) fn claim_all(&mut self, uses: &'a [(Arc<Memory>, Mode)]) -> Result<()> {
        self.claims.reserve(uses.len());
        for (memory, mode) in uses {
            self.claims.push(memory.claim(*mode)?);
        }
        uses.iter().try_for_each(|(memory, mode)| self.begin_use(memory.record(), *mode))
    }

    /// The record must be one of this device's.
    #[inline]
    pub(super) fn begin_use(&mut self, record: &'a UseRecord, mode: Mode) -> Result<()> {
        if record.begin(self.stream.raw(), mode)?.wants_event() {
            self.awaiting_event.push((record, mode));
        }
        Ok(())
    }

    /// Without this, or if it fails, later work just waits for the stream's tail.
    #[inline]
    pub(super) fn finish(self) {
        let stream = self.stream.raw();
        if !self.awaiting_event.is_empty()
            && stream.context().ensure_alive().is_ok()
            && let Ok(event) = RawEvent::at_tail(stream)
        {
            for (record, mode) in self.awaiting_event {
                record.end(stream, mode, &event);
            }
        }
    }
}

impl fmt::Debug for Access<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Access").field(self.stream).finish()
    }
}
