/// The state of a device's allocator, from [`Device::memory_statistics`].
///
/// [`Device::memory_statistics`]: crate::Device::memory_statistics
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryStatistics {
    /// The bytes in live buffers.
    pub in_use: usize,
    /// The most that `in_use` has been.
    pub peak_in_use: usize,
    /// The bytes that the cache holds for later buffers. With `in_use`, they make up all that this
    /// crate has taken from HIP.
    pub cached: usize,
    /// How many buffers took new memory from HIP.
    pub fresh_allocations: u64,
    /// How many buffers took cached memory.
    pub reused_allocations: u64,
}
