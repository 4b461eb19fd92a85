//! The cards that agents are modelled on.

use hip_sim_isa::Processor;
use hsaco::Target;

pub struct Card {
    /// As ROCr reports it, with features.
    target: &'static str,
    /// The processor of the interpreter that has the same instruction set.
    instruction_set: &'static str,
    pub product: &'static str,
    pub chip_id: u32,
    pub compute_units: u32,
    pub memory_mib: usize,
    pub integrated: bool,
}

const fn discrete(
    target: &'static str,
    instruction_set: &'static str,
    product: &'static str,
    chip_id: u32,
    compute_units: u32,
    memory_gib: usize,
) -> Card {
    let memory_mib = memory_gib << 10;
    Card { target, instruction_set, product, chip_id, compute_units, memory_mib, integrated: false }
}

pub const CARDS: [Card; 6] = [
    discrete("gfx803", "gfx803", "RX 580", 0x67df, 36, 8),
    discrete("gfx906:sramecc+:xnack-", "gfx906", "VII", 0x66af, 60, 16),
    discrete("gfx1030", "gfx1030", "RX 6800 XT", 0x73bf, 72, 16),
    discrete("gfx1031", "gfx1030", "RX 6700 XT", 0x73df, 40, 12),
    discrete("gfx1100", "gfx1100", "RX 7900 XTX", 0x744c, 96, 24),
    Card {
        memory_mib: 512,
        integrated: true,
        ..discrete("gfx1036", "gfx1030", "610M", 0x164e, 2, 0)
    },
];

impl Card {
    pub fn target(&self) -> Target {
        self.target.parse().expect("each card's target is well formed")
    }

    pub fn processor(&self) -> Processor {
        Processor::named(self.instruction_set).expect("the interpreter knows each card")
    }

    pub fn is_rdna(&self) -> bool {
        self.target().major() >= 10
    }
}
