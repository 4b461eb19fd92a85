use hip_sim_isa::Rounding;

use crate::gpu::{Checks, Extent, Reporter};
use crate::{Error, abi, card, device};

/// Settings for a simulated GPU that differs from the one that [`device`](crate::device()) makes.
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
    checks: Checks,
    reports: bool,
    extent: Extent,
}

impl Options {
    /// The default settings: the device has as much memory as the card that it is modelled on, and
    /// runs queued work as late as HIP allows, so that a missing wait between streams always shows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Interleaves the streams' work at random. The same seed and calls give the same order.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives the device this many bytes of memory, to test what a program does when it runs out.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Lets each wave execute this many instructions before its kernel is taken never to end. The
    /// default is 2^28.
    pub fn instruction_budget(self, instructions: u64) -> Self {
        Self { checks: Checks { instruction_budget: instructions, ..self.checks }, ..self }
    }

    /// Looks for races in allocations of up to this many bytes. The default is 1 MiB, and 0 turns
    /// the check off. While a kernel runs, the check takes up to eight times their size in host
    /// memory.
    ///
    /// Races in shared memory are always found.
    pub fn race_check_limit(self, bytes: usize) -> Self {
        Self { checks: Checks { race_check_limit: bytes, ..self.checks }, ..self }
    }

    /// Whether a kernel faults at an instruction that lacks the wait states it needs after an earlier
    /// one. This is on by default, since a compiler does not add them inside inline assembly. Turn
    /// it off to test code from a compiler that is older than the discovery of some hazard.
    pub fn check_hazards(mut self, check: bool) -> Self {
        self.checks.model.checks_hazards = check;
        self
    }

    /// Gives kernels only what AMD's guides promise, for the tests of the shipped ones: no unaligned
    /// words, and approximate instructions that all round up, or all round down.
    #[doc(hidden)]
    pub fn assume_least(mut self, rounds_up: bool) -> Self {
        self.checks.model.requires_aligned_words = true;
        self.checks.model.approximations = if rounds_up { Rounding::Up } else { Rounding::Down };
        self
    }

    /// Counts what each launch does, for [`take_reports`](crate::take_reports). Kernels then run
    /// more slowly, and each report is kept until it is taken.
    pub fn reports(self, reports: bool) -> Self {
        Self { reports, ..self }
    }

    /// Reports each launch without running it, for benchmarks that need the size of a huge grid.
    /// Results then hold whatever their memory held before.
    #[doc(hidden)]
    pub fn report_without_running(self) -> Self {
        Self { reports: true, extent: Extent::Nothing, ..self }
    }

    /// Runs only a few workgroups of each launch, which is enough to [estimate its
    /// time](crate::Report::estimated_time) at any size. Results are then garbage, a report's counts
    /// are 0, and races and reads of unwritten memory are not found.
    pub fn estimate_only(self) -> Self {
        Self { reports: true, extent: Extent::Sample, ..self }
    }

    /// Makes a new simulated GPU for `target`, with these settings.
    ///
    /// The device frees each buffer when it is dropped, so that a stale address faults at once. After
    /// [`hip_rs::Device::set_cache_limit`] it reuses memory as a card does, and still checks each
    /// buffer's bounds and unwritten bytes.
    ///
    /// # Errors
    /// Fails with [`UnsupportedTarget`](crate::ErrorKind::UnsupportedTarget) if `target` is not one
    /// that [`device`](crate::device()) accepts.
    pub fn device(&self, target: &str) -> Result<hip_rs::Device, Error> {
        let mut card = card::Card::find(target)?;
        card.memory_size = self.memory.map_or(card.memory_size, |bytes| bytes as u64);
        let reporter = self.reports.then(|| Reporter::new(card.processor, self.extent));
        let device = device::Device::new(card, self.seed, self.checks, reporter);
        let device = abi::attach(device).map_err(Error::internal)?;
        device.set_cache_limit(0).map_err(Error::internal)?;
        Ok(device)
    }
}
