//! Estimates the time of a tiled kernel, well enough to rank the ways to run it.
//!
//! The constants here and the kernels' efficiencies are fitted to times on an NVIDIA H200. None was
//! measured on a Radeon. What follows from a GPU's layout is not fitted but counted: idle
//! multiprocessors, idle SIMDs, and the part of a tile that overhangs the problem.

use hip_rs::Device;

use crate::packing::Packing;

/// In a GCN compute unit, an RDNA pair of them, and an NVIDIA multiprocessor alike.
pub(crate) const SIMDS: usize = 4;

/// What a kernel spends besides its multiply-adds.
#[derive(Clone, Copy)]
pub(crate) struct Overhead {
    /// Cycles for each term of the reduction in which the SIMD waits.
    stall: f64,
    /// Setting up and storing the tile, as this many more terms.
    terms: usize,
    /// Whether it takes several f16 terms at once, where the GPU can.
    can_pack: bool,
}

pub(crate) const GEMM: Overhead = Overhead { stall: 38.0, terms: 10, can_pack: true };
pub(crate) const DIRECT: Overhead = Overhead { stall: 70.0, terms: 5, can_pack: false };

/// Cycles to launch the kernel that adds partial sums.
const SECOND_LAUNCH: f64 = 4200.0;
/// Writing a partial sum and reading it back, in multiply-adds. This is twice the fitted value,
/// because a Radeon typically has half the H200's memory bandwidth for each multiply-add.
const PARTIAL_SUM: f64 = 80.0;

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
    pub(crate) fn for_elements(device: &Device, element_size: usize) -> Self {
        Self { packing: Packing::of(*device.target(), element_size), ..Self::of(device) }
    }

    pub(crate) const fn gcn(multiprocessors: usize) -> Self {
        Self { multiprocessors, wave_size: 64, lanes: 16, packing: Packing::None }
    }

    pub(crate) const fn rdna(multiprocessors: usize) -> Self {
        Self { multiprocessors, wave_size: 32, lanes: 32, packing: Packing::None }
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
        match parts {
            1 => 0.0,
            _ => self.at_peak((length * parts) as f64 * PARTIAL_SUM) + SECOND_LAUNCH,
        }
    }
}
