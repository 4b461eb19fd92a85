//! Estimates the time of a tiled kernel, well enough to rank the ways to run it.
//!
//! The constants here and the kernels' efficiencies are fitted to times on an NVIDIA H200. None was
//! measured on a Radeon. What follows from a GPU's layout is not fitted but counted: idle
//! multiprocessors, idle SIMDs, and the part of a tile that overhangs the problem.

use std::cmp::Reverse;

use hip_rs::Device;

use crate::ElementType;
use crate::packing::Packing;

/// In a GCN compute unit, an RDNA pair of them, and an NVIDIA multiprocessor alike.
pub(crate) const SIMDS: usize = 4;

/// What a kernel spends besides its multiply-adds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overhead {
    /// Cycles for each term of the reduction in which the SIMD waits.
    stall: f64,
    /// Setting up and storing the tile, as this many more terms.
    terms: usize,
    /// Whether it takes several f16 terms at once, where the GPU can.
    can_pack: bool,
}

impl Overhead {
    pub(crate) const fn unpacked(self) -> Self {
        Self { can_pack: false, ..self }
    }
}

pub(crate) const GEMM: Overhead = Overhead { stall: 36.0, terms: 12, can_pack: true };
pub(crate) const WINOGRAD: Overhead = Overhead { stall: 50.0, terms: 11, can_pack: false };
pub(crate) const DIRECT: Overhead = Overhead { stall: 66.0, terms: 6, can_pack: false };
/// Each of its terms waits for memory.
pub(crate) const DIRECT_GRADIENT: Overhead = Overhead { stall: 390.0, terms: 1, can_pack: false };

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
    pub packing: Packing,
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
        Self { packing: Packing::of(device.target(), element), ..Self::of(device) }
    }

    pub(crate) const fn gcn(multiprocessors: usize) -> Self {
        Self { multiprocessors, wave_size: 64, lanes: 16, packing: Packing::None }
    }

    pub(crate) const fn rdna(multiprocessors: usize) -> Self {
        Self { multiprocessors, wave_size: 32, lanes: 32, packing: Packing::None }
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
        let term = sums as f64 / (self.lanes as f64 * work.efficiency) + work.overhead.stall;
        let packing = if work.overhead.can_pack { self.packing } else { Packing::None };
        term * (packing.paced_terms(work.sums, work.terms) + work.overhead.terms) as f64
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
