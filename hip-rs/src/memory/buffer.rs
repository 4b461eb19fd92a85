use std::any::type_name;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::RangeBounds;
use std::{fmt, ptr};

use bytemuck::Pod;

use super::cache::Lease;
use super::{UseRecord, byte_size};
use crate::{Device, DeviceSlice, DeviceSliceMut, Result, Stream};

/// An array in a device's memory, made by [`Stream::zeros`] or [`Stream::upload`]. The host gets
/// its contents with [`Stream::download`] or [`Stream::read`].
///
/// It may be dropped while work on it is queued. Its memory goes to the device's cache, and the
/// next owner's work waits for ours.
pub struct DeviceBuffer<T> {
    allocation: Allocation,
    len: usize,
    element: PhantomData<fn() -> T>,
}

impl<T: Pod> DeviceBuffer<T> {
    pub(crate) fn allocate(stream: &Stream, len: usize) -> Result<DeviceBuffer<T>> {
        let device = stream.device();
        let lease = byte_size::<T>(len).and_then(|bytes| {
            (bytes > 0).then(|| device.cache().allocate(bytes, stream.raw())).transpose()
        });
        let lease = lease.map_err(|error| {
            error.during(format_args!(
                "allocate {len} elements of {} on {device}, which has {} MiB",
                type_name::<T>(),
                device.properties().total_memory >> 20
            ))
        })?;
        let allocation = Allocation { lease, device: device.clone() };
        Ok(DeviceBuffer { allocation, len, element: PhantomData })
    }
}

impl<T> DeviceBuffer<T> {
    /// The number of elements in the buffer.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the buffer has no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The device whose memory holds the buffer.
    pub fn device(&self) -> &Device {
        &self.allocation.device
    }

    /// Borrows the elements in `range` for reading. Nothing is copied.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if `range` ends before it starts, or
    /// goes past the last element.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<DeviceSlice<'_, T>> {
        DeviceSlice::from(self).slice(range)
    }

    /// Borrows the elements in `range` for writing. Nothing is copied.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if `range` ends before it starts, or
    /// goes past the last element.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<DeviceSliceMut<'_, T>> {
        DeviceSliceMut::from(self).into_slice_mut(range)
    }

    #[inline]
    pub(super) fn region(&self) -> Region<'_> {
        Region { allocation: &self.allocation, offset: 0 }
    }
}

impl<T> fmt::Debug for DeviceBuffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceBuffer<{}>({} on {})", type_name::<T>(), self.len, self.device())
    }
}

/// A buffer without its type.
pub(crate) struct Allocation {
    /// An empty buffer has none.
    lease: Option<Lease>,
    device: Device,
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if let Some(lease) = self.lease.take() {
            self.device.cache().release(lease);
        }
    }
}

/// Where a slice starts.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    pub(crate) allocation: &'a Allocation,
    /// In bytes.
    pub(crate) offset: usize,
}

impl<'a> Region<'a> {
    #[inline]
    pub(crate) fn device(self) -> &'a Device {
        &self.allocation.device
    }

    #[inline]
    pub(crate) fn record(self) -> Option<&'a UseRecord> {
        self.allocation.lease.as_ref().map(Lease::record)
    }

    #[inline]
    pub(crate) fn address(self) -> *mut c_void {
        let lease = self.allocation.lease.as_ref();
        lease.map_or(ptr::null_mut(), |lease| lease.address().wrapping_byte_add(self.offset))
    }
}
