//! Instructions and modes that no C expression reaches.

use hip_sim_isa::Processor;

use crate::build::processor;
use crate::snippet::*;

/// What the first 32 work-items hold in `v2`, which starts as 99, after `instruction`.
fn lanes_after(name: &str, instruction: &str) -> Option<Vec<u32>> {
    let body =
        format!("{} | v_mov_b32 v2, 99 | {instruction} | {STORE_V2}", buffer(processor(name), 512));
    Some(run(processor(name), &body)?.unwrap()[..32].to_vec())
}

#[test]
fn dpp_and_permlane_read_other_lanes() {
    let check = |name, instruction: &str, expected: fn(u32) -> u32| {
        let Some(found) = lanes_after(name, instruction) else { return };
        assert_eq!(found, Vec::from_iter((0..32).map(expected)), "{instruction}");
    };
    for name in ["gfx803", "gfx906", "gfx1030", "gfx1100"] {
        check(name, "v_mov_b32 v2, v0 quad_perm:[1,0,3,2]", |lane| lane ^ 1);
        check(name, "v_mov_b32 v2, v0 row_shr:3", |lane| if lane % 16 < 3 { 99 } else { lane - 3 });
        check(name, "v_mov_b32 v2, v0 row_shl:3 bound_ctrl:1", |lane| {
            if lane % 16 > 12 { 0 } else { lane + 3 }
        });
        check(name, "v_mov_b32 v2, v0 row_ror:1 bank_mask:1", |lane| {
            if lane % 16 < 4 { (lane & 16) + (lane + 15) % 16 } else { 99 }
        });
    }
    check(
        "gfx906",
        "v_mov_b32 v2, v0 row_bcast:15 row_mask:0xa",
        |lane| if lane < 16 { 99 } else { 15 },
    );
    check("gfx1100", "v_add3_u32_e64_dpp v2, v0, v0, v0 row_xmask:2", |lane| (lane ^ 2) + 2 * lane);
    check("gfx1030", "v_permlanex16_b32 v2, v0, -1, 0", |lane| {
        (lane & 16 ^ 16) + if lane % 16 < 8 { 15 } else { 0 }
    });
}

#[test]
fn a_dot_product_adds_both_halves() {
    // (1, 2) . (3, 0.5) + 4
    let factors = "v_mov_b32 v3, 0x40003c00 | v_mov_b32 v4, 0x38004200";
    for name in ["gfx906", "gfx1030", "gfx1100"] {
        let found = lanes_after(name, &format!("{factors} | v_dot2_f32_f16 v2, v3, v4, 4.0"));
        assert!(found.is_none_or(|found| found == [8.0_f32.to_bits(); 32]), "{name}");
    }
}

/// The places are those that AMD's matrix instruction calculator prints for RDNA3 and waves of 32.
#[test]
fn a_matrix_product_has_amds_layout() {
    // A[i][5] = i + 1 and B[5][j] = 32 * j + 1 are in the high half of the third register, in lanes
    // i or j and 16 more. B[4][j] = 2, in the low half, meets a zero. C[i][j] = 0.5.
    let zeros = String::from_iter((8..24).map(|at| format!("v_mov_b32 v{at}, 0 | ")));
    let factors = "v_and_b32 v3, 15, v0 | v_add_nc_u32 v4, 1, v3 | v_lshl_add_u32 v5, v3, 5, 1 \
        | v_cvt_f32_u32 v4, v4 | v_cvt_f32_u32 v5, v5 \
        | v_cvt_pk_rtz_f16_f32 v10, 0, v4 | v_cvt_pk_rtz_f16_f32 v18, 2.0, v5";
    let multiply = "v_wmma_f32_16x16x16_f16 v[24:31], v[8:15], v[16:23], 0.5";
    // The row of D that each register holds in lanes 0 to 15, and in lanes 16 to 31.
    let rows = [[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15_u16]];
    for (register, rows) in (24..).zip(rows) {
        let body = format!("{zeros}{factors} | {multiply} | v_mov_b32 v2, v{register}");
        let Some(found) = lanes_after("gfx1100", &body) else { return };
        let row = |i| (0..16).map(move |j| (f32::from((i + 1) * (32 * j + 1_u16)) + 0.5).to_bits());
        assert_eq!(found, Vec::from_iter(rows.into_iter().flat_map(row)), "v{register}");
    }
}

#[test]
fn denormals_follow_the_float_mode() {
    // `assemble` leaves f32 denormals flushed. The second line turns them on.
    let double = format!("v_mov_b32 v2, 3 | v_add_f32 v2, v2, v2 | {STORE_V2}");
    let keep = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3";
    for &processor in Processor::ALL {
        let buffer = buffer(processor, 512);
        let Some(flushed) = run(processor, &format!("{buffer} | {double}")) else { return };
        assert_eq!(flushed.unwrap(), [0; 128]);
        assert_eq!(
            run(processor, &format!("{buffer} | {keep} | {double}")).unwrap().unwrap(),
            [6; 128]
        );
    }
}

#[test]
fn mac_rounds_twice_and_fma_once() {
    // (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24, all of which the product's rounding loses.
    let operands = "v_mov_b32 v3, 0x3f800800 | v_mov_b32 v2, 0xbf801000";
    let gfx803 = processor("gfx803");
    for (operation, expected) in
        [("v_mac_f32 v2, v3, v3", 0), ("v_fma_f32 v2, v3, v3, v2", 103 << 23)]
    {
        let body = format!("{} | {operands} | {operation} | {STORE_V2}", buffer(gfx803, 512));
        let Some(sums) = run(gfx803, &body) else { return };
        assert_eq!(sums.unwrap(), [expected; 128]);
    }
}

#[test]
fn a_buffers_range_check_gives_zeros_and_drops_stores() {
    for &processor in Processor::ALL {
        let (whole, half) = (buffer(processor, 512), buffer(processor, 256));
        let load = format!("{half} | {LOAD_V2} | s_waitcnt vmcnt(0) | {whole} | {STORE_V2}");
        let Some(loaded) = run(processor, &load) else { return };
        assert_eq!(loaded.unwrap(), [[7; 64], [0; 64]].concat());
        let stored = run(processor, &format!("{half} | v_mov_b32 v2, 1 | {STORE_V2}")).unwrap();
        assert_eq!(stored.unwrap(), [[1; 64], [7; 64]].concat());
        let moved = "v_mov_b32 v2, 1 | buffer_store_dword v2, v1, s[4:7], 64 offen";
        let stored = run(processor, &format!("{half} | {moved}")).unwrap();
        assert_eq!(stored.unwrap(), [&[7; 16][..], &[1; 48], &[7; 64]].concat());
    }
}
