//! Sets every element of a slice to one value.

use std::ffi::c_void;
use std::sync::LazyLock;

use bytemuck::Pod;
use hip_sys::hipMemcpyKind;
use hsaco::HipVersion;

use crate::context::{Handle, call_with_room};
use crate::graph::{self, Step};
use crate::memory::Mode;
use crate::{DeviceSliceMut, Result, Stream};

/// In HIP 5.2, a fill that ends short of the next multiple of 8 runs on without end. SWDEV-344168
/// fixed that, in this release at the latest.
const SHORT_FILLS_FIXED: HipVersion = HipVersion::new(5, 6);

impl Stream {
    /// Sets each element of `destination` to `value`. The work is queued, and the host does not
    /// wait.
    ///
    /// ```
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let mut buffer = stream.zeros::<f64>(4)?;
    /// stream.fill(0.1, buffer.slice_mut(1..)?)?;
    /// assert_eq!(stream.download(&buffer)?, [0.0, 0.1, 0.1, 0.1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `destination` is on another device than
    /// this stream's.
    #[doc(alias = "hipMemsetAsync", alias = "hipMemsetD32Async")]
    pub fn fill<'a, T: Pod>(
        &self,
        value: T,
        destination: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.fill_with(bytemuck::bytes_of(&value), destination.into())
    }

    /// The pattern is one element, or one byte.
    pub(super) fn fill_with<T: Pod>(
        &self,
        pattern: &[u8],
        destination: DeviceSliceMut<'_, T>,
    ) -> Result<()> {
        self.device().ensure_owns("destination", destination.device())?;
        let bytes = destination.len() * size_of::<T>();
        if bytes == 0 {
            return Ok(());
        }
        let region = destination.into_region();
        self.submit_replayable(|access| {
            let start = access.begin(region, Mode::Write)?;
            // SAFETY: the slice holds `bytes` bytes, and its use is recorded. It starts at a
            // multiple of the element's size from an aligned address.
            unsafe { self.repeat(pattern, start, bytes) }
        })??;
        graph::note(self, |notes| {
            let fill = Step::Fill { to: Handle(region.address()), pattern: pattern.into(), bytes };
            notes.add(fill, [(region, Mode::Write)]);
        });
        Ok(())
    }

    /// # Safety
    /// `start` must hold `bytes` bytes, a multiple of the pattern's length, until the work has run.
    /// It must be as aligned as that length, up to 4.
    pub(crate) unsafe fn repeat(
        &self,
        pattern: &[u8],
        start: *mut c_void,
        bytes: usize,
    ) -> Result<()> {
        let mut widths = [1, 2, 4].into_iter().filter(|&width| pattern.len().is_multiple_of(width));
        let repeats = |&width: &usize| pattern.chunks(width).all(|unit| *unit == pattern[..width]);
        // SAFETY: every range below is inside the caller's, and each copy's two are disjoint.
        unsafe {
            if let Some(width) = widths.clone().find(repeats) {
                return self.set(&pattern[..width], start, bytes / width);
            }
            // HIP has no wider fill, so the first element is built in pieces and then doubled.
            let width = widths.next_back().unwrap_or(1);
            for (index, unit) in pattern.chunks(width).enumerate() {
                self.set(unit, start.wrapping_byte_add(index * width), 1)?;
            }
            let mut done = pattern.len();
            while done < bytes {
                let (to, step) = (start.wrapping_byte_add(done), done.min(bytes - done));
                self.queue_copy(to, start, step, hipMemcpyKind::hipMemcpyDeviceToDevice)?;
                done += step;
            }
        }
        Ok(())
    }

    /// # Safety
    /// `start` must hold `bytes` bytes until the work has run.
    unsafe fn set_by_copies(&self, unit: &[u8], start: *mut c_void, bytes: usize) -> Result<()> {
        // A source that outlives any copy, so that there is no need to wait.
        static EACH_BYTE: LazyLock<Vec<u8>> = LazyLock::new(|| (0..=u8::MAX).collect());
        unit.iter().cycle().take(bytes).enumerate().try_for_each(|(offset, &byte)| {
            let (to, from) =
                (start.wrapping_byte_add(offset), &raw const EACH_BYTE[usize::from(byte)]);
            // SAFETY: the byte is inside the caller's range, and its source is never freed.
            unsafe { self.queue_copy(to, from.cast(), 1, hipMemcpyKind::hipMemcpyHostToDevice) }
        })
    }

    /// # Safety
    /// `start` must be aligned for, and hold, `count` units until the work has run.
    unsafe fn set(&self, unit: &[u8], start: *mut c_void, count: usize) -> Result<()> {
        let bytes = count * unit.len();
        if bytes < start.addr().wrapping_neg() % 8
            && self.device().runtime().version() < SHORT_FILLS_FIXED
        {
            // SAFETY: the caller vouches for the range.
            return unsafe { self.set_by_copies(unit, start, bytes) };
        }
        let (context, stream) = (self.device().context(), self.as_raw());
        // SAFETY: the caller vouches for the range, and the stream is alive.
        unsafe {
            match *unit {
                [a, b, c, d] => {
                    call_with_room!(
                        context,
                        hipMemsetD32Async(start, i32::from_ne_bytes([a, b, c, d]), count, stream)
                    )
                }
                [a, b] => call_with_room!(
                    context,
                    hipMemsetD16Async(start, u16::from_ne_bytes([a, b]), count, stream)
                ),
                _ => call_with_room!(context, hipMemsetAsync(start, unit[0].into(), count, stream)),
            }
        }
    }
}
