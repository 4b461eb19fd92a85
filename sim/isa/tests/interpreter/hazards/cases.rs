//! Each hazard rule of GCN and RDNA, broken by a few lines of assembly, beside the least change that mends them.

/// Assembly with a `_` in it. Filled with `wrong` it breaks one rule, and with each of `right` none.
pub struct Case {
    /// Words that only this rule's message has.
    pub rule: &'static str,
    pub on: &'static [&'static str],
    /// Processors on which even `wrong` is right.
    pub not_on: &'static [&'static str],
    pub body: &'static str,
    pub wrong: &'static str,
    pub right: &'static [&'static str],
}

const GCN: &[&str] = &["gfx803", "gfx906"];
const RDNA1: &[&str] = &["gfx1010", "gfx1012"];

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    Case {
        rule: "a vector memory access needs 5", on: GCN, not_on: &["gfx1010"],
        body: "v_readfirstlane_b32 s5, v0 | _ | buffer_load_dword v2, off, s[4:7], 0",
        wrong: "s_nop 3", right: &["s_nop 4", "s_nop 3 | v_mov_b32 v3, 0"],
    },
    Case {
        rule: "a lane's number", on: GCN, not_on: &["gfx1010"],
        body: "v_readfirstlane_b32 s5, v0 | _ | v_readlane_b32 s6, v0, s5",
        wrong: "s_nop 2", right: &["s_nop 3"],
    },
    Case {
        rule: "v_div_fmas", on: GCN, not_on: &[],
        body: "v_div_scale_f32 v2, vcc, v0, v0, v0 | _ | v_div_fmas_f32 v2, v0, v0, v0",
        wrong: "s_nop 2", right: &["s_nop 3"],
    },
    Case {
        rule: "more than 8 bytes", on: GCN, not_on: &["gfx1010"],
        body: "_ | v_mov_b32 v6, 0",
        wrong: "buffer_store_dwordx3 v[4:6], off, s[4:7], 0",
        right: &[
            "flat_store_dwordx4 v[0:1], v[4:7] | s_nop 0",
            "buffer_store_dwordx2 v[5:6], off, s[4:7], 0",
            "buffer_store_dwordx3 v[4:6], off, s[4:7], s8",
        ],
    },
    Case {
        rule: "DPP needs 2", on: GCN, not_on: &["gfx1010"],
        body: "v_mov_b32 v2, 0 | _ | v_mov_b32_dpp v3, v2 row_shr:1",
        wrong: "s_nop 0", right: &["s_nop 1"],
    },
    Case {
        rule: "DPP needs 5", on: GCN, not_on: &[],
        body: "v_cmpx_eq_u32 vcc, 0, v0 | _ | v_mov_b32_dpp v3, v2 row_shr:1",
        wrong: "s_nop 3", right: &["s_nop 4"],
    },
    Case {
        rule: "s_setreg", on: GCN, not_on: &["gfx1010"],
        body: "s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s8 | _",
        wrong: "s_nop 0 | s_getreg_b32 s9, hwreg(HW_REG_MODE)",
        right: &[
            "s_nop 1 | s_getreg_b32 s9, hwreg(HW_REG_MODE)",
            "s_getreg_b32 s9, hwreg(HW_REG_STATUS)",
        ],
    },
    Case {
        rule: "a message", on: GCN, not_on: &["gfx1010"],
        body: "s_mov_b32 m0, 0 | _ | s_sendmsg 1",
        wrong: "", right: &["s_nop 0"],
    },
    Case {
        rule: "s_movrel", on: &["gfx900"], not_on: &["gfx803"],
        body: "s_mov_b32 m0, 0 | _ | s_movrels_b32 s9, s8",
        wrong: "", right: &["s_nop 0"],
    },
    Case {
        rule: "half of it", on: GCN, not_on: &["gfx1010"],
        body: "s_mov_b32 vcc_lo, 0 | _ | s_cbranch_vccz 0",
        wrong: "s_nop 7", right: &["s_mov_b64 vcc, vcc"],
    },
    Case {
        rule: "consecutive scalar loads", on: &["gfx900", "gfx1010"], not_on: &["gfx803", "gfx1030"],
        body: "s_load_dword s8, s[2:3], 0 | _ | s_load_dword s2, s[0:1], 0",
        wrong: "s_load_dword s9, s[0:1], 0", right: &["s_nop 0"],
    },
    Case {
        rule: "consecutive vector loads", on: &["gfx900"], not_on: &["gfx803", "gfx1010"],
        body: "flat_load_dword v2, v[4:5] | _ | flat_load_dword v6, v[6:7]",
        wrong: "", right: &["s_nop 0"],
    },
    Case {
        rule: "0xffe3", on: RDNA1, not_on: &["gfx1030"],
        body: "buffer_load_dword v2, off, s[4:7], 0 | _ | s_mov_b32 s5, 0",
        wrong: "s_waitcnt lgkmcnt(0) | s_waitcnt_depctr 0xffe7",
        right: &["s_waitcnt_depctr 0xffe3", "v_nop", "s_waitcnt 0", "s_waitcnt vmcnt(0)"],
    },
    Case {
        rule: "s_saveexec", on: RDNA1, not_on: &["gfx1030"],
        body: "global_store_dword v1, v0, s[2:3] | _ | s_and_saveexec_b32 s8, s9",
        wrong: "s_waitcnt vmcnt(0) lgkmcnt(0)",
        right: &["s_waitcnt_depctr 0xffe3", "s_waitcnt_vscnt null, 0"],
    },
    Case {
        rule: "a register that a scalar load reads", on: RDNA1, not_on: &["gfx1030"],
        body: "s_load_dword s8, s[2:3], 0 | _ | v_readfirstlane_b32 s3, v0",
        wrong: "s_waitcnt lgkmcnt(1) | s_waitcnt_vscnt null, 0",
        right: &["s_mov_b32 null, 0", "s_waitcnt lgkmcnt(0)"],
    },
    Case {
        rule: "0xfffe", on: RDNA1, not_on: &["gfx1030"],
        body: "s_mov_b32 s8, exec_lo | _ | v_cmpx_eq_u32 0, v0",
        wrong: "v_nop", right: &["s_waitcnt_depctr 0xfffe", "v_cmp_eq_u32 vcc_lo, 0, v0"],
    },
    Case {
        rule: "s_waitcnt_vscnt", on: RDNA1, not_on: &["gfx1030"],
        body: "ds_read_b32 v2, v1 | _ | global_load_dword v3, v1, s[2:3]",
        wrong: "s_cbranch_scc0 0 | s_waitcnt 0",
        right: &["s_cbranch_scc0 0 | s_waitcnt_vscnt null, 0", ""],
    },
    Case {
        rule: "0x3f", on: RDNA1, not_on: &["gfx1030"],
        body: "s_cbranch_scc0 _ | .fill 64, 4, 0xbf800000",
        wrong: "0x3f", right: &["0x40"],
    },
    Case {
        rule: "s_inst_prefetch", on: RDNA1, not_on: &["gfx1030"],
        body: "_",
        wrong: "s_inst_prefetch 1", right: &["s_nop 1"],
    },
    Case {
        // The assembler refuses the offset, so this spells out `flat_load_dword v2, v[4:5]`.
        rule: "no offset", on: RDNA1, not_on: &["gfx1030"],
        body: ".long 0xdc300000 + _, 0x027d0004",
        wrong: "4", right: &["0"],
    },
    Case {
        rule: "s_denorm_mode", on: &["gfx1010", "gfx1030"], not_on: &[],
        body: "global_atomic_fmax v1, v0, s[2:3] | _ | s_denorm_mode 15",
        wrong: "s_nop 1", right: &["s_nop 2", "v_nop"],
    },
    Case {
        rule: "v_permlane", on: &["gfx1010", "gfx1100"], not_on: &["gfx1030"],
        body: "v_cmpx_eq_u32 0, v0 | _ | v_permlane16_b32 v2, v0, s8, s8",
        wrong: "v_nop", right: &["v_mov_b32 v0, v0"],
    },
    Case {
        rule: "transcendental", on: &["gfx1100", "gfx1103"], not_on: &["gfx1030"],
        body: "v_exp_f32 v2, v0 | _ | v_fmac_f32 v2, v0, v0",
        wrong: "v_exp_f32 v3, v0 | s_nop 7 | .rept 4 | v_nop | .endr",
        right: &[
            ".rept 6 | v_nop | .endr",
            "v_exp_f32 v3, v0 | v_exp_f32 v4, v0",
            "s_waitcnt_depctr 0xfff",
            "ds_read_b32 v3, v1",
        ],
    },
    Case {
        rule: "WMMA", on: &["gfx1100"], not_on: &[],
        body: "v_wmma_f32_16x16x16_f16 v[8:15], v[0:7], v[0:7], 0 | _",
        wrong: "s_nop 7 | v_wmma_f32_16x16x16_f16 v[16:23], v[0:7], v[8:15], 0",
        right: &[
            "v_nop | v_wmma_f32_16x16x16_f16 v[16:23], v[0:7], v[8:15], 0",
            "v_wmma_f32_16x16x16_f16 v[8:15], v[0:7], v[0:7], v[8:15]",
        ],
    },
    Case {
        rule: "64-bit multiply-add", on: &["gfx1100"], not_on: &["gfx1030"],
        body: "v_mad_u64_u32 v[2:3], null, v0, _, 0",
        wrong: "v3", right: &["v4"],
    },
    Case {
        rule: "op_sel", on: &["gfx1100"], not_on: &["gfx1030"],
        body: ".long 0xcc134002 + _, 0x1c0a0300",
        wrong: "0x800", right: &["0"],
    },
    Case {
        rule: "giving up", on: &["gfx1100"], not_on: &[],
        body: "_ | s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)",
        wrong: "v_nop", right: &["s_nop 0"],
    },
    Case {
        rule: "once the vector ALU has read", on: &["gfx1201"], not_on: &["gfx1151"],
        body: "again: | s_mov_b32 s11, 0 | _ | v_mov_b32 v2, s11 | s_cbranch_scc0 again",
        wrong: "s_nop 7", right: &["s_wait_alu 0xfffe", "s_load_b32 s9, s[2:3], 0"],
    },
    Case {
        rule: "once the vector ALU has read", on: &["gfx1201"], not_on: &[],
        body: "v_mov_b32 v2, s10 | v_readfirstlane_b32 s11, v0 | _ | v_mov_b32 v2, s11",
        wrong: "s_wait_alu 0xfffc", right: &["s_wait_alu 0xf1ff", "s_mov_b32 s9, s11"],
    },
    Case {
        rule: "once the vector ALU has read", on: &["gfx1201"], not_on: &["gfx1151"],
        body: "v_mov_b32 v2, vcc_lo | s_mov_b32 vcc_lo, 0 | _ | \
               v_dual_mov_b32 v2, v0 :: v_dual_cndmask_b32 v3, v1, v2",
        wrong: "s_nop 7", right: &["s_wait_alu 0xfffe"],
    },
];
