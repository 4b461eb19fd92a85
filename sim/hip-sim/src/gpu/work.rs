//! What a stream does to memory.

use super::launch::Launch;
use super::memory::DeviceMemory;
use crate::failure::Outcome;

pub(crate) enum Work {
    Fill { address: u64, len: usize, byte: u8 },
    Copy { destination: u64, source: u64, len: usize },
    Launch(Launch),
}

impl Work {
    pub(super) fn run(self, memory: &DeviceMemory) -> Outcome {
        match self {
            Self::Fill { address, len, byte } => memory.fill(address, len, byte),
            Self::Copy { destination, source, len } => memory.copy(destination, source, len),
            Self::Launch(launch) => launch.run(memory),
        }
    }
}
