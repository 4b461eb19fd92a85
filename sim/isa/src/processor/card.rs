//! The product that a simulated GPU is modelled on.

/// The figures of a real product.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    /// The name under which it is sold, such as "Radeon RX 580".
    pub product: &'static str,
    /// Its PCI device id.
    pub chip_id: u32,
    /// Its single compute units, even where HIP counts pairs of them.
    pub compute_units: u32,
    /// Its highest clock rate.
    pub clock_mhz: u32,
    /// Its own memory, or the share of the host's that is set aside for it.
    pub memory_mib: u32,
    /// Whether it is part of the CPU.
    pub integrated: bool,
}

pub(super) const fn discrete(
    product: &'static str,
    [chip_id, compute_units, clock_mhz, memory_mib]: [u32; 4],
) -> Card {
    Card { product, chip_id, compute_units, clock_mhz, memory_mib, integrated: false }
}

pub(super) const fn integrated(product: &'static str, figures: [u32; 4]) -> Card {
    Card { integrated: true, ..discrete(product, figures) }
}
