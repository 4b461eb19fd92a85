//! What HIP reports about a card and about itself.

use std::ffi::{c_char, c_int};

use hip_sys::hipDeviceProp_tR0600;

use crate::card::{Card, HIP_VERSION, LDS_SIZE, MAX_WORKGROUP_SIZE};

pub(super) const RUNTIME_VERSION: c_int =
    (HIP_VERSION.major() * 10_000_000 + HIP_VERSION.minor() * 100_000) as c_int;

pub(super) fn of(card: &Card) -> hipDeviceProp_tR0600 {
    hipDeviceProp_tR0600 {
        name: c_text(&card.name()),
        gcnArchName: c_text(&card.target.to_string()),
        major: card.target.major() as c_int,
        minor: card.target.minor() as c_int,
        multiProcessorCount: card.processor.multiprocessor_count() as c_int,
        warpSize: card.processor.wave_size() as c_int,
        integrated: card.processor.card().integrated.into(),
        totalGlobalMem: card.memory_size as usize,
        clockRate: card.processor.card().clock_mhz as c_int * 1000,
        sharedMemPerBlock: LDS_SIZE as usize,
        maxThreadsPerBlock: MAX_WORKGROUP_SIZE as c_int,
        maxThreadsDim: [MAX_WORKGROUP_SIZE as c_int; 3],
        maxGridSize: [c_int::MAX; 3],
        ..Default::default()
    }
}

fn c_text<const N: usize>(text: &str) -> [c_char; N] {
    let mut array = [0; N];
    for (place, byte) in array[..N - 1].iter_mut().zip(text.bytes()) {
        *place = byte as c_char;
    }
    array
}
