//! How many workgroups fit on a multiprocessor at a time.

use hsaco::Kernel;

use crate::card::{Card, LDS_SIZE};

pub(crate) fn workgroups(card: &Card, kernel: &Kernel, threads: u32, dynamic_lds: usize) -> u32 {
    const SIMDS: u32 = 4;
    // For each SIMD: its waves, its registers a lane, and the step in which those are given out.
    let (most_waves, registers, step) = match card.target.major() {
        ..=9 => (10, 256, 4),
        10 => (16, 1024, 16),
        _ => (16, 1536, 24),
    };
    let waves = most_waves.min(registers / kernel.vgpr_count().max(1).next_multiple_of(step));
    let by_waves = SIMDS * waves / threads.div_ceil(card.model.wave_size.into());
    let lds = dynamic_lds.saturating_add(kernel.lds_size() as usize);
    (LDS_SIZE as usize).checked_div(lds).map_or(by_waves, |by_lds| by_waves.min(by_lds as u32))
}
