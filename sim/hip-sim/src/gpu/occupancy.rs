//! How many workgroups fit on a multiprocessor at a time.

use hsaco::Kernel;

use crate::card::{Card, LDS_SIZE};

pub(crate) fn workgroups(card: &Card, kernel: &Kernel, threads: u32, dynamic_lds: usize) -> u32 {
    let waves = threads.div_ceil(card.processor.wave_size());
    let by_waves = card.processor.multiprocessor().resident_waves(kernel.vgpr_count()) / waves;
    let lds = dynamic_lds.saturating_add(kernel.lds_size() as usize);
    (LDS_SIZE as usize).checked_div(lds).map_or(by_waves, |by_lds| by_waves.min(by_lds as u32))
}
