//! Estimates the time of a tiled kernel, well enough to rank the ways to run it.
//!
//! The constants here and the kernels' efficiencies are fitted to times on an NVIDIA H200. None was
//! measured on a Radeon. What follows from a GPU's layout is not fitted but counted: idle
//! multiprocessors, idle SIMDs, and the part of a tile that overhangs the problem.

use std::cmp::Reverse;

use hip_rs::Device;

use self::TileKind::{Fastest, Plain, Unpaired};
use crate::ElementType;
use crate::packing::{Packing, Step};

/// In a GCN compute unit, an RDNA pair of them, and an NVIDIA multiprocessor alike.
pub(crate) const SIMDS: usize = 4;

/// What a kernel spends besides its multiply-adds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overhead {
    /// Cycles for each term of the reduction in which the SIMD waits.
    stall: f64,
    /// Setting up and storing the tile, as this many more terms.
    terms: usize,
    tile: TileKind,
}

/// Which of the GPU's instructions for several terms a kernel uses.
#[derive(Clone, Copy, Debug)]
enum TileKind {
    /// Any that suits its elements.
    Fastest,
    /// Matrix instructions, but not dot2.
    Unpaired,
    /// None.
    Plain,
}

impl Overhead {
    pub(crate) const fn unpaired(self) -> Self {
        Self { tile: Unpaired, ..self }
    }
}

pub(crate) const GEMM: Overhead = Overhead { stall: 36.0, terms: 12, tile: Fastest };
pub(crate) const WINOGRAD: Overhead = Overhead { stall: 50.0, terms: 11, tile: Plain };
pub(crate) const DIRECT: Overhead = Overhead { stall: 66.0, terms: 6, tile: Plain };
/// Each of its terms waits for memory.
pub(crate) const DIRECT_GRADIENT: Overhead = Overhead { stall: 390.0, terms: 1, tile: Plain };

/// Cycles for one more launch.
const SECOND_LAUNCH: f64 = 4400.0;
/// Writing a value to a workspace and reading it back, in multiply-adds. The fit gives 80 for a
/// partial sum, and a Radeon typically has half the H200's memory bandwidth for each multiply-add.
const WORKSPACE_VALUE: f64 = 160.0;

/// The multiplying of one launch.
pub(crate) struct Work {
    pub workgroups: usize,
    pub threads: usize,
    /// For each thread.
    pub sums: usize,
    /// For each sum.
    pub terms: usize,
    /// Multiply-adds per unit of time on a full GPU, as a share of its peak.
    pub efficiency: f64,
    pub overhead: Overhead,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gpu {
    pub multiprocessors: usize,
    pub wave_size: usize,
    /// Multiply-adds for each SIMD and cycle.
    lanes: usize,
    packing: Packing,
    element: ElementType,
}

impl Gpu {
    pub(crate) fn of(device: &Device) -> Self {
        let multiprocessors = device.compute_units().max(1) as usize;
        match device.target().major() {
            ..10 => Self::gcn(multiprocessors),
            _ => Self::rdna(multiprocessors),
        }
    }

    /// For kernels whose tile is a `TileFor` their element type.
    pub(crate) fn for_elements(device: &Device, element: ElementType) -> Self {
        Self::of(device).with(Packing::of(device.target()), element)
    }

    pub(crate) const fn with(self, packing: Packing, element: ElementType) -> Self {
        Self { packing, element, ..self }
    }

    pub(crate) const fn gcn(multiprocessors: usize) -> Self {
        Self {
            multiprocessors,
            wave_size: 64,
            lanes: 16,
            packing: Packing::None,
            element: ElementType::F32,
        }
    }

    pub(crate) const fn rdna(multiprocessors: usize) -> Self {
        Self { wave_size: 32, lanes: 32, ..Self::gcn(multiprocessors) }
    }

    /// The lengths worth trying for the parts of a reduction of `steps`, longest first. Among them
    /// are those at which `workgroups` for each part just fill the GPU.
    pub(crate) fn part_steps(
        self,
        steps: usize,
        workgroups: usize,
        most_parts: usize,
    ) -> Vec<usize> {
        let ladder = (0..=10).flat_map(|power| [1 << power, 3 << power >> 1]);
        let filling = [1, 2, 3, 4, 6, 8].map(|each| each * self.multiprocessors / workgroups);
        let counts = ladder.chain(filling).filter(|parts| (1..=most_parts.max(1)).contains(parts));
        let mut lengths = Vec::from_iter(counts.map(|parts| steps.div_ceil(parts)));
        lengths.sort_unstable_by_key(|&length| Reverse(length));
        lengths.dedup();
        lengths
    }

    /// The GPU is done when its busiest SIMD is.
    pub(crate) fn multiplying(self, work: Work) -> f64 {
        let threads = work.workgroups.div_ceil(self.multiprocessors) * work.threads;
        let sums = threads.next_multiple_of(SIMDS * self.wave_size) / SIMDS * work.sums;
        let at_peak = sums as f64 / self.lanes as f64;
        let term = at_peak / work.efficiency + work.overhead.stall;
        // A longer step is charged whole, even if it is partly zeros. It is taken to spend as much
        // besides its multiplications as a plain one.
        let reduction = self.longer_step(&work).map_or(term * work.terms as f64, |step| {
            let plain_terms = work.terms.div_ceil(step.terms) * Step::PLAIN.terms;
            (term - at_peak * (1.0 - step.pace)) * plain_terms as f64
        });
        reduction + term * work.overhead.terms as f64
    }

    fn longer_step(self, work: &Work) -> Option<Step> {
        let matrix = self.packing.matrix_step(self.element, work.sums, self.lanes);
        match work.overhead.tile {
            Fastest => matrix.or(self.packing.paired_step(self.element)),
            Unpaired => matrix,
            Plain => None,
        }
    }

    /// The time of so many multiply-adds at the peak rate.
    pub(crate) fn at_peak(self, multiply_adds: f64) -> f64 {
        multiply_adds / (self.multiprocessors * SIMDS * self.lanes) as f64
    }

    /// What it costs extra to make `length` results in `parts`.
    pub(crate) fn splitting(self, length: usize, parts: usize) -> f64 {
        if parts > 1 { self.passing_on(length * parts) } else { 0.0 }
    }

    /// What it costs to hand `length` values from one kernel to a further one.
    pub(crate) fn passing_on(self, length: usize) -> f64 {
        self.at_peak(length as f64 * WORKSPACE_VALUE) + SECOND_LAUNCH
    }
}

#[cfg(test)]
mod tests {
    use ElementType::{Bf16, F16, F32};

    use super::*;

    /// The cycles that a SIMD takes to multiply so many terms for one wave, with no overhead.
    fn cycles(gpu: Gpu, tile: TileKind, sums: usize, terms: usize) -> f64 {
        let overhead = Overhead { stall: 0.0, terms: 0, tile };
        gpu.multiplying(Work { workgroups: 1, threads: 1, sums, terms, efficiency: 1.0, overhead })
    }

    #[test]
    fn a_step_is_charged_whole() {
        let gpus =
            [Packing::None, Packing::Dot2, Packing::Wmma].map(|it| Gpu::rdna(1).with(it, F16));
        let paced =
            |tile, sums, terms| gpus.map(|gpu| cycles(gpu, tile, sums, terms) as usize / sums);
        assert_eq!(paced(Fastest, 64, 512), [512, 256, 128]);
        assert_eq!(paced(Fastest, 64, 40), [40, 24, 16]);
        assert_eq!(paced(Fastest, 16, 512), [512, 256, 256]);
        assert_eq!(paced(Unpaired, 64, 512), [512, 512, 128]);
        assert_eq!(paced(Plain, 64, 512), [512; 3]);
    }

    /// AMD's calculator gives these operations in a cycle, for a multiprocessor.
    #[test]
    fn matrix_tiles_are_charged_at_amds_rates() {
        for (gpu, packing, expected) in [
            (Gpu::rdna(1), Packing::Wmma, [256, 1024, 1024]),
            (Gpu::rdna(1), Packing::Rdna4Wmma, [256, 2048, 2048]),
            (Gpu::gcn(1), Packing::Cdna1Mfma, [256, 1024, 512]),
            (Gpu::gcn(1), Packing::Cdna2Mfma, [256, 1024, 1024]),
            (Gpu::gcn(1), Packing::Cdna3Mfma, [256, 2048, 2048]),
        ] {
            let operations = 2 * SIMDS * gpu.wave_size * 64 * 512;
            let rate = |it| operations / cycles(gpu.with(packing, it), Fastest, 64, 512) as usize;
            assert_eq!([F32, F16, Bf16].map(rate), expected, "{packing:?}");
        }
    }
}
