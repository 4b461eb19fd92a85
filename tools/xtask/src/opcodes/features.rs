//! Holds a processor's row in the simulator's table to what LLVM's assembler accepts for it.
//!
//! A processor gets no opcode table, and so runs no kernel, until its row passes. Hardware bugs and
//! a wave's first registers do not show in the assembler, and are not checked.

use anyhow::{Result, ensure};
use hip_sim_isa::{Feature, Processor};

use super::llvm_mc::assembles;

/// A processor has a feature if, and only if, one of its lines assembles.
const PROBES: &[(Feature, &str)] = &[
    (Feature::ApertureRegisters, "s_mov_b64 s[0:1], src_shared_base"),
    (Feature::Sdwa, "v_mov_b32_sdwa v0, v1 src0_sel:BYTE_0"),
    (Feature::DppAcrossRows, "v_mov_b32_dpp v0, v1 wave_shl:1"),
    (Feature::DppRowShare, "v_mov_b32_dpp v0, v1 row_xmask:1"),
    (Feature::Dpp8, "v_mov_b32_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]"),
    (Feature::Vop3Dpp, "v_fma_f32_e64_dpp v0, v1, v2, v3 row_mirror"),
    (Feature::Vop3Literal, "v_fma_f32 v0, v1, v2, 0x12345678"),
    (Feature::Vop3OpSel, "v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,0]"),
    (Feature::True16, "v_swap_b16 v0.l, v1.h"),
    (Feature::ShaderCyclesRegister, "s_getreg_b32 s0, hwreg(HW_REG_SHADER_CYCLES)"),
    (Feature::DppRowBroadcast, "v_mov_b32_dpp v0, v1 row_newbcast:1"),
    (Feature::AccumulationRegisters, "v_accvgpr_read_b32 v0, a0"),
    (Feature::UnifiedRegisters, "ds_read_b32 a0, v0"),
    (Feature::ScopeBits, "flat_load_dword v0, v[0:1] sc1"),
    (Feature::StoreCounter, "s_waitcnt_vscnt null, 0"),
    (Feature::StoreCounter, "s_wait_storecnt 0"),
];

pub fn check(processor: Processor) -> Result<()> {
    let name = processor.name();
    for probes in PROBES.chunk_by(|a, b| a.0 as u32 == b.0 as u32) {
        let (feature, line) = probes[0];
        let verdicts = probes.iter().map(|(_, line)| assembles(name, line));
        let is_accepted = verdicts.collect::<Result<Vec<_>>>()?.contains(&true);
        let (row, llvm) = if is_accepted { ("lacks", "accepts") } else { ("has", "refuses") };
        ensure!(
            processor.has(feature) == is_accepted,
            "the row of {name} {row} {feature:?}, but LLVM {llvm} `{line}` for it"
        );
    }
    Ok(())
}
