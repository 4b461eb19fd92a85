use std::any::type_name;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::RangeBounds;
use std::sync::Arc;
use std::{fmt, ptr};

use bytemuck::Pod;

use super::shared::{Memory, Source};
use super::{UseRecord, byte_size};
use crate::{Device, DeviceSlice, DeviceSliceMut, Error, ErrorKind, Result, Stream, graph};

/// An array in a device's memory, made by [`Stream::zeros`] or [`Stream::upload`]. The host gets
/// its contents with [`Stream::download`] or [`Stream::read`].
///
/// It may be dropped while work on it is queued. Its memory goes to the device's cache, and the
/// next owner's work waits for ours. A [`Graph`](crate::Graph) that uses the memory holds it back while it lives.
pub struct DeviceBuffer<T> {
    allocation: Allocation,
    len: usize,
    element: PhantomData<fn() -> T>,
}

impl<T: Pod> DeviceBuffer<T> {
    pub(crate) fn allocate(stream: &Stream, len: usize) -> Result<DeviceBuffer<T>> {
        let device = stream.device();
        let lease = |bytes| {
            let lease = device.cache().allocate(bytes, stream.raw())?;
            Ok(Arc::new(Memory::new(device, Source::Leased(lease))))
        };
        let memory = byte_size::<T>(len).and_then(|bytes| {
            (bytes > 0).then(|| graph::temporary(stream, bytes, || lease(bytes))).transpose()
        });
        let memory = memory.map_err(|error| {
            error.during(format_args!(
                "allocate {len} elements of {} on {device}, which has {} MiB",
                type_name::<T>(),
                device.properties().total_memory >> 20
            ))
        })?;
        Ok(DeviceBuffer::of(device, memory, len))
    }

    /// A buffer for `len` elements at `address`, in memory that another library owns. Dropping it frees
    /// nothing, and does not wait.
    ///
    /// # Errors
    /// [`InvalidArgument`](ErrorKind::InvalidArgument) if there are elements, and `address` is null or not
    /// aligned for them.
    ///
    /// # Safety
    /// The memory must belong to `device` and hold `len` elements, until the buffer has been dropped and the
    /// work that was queued on it has ended. Only work that goes through this buffer is ordered. So until
    /// then nothing else may write the memory, or read it while this buffer's work writes it.
    pub unsafe fn from_raw(
        device: &Device,
        address: *mut T,
        len: usize,
    ) -> Result<DeviceBuffer<T>> {
        let bytes = byte_size::<T>(len)?;
        if bytes > 0 && (address.is_null() || !address.is_aligned()) {
            let message = format_args!("{address:p} cannot hold elements of {}", type_name::<T>());
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let source = || Source::Foreign(address.expose_provenance(), UseRecord::new());
        let memory = (bytes > 0).then(|| Arc::new(Memory::new(device, source())));
        Ok(DeviceBuffer::of(device, memory, len))
    }

    fn of(device: &Device, memory: Option<Arc<Memory>>, len: usize) -> DeviceBuffer<T> {
        let memory = memory.inspect(|memory| memory.set_has_buffer(true));
        let allocation = memory.map_or_else(|| Allocation::Empty(device.clone()), Allocation::Of);
        DeviceBuffer { allocation, len, element: PhantomData }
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
        self.region().device()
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
    pub(crate) fn region(&self) -> Region<'_> {
        Region { allocation: &self.allocation, offset: 0 }
    }
}

impl<T> fmt::Debug for DeviceBuffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceBuffer<{}>({} on {})", type_name::<T>(), self.len, self.device())
    }
}

/// A buffer without its type.
pub(crate) enum Allocation {
    Empty(Device),
    Of(Arc<Memory>),
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if let Allocation::Of(memory) = self {
            memory.set_has_buffer(false);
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
        match self.allocation {
            Allocation::Empty(device) => device,
            Allocation::Of(memory) => memory.device(),
        }
    }

    #[inline]
    pub(crate) fn memory(self) -> Option<&'a Arc<Memory>> {
        if let Allocation::Of(memory) = self.allocation { Some(memory) } else { None }
    }

    #[inline]
    pub(crate) fn record(self) -> Option<&'a UseRecord> {
        self.memory().map(|memory| memory.record())
    }

    #[inline]
    pub(crate) fn address(self) -> *mut c_void {
        self.memory().map_or(ptr::null_mut(), |all| all.address().wrapping_byte_add(self.offset))
    }
}
