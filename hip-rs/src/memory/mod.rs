//! Device memory: who owns it, who may view it, and which queued work uses it.

mod buffer;
mod cache;
mod slice;
mod uses;

pub use buffer::DeviceBuffer;
pub(crate) use buffer::{Allocation, Region};
pub(crate) use cache::Cache;
pub use slice::{DeviceSlice, DeviceSliceMut};
pub(crate) use uses::{Mode, UseRecord};

/// What `hipMalloc` guarantees.
const ALLOCATION_ALIGNMENT: usize = 256;
