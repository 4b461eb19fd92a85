use crate::{Error, abi, card, device};

/// How a simulated GPU differs from the one that [`device`](crate::device) gives.
///
/// ```
/// let small = hip_sim::Options::new().memory(1 << 20).device("gfx803")?;
/// let error = small.create_stream()?.zeros::<u8>(2 << 20).unwrap_err();
/// assert_eq!(error.kind(), hip_rs::ErrorKind::OutOfMemory);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    seed: Option<u64>,
    memory: Option<usize>,
}

impl Options {
    /// The defaults: the card's own memory, and work that runs as late as HIP allows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Interleaves the streams' work at random. The same seed and calls give the same order.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives it this many bytes of memory.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// A new simulated GPU for `target`.
    pub fn device(&self, target: &str) -> Result<hip_rs::Device, Error> {
        let mut card = card::Card::find(target)?;
        card.memory_size = self.memory.map_or(card.memory_size, |bytes| bytes as u64);
        abi::attach(device::Device::new(card, self.seed)).map_err(Error::internal)
    }
}
