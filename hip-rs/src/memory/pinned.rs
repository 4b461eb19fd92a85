use std::any::type_name;
use std::ptr::{self, NonNull};
use std::{fmt, slice};

use bytemuck::Pod;
use hip_sys::hipHostMallocDefault;

use super::{Mode, UseRecord, byte_size};
use crate::context::{Handle, call, call_with_room};
use crate::{Device, Result};

/// Page-locked host memory, which a stream can copy from and to while the host goes on.
///
/// The host reaches it only through [`as_slice`](Self::as_slice) and
/// [`as_mut_slice`](Self::as_mut_slice), which wait for the copies that they would race with.
/// Making and dropping one are slow, and dropping waits for the device, so reuse it.
///
/// ```
/// # let device = hip_sim::device("gfx803")?;
/// let stream = device.create_stream()?;
/// let (mut staging, mut buffer) = (device.pinned::<u32>(2)?, stream.zeros(2)?);
///
/// staging.as_mut_slice()?.copy_from_slice(&[1, 2]);
/// stream.write_pinned(&staging, &mut buffer)?;
/// stream.fill(7, buffer.slice_mut(1..)?)?;
/// stream.read_pinned(&buffer, &mut staging)?;
/// assert_eq!(staging.as_slice()?, [1, 7]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PinnedBuffer<T> {
    /// Dangling if it is empty.
    address: Handle<T>,
    len: usize,
    record: UseRecord,
    device: Device,
}

impl<T: Pod> PinnedBuffer<T> {
    pub(crate) fn allocate(device: &Device, len: usize) -> Result<PinnedBuffer<T>> {
        let address = byte_size::<T>(len).and_then(|bytes| {
            let context = device.context();
            if bytes == 0 {
                return Ok(NonNull::dangling().as_ptr());
            }
            let (_entered, mut address) = (context.enter()?, ptr::null_mut());
            // SAFETY: `address` outlives the call, and then holds `bytes` bytes.
            unsafe {
                call_with_room!(context, hipHostMalloc(&mut address, bytes, hipHostMallocDefault))?;
                address.write_bytes(0, bytes);
            }
            Ok(address.cast())
        });
        let address = address.map_err(|error| {
            error.during(format_args!("pin {len} elements of {} for {device}", type_name::<T>()))
        })?;
        let record = UseRecord::with_an_event_for_each_use();
        Ok(PinnedBuffer { address: Handle(address), len, record, device: device.clone() })
    }

    /// The buffer's elements, for the host to read. Blocks until every queued copy into them has
    /// ended.
    ///
    /// # Errors
    /// If HIP reports a failure of the work that was waited for. The kind is
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if the device cannot be used any more. It also fails
    /// as [`Stream::synchronize`](crate::Stream::synchronize) does for the stream that last wrote it.
    pub fn as_slice(&self) -> Result<&[T]> {
        self.wait_to(Mode::Read)?;
        // SAFETY: no write is queued, and none can be while `self` is borrowed.
        Ok(unsafe { slice::from_raw_parts(self.address.0, self.len) })
    }

    /// The buffer's elements, for the host to change. Blocks until every queued copy from or into
    /// them has ended.
    ///
    /// # Errors
    /// If HIP reports a failure of the work that was waited for. The kind is
    /// [`DeviceLost`](crate::ErrorKind::DeviceLost) if the device cannot be used any more. It also fails
    /// as [`Stream::synchronize`](crate::Stream::synchronize) does for the stream that last wrote it.
    pub fn as_mut_slice(&mut self) -> Result<&mut [T]> {
        self.wait_to(Mode::Write)?;
        self.record.clear();
        // SAFETY: no use is queued, and none can be while `self` is borrowed.
        Ok(unsafe { slice::from_raw_parts_mut(self.address.0, self.len) })
    }
}

impl<T> PinnedBuffer<T> {
    /// The number of elements in the buffer.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the buffer has no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The device whose streams may copy from and to this buffer.
    pub fn device(&self) -> &Device {
        &self.device
    }

    pub(crate) fn record(&self) -> &UseRecord {
        &self.record
    }

    pub(crate) fn address(&self) -> *mut T {
        self.address.0
    }

    fn wait_to(&self, mode: Mode) -> Result<()> {
        let _entered = self.device.context().enter()?;
        self.record.wait_on_host(mode)?;
        self.record.check_alarms()
    }
}

impl<T> Drop for PinnedBuffer<T> {
    fn drop(&mut self) {
        let context = self.device.context();
        // Memory that a copy may still touch is leaked.
        if self.len > 0
            && let Ok(_entered) = context.enter()
            && self.record.wait_on_host(Mode::Write).is_ok()
        {
            // SAFETY: this is its only owner, and all work on it has ended.
            let _ = unsafe { call!(context, hipHostFree(self.address.0.cast())) };
        }
    }
}

impl<T> fmt::Debug for PinnedBuffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PinnedBuffer<{}>({} for {})", type_name::<T>(), self.len, self.device)
    }
}
