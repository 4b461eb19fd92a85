use crate::gpu::Reporter;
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
    reports: bool,
    skips_kernels: bool,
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

    /// Counts what each launch does, for [`take_reports`](crate::take_reports). Kernels then run
    /// more slowly, and each report is kept until it is taken.
    pub fn reports(self, reports: bool) -> Self {
        Self { reports, ..self }
    }

    /// Reports each launch without running it, for benchmarks that need the size of a huge grid.
    #[doc(hidden)]
    pub fn report_without_running(self) -> Self {
        Self { reports: true, skips_kernels: true, ..self }
    }

    /// A new simulated GPU for `target`.
    pub fn device(&self, target: &str) -> Result<hip_rs::Device, Error> {
        let mut card = card::Card::find(target)?;
        card.memory_size = self.memory.map_or(card.memory_size, |bytes| bytes as u64);
        let reporter = self.reports.then(|| Reporter::new(card.model, self.skips_kernels));
        abi::attach(device::Device::new(card, self.seed, reporter)).map_err(Error::internal)
    }
}
