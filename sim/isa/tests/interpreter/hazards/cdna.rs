//! The same for CDNA. The counts are those in the tables of AMD's guides.

use super::cases::Case;

const ALL: &[&str] = &["gfx908", "gfx90a", "gfx942"];
const UNIFIED: &[&str] = &["gfx90a", "gfx942"];
const GFX908: &[&str] = &["gfx908"];
const GFX90A: &[&str] = &["gfx90a"];
const GFX942: &[&str] = &["gfx942"];
const RESULT: &str = "a matrix instruction's result";
const SUMS: &str = "the sums that a matrix instruction reads";
const OPERAND: &str = "writes its operand";

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    Case {
        rule: RESULT, on: GFX908, not_on: GFX942,
        body: "v_mfma_f32_16x16x16f16 a[0:3], v[4:5], v[4:5], a[0:3] | _ | v_accvgpr_read_b32 v2, a3",
        wrong: "s_nop 8", right: &["s_nop 9"],
    },
    Case {
        rule: RESULT, on: GFX90A, not_on: GFX942,
        body: "v_mfma_f32_32x32x8f16 a[0:15], v[4:5], v[4:5], a[0:15] | s_nop 15 | _ | ds_write_b32 v1, a3",
        wrong: "s_nop 1", right: &["s_nop 2"],
    },
    Case {
        rule: RESULT, on: GFX942, not_on: &[],
        body: "v_mfma_f32_16x16x16_f16 v[8:11], v[4:5], v[4:5], 0 | _ | v_mov_b32 v8, 0",
        wrong: "s_nop 5", right: &["s_nop 6"],
    },
    Case {
        rule: RESULT, on: GFX942, not_on: &[],
        body: "v_mfma_f32_16x16x4_f32 v[8:11], v4, v4, 0 | _ | v_mfma_f32_16x16x4_f32 v[12:15], v8, v4, 0",
        wrong: "s_nop 8", right: &["s_nop 9"],
    },
    Case {
        rule: RESULT, on: GFX942, not_on: &[],
        // Only the last instruction that wrote the register counts.
        body: "v_mfma_f32_16x16x4_f32 v[8:11], v4, v4, 0 | v_mfma_f32_16x16x16_f16 v[8:11], v[4:5], v[4:5], v[8:11] | _ | v_mov_b32 v2, v8",
        wrong: "s_nop 5", right: &["s_nop 6"],
    },
    Case {
        rule: "part of another", on: ALL, not_on: &[],
        body: "v_mfma_f32_16x16x4f32 a[0:3], v4, v4, a[0:3] | v_mfma_f32_16x16x4f32 a[8:11], v4, v4, _",
        wrong: "a[2:5]", right: &["a[0:3]", "a[4:7]"],
    },
    Case {
        rule: "part of another", on: UNIFIED, not_on: &[],
        body: "v_mfma_f32_16x16x4f32 a[2:5], v4, v4, 0 | _ | v_mfma_f32_16x16x4f32 a[0:3], v4, v4, a[0:3]",
        wrong: "s_nop 6", right: &["s_nop 7", "v_mfma_f32_16x16x4f32 a[0:3], v4, v4, 0"],
    },
    Case {
        rule: SUMS, on: GFX908, not_on: GFX942,
        body: "v_mfma_f32_16x16x4f32 a[0:3], v4, v4, a[4:7] | _ | v_accvgpr_write_b32 a4, 0",
        wrong: "s_nop 3", right: &["s_nop 4"],
    },
    Case {
        rule: SUMS, on: GFX90A, not_on: GFX908,
        body: "v_mfma_f32_16x16x4f32 a[0:3], v4, v4, a[4:7] | _ | v_accvgpr_write_b32 a4, 0",
        wrong: "s_nop 5", right: &["s_nop 6"],
    },
    Case {
        rule: "the matrix core needs 4", on: ALL, not_on: &[],
        body: "v_cmpx_eq_u32 vcc, 0, v0 | _ | v_mfma_f32_16x16x4f32 a[0:3], v4, v4, a[0:3]",
        wrong: "s_nop 2", right: &["s_nop 3"],
    },
    Case {
        rule: OPERAND, on: ALL, not_on: &[],
        body: "v_mov_b32 v4, 0 | _ | v_mfma_f32_16x16x4f32 a[0:3], v4, v4, a[0:3]",
        wrong: "s_nop 0", right: &["s_nop 1"],
    },
    Case {
        rule: OPERAND, on: GFX908, not_on: UNIFIED,
        body: "v_accvgpr_write_b32 a0, 0 | _ | v_accvgpr_read_b32 v2, a0",
        wrong: "s_nop 1", right: &["s_nop 2"],
    },
    Case {
        rule: "register is moved meanwhile", on: GFX908, not_on: UNIFIED,
        body: "_ | ds_write_b32 v1, v2",
        wrong: "v_accvgpr_read_b32 v2, a0 | s_nop 0", right: &["v_accvgpr_read_b32 v2, a0 | s_nop 1"],
    },
    Case {
        rule: "register is moved meanwhile", on: GFX908, not_on: UNIFIED,
        body: "v_mov_b32 v2, 0 | _ | ds_write_b32 v1, v2",
        wrong: "v_accvgpr_write_b32 a0, 0", right: &["v_mov_b32 v3, 0"],
    },
    Case {
        rule: "from a constant", on: GFX908, not_on: UNIFIED,
        // v_mfma_f32_16x16x4f32 a[0:3], v4, v4, 0, which LLVM will not assemble for gfx908; then with a[0:3].
        body: ".long 0xd3c58000 | .long _",
        wrong: "0x02020904", right: &["0x04020904"],
    },
    Case {
        rule: "a dot product's result", on: UNIFIED, not_on: GFX908,
        body: "v_dot2_f32_f16 v2, v4, v4, v2 | _",
        wrong: "s_nop 1 | v_mov_b32 v3, v2", right: &["s_nop 2 | v_mov_b32 v3, v2", "v_dot2_f32_f16 v2, v4, v4, v2"],
    },
    Case {
        rule: "a transcendental's result needs 1", on: GFX942, not_on: GFX90A,
        body: "v_exp_f32 v2, v0 | _",
        wrong: "v_mov_b32 v3, v2", right: &["s_nop 0 | v_mov_b32 v3, v2", "v_rcp_f32 v3, v2"],
    },
    Case {
        rule: "part of a register", on: GFX942, not_on: GFX90A,
        body: "v_mov_b32_sdwa v2, v0 _ | v_mov_b32 v3, v2",
        wrong: "dst_sel:WORD_1", right: &["dst_sel:DWORD", "dst_sel:WORD_1 | s_nop 0"],
    },
    Case {
        rule: "a scalar register that it wrote", on: GFX942, not_on: GFX90A,
        body: "v_cmp_eq_u32 vcc, 0, v0 | _ | v_cndmask_b32 v2, 0, v0, vcc",
        wrong: "s_nop 0", right: &["s_nop 1"],
    },
    Case {
        rule: "a lane needs 1", on: GFX942, not_on: GFX90A,
        body: "v_mov_b32 v2, 0 | _ | v_readfirstlane_b32 s5, v2",
        wrong: "", right: &["s_nop 0"],
    },
    Case {
        rule: "a move of one lane", on: GFX942, not_on: GFX90A,
        body: "v_cmpx_eq_u32 vcc, 0, v0 | _ | v_readfirstlane_b32 s5, v0",
        wrong: "s_nop 2", right: &["s_nop 3"],
    },
    Case {
        rule: "8 bytes needs 2", on: GFX942, not_on: GFX90A,
        body: "flat_store_dwordx4 v[0:1], v[4:7] | _ | v_mov_b32 v6, 0",
        wrong: "s_nop 0", right: &["s_nop 1"],
    },
];
