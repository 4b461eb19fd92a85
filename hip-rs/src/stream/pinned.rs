//! Queued copies between the device and pinned host memory.

use bytemuck::Pod;
use hip_sys::hipMemcpyKind;

use super::bytes_to_copy;
use crate::memory::Mode;
use crate::{DeviceSlice, DeviceSliceMut, PinnedBuffer, Result, Stream};

impl Stream {
    /// Copies pinned host memory to a device slice of the same length. The copy is queued, and the
    /// host does not wait.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if either side belongs to another device than
    /// this stream's.
    #[doc(alias = "hipMemcpyHtoDAsync")]
    pub fn write_pinned<'a, T: Pod>(
        &self,
        source: &PinnedBuffer<T>,
        destination: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        let destination = destination.into();
        self.device().ensure_owns("source", source.device())?;
        self.device().ensure_owns("destination", destination.device())?;
        match bytes_to_copy::<T>(source.len(), destination.len())? {
            Some(_) => self.write_start_of(source, destination),
            None => Ok(()),
        }
    }

    /// Queues a copy of as many bytes as `destination` has. Both sides belong to this stream's device.
    pub(crate) fn write_start_of<S: Pod, T: Pod>(
        &self,
        source: &PinnedBuffer<S>,
        destination: DeviceSliceMut<'_, T>,
    ) -> Result<()> {
        let bytes = destination.len() * size_of::<T>();
        assert!(bytes <= source.len() * size_of::<S>(), "the pinned side is too short");
        self.submit(|access| {
            access.begin_use(source.record(), Mode::Read)?;
            let (to, from) =
                (access.begin(destination.into_region(), Mode::Write)?, source.address());
            // SAFETY: both sides hold `bytes` bytes, and their uses are recorded.
            unsafe { self.queue_copy(to, from.cast(), bytes, hipMemcpyKind::hipMemcpyHostToDevice) }
        })?
    }

    /// Copies a device slice to pinned host memory of the same length. The copy is queued, and the
    /// host waits only when it calls [`PinnedBuffer::as_slice`].
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if either side belongs to another device than
    /// this stream's.
    #[doc(alias = "hipMemcpyDtoHAsync")]
    pub fn read_pinned<'a, T: Pod>(
        &self,
        source: impl Into<DeviceSlice<'a, T>>,
        destination: &mut PinnedBuffer<T>,
    ) -> Result<()> {
        let source = source.into();
        self.device().ensure_owns("source", source.device())?;
        self.device().ensure_owns("destination", destination.device())?;
        match bytes_to_copy::<T>(source.len(), destination.len())? {
            Some(_) => self.read_to_start_of(source, destination),
            None => Ok(()),
        }
    }

    /// Queues a copy of as many bytes as `source` has. Both sides belong to this stream's device.
    pub(crate) fn read_to_start_of<S: Pod, T: Pod>(
        &self,
        source: DeviceSlice<'_, S>,
        destination: &mut PinnedBuffer<T>,
    ) -> Result<()> {
        let bytes = source.len() * size_of::<S>();
        assert!(bytes <= destination.len() * size_of::<T>(), "the pinned side is too short");
        self.submit(|access| {
            access.begin_use(destination.record(), Mode::Write)?;
            let (to, from) = (destination.address().cast(), access.read(source)?.cast());
            // SAFETY: both sides hold `bytes` bytes, their uses are recorded, and any bytes make a
            // valid `T`.
            unsafe { self.queue_copy(to, from, bytes, hipMemcpyKind::hipMemcpyDeviceToHost) }
        })?
    }
}
