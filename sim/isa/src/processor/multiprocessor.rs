//! What a multiprocessor holds, and how fast it issues instructions.

/// What each workgroup of a launch takes.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    /// The work-items in the workgroup.
    pub work_items: u32,
    /// The vector registers of each work-item.
    pub vector_registers: u32,
    /// The scalar registers of each wave.
    pub scalar_registers: u32,
    /// The workgroup's LDS, static and dynamic.
    pub lds_bytes: u32,
}

/// The unit that a workgroup stays on, and that HIP counts: a compute unit, or a pair of them.
#[derive(Clone, Copy, Debug)]
pub struct Multiprocessor {
    /// How many compute units it is made of.
    pub compute_units: u32,
    /// The lanes in a wave of HIP code.
    pub wave_size: u32,
    /// The most waves that one SIMD holds.
    pub waves_per_simd: u32,
    /// Of one SIMD, for each lane.
    pub(crate) vector_registers: u32,
    /// A wave is given its vector registers in multiples of this.
    pub(crate) allocation_step: u32,
    /// A kernel's descriptor counts its vector registers in blocks of this many.
    pub(crate) descriptor_step: u32,
    /// Of one SIMD. `None` where each wave has a full set of its own.
    pub(crate) scalar_registers: Option<u32>,
    pub(crate) lds_bytes: u32,
    /// A workgroup of several waves takes one.
    pub(crate) barriers: u32,
    pub(crate) matrix_unit: Option<MatrixUnit>,
    pub(crate) rates: Rates,
}

/// The designs of the hardware that multiplies matrices. A mnemonic says neither which lane holds
/// which element nor how long a product takes: the design does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MatrixUnit {
    Cdna1,
    Cdna2,
    Cdna3,
    Rdna3,
    Rdna4,
}

/// The figures of the cycle model. A turn is the time of one full-rate instruction. Where sources
/// differ, or cards that share these figures do, each is that of the fastest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    pub cycles_a_turn: u64,
    /// How many LDS accesses can be served side by side.
    pub sets_of_banks: u64,
    /// For a product of 32-bit integers.
    pub integer_product_turns: u64,
    /// For a sum or a product of `f64`s.
    pub f64_turns: u64,
    /// For a transcendental function of up to 32 bits.
    pub transcendental_turns: u64,
    pub f64_transcendental_turns: u64,
}

impl Multiprocessor {
    /// The SIMDs that each multiprocessor has.
    pub const SIMDS: u32 = 4;

    /// The most waves on one SIMD, when the multiprocessor holds all the workgroups that fit.
    pub fn occupancy(&self, resources: Resources) -> u32 {
        let waves = resources.work_items.div_ceil(self.wave_size);
        (self.resident_workgroups(resources) * waves).div_ceil(Self::SIMDS)
    }

    pub(crate) fn resident_workgroups(&self, resources: Resources) -> u32 {
        let waves = resources.work_items.div_ceil(self.wave_size);
        let by_scalars = |total| total / resources.scalar_registers.max(1) * Self::SIMDS / waves;
        (self.resident_waves(resources.vector_registers) / waves)
            .min(self.scalar_registers.map_or(u32::MAX, by_scalars))
            .min(self.lds_bytes / resources.lds_bytes.max(1))
            .min(if waves > 1 { self.barriers } else { u32::MAX })
    }

    /// How many waves fit on the multiprocessor, if each takes this many vector registers.
    pub fn resident_waves(&self, vector_registers: u32) -> u32 {
        let allocated = vector_registers.max(1).next_multiple_of(self.allocation_step);
        Self::SIMDS * self.waves_per_simd.min(self.vector_registers / allocated)
    }
}
