//! What a launch did, counted instruction by instruction.

mod display;

use std::time::Duration;

use hip_sim_isa::{Bound, Class, Counts, Estimate, Processor, Resources};

/// What one launch did on a simulated card. See [`take_reports`](crate::take_reports).
///
/// A wave is the 32 or 64 threads that execute each instruction together, and a lane is one of them.
/// LDS is a workgroup's shared memory. Each instruction belongs to one of six classes: multiply-add,
/// other vector, scalar, LDS, memory and control.
///
/// An instruction counts once for each wave that executes it, however many lanes are active. The
/// counts of instructions and bytes are exact. Cycles follow from a model of the card, which
/// `docs/kernel-report.md` describes, and which may be refined in any release.
///
/// `{}` shows a summary. `{:#}` adds each opcode's count, and each instruction that has conflicts.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) kernel: String,
    pub(crate) processor: Processor,
    pub(crate) workgroups: u64,
    pub(crate) resources: Resources,
    pub(crate) counts: Counts,
    pub(crate) estimate: Estimate,
}

impl Report {
    /// The kernel's name.
    pub fn kernel(&self) -> &str {
        &self.kernel
    }

    /// How many workgroups the grid has.
    pub fn workgroups(&self) -> u64 {
        self.workgroups
    }

    /// How many vector registers (VGPRs) each thread takes.
    pub fn vgpr_count(&self) -> u32 {
        self.resources.vector_registers
    }

    /// How many scalar registers (SGPRs) each wave takes.
    pub fn sgpr_count(&self) -> u32 {
        self.resources.scalar_registers
    }

    /// How many bytes of LDS each workgroup takes, static and dynamic together.
    pub fn lds_size(&self) -> u32 {
        self.resources.lds_bytes
    }

    /// The kernel's occupancy: the most waves that one of the card's vector units (SIMDs) can hold
    /// at once, given the kernel's registers, LDS and workgroup size.
    pub fn waves_per_simd(&self) -> u32 {
        self.processor.multiprocessor().occupancy(self.resources)
    }

    /// How many instructions ran, of all six classes. A dual-issued pair counts as one.
    pub fn instructions(&self) -> u64 {
        self.counts.all_instructions()
    }

    /// How many instructions were floating-point multiply-adds, dot products, matrix products, or
    /// dual-issued pairs that include one of those.
    pub fn multiply_add_instructions(&self) -> u64 {
        self.counts.instructions(Class::MultiplyAdd)
    }

    /// How many of the vector ALU's instructions were not
    /// [multiply-adds](Self::multiply_add_instructions). Integer multiply-adds count here.
    pub fn other_vector_instructions(&self) -> u64 {
        self.counts.instructions(Class::OtherVector)
    }

    /// How many instructions were scalar arithmetic or scalar loads.
    pub fn scalar_instructions(&self) -> u64 {
        self.counts.instructions(Class::Scalar)
    }

    /// How many instructions were LDS instructions, whose names start with `ds_`.
    pub fn lds_instructions(&self) -> u64 {
        self.counts.instructions(Class::Lds)
    }

    /// How many instructions were buffer, flat, global or scratch accesses to memory.
    pub fn memory_instructions(&self) -> u64 {
        self.counts.instructions(Class::Memory)
    }

    /// How many instructions were branches, waits, barriers or scheduling hints.
    pub fn control_instructions(&self) -> u64 {
        self.counts.instructions(Class::Control)
    }

    /// How many multiply-adds of three `f32`s the waves issued. Each half of a dual-issued pair
    /// counts, as does each half of a packed one. Those within matrix instructions do not.
    pub fn f32_multiply_adds(&self) -> u64 {
        self.counts.f32_multiply_adds
    }

    /// The [`f32_multiply_adds`](Self::f32_multiply_adds) that were half of a pair, as on gfx11.
    pub fn dual_issued_f32_multiply_adds(&self) -> u64 {
        self.counts.dual_issued
    }

    /// The cycles that the waves' instructions take if no two overlap, summed over the card. Every
    /// class counts but [control](Self::control_instructions).
    pub fn issue_cycles(&self) -> u64 {
        self.counts.issue_cycles
    }

    /// The [`issue_cycles`](Self::issue_cycles) that matrix instructions, WMMA or MFMA, take.
    pub fn matrix_cycles(&self) -> u64 {
        self.counts.matrix_cycles
    }

    /// The cycles for which the banks of LDS were busy, summed over the card.
    pub fn lds_cycles(&self) -> u64 {
        self.counts.lds_cycles
    }

    /// The [`lds_cycles`](Self::lds_cycles) that were lost to bank conflicts.
    pub fn lds_conflict_cycles(&self) -> u64 {
        self.counts.conflicts.values().sum()
    }

    /// The bytes that loads and atomics asked of global and private memory, before any cache.
    pub fn global_bytes_read(&self) -> u64 {
        self.counts.global.read
    }

    /// The bytes that stores and atomics sent to global and private memory.
    pub fn global_bytes_written(&self) -> u64 {
        self.counts.global.written
    }

    /// The bytes that loads and atomics asked of LDS. A broadcast counts for each lane.
    pub fn lds_bytes_read(&self) -> u64 {
        self.counts.lds.read
    }

    /// The bytes that stores and atomics sent to LDS.
    pub fn lds_bytes_written(&self) -> u64 {
        self.counts.lds.written
    }

    /// A **lower bound**: the least time in which the card, at the boost clock that the summary
    /// shows, could issue these instructions. It leaves out memory, latency and the launch itself,
    /// so a real run takes longer.
    pub fn time_lower_bound(&self) -> Duration {
        self.time_lower_bound_for(self.workgroups)
    }

    /// The [lower bound](Self::time_lower_bound) for a grid of another size, whose workgroups do the
    /// same as these. With it, a small run can stand for one that is too long to simulate.
    #[doc(hidden)]
    pub fn time_lower_bound_for(&self, workgroups: u64) -> Duration {
        let nanoseconds = u128::from(self.bound(workgroups).cycles) * 1000
            / u128::from(self.processor.card().clock_mhz);
        Duration::from_nanos_u128(nanoseconds)
    }

    /// An **estimate** of the launch's time on the card, from a model with latencies, waits and memory.
    /// `docs/timing-model.md` gives its error beside AMD's published times.
    pub fn estimated_time(&self) -> Duration {
        self.estimate.time
    }

    fn bound(&self, workgroups: u64) -> Bound {
        self.counts.demand.bound(self.processor, workgroups)
    }
}
