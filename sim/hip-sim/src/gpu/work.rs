//! What a stream does to memory.

use hip_sim_isa::Allocation;

use super::launch::{Checks, Launch};
use super::memory::DeviceMemory;
use super::reporter::Reporter;
use crate::failure::Outcome;

pub(crate) enum Work {
    Fill { address: u64, len: usize, pattern: [u8; 4] },
    Receive { address: u64, contents: Allocation },
    Copy { destination: u64, source: u64, len: usize },
    Launch(Launch, Checks, Option<Reporter>),
}

impl Work {
    pub(super) fn run(self, memory: &DeviceMemory) -> Outcome {
        match self {
            Self::Fill { address, len, pattern } => memory.fill(address, len, pattern),
            Self::Receive { address, contents } => memory.restore(address, &contents),
            Self::Copy { destination, source, len } => memory.copy(destination, source, len),
            Self::Launch(launch, checks, reporter) => launch.run(memory, checks, reporter),
        }
    }
}
