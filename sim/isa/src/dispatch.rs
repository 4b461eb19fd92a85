//! What a caller asks of one launch, and what the launch did.

/// One launch of a kernel.
#[derive(Clone, Copy, Debug)]
pub struct Dispatch<'a> {
    /// The grid in work-items, as in an AQL packet: HIP's grid times its block.
    pub grid: [u32; 3],
    /// The workgroup in work-items.
    pub workgroup: [u32; 3],
    /// Bytes of LDS on top of the kernel's own.
    pub dynamic_lds: u32,
    /// The whole kernel argument segment, hidden arguments included.
    pub kernarg: &'a [u8],
    /// How many instructions one wave may execute before it is taken never to end.
    pub instruction_budget: u64,
    /// Races are looked for in allocations of up to this many bytes.
    pub race_check_limit: usize,
}

impl Dispatch<'_> {
    /// Far more than a wave of a sound kernel needs, and spent in seconds.
    pub const DEFAULT_INSTRUCTION_BUDGET: u64 = 1 << 28;
}

/// What a dispatch did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Waves run.
    pub waves: u64,
    /// Instructions executed, each counted once a wave.
    pub instructions: u64,
}
