//! The queues in which memory instructions wait to be served.

use crate::decode::Format;

/// The way by which a memory instruction is served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queue {
    /// In order, and counted by `vmcnt`.
    VectorMemory,
    /// In order, and counted by `lgkmcnt`.
    Lds,
    /// In any order, so that only `lgkmcnt(0)` guarantees anything.
    ScalarMemory,
}

impl Queue {
    pub const ALL: [Self; 3] = [Self::VectorMemory, Self::Lds, Self::ScalarMemory];

    pub fn of(format: Format) -> Option<Self> {
        match format {
            Format::Mubuf | Format::Flat | Format::Scratch | Format::Global => {
                Some(Self::VectorMemory)
            }
            Format::Ds => Some(Self::Lds),
            Format::Smem => Some(Self::ScalarMemory),
            _ => None,
        }
    }
}
