//! Device memory: who owns it, who may view it, and which queued work uses it.

mod buffer;
mod cache;
mod pinned;
mod shared;
mod slice;
mod staging;
mod uses;

pub use buffer::DeviceBuffer;
pub(crate) use buffer::{Allocation, Region};
pub(crate) use cache::Cache;
pub use cache::{BufferChecker, MemoryStatistics};
pub use pinned::PinnedBuffer;
pub(crate) use shared::{Claim, Memory};
pub use slice::{DeviceSlice, DeviceSliceMut};
pub use staging::Staging;
pub(crate) use uses::{Mode, UseRecord};

use crate::{Error, ErrorKind, Result};

/// What `hipMalloc` guarantees.
const ALLOCATION_ALIGNMENT: usize = 256;

/// The size of `len` elements, if they can be allocated at all.
pub(crate) fn byte_size<T>(len: usize) -> Result<usize> {
    const {
        assert!(size_of::<T>() > 0, "a buffer's elements cannot be zero-sized");
        assert!(align_of::<T>() <= ALLOCATION_ALIGNMENT, "hipMalloc aligns to only 256 bytes");
    }
    // A size near `usize::MAX` could wrap where HIP rounds it up to whole pages.
    let bytes = len.checked_mul(size_of::<T>()).filter(|&bytes| isize::try_from(bytes).is_ok());
    bytes.ok_or_else(|| Error::new(ErrorKind::InvalidArgument, "that is past the address space"))
}
