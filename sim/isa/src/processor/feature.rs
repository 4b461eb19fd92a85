//! The named ways in which processors differ.

/// Something that a processor has or lacks, beyond which opcodes it knows.
///
/// Most end with their name in LLVM 22: a feature in `AMDGPU.td`, or a method in `GCNSubtarget.h`.
#[derive(Clone, Copy, Debug)]
pub enum Feature {
    /// An operand can name the start of the flat addresses of LDS or private memory. `ApertureRegs`.
    ApertureRegisters,
    /// An SDWA word can choose bytes and halves of the operands. `SDWA`.
    Sdwa,
    /// A comparison with an SDWA word can name its destination. `SDWASdst`.
    SdwaScalarDestination,
    /// DPP can shift across the whole wave, and broadcast to the next rows. `hasDPPWavefrontShifts`.
    DppAcrossRows,
    /// DPP has `row_share` and `row_xmask`, and can read inactive lanes. `GFX10Insts`.
    DppRowShare,
    /// DPP has `row_newbcast`, which is `row_share` by another name. `GFX90AInsts`.
    DppRowBroadcast,
    /// DPP can permute each group of eight lanes. `DPP8`.
    Dpp8,
    /// The long vector encodings can have a DPP word. `hasVOP3DPP`.
    Vop3Dpp,
    /// The long vector encodings can have a literal. `VOP3Literal`.
    Vop3Literal,
    /// The long vector encodings have `op_sel`, which chooses halves of registers. `VOP3P`.
    Vop3OpSel,
    /// The two halves of a vector register are registers of their own. `True16BitInsts`.
    True16,
    /// A hardware register counts cycles. `ShaderCyclesRegister`.
    ShaderCyclesRegister,
    /// A second vector file, `a0` to `a255`, holds the sums of matrix instructions. `MAIInsts`.
    AccumulationRegisters,
    /// The two vector files share one store, and memory and matrix instructions can use either.
    /// An operand of several vector registers must start at an even one. `GFX90AInsts`.
    UnifiedRegisters,
    /// An access has the bits `sc0`, `sc1` and `nt` in place of `glc` and `slc`. `GFX940Insts`.
    ScopeBits,

    /// A wave starts with all three coordinates of its work-items in `v0`. `PackedTID`.
    PackedWorkItemIds,
    /// The hardware knows where a wave's private memory is. `ArchitectedFlatScratch`.
    ArchitectedFlatScratch,
    /// A wave finds its workgroup's index in `ttmp7` and `ttmp9`. `ArchitectedSGPRs`.
    ArchitectedWorkgroupIndex,
    /// A wave can start with some of the kernel's arguments in registers. `KernargPreload`.
    KernargPreload,
    /// A workgroup can be spread over a pair of compute units. `supportsWGP`.
    WorkgroupProcessors,
    /// Stores have a counter of their own, and take no place in that of loads. `Vscnt`.
    StoreCounter,
    /// A flat access keeps its place in both counters, wherever it goes.
    /// `hasFlatLgkmVMemCountInOrder`.
    FlatCountsInOrder,
    /// Two loads may write one register in either order. The lack of `VmemWriteVgprInOrder`.
    UnorderedLoadResults,
    /// An LDS access at or beyond the address in `m0` is dropped. `ldsRequiresM0Init`.
    LdsLimitInM0,
    /// An LDS address need not be a multiple of the access's size. `UnalignedDSAccess`.
    UnalignedLds,
    /// Minimum, maximum and median obey the denormal mode. `supportsMinMaxDenormModes`.
    MinMaxDenormalModes,
    /// Dot and matrix products of 16-bit floats take subnormals for zero. LLVM has no name for it,
    /// and AMD's guide for CDNA 2 is the source.
    ProductsFlushSubnormals,
    /// It has a mode in which a page fault replays loads. `SupportsXNACK`.
    Xnack,

    /// Some instructions do not wait for a register's new value. The lack of `NoDataDepHazard`.
    DataDependencyHazards,
    /// A message does not wait for a write to `m0`. `hasReadM0SendMsgHazard`.
    M0MessageHazard,
    /// An indexed move does not wait for a write to `m0`. `hasReadM0MovRelInterpHazard`.
    M0IndexHazard,
    /// A branch misses a write to half of `vcc`. The lack of `partialVCCWritesUpdateVCCZ`.
    PartialVccBug,
    /// The scalar unit can overwrite what an access has yet to read. `VMEMtoScalarWriteHazard`.
    VmemToScalarWriteHazard,
    /// The vector ALU can overwrite what a scalar load has yet to read. `SMEMtoVectorWriteHazard`.
    SmemToVectorWriteHazard,
    /// The vector ALU can overwrite `exec` before the scalar unit reads it. `VcmpxExecWARHazard`.
    VcmpxExecHazard,
    /// LDS and vector memory accesses clash across a branch. `LdsBranchVmemWARHazard`.
    LdsBranchVmemHazard,
    /// A branch by 0x3f goes wrong. `Offset3fBug`.
    Offset3fBug,
    /// `s_inst_prefetch` can hang. `InstFwdPrefetchBug`.
    InstructionPrefetchBug,
    /// A flat access to device memory ignores its offset. `FlatSegmentOffsetBug`.
    FlatOffsetBug,
    /// On a pair of compute units, an LDS access of several words must be aligned.
    /// `LdsMisalignedBug`.
    LdsMisalignedBug,
    /// `s_denorm_mode` can overtake a floating-point atomic. `hasFPAtomicToDenormModeHazard`.
    AtomicToDenormalModeHazard,
    /// `v_permlane` does not wait for `v_cmpx`. `VcmpxPermlaneHazard`.
    VcmpxPermlaneHazard,
    /// The vector ALU does not wait for a transcendental's result. `VALUTransUseHazard`.
    TranscendentalUseHazard,
    /// A 64-bit multiply-add can read its own result as a factor. `MADIntraFwdBug`.
    MadForwardingBug,
    /// A dot product cannot use `op_sel`. `hasDOTOpSelHazard`.
    DotOpSelHazard,
    /// A matrix instruction cannot start its sums from a constant. `MFMAInlineLiteralBug`.
    MatrixConstantBug,
    /// A 64-bit shift can misread an amount in a wave's last register. `hasShift64HighRegBug`.
    ShiftAmountBug,
    /// The vector ALU does not wait for its own scalar, partial or transcendental results.
    /// `hasVDecCoExecHazard`, `hasDstSelForwardingHazard` and `hasTransForwardingHazard`.
    ForwardingHazards,
    /// A scalar register that the vector ALU has read can keep its old value. `hasVALUReadSGPRHazard`.
    ScalarReadHazard,
}

/// A set of features.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Features(u64);

impl Features {
    pub const fn of(features: &[Feature]) -> Self {
        Self(0).and(features)
    }

    pub const fn and(self, features: &[Feature]) -> Self {
        match features {
            [] => self,
            [first, rest @ ..] => Self(self.0 | 1 << *first as u32).and(rest),
        }
    }

    pub fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }
}
