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

/// An instruction set that the interpreter knows, named after the first processor that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor {
    name: &'static str,
    pub(crate) generation: Generation,
    /// The other processors that have exactly these instructions.
    siblings: &'static [&'static str],
}

impl Processor {
    /// Every known instruction set.
    pub const ALL: &[Self] = &[
        Self::new("gfx803", Generation::Gfx8, &[]),
        Self::new("gfx900", Generation::Gfx9, &["gfx902", "gfx909", "gfx90c"]),
        Self::new("gfx904", Generation::Gfx9, &[]),
        Self::new("gfx906", Generation::Gfx9, &[]),
        Self::new("gfx1010", Generation::Gfx10, &["gfx1013"]),
        Self::new("gfx1011", Generation::Gfx10, &["gfx1012"]),
        Self::new(
            "gfx1030",
            Generation::Gfx10,
            &["gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036"],
        ),
        Self::new("gfx1100", Generation::Gfx11, &["gfx1101", "gfx1102", "gfx1103"]),
    ];

    /// The instruction set of the processor with this bare name, such as `gfx1031`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|set| set.name == name || set.siblings.contains(&name))
    }

    /// The name that LLVM gives it.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The other processors that have exactly these instructions.
    pub fn siblings(self) -> &'static [&'static str] {
        self.siblings
    }

    /// Whether it is one of gfx1010 to gfx1013, which have faults that gfx1030 mended.
    pub(crate) fn is_rdna1(self) -> bool {
        self.name.starts_with("gfx101")
    }

    const fn new(
        name: &'static str,
        generation: Generation,
        siblings: &'static [&'static str],
    ) -> Self {
        Self { name, generation, siblings }
    }
}
