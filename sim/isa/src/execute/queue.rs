//! The queues in which memory instructions wait to be served.

use crate::Family::{self, Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::decode::Format;

/// The way by which a memory instruction is served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queue {
    /// In order.
    VectorMemory,
    /// In order.
    Lds,
    /// In any order, so that only a wait for a count of 0 guarantees anything.
    ScalarMemory,
}

impl Queue {
    pub const ALL: [Self; 3] = [Self::VectorMemory, Self::Lds, Self::ScalarMemory];

    /// The instruction that waits for it.
    pub fn wait(self, family: Family) -> &'static str {
        let waits = match family {
            Gfx8 | Gfx9 | Gfx10 | Gfx11 => {
                ["s_waitcnt vmcnt", "s_waitcnt lgkmcnt", "s_waitcnt lgkmcnt"]
            }
            Gfx12 => ["s_wait_loadcnt", "s_wait_dscnt", "s_wait_kmcnt"],
        };
        waits[self as usize]
    }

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
