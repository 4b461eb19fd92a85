//! The designs that several processors share.
//!
//! The features are those of LLVM 22's `AMDGPU.td`, and the capacities those of its
//! `AMDGPUBaseInfo.cpp`. `docs/kernel-report.md` has the sources of the rates.

use super::family::Family;
use super::feature::Feature::*;
use super::feature::Features;
use super::multiprocessor::{MatrixUnit, Multiprocessor, Rates};

pub(super) struct Architecture {
    pub family: Family,
    pub features: Features,
    pub multiprocessor: Multiprocessor,
}

pub(super) const GCN3: Architecture = Architecture {
    family: Family::Gfx8,
    features: GCN_FEATURES.and(&[LdsLimitInM0]),
    multiprocessor: GCN_UNIT,
};

pub(super) const VEGA: Architecture =
    Architecture { family: Family::Gfx9, features: GFX9_FEATURES, multiprocessor: GCN_UNIT };

pub(super) const CDNA1: Architecture = Architecture {
    family: Family::Gfx9,
    features: GFX9_FEATURES.and(&[AccumulationRegisters, MatrixConstantBug]),
    multiprocessor: Multiprocessor { matrix_unit: Some(MatrixUnit::Cdna1), ..GCN_UNIT },
};

pub(super) const CDNA2: Architecture = Architecture {
    family: Family::Gfx9,
    features: GFX90A_FEATURES.and(&[ProductsFlushSubnormals, ShiftAmountBug]),
    multiprocessor: UNIFIED_UNIT,
};

pub(super) const CDNA3: Architecture = Architecture {
    family: Family::Gfx9,
    features: GFX90A_FEATURES.and(&[
        ScopeBits,
        ArchitectedFlatScratch,
        DotOpSelHazard,
        ForwardingHazards,
    ]),
    multiprocessor: Multiprocessor { matrix_unit: Some(MatrixUnit::Cdna3), ..UNIFIED_UNIT },
};

pub(super) const RDNA1: Architecture = Architecture {
    family: Family::Gfx10,
    features: GFX10_FEATURES.and(&[
        Xnack,
        VmemToScalarWriteHazard,
        SmemToVectorWriteHazard,
        VcmpxExecHazard,
        LdsBranchVmemHazard,
        Offset3fBug,
        InstructionPrefetchBug,
        FlatOffsetBug,
        LdsMisalignedBug,
        VcmpxPermlaneHazard,
    ]),
    multiprocessor: Multiprocessor { waves_per_simd: 20, allocation_step: 8, ..RDNA_PAIR },
};

pub(super) const RDNA2: Architecture = Architecture {
    family: Family::Gfx10,
    features: GFX10_FEATURES.and(&[ShaderCyclesRegister]),
    multiprocessor: RDNA_PAIR,
};

pub(super) const RDNA3: Architecture = Architecture {
    features: RDNA3_5.features.and(&[TranscendentalUseHazard, MadForwardingBug]),
    ..RDNA3_5
};

pub(super) const LARGE_RDNA3: Architecture =
    Architecture { multiprocessor: LARGE_RDNA3_PAIR, ..RDNA3 };

pub(super) const RDNA3_5: Architecture = Architecture {
    family: Family::Gfx11,
    features: GFX11_FEATURES.and(&[ShaderCyclesRegister]),
    multiprocessor: RDNA3_PAIR,
};

pub(super) const LARGE_RDNA3_5: Architecture =
    Architecture { multiprocessor: LARGE_RDNA3_PAIR, ..RDNA3_5 };

pub(super) const RDNA4: Architecture = Architecture {
    family: Family::Gfx12,
    features: GFX11_FEATURES.and(&[
        ArchitectedWorkgroupIndex,
        UnorderedLoadResults,
        ScalarReadHazard,
    ]),
    multiprocessor: Multiprocessor { matrix_unit: Some(MatrixUnit::Rdna4), ..LARGE_RDNA3_PAIR },
};

const GCN_FEATURES: Features =
    Features::of(&[Sdwa, DppAcrossRows, DataDependencyHazards, M0MessageHazard, PartialVccBug]);

const GFX9_FEATURES: Features = GCN_FEATURES.and(&[
    ApertureRegisters,
    SdwaScalarDestination,
    Vop3OpSel,
    UnalignedLds,
    MinMaxDenormalModes,
    Xnack,
    M0IndexHazard,
]);

const GFX90A_FEATURES: Features = GFX9_FEATURES.and(&[
    AccumulationRegisters,
    UnifiedRegisters,
    DppRowBroadcast,
    PackedWorkItemIds,
    KernargPreload,
]);

const RDNA_FEATURES: Features = Features::of(&[
    ApertureRegisters,
    DppRowShare,
    Dpp8,
    Vop3Literal,
    Vop3OpSel,
    WorkgroupProcessors,
    StoreCounter,
    FlatCountsInOrder,
    UnalignedLds,
    MinMaxDenormalModes,
]);

const GFX10_FEATURES: Features =
    RDNA_FEATURES.and(&[Sdwa, SdwaScalarDestination, AtomicToDenormalModeHazard]);

const GFX11_FEATURES: Features = RDNA_FEATURES.and(&[
    Vop3Dpp,
    True16,
    PackedWorkItemIds,
    ArchitectedFlatScratch,
    VcmpxPermlaneHazard,
    DotOpSelHazard,
]);

const GCN_UNIT: Multiprocessor = Multiprocessor {
    compute_units: 1,
    wave_size: 64,
    waves_per_simd: 10,
    vector_registers: 256,
    allocation_step: 4,
    descriptor_step: 4,
    scalar_registers: Some(800),
    lds_bytes: 64 << 10,
    barriers: 16,
    matrix_unit: None,
    rates: Rates {
        cycles_a_turn: 4,
        sets_of_banks: 1,
        integer_product_turns: 4,
        f64_turns: 1,
        transcendental_turns: 4,
        f64_transcendental_turns: 2,
    },
};

const UNIFIED_UNIT: Multiprocessor = Multiprocessor {
    waves_per_simd: 8,
    vector_registers: 512,
    allocation_step: 8,
    descriptor_step: 8,
    matrix_unit: Some(MatrixUnit::Cdna2),
    rates: Rates { integer_product_turns: 1, ..GCN_UNIT.rates },
    ..GCN_UNIT
};

const RDNA_PAIR: Multiprocessor = Multiprocessor {
    compute_units: 2,
    wave_size: 32,
    waves_per_simd: 16,
    vector_registers: 1024,
    allocation_step: 16,
    descriptor_step: 8,
    scalar_registers: None,
    lds_bytes: 128 << 10,
    barriers: 32,
    matrix_unit: None,
    rates: Rates {
        cycles_a_turn: 1,
        sets_of_banks: 2,
        integer_product_turns: 4,
        f64_turns: 16,
        // These run on a unit of their own, beside other arithmetic.
        transcendental_turns: 1,
        f64_transcendental_turns: 1,
    },
};

const RDNA3_PAIR: Multiprocessor =
    Multiprocessor { matrix_unit: Some(MatrixUnit::Rdna3), ..RDNA_PAIR };

/// With half as many vector registers again, which LLVM calls `1_5xVGPRs`.
const LARGE_RDNA3_PAIR: Multiprocessor =
    Multiprocessor { vector_registers: 1536, allocation_step: 24, ..RDNA3_PAIR };
