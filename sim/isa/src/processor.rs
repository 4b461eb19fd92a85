//! The processors that can be simulated.

/// A family of processors that share their encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Generation {
    Gfx8,
    Gfx9,
    Gfx10,
    Gfx11,
}

impl Generation {
    /// The lanes in a wave of HIP code.
    pub fn lanes(self) -> usize {
        if self <= Self::Gfx9 { 64 } else { 32 }
    }

    /// How many scalar registers hold a bit for each lane.
    pub fn mask_registers(self) -> u8 {
        (self.lanes() / 32) as u8
    }
}

/// A processor whose instruction set the interpreter knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor {
    name: &'static str,
    pub(crate) generation: Generation,
}

impl Processor {
    /// Every known processor.
    pub const ALL: &[Self] = &[
        Self { name: "gfx803", generation: Generation::Gfx8 },
        Self { name: "gfx906", generation: Generation::Gfx9 },
        Self { name: "gfx1030", generation: Generation::Gfx10 },
        Self { name: "gfx1100", generation: Generation::Gfx11 },
    ];

    /// Finds a processor by its bare name, such as `gfx803`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|processor| processor.name == name)
    }

    /// The name that LLVM gives it.
    pub fn name(self) -> &'static str {
        self.name
    }
}
