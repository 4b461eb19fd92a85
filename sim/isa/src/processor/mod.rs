//! The processors that can be simulated, and what each of them has.

mod architecture;
mod card;
mod family;
mod feature;
mod multiprocessor;
mod table;

use std::fmt;

pub use card::Card;
pub use family::Family;
pub use feature::Feature;
pub(crate) use multiprocessor::MatrixUnit;
pub use multiprocessor::{Multiprocessor, Resources};
use table::{ROWS, Row};

/// Each opcode table, after the names of the processors that have exactly its instructions.
pub(crate) const OPCODE_TABLES: &[(&[&str], &str)] = include!("../../opcodes/index.rs");

/// A processor that the interpreter can simulate, such as gfx1031.
///
/// Processors cannot be compared. Ask whether one [has](Self::has) a feature, or match on its
/// [family](Self::family).
#[derive(Clone, Copy)]
pub struct Processor(&'static Row);

impl Processor {
    /// Every processor that can be simulated.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ROWS.iter().map(Self)
    }

    /// The first of each group of processors that have the same instructions and features, and so
    /// run a kernel alike. A test of the interpreter needs to run only on these.
    pub fn representatives() -> impl Iterator<Item = Self> + Clone {
        let behaviour = |each: Self| (each.opcode_table(), each.0.architecture.features);
        Self::all().enumerate().filter_map(move |(index, processor)| {
            let mut earlier = Self::all().take(index);
            earlier.all(|other| behaviour(other) != behaviour(processor)).then_some(processor)
        })
    }

    /// The processor with this bare name, such as `gfx1031`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|processor| processor.name() == name)
    }

    /// The name that LLVM gives the processor.
    pub fn name(self) -> &'static str {
        self.target().split_once(':').map_or(self.target(), |(name, _)| name)
    }

    /// The target that HIP reports: the name, and the modes that the driver chooses by default.
    pub fn target(self) -> &'static str {
        self.0.target
    }

    /// The family whose encodings the processor has.
    pub fn family(self) -> Family {
        self.0.architecture.family
    }

    /// Whether the processor has `feature`.
    pub fn has(self, feature: Feature) -> bool {
        self.0.architecture.features.contains(feature)
    }

    /// What each of the processor's multiprocessors holds.
    pub fn multiprocessor(self) -> &'static Multiprocessor {
        &self.0.architecture.multiprocessor
    }

    /// The product that a simulated GPU with this processor is modelled on.
    pub fn card(self) -> &'static Card {
        &self.0.card
    }

    /// How many multiprocessors that product has.
    pub fn multiprocessor_count(self) -> u32 {
        self.card().compute_units / self.multiprocessor().compute_units
    }

    /// The lanes in a wave of HIP code.
    pub fn wave_size(self) -> u32 {
        self.multiprocessor().wave_size
    }

    /// How many scalar registers hold a bit for each lane.
    pub(crate) fn mask_registers(self) -> u8 {
        (self.wave_size() / 32) as u8
    }

    /// An index into [`OPCODE_TABLES`]. There is none until `cargo xtask opcodes` has accepted the
    /// processor's row.
    pub(crate) fn opcode_table(self) -> Option<usize> {
        let name = self.name();
        OPCODE_TABLES.iter().position(|(names, _)| names.contains(&name))
    }
}

impl fmt::Debug for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
