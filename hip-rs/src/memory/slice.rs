use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds};

use super::{ALLOCATION_ALIGNMENT, Region};
use crate::{Device, DeviceBuffer, Error, ErrorKind, Result};

/// Part of a [`DeviceBuffer`], borrowed for reading.
pub struct DeviceSlice<'a, T> {
    region: Region<'a>,
    len: usize,
    element: PhantomData<fn() -> T>,
}

/// Part of a [`DeviceBuffer`], borrowed for writing.
pub struct DeviceSliceMut<'a, T>(DeviceSlice<'a, T>);

impl<'a, T> DeviceSlice<'a, T> {
    /// The number of elements in the slice.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the slice has no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The device whose memory holds the slice.
    pub fn device(&self) -> &'a Device {
        self.region.device()
    }

    /// The largest power of two, up to 256, that divides the address of the slice's first element.
    /// A whole buffer has 256.
    pub fn alignment(&self) -> usize {
        1 << (self.region.address().addr() | ALLOCATION_ALIGNMENT).trailing_zeros()
    }

    /// Borrows the elements in `range` for reading. The range counts from the start of this slice.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if `range` ends before it starts, or
    /// goes past the last element.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<DeviceSlice<'a, T>> {
        let range = resolve(range.start_bound().cloned(), range.end_bound().cloned(), self.len)?;
        let offset = self.region.offset + range.start * size_of::<T>();
        Ok(DeviceSlice { region: Region { offset, ..self.region }, len: range.len(), ..*self })
    }

    #[inline]
    pub(crate) fn region(self) -> Region<'a> {
        self.region
    }
}

impl<'a, T> DeviceSliceMut<'a, T> {
    /// The number of elements in the slice.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the slice has no elements.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The device whose memory holds the slice.
    pub fn device(&self) -> &'a Device {
        self.0.device()
    }

    /// See [`DeviceSlice::alignment`].
    pub fn alignment(&self) -> usize {
        self.0.alignment()
    }

    /// Borrows the elements in `range` for reading. The range counts from the start of this slice.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if `range` ends before it starts, or
    /// goes past the last element.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<DeviceSlice<'_, T>> {
        self.0.slice(range)
    }

    /// Borrows the elements in `range` for writing. The range counts from the start of this slice.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if `range` ends before it starts, or
    /// goes past the last element.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<DeviceSliceMut<'_, T>> {
        self.reborrow().into_slice_mut(range)
    }

    /// Lends the whole slice to a call that takes one by value, so that it can be used again
    /// afterwards.
    pub fn reborrow(&mut self) -> DeviceSliceMut<'_, T> {
        DeviceSliceMut(self.0)
    }

    pub(super) fn into_slice_mut(self, range: impl RangeBounds<usize>) -> Result<Self> {
        self.0.slice(range).map(DeviceSliceMut)
    }

    #[inline]
    pub(crate) fn into_region(self) -> Region<'a> {
        self.0.region
    }
}

fn resolve(start: Bound<usize>, end: Bound<usize>, len: usize) -> Result<Range<usize>> {
    // Wide enough that adding one cannot overflow.
    let first = match start {
        Bound::Included(index) => index as u128,
        Bound::Excluded(index) => index as u128 + 1,
        Bound::Unbounded => 0,
    };
    let past_last = match end {
        Bound::Included(index) => index as u128 + 1,
        Bound::Excluded(index) => index as u128,
        Bound::Unbounded => len as u128,
    };
    match (usize::try_from(first), usize::try_from(past_last)) {
        (Ok(first), Ok(past_last)) if first <= past_last && past_last <= len => {
            Ok(first..past_last)
        }
        _ => Err(Error::new(
            ErrorKind::InvalidArgument,
            format_args!("cannot take the range {first}..{past_last} of {len} elements"),
        )),
    }
}

impl<T> Clone for DeviceSlice<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DeviceSlice<'_, T> {}

impl<'a, T> From<&'a DeviceBuffer<T>> for DeviceSlice<'a, T> {
    fn from(buffer: &'a DeviceBuffer<T>) -> Self {
        DeviceSlice { region: buffer.region(), len: buffer.len(), element: PhantomData }
    }
}

impl<'a, T> From<&'a mut DeviceBuffer<T>> for DeviceSlice<'a, T> {
    fn from(buffer: &'a mut DeviceBuffer<T>) -> Self {
        DeviceSlice::from(&*buffer)
    }
}

impl<'a, T> From<DeviceSliceMut<'a, T>> for DeviceSlice<'a, T> {
    fn from(slice: DeviceSliceMut<'a, T>) -> Self {
        slice.0
    }
}

impl<'a, T> From<&'a DeviceSliceMut<'_, T>> for DeviceSlice<'a, T> {
    fn from(slice: &'a DeviceSliceMut<'_, T>) -> Self {
        slice.0
    }
}

impl<'a, T> From<&'a mut DeviceBuffer<T>> for DeviceSliceMut<'a, T> {
    fn from(buffer: &'a mut DeviceBuffer<T>) -> Self {
        DeviceSliceMut(buffer.into())
    }
}

impl<'a, T> From<&'a mut DeviceSliceMut<'_, T>> for DeviceSliceMut<'a, T> {
    fn from(slice: &'a mut DeviceSliceMut<'_, T>) -> Self {
        slice.reborrow()
    }
}

impl<T> fmt::Debug for DeviceSlice<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceSlice<{}>({} on {})", type_name::<T>(), self.len, self.device())
    }
}

impl<T> fmt::Debug for DeviceSliceMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceSliceMut<{}>({} on {})", type_name::<T>(), self.len(), self.device())
    }
}
