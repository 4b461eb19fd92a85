//! The figures of the timing model that the issue rates do not give.

use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::Processor;

/// Times are in cycles. The first group is fitted: see `cargo xtask conformance timing`.
#[derive(Clone, Copy)]
pub(super) struct Delays {
    /// What a dispatch takes besides its waves.
    pub launch: u64,
    pub lds_latency: u64,
    /// Of a vector load that the nearest cache holds, and of a scalar load.
    pub hit_latency: u64,
    pub miss_latency: u64,
    /// In which a compute unit gets one line from beyond its own cache, or sends one there.
    pub line_cycles: u64,
    pub branch: u64,

    /// From a vector instruction's start to that of one which needs its result.
    pub result_latency: u64,
    /// Whether an instruction waits for registers that lie in one bank.
    pub has_register_banks: bool,
    /// Of a compute unit's own cache, which gives one line in a cycle.
    pub line_bytes: u64,
    pub cache_bytes: u64,
    /// For each compute unit of the family's reference card: what its memory moves in a cycle, and its last cache.
    pub memory_bytes_a_cycle: f64,
    pub last_cache_bytes: u64,
}

impl Delays {
    pub fn of(processor: Processor) -> Self {
        match processor.family() {
            Gfx8 => POLARIS,
            Gfx9 => VEGA,
            Gfx10 => RDNA2,
            Gfx11 | Gfx12 => RDNA3,
        }
    }
}

const POLARIS: Delays = Delays {
    launch: 7500,
    lds_latency: 144,
    hit_latency: 150,
    miss_latency: 1000,
    line_cycles: 10,
    branch: 20,
    result_latency: 4,
    has_register_banks: false,
    line_bytes: 64,
    cache_bytes: 16 << 10,
    memory_bytes_a_cycle: 256.0 / 1.34 / 36.0,
    last_cache_bytes: (2 << 20) / 36,
};

const VEGA: Delays = Delays {
    launch: 8000,
    lds_latency: 64,
    hit_latency: 120,
    miss_latency: 500,
    line_cycles: 4,
    branch: 16,
    memory_bytes_a_cycle: 1024.0 / 1.75 / 60.0,
    last_cache_bytes: (4 << 20) / 60,
    ..POLARIS
};

const RDNA2: Delays = Delays {
    launch: 4900,
    lds_latency: 50,
    hit_latency: 100,
    miss_latency: 400,
    line_cycles: 10,
    branch: 8,
    result_latency: 5,
    has_register_banks: true,
    line_bytes: 128,
    cache_bytes: 16 << 10,
    memory_bytes_a_cycle: 512.0 / 2.25 / 80.0,
    last_cache_bytes: (128 << 20) / 80,
};

const RDNA3: Delays = Delays {
    cache_bytes: 32 << 10,
    memory_bytes_a_cycle: 960.0 / 2.5 / 96.0,
    last_cache_bytes: (96 << 20) / 96,
    ..RDNA2
};
