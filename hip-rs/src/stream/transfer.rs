//! Allocation and copies.

use std::ffi::c_void;

use bytemuck::Pod;
use hip_sys::hipMemcpyKind;

use crate::context::{Handle, call_with_room};
use crate::graph::{self, Step};
use crate::memory::Mode;
use crate::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Error, ErrorKind, Result, Stream};

impl Stream {
    /// Allocates a buffer of `len` zeros on this stream's device. As for every buffer, `T` cannot
    /// be zero-sized:
    ///
    /// ```compile_fail
    /// # let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    /// let _ = stream.zeros::<[u8; 0]>(1);
    /// ```
    ///
    /// ```
    /// # let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    /// let _ = stream.zeros::<[u8; 1]>(1);
    /// ```
    ///
    /// # Errors
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the device has too little free memory,
    /// even after its cache has been trimmed.
    #[doc(alias = "hipMalloc")]
    pub fn zeros<T: Pod>(&self, len: usize) -> Result<DeviceBuffer<T>> {
        let mut buffer = DeviceBuffer::<T>::allocate(self, len)?;
        // An element may be too large for the stack.
        self.fill_with(&[0], (&mut buffer).into())?;
        Ok(buffer)
    }

    /// Allocates a buffer of `len` elements on this stream's device, which holds whatever that
    /// memory held before.
    ///
    /// # Errors
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the device has too little free memory,
    /// even after its cache has been trimmed.
    ///
    /// # Safety
    /// Each element must be written before it is read.
    pub unsafe fn uninit<T: Pod>(&self, len: usize) -> Result<DeviceBuffer<T>> {
        DeviceBuffer::allocate(self, len)
    }

    /// Allocates a buffer on this stream's device, and copies `source` into it. Blocks until the
    /// copy is done.
    ///
    /// # Errors
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the device has too little free memory,
    /// even after its cache has been trimmed.
    pub fn upload<T: Pod>(&self, source: &[T]) -> Result<DeviceBuffer<T>> {
        let mut buffer = DeviceBuffer::allocate(self, source.len())?;
        self.write(source, &mut buffer)?;
        Ok(buffer)
    }

    /// Copies `source` from the host to a device slice of the same length. Blocks until the copy is
    /// done.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if the slice is on another device than this
    /// stream's.
    #[doc(alias = "hipMemcpyHtoD")]
    pub fn write<'a, T: Pod>(
        &self,
        source: &[T],
        destination: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        let destination = destination.into();
        self.device().ensure_owns("destination", destination.device())?;
        let Some(bytes) = bytes_to_copy::<T>(source.len(), destination.len())? else {
            return Ok(());
        };
        let region = destination.into_region();
        self.submit(|access| {
            let (to, from) = (access.begin(region, Mode::Write)?, source.as_ptr().cast());
            // SAFETY: both sides hold `bytes` bytes and are borrowed until this returns.
            unsafe { self.copy_and_wait(to, from, bytes, hipMemcpyKind::hipMemcpyHostToDevice) }?;
            // The copy waited for every earlier use and has ended, so no other stream need wait.
            region.record().inspect(|record| record.clear());
            Ok(())
        })?
    }

    /// Copies a device slice to `destination` on the host, which must have the same length. Blocks
    /// until the copy is done, and so until all earlier work on this stream is.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if the slice is on another device than this
    /// stream's. It also fails as [`synchronize`](Self::synchronize) does.
    #[doc(alias = "hipMemcpyDtoH")]
    pub fn read<'a, T: Pod>(
        &self,
        source: impl Into<DeviceSlice<'a, T>>,
        destination: &mut [T],
    ) -> Result<()> {
        let source = source.into();
        self.device().ensure_owns("source", source.device())?;
        let Some(bytes) = bytes_to_copy::<T>(source.len(), destination.len())? else {
            return Ok(());
        };
        self.submit(|access| {
            let (to, from) = (destination.as_mut_ptr().cast(), access.read(source)?.cast());
            // SAFETY: both sides hold `bytes` bytes and are borrowed until this returns, and any
            // bytes make a valid `T`.
            unsafe { self.copy_and_wait(to, from, bytes, hipMemcpyKind::hipMemcpyDeviceToHost) }
        })??;
        self.raw().alarms().settle()
    }

    /// Copies a device slice into a new vector on the host. Blocks until the copy is done, and so
    /// until all earlier work on this stream is.
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `source` is on another device than this
    /// stream's, and [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the host has no room for the
    /// vector. It also fails as [`synchronize`](Self::synchronize) does.
    pub fn download<'a, T: Pod>(&self, source: impl Into<DeviceSlice<'a, T>>) -> Result<Vec<T>> {
        let source = source.into();
        let mut values = bytemuck::try_zeroed_vec(source.len()).map_err(|()| {
            let message = format_args!("the host lacks the memory for a copy of {source:?}");
            Error::new(ErrorKind::OutOfMemory, message)
        })?;
        self.read(source, &mut values)?;
        Ok(values)
    }

    /// Copies one slice on this stream's device to another of the same length. The copy is queued,
    /// and the host does not wait.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if either side belongs to another device than
    /// this stream's.
    #[doc(alias = "hipMemcpyDtoDAsync")]
    pub fn copy<'a, T: Pod>(
        &self,
        source: impl Into<DeviceSlice<'a, T>>,
        destination: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        let (source, destination) = (source.into(), destination.into());
        self.device().ensure_owns("source", source.device())?;
        self.device().ensure_owns("destination", destination.device())?;
        let Some(bytes) = bytes_to_copy::<T>(source.len(), destination.len())? else {
            return Ok(());
        };
        let uses = [(source.region(), Mode::Read), (destination.into_region(), Mode::Write)];
        let [from, to] = uses.map(|(region, _)| region.address());
        self.submit_replayable(|access| {
            uses.iter().try_for_each(|&(region, mode)| access.begin(region, mode).map(drop))?;
            // SAFETY: both sides hold `bytes` bytes, and their uses are recorded.
            unsafe { self.queue_copy(to, from, bytes, hipMemcpyKind::hipMemcpyDeviceToDevice) }
        })??;
        graph::note(self, |notes| {
            notes.add(Step::Copy { to: Handle(to), from: Handle(from), bytes }, uses);
        });
        Ok(())
    }

    /// # Safety
    /// Both addresses must hold `bytes` bytes, where `kind` says, until the copy has run.
    pub(crate) unsafe fn queue_copy(
        &self,
        to: *mut c_void,
        from: *const c_void,
        bytes: usize,
        kind: hipMemcpyKind,
    ) -> Result<()> {
        let (context, stream) = (self.device().context(), self.raw().handle());
        // SAFETY: the caller vouches for the addresses, and the stream is alive.
        unsafe { call_with_room!(context, hipMemcpyAsync(to, from, bytes, kind, stream)) }
    }

    /// Always waits: HIP returns early if the host's side happens to be pinned.
    ///
    /// # Safety
    /// Both addresses must hold `bytes` bytes, where `kind` says, until this returns.
    pub(crate) unsafe fn copy_and_wait(
        &self,
        to: *mut c_void,
        from: *const c_void,
        bytes: usize,
        kind: hipMemcpyKind,
    ) -> Result<()> {
        // SAFETY: the wait below ends the copy within the caller's promise.
        self.wait_for_copy(unsafe { self.queue_copy(to, from, bytes, kind) })
    }

    /// Ends a copy that no record covers, given the result of queuing it.
    pub(super) fn wait_for_copy(&self, queued: Result<()>) -> Result<()> {
        let context = self.device().context();
        if queued.as_ref().is_err_and(|error| error.kind() == ErrorKind::DeviceLost) {
            return queued;
        }
        // Even a failed copy may be partly queued. If the wait fails too, its state is unknown.
        let finished = self.raw().synchronize().map_err(|error| context.lose(&error));
        finished.and(queued)
    }
}

/// `None` if there is nothing to copy.
pub(crate) fn bytes_to_copy<T>(source_len: usize, destination_len: usize) -> Result<Option<usize>> {
    if source_len != destination_len {
        let message = format_args!(
            "cannot copy {source_len} elements into {destination_len}: slice the longer side so \
             that the lengths are equal"
        );
        return Err(Error::new(ErrorKind::InvalidArgument, message));
    }
    // It cannot overflow, as an allocation of this size exists.
    Ok(Some(source_len * size_of::<T>()).filter(|&bytes| bytes > 0))
}
