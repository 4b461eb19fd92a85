//! Estimates the time of a tiled kernel, well enough to rank the ways to run it.
//!
//! The constants here and the kernels' efficiencies are [`Fitted`] for each family, to the times that
//! `cudnn-compare --sweep` gives. None was measured on a Radeon. What follows from a GPU's layout is not
//! fitted but counted: idle multiprocessors, idle SIMDs, and the part of a tile that overhangs the problem.

use std::cmp::Reverse;

use hip_rs::Device;

use self::TileKind::{Fastest, Paired, Plain, Unpaired};
use crate::ElementType;
use crate::packing::{Packing, Step};

/// In a GCN compute unit, an RDNA pair of them, and an NVIDIA multiprocessor alike.
pub(crate) const SIMDS: usize = 4;

/// Which builds have a kernel, as `device/gemm/builds.h` decides it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Builds {
    All,
    F32,
    /// Those for f32 on RDNA.
    Roomy,
}

impl Builds {
    /// What the name of the macro that defines the kernel starts with.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::All => "",
            Self::F32 => "F32_",
            Self::Roomy => "ROOMY_",
        }
    }
}

/// A figure for each [`Family`], in their order.
pub(crate) type Fitted = [f64; 4];

/// The GPUs that share their fitted figures. AMD's are fitted to the simulator's timing model.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Family {
    /// Fitted to gfx803 and gfx906. CDNA takes them too.
    Gcn,
    /// Fitted to gfx1030.
    Rdna,
    /// Fitted to gfx1100, whose dual issue lets an efficiency reach 2. Later GPUs take them too.
    Rdna3,
    /// Fitted to times that were measured on an NVIDIA H100 and H200.
    Twin,
}

/// What a kernel spends besides its multiply-adds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overhead {
    /// The cycles that a term of the reduction takes even on an idle SIMD.
    latency: Fitted,
    /// Setting up and storing the tile, as this many more terms.
    terms: Fitted,
    tile: TileKind,
}

/// Which of the GPU's instructions for several terms a kernel uses.
#[derive(Clone, Copy, Debug)]
enum TileKind {
    /// Any that suits its elements.
    Fastest,
    /// Matrix instructions, but not dot2.
    Unpaired,
    /// Dot2, but no matrix instruction.
    Paired,
    /// None.
    Plain,
}

impl Overhead {
    pub(crate) const fn unpaired(self) -> Self {
        Self { tile: Unpaired, ..self }
    }

    pub(crate) const fn without_matrices(self) -> Self {
        Self { tile: Paired, ..self }
    }
}

const fn overhead(latency: Fitted, terms: Fitted, tile: TileKind) -> Overhead {
    Overhead { latency, terms, tile }
}

pub(crate) const GEMM: Overhead =
    overhead([147.0, 45.4, 37.8, 52.1], [18.6, 11.7, 29.4, 11.7], Fastest);
pub(crate) const GATHER: Overhead =
    overhead([141.0, 64.5, 44.4, 116.0], [18.6, 11.7, 29.4, 5.53], Fastest);
pub(crate) const GRADIENT: Overhead =
    overhead([196.0, 47.8, 53.1, 84.1], [9.0, 2.01, 4.4, 6.62], Fastest);
pub(crate) const WINOGRAD: Overhead =
    overhead([227.0, 127.0, 111.0, 188.0], [23.3, 14.1, 25.7, 9.32], Plain);
pub(crate) const DIRECT: Overhead =
    overhead([422.0, 205.0, 220.0, 176.0], [6.59, 10.4, 12.2, 21.7], Plain);
/// Each of its terms waits for memory.
pub(crate) const DIRECT_GRADIENT: Overhead =
    overhead([419.0, 785.0, 688.0, 2000.0], [0.228, 0.437, 0.322, 0.273], Plain);

/// Cycles for one more launch.
const SECOND_LAUNCH: Fitted = [9500.0, 9200.0, 9700.0, 5300.0];
/// Writing a value to a workspace and reading it back, in multiply-adds.
const WORKSPACE_VALUE: Fitted = [88.6, 51.4, 44.4, 62.0];
/// The same for the GCN and CDNA processors whose memory has a terabyte a second or more.
const WORKSPACE_VALUE_IN_FAST_MEMORY: f64 = 40.0;
/// Moving a value of a workspace one way, and its share of a tensor the other, as a multiple of that.
const TRANSFORMING: Fitted = [1.47, 1.21, 1.13, 1.41];

/// The multiplying of one launch.
#[derive(Clone, Copy)]
pub(crate) struct Work {
    pub workgroups: usize,
    pub threads: usize,
    /// For each thread.
    pub sums: usize,
    /// For each sum.
    pub terms: usize,
    /// Multiply-adds per unit of time on a full GPU, as a share of its peak.
    pub efficiency: Fitted,
    pub overhead: Overhead,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gpu {
    pub multiprocessors: usize,
    pub wave_size: usize,
    /// Multiply-adds for each SIMD and cycle.
    lanes: usize,
    family: Family,
    has_fast_memory: bool,
    packing: Packing,
    element: ElementType,
}

impl Gpu {
    pub(crate) fn of(device: &Device) -> Self {
        let multiprocessors = device.compute_units().max(1) as usize;
        let target = device.target();
        match target.major() {
            _ if device.name().ends_with("(PTX twins)") => Self::twin(multiprocessors),
            ..10 => {
                let has_fast_memory = !matches!(Packing::of(target), Packing::None);
                Self { has_fast_memory, ..Self::gcn(multiprocessors) }
            }
            10 => Self::rdna(multiprocessors),
            _ => Self::rdna3(multiprocessors),
        }
    }

    /// For kernels whose tile is a `TileFor` their element type.
    pub(crate) fn for_elements(device: &Device, element: ElementType) -> Self {
        Self::of(device).with(Packing::of(device.target()), element)
    }

    pub(crate) const fn with(self, packing: Packing, element: ElementType) -> Self {
        Self { packing, element, ..self }
    }

    /// For products of f32, whatever the operands' own type.
    pub(crate) const fn for_f32(self) -> Self {
        Self { element: ElementType::F32, ..self }
    }

    pub(crate) const fn gcn(multiprocessors: usize) -> Self {
        Self {
            multiprocessors,
            wave_size: 64,
            lanes: 16,
            family: Family::Gcn,
            has_fast_memory: false,
            packing: Packing::None,
            element: ElementType::F32,
        }
    }

    pub(crate) const fn rdna(multiprocessors: usize) -> Self {
        Self { wave_size: 32, lanes: 32, family: Family::Rdna, ..Self::gcn(multiprocessors) }
    }

    pub(crate) const fn rdna3(multiprocessors: usize) -> Self {
        Self { family: Family::Rdna3, ..Self::rdna(multiprocessors) }
    }

    pub(crate) const fn twin(multiprocessors: usize) -> Self {
        Self { family: Family::Twin, ..Self::rdna(multiprocessors) }
    }

    /// Its own family's figure.
    pub(crate) fn own(self, figures: Fitted) -> f64 {
        figures[self.family as usize]
    }

    /// Whether its build for its element type is among `builds`.
    pub(crate) fn is_among(self, builds: Builds) -> bool {
        let is_f32 = self.element == ElementType::F32;
        match builds {
            Builds::All => true,
            Builds::F32 => is_f32,
            Builds::Roomy => is_f32 && self.family != Family::Gcn,
        }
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
        let busy = at_peak / self.own(work.efficiency);
        let waiting = |busy: f64| busy.hypot(self.own(work.overhead.latency));
        let plain = if self.family == Family::Rdna3 { at_peak / 2.0 } else { at_peak };
        // A longer step is charged whole, even if it is partly zeros. It is taken to spend as much
        // besides its multiplications as a plain one.
        let reduction = self.longer_step(&work).map_or(waiting(busy) * work.terms as f64, |step| {
            let plain_terms = work.terms.div_ceil(step.terms) * Step::PLAIN.terms;
            waiting((busy - plain).max(0.0) + at_peak * step.pace) * plain_terms as f64
        });
        reduction + waiting(busy) * self.own(work.overhead.terms)
    }

    fn longer_step(self, work: &Work) -> Option<Step> {
        let matrix = self.packing.matrix_step(self.element, work.sums, self.lanes);
        match work.overhead.tile {
            Fastest => matrix.or(self.packing.paired_step(self.element)),
            Unpaired => matrix,
            Paired => self.packing.paired_step(self.element),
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
        self.moving(length) + self.launching()
    }

    /// A launch that writes or reads `length` values of a workspace, and about half as many of a tensor.
    pub(crate) fn transforming(self, length: usize) -> f64 {
        self.moving(length) * self.own(TRANSFORMING) + self.launching()
    }

    pub(crate) fn launching(self) -> f64 {
        self.own(SECOND_LAUNCH)
    }

    fn moving(self, length: usize) -> f64 {
        let each = if self.has_fast_memory {
            WORKSPACE_VALUE_IN_FAST_MEMORY
        } else {
            self.own(WORKSPACE_VALUE)
        };
        self.at_peak(length as f64 * each)
    }
}

#[cfg(test)]
mod tests {
    use ElementType::{Bf16, F16, F32};

    use super::*;

    /// The cycles that a SIMD takes to multiply so many terms for one wave, with no overhead.
    fn cycles(gpu: Gpu, tile: TileKind, sums: usize, terms: usize) -> f64 {
        let overhead = overhead([0.0; 4], [0.0; 4], tile);
        gpu.multiplying(Work {
            workgroups: 1,
            threads: 1,
            sums,
            terms,
            efficiency: [1.0; 4],
            overhead,
        })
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
