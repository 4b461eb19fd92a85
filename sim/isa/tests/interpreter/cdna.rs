//! What CDNA adds to Vega, but for [its matrix instructions](crate::matrices).

use hip_sim_isa::FaultKind::*;

use crate::build::{Buffers, assemble_text, processor};
use crate::snippet::*;

const ALL: [&str; 3] = ["gfx908", "gfx90a", "gfx942"];
const UNIFIED: [&str; 2] = ["gfx90a", "gfx942"];

#[test]
fn accumulation_registers_are_a_file_of_their_own() {
    let moves = "v_accvgpr_write_b32 a3, v0 | v_mov_b32 v3, 5 | v_accvgpr_read_b32 v2, a3";
    assert_lanes(&ALL, moves, |lane| lane);
    for name in ALL {
        assert_on(processor(name), "v_accvgpr_write_b32 a31, 0", None);
        assert_on(processor(name), "v_accvgpr_write_b32 a32, 0", Some(RegisterOutOfRange));
    }
}

#[test]
fn memory_reaches_accumulation_registers_and_must_be_waited_for() {
    let load = "buffer_load_dword a2, v1, s[4:7], 0 offen";
    let through_lds = "v_cmpx_gt_u32 vcc, 32, v0 | v_accvgpr_mov_b32 a4, a2 | ds_write_b32 v1, a4 | \
        ds_read_b32 a5, v1 | s_waitcnt 0 | v_accvgpr_read_b32 v2, a5";
    assert_lanes(&UNIFIED, &format!("{load} | s_waitcnt 0 | {through_lds}"), |_| 7);
    for (next, kind) in
        [("v_mov_b32 v3, v2", None), ("v_accvgpr_read_b32 v3, a2", Some(MissingWait))]
    {
        assert_on(processor("gfx942"), &format!("BUFFER | {load} | {next}"), kind);
    }
}

#[test]
fn a_card_refuses_what_it_lacks() {
    let check = |words: &str, on: &str, not_on: &str| {
        assert_on(processor(on), &format!(".long {words}"), None);
        assert_on(processor(not_on), &format!(".long {words}"), Some(UnknownInstruction));
    };
    // v_accvgpr_write_b32 a0, v0
    check("0xd3d94000, 0x18000100", "gfx908", "gfx906");
    // v_pk_add_f32 v[2:3], v[0:1], v[0:1]
    check("0xd3b24002, 0x18020100", "gfx90a", "gfx908");
    // v_mad_f32 v2, v0, v0, v0
    check("0xd1c10002, 0x04020100", "gfx90a", "gfx942");
    // v_lshlrev_b64 v[3:4], 1, v[0:1], whose result starts at an odd register
    check("0xd28f0003, 0x00020081", "gfx908", "gfx90a");
    // s_add_f32 s9, s9, s9
    check("0xa0090909", "gfx1150", "gfx1100");
    // s_barrier
    check("0xbfbd0000", "gfx1150", "gfx1201");
}

#[test]
fn packed_f32_chooses_and_negates_each_word() {
    let start = "v_mov_b32 v4, 1.0 | v_mov_b32 v5, 2.0 | v_mov_b32 v6, 4.0 | v_mov_b32 v7, 0.5";
    for (instruction, expected) in [
        ("v_pk_fma_f32 v[8:9], v[4:5], v[6:7], v[4:5]", [5.0, 3.0]),
        ("v_pk_mul_f32 v[8:9], v[4:5], v[6:7] op_sel:[1,0] op_sel_hi:[0,0]", [8.0, 4.0]),
        ("v_pk_add_f32 v[8:9], v[4:5], v[6:7] neg_lo:[0,1] neg_hi:[1,0]", [-3.0, -1.5]),
        ("v_pk_mul_f32 v[8:9], v[4:5], 4.0 op_sel_hi:[1,0]", [4.0, 8.0]),
        ("v_pk_mov_b32 v[8:9], v[4:5], v[6:7] op_sel:[0,1]", [1.0, 0.5]),
    ] {
        for (register, expected) in (8..).zip(expected) {
            let body = format!("{start} | {instruction} | v_mov_b32 v2, v{register}");
            assert_lanes(&UNIFIED, &body, |_| f32::to_bits(expected));
        }
    }
}

#[test]
fn a_wide_shift_and_add_shifts_by_4_at_most() {
    for (by, expected) in [(4, 49), (5, 4)] {
        assert_lanes(&["gfx942"], &format!("v_lshl_add_u64 v[2:3], 3, {by}, 1"), |_| expected);
    }
}

#[test]
fn only_a_load_that_sees_other_workgroups_can_synchronise_with_them() {
    let racing = "v_mov_b32 v1, 0 | buffer_store_dword v0, v1, s[4:7], 0 offen";
    for (scope, kind) in [("sc0", Some(GlobalRace)), ("sc1", None)] {
        let body = format!("BUFFER | v_mov_b32 v1, 8 | {LOAD_V2} {scope} | {racing}");
        assert_on(processor("gfx942"), &body, kind);
    }
}

#[test]
fn dpp_broadcasts_within_a_row() {
    assert_lanes(&UNIFIED, "v_mov_b32 v2, v0 row_newbcast:3", |lane| lane & 16 | 3);
}

#[test]
fn preloaded_arguments_are_in_registers_and_their_loading_is_skipped() {
    let text = ".text | .p2align 8 | .globl test | .protected test | .type test,@function | test: | s_trap 2 | \
        .p2align 8 | v_mov_b32 v1, 0 | v_mov_b32 v2, s4 | global_store_dword v1, v2, s[2:3] | s_endpgm | \
        .rodata | .p2align 6 | .amdhsa_kernel test | .amdhsa_user_sgpr_kernarg_segment_ptr 1 | \
        .amdhsa_kernarg_size 16 | .amdhsa_user_sgpr_kernarg_preload_length 2 | \
        .amdhsa_user_sgpr_kernarg_preload_offset 2 | .amdhsa_next_free_vgpr 4 | .amdhsa_accum_offset 4 | \
        .amdhsa_next_free_sgpr 8 | .end_amdhsa_kernel";
    let Some(program) = assemble_text(processor("gfx942"), text, &[]) else { return };
    let buffers = Buffers::default().holding(&[7_u32]).holding(&[7_u32]);
    buffers.run(&program.kernel("test").unwrap(), 1, 1).unwrap();
    // The workgroup's index follows the arguments.
    assert_eq!([0, 1].map(|index| buffers.read::<u32>(index)[0]), [7, 0]);
}
