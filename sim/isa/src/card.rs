//! The cards that simulated GPUs are modelled on, one for each processor.

use crate::Processor;
use crate::processor::Generation::{Gfx8, Gfx9, Gfx10, Gfx11};

/// What each workgroup of a launch takes.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    /// Its size.
    pub work_items: u32,
    /// For each work-item.
    pub vector_registers: u32,
    /// For each wave.
    pub scalar_registers: u32,
    /// Static and dynamic.
    pub lds_bytes: u32,
}

/// A real product's figures.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    /// As HIP reports it, with the modes that the driver chooses by default.
    pub target: &'static str,
    /// What follows "Radeon" in its name.
    pub product: &'static str,
    /// Its PCI device id.
    pub chip_id: u32,
    /// Single units, not the pairs that HIP counts from gfx10 on.
    pub compute_units: u32,
    /// Its highest clock rate.
    pub clock_mhz: u32,
    /// Its own memory, or the share of the host's that is set aside for it.
    pub memory_mib: u32,
    /// Whether it is part of the CPU.
    pub integrated: bool,
}

const fn discrete(
    target: &'static str,
    product: &'static str,
    [chip_id, compute_units, clock_mhz, memory_gib]: [u32; 4],
) -> Card {
    let memory_mib = memory_gib << 10;
    Card { target, product, chip_id, compute_units, clock_mhz, memory_mib, integrated: false }
}

const fn integrated(target: &'static str, product: &'static str, figures: [u32; 4]) -> Card {
    Card { integrated: true, ..discrete(target, product, figures) }
}

impl Card {
    /// In a multiprocessor.
    pub(crate) const SIMDS: u32 = 4;

    /// Every card. The figures are the PCI id, the compute units, MHz and GiB.
    pub const ALL: &[Self] = &[
        discrete("gfx803", "RX 580", [0x67df, 36, 1340, 8]),
        discrete("gfx900:xnack-", "RX Vega 64", [0x687f, 64, 1546, 8]),
        integrated("gfx902:xnack-", "Vega 11", [0x15dd, 11, 1250, 2]),
        discrete("gfx904:xnack-", "Pro Vega 20", [0x69af, 20, 1283, 4]),
        discrete("gfx906:sramecc+:xnack-", "VII", [0x66af, 60, 1750, 16]),
        integrated("gfx909:xnack-", "Vega 3", [0x15d8, 3, 1200, 2]),
        integrated("gfx90c:xnack-", "Vega 8", [0x1638, 8, 2000, 2]),
        discrete("gfx1010:xnack-", "RX 5700 XT", [0x731f, 40, 1905, 8]),
        discrete("gfx1011:xnack-", "Pro 5600M", [0x7360, 40, 1035, 8]),
        discrete("gfx1012:xnack-", "RX 5500 XT", [0x7340, 22, 1845, 8]),
        integrated("gfx1013:xnack-", "BC-250", [0x13fe, 24, 2000, 8]),
        discrete("gfx1030", "RX 6800 XT", [0x73bf, 72, 2250, 16]),
        discrete("gfx1031", "RX 6700 XT", [0x73df, 40, 2581, 12]),
        discrete("gfx1032", "RX 6600 XT", [0x73ff, 32, 2589, 8]),
        integrated("gfx1033", "GPU of the Steam Deck", [0x163f, 8, 1600, 1]),
        discrete("gfx1034", "RX 6500 XT", [0x743f, 16, 2815, 4]),
        integrated("gfx1035", "680M", [0x1681, 12, 2200, 2]),
        Card { memory_mib: 512, ..integrated("gfx1036", "610M", [0x164e, 2, 2200, 0]) },
        discrete("gfx1100", "RX 7900 XTX", [0x744c, 96, 2500, 24]),
        discrete("gfx1101", "RX 7800 XT", [0x747e, 60, 2430, 16]),
        discrete("gfx1102", "RX 7600", [0x7480, 32, 2655, 8]),
        integrated("gfx1103", "780M", [0x15bf, 12, 2700, 2]),
    ];

    /// The card with this processor, such as `gfx906`.
    pub fn named(processor: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|card| card.name() == processor)
    }

    /// Its processor's name.
    pub fn name(self) -> &'static str {
        self.target.split_once(':').map_or(self.target, |(name, _)| name)
    }

    /// Its instruction set.
    pub fn processor(self) -> Processor {
        Processor::named(self.name()).expect("the interpreter knows each card")
    }

    /// The lanes in a wave of HIP code.
    pub fn wave_size(self) -> u32 {
        self.processor().generation.lanes() as u32
    }

    /// Its compute units, or from gfx10 on its pairs of them, which is what HIP counts.
    pub fn multiprocessors(self) -> u32 {
        self.compute_units / if self.processor().generation >= Gfx10 { 2 } else { 1 }
    }

    /// The most waves on one SIMD, when a multiprocessor holds all the workgroups that fit.
    pub fn waves_per_simd(self, resources: Resources) -> u32 {
        let (scalar_registers, lds_bytes, barriers) = match self.processor().generation {
            Gfx8 | Gfx9 => (800, 64 << 10, 16),
            Gfx10 | Gfx11 => (u32::MAX / Self::SIMDS, 128 << 10, 32),
        };
        let waves = resources.work_items.div_ceil(self.wave_size());
        let workgroups = (self.resident_waves(resources.vector_registers) / waves)
            .min(scalar_registers / resources.scalar_registers.max(1) * Self::SIMDS / waves)
            .min(lds_bytes / resources.lds_bytes.max(1))
            .min(if waves > 1 { barriers } else { u32::MAX });
        (workgroups * waves).div_ceil(Self::SIMDS)
    }

    /// How many waves fit on a multiprocessor, if each takes this many vector registers.
    pub fn resident_waves(self, vector_registers: u32) -> u32 {
        // For each SIMD: its waves, its registers a lane, and the step in which those are given out.
        let (most_waves, registers, step) = match self.processor().generation {
            Gfx8 | Gfx9 => (10, 256, 4),
            Gfx10 if self.name().starts_with("gfx101") => (20, 1024, 8),
            Gfx11 if matches!(self.name(), "gfx1100" | "gfx1101") => (16, 1536, 24),
            Gfx10 | Gfx11 => (16, 1024, 16),
        };
        Self::SIMDS * most_waves.min(registers / vector_registers.max(1).next_multiple_of(step))
    }
}
