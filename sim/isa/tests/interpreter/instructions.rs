//! Instructions and modes that no C expression reaches.

use hip_sim_isa::FaultKind::{RegisterOutOfRange, Unimplemented};
use hip_sim_isa::Processor;

use crate::build::processor;
use crate::snippet::*;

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

#[test]
fn denormals_follow_the_float_mode() {
    // `assemble` leaves f32 denormals flushed. The second line turns them on.
    let double = format!("v_mov_b32 v2, 3 | v_add_f32 v2, v2, v2 | {STORE_V2}");
    let keep = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3";
    for processor in Processor::representatives() {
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
    for processor in Processor::representatives() {
        let (whole, half) = (buffer(processor, 512), buffer(processor, 256));
        let load = format!("{half} | {LOAD_V2} | s_waitcnt vmcnt(0) | {whole} | {STORE_V2}");
        let Some(loaded) = run(processor, &load) else { return };
        assert_eq!(loaded.unwrap(), [[7; 64], [0; 64]].concat());
        let stored = run(processor, &format!("{half} | v_mov_b32 v2, 1 | {STORE_V2}")).unwrap();
        assert_eq!(stored.unwrap(), [[1; 64], [7; 64]].concat());
        let moved =
            "v_mov_b32 v2, 1 | s_mov_b32 s9, 64 | buffer_store_dword v2, v1, s[4:7], s9 offen";
        let stored = run(processor, &format!("{half} | {moved}")).unwrap();
        assert_eq!(stored.unwrap(), [&[7; 16][..], &[1; 48], &[7; 64]].concat());
    }
}

const FOUR: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];

/// LLVM's assembler turns the names of the patterns into bits.
#[test]
fn swizzles_and_permutes_read_other_lanes() {
    let swizzle =
        |pattern| format!("ds_swizzle_b32 v2, v0 offset:swizzle({pattern}) | s_waitcnt 0");
    assert_lanes(&FOUR, &swizzle("SWAP,4"), |lane| lane ^ 4);
    assert_lanes(&FOUR, &swizzle("BROADCAST,8,3"), |lane| lane & !7 | 3);
    assert_lanes(&FOUR, &swizzle("QUAD_PERM,1,2,3,0"), |lane| lane & !3 | ((lane + 1) % 4));
    let send_up = "v_and_b32 v3, 60, v1 | ds_permute_b32 v2, v3, v0 offset:4 | s_waitcnt 0";
    for (names, last_row) in [(&FOUR[..2], 48), (&FOUR[2..], 16)] {
        assert_lanes(names, send_up, |lane| {
            if (1..=16).contains(&lane) { last_row + lane - 1 } else { 0 }
        });
    }
    assert_lanes(&FOUR[2..], "v_mov_b32 v2, v0 dpp8:[7,0,1,2,3,4,5,6]", |lane| {
        lane & !7 | ((lane + 7) % 8)
    });
}

#[test]
fn m0_indexes_registers() {
    let (moves, fill) = (["gfx803", "gfx1030", "gfx1100"], "v_mov_b32 v6, v0 | s_mov_b32 m0, 2");
    assert_lanes(&moves, &format!("{fill} | v_movrels_b32 v2, v4"), |lane| lane);
    assert_lanes(&moves, &format!("{fill} | v_movreld_b32 v0, 5"), |_| 5);
    let scalars =
        "s_movreld_b32 s8, 7 | s_mov_b32 m0, 1 | s_movrels_b32 s11, s9 | v_mov_b32 v2, s11";
    assert_lanes(&FOUR, &format!("{fill} | {scalars}"), |_| 7);
    let mode = "s_set_gpr_idx_on 2, gpr_idx(SRC0) | v_mov_b32 v3, v4 | s_set_gpr_idx_off";
    assert_lanes(&FOUR[..2], &format!("{fill} | {mode} | v_mov_b32 v2, v3"), |lane| lane);
    assert_on(
        processor("gfx1030"),
        "s_mov_b32 m0, 30 | v_movreld_b32 v2, 0",
        Some(RegisterOutOfRange),
    );
    let addition = mode.replace("v_mov_b32 v3,", "v_add_f32 v3, v4,");
    assert_on(processor("gfx906"), &addition, Some(Unimplemented));
}

#[test]
fn pieces_of_registers_are_summed_and_saturated() {
    // The bytes are 3, 2, -1 or 255, 1, and 4, 0, 5, -128 or 128.
    let check = |names: &[&str], instruction: &str, expected: i64| {
        let factors = "v_mov_b32 v3, 0x01ff0203 | v_mov_b32 v4, 0x80050004";
        assert_lanes(names, &format!("{factors} | {instruction}"), |_| expected as u32);
    };
    let (dots, gfx1100) = (&FOUR[1..3], &FOUR[3..]);
    check(dots, "v_dot4_i32_i8 v2, v3, v4, v2", 12 - 5 - 128 + 99);
    check(&FOUR[1..], "v_dot4_u32_u8 v2, v3, v4, v2", 12 + 1275 + 128 + 99);
    check(&FOUR[1..], "v_dot4_u32_u8 v2, v3, v4, -9 clamp", -1);
    check(gfx1100, "v_dot4_i32_iu8 v2, v3, v4, v2 neg_lo:[0,1,0]", 12 + 1275 - 128 + 99);
    check(dots, "v_dot2_i32_i16 v2, v3, v4, 0", 0x203 * 4 + 0x1ff * (0x8005 - 0x10000));
    check(dots, "v_dot8_i32_i4 v2, v3, v4, 0", 12 - 5);
    check(&FOUR, "v_sad_u8 v2, v3, v4, v2", 1 + 2 + 250 + 127 + 99);
    check(&FOUR, "v_msad_u8 v2, v3, v4, 0", 1 + 250 + 127);
    check(&FOUR, "v_lerp_u8 v2, v3, v4, 1", 0x4082_0104);
    check(&FOUR[1..], "v_pk_sub_i16 v2, v3, v4 clamp", 0x7fff_01ff);
    check(&FOUR[1..], "v_pk_sub_u16 v2, v3, v4 clamp", 0x1ff);
    check(gfx1100, "v_swap_b16 v2.h, v3.l", 0x0203_0063);
}

#[test]
fn the_segments_of_two_over_pi_follow_each_other() {
    // 2/π is 0x1.45f306dc9c882p-1, and then 0x1.4a7f09d5f47d4p-54.
    for (segment, expected) in [(0, 0x3fe4_5f30), (1, 0x3c94_a7f0)] {
        let body = format!("v_trig_preop_f64 v[4:5], 1.0, {segment} | v_mov_b32 v2, v5");
        assert_lanes(&FOUR, &body, |_| expected);
    }
}

#[test]
fn float_atomics_order_negative_numbers() {
    let start = "v_mov_b32 v3, -2.0 | v_mov_b32 v4, -1.0 | v_and_b32 v5, 124, v1";
    let alone = |atomic: &str| {
        format!(
            "{start} | v_cmpx_gt_u32_e32 VCC 32, v0 | ds_write_b32 v5, v3 | {atomic} v5, v4 | \
             ds_read_b32 v2, v5 | s_waitcnt 0"
        )
    };
    for (names, vcc) in [(&FOUR[..2], "vcc,"), (&FOUR[2..], "")] {
        assert_lanes(names, &alone("ds_max_f32").replace("VCC", vcc), |_| (-1_f32).to_bits());
        assert_lanes(names, &alone("ds_min_f32").replace("VCC", vcc), |_| (-2_f32).to_bits());
    }
}

#[test]
fn the_scalar_unit_reads_modes_and_spreads_bits() {
    let check = |names: &[&str], instruction: &str, expected: u32| {
        assert_lanes(names, &format!("{instruction} | v_mov_b32 v2, s10"), |_| expected);
    };
    let keep = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 2";
    check(&FOUR, &format!("{keep} | s_getreg_b32 s10, hwreg(HW_REG_MODE, 4, 2)"), 2);
    let aperture = (hip_sim_isa::SHARED_APERTURE >> 48) as u32;
    check(&["gfx906"], "s_getreg_b32 s10, hwreg(HW_REG_SH_MEM_BASES, 16, 16)", aperture);
    check(&FOUR, "s_wqm_b32 s10, 0x201", 0xf0f);
    check(&FOUR, "s_quadmask_b32 s10, 0x201", 0b101);
    check(&FOUR[1..], "s_bitreplicate_b64_b32 s[10:11], 5", 0x33);
}

#[test]
fn clocks_count_instructions() {
    let elapsed = "s_waitcnt 0 | s_sub_u32 s10, s10, s0 | v_mov_b32 v2, s10";
    let twice = |first, second| format!("{first} | s_branch 0 | {second} | s_branch 0 | {elapsed}");
    assert_lanes(&FOUR[..3], &twice("s_memtime s[0:1]", "s_memrealtime s[10:11]"), |_| 2);
    let (first, second) = (
        "s_getreg_b32 s0, hwreg(HW_REG_SHADER_CYCLES, 0, 20)",
        "s_sendmsg_rtn_b64 s[10:11], sendmsg(MSG_RTN_GET_REALTIME)",
    );
    assert_lanes(&FOUR[3..], &twice(first, second), |_| 2);
}

// From here on, the expected values are worked out from the pseudocode in AMD's RDNA3 guide.

/// Each work-item's word starts as 7.
#[test]
fn a_clamped_subtraction_stops_at_zero() {
    let subtract = "global_atomic_csub v3, v1, v0, s[2:3] glc | s_waitcnt 0";
    assert_lanes(&FOUR[2..], &format!("{subtract} | v_mov_b32 v2, v3"), |_| 7);
    let stored = format!("{subtract} | {LOAD_V2} | s_waitcnt 0");
    assert_lanes(&FOUR[2..], &stored, |lane| 7_u32.saturating_sub(lane));
}

#[test]
fn a_masked_or_clears_its_first_operand_and_sets_its_second() {
    let start = "v_mov_b32 v3, 0x0f0f | v_mov_b32 v4, 0x00ff | v_mov_b32 v5, 0x3333";
    let body = format!(
        "{start} | v_cmpx_gt_u32_e32 VCC 32, v0 | ds_write_b32 v1, v3 | \
         ds_mskor_b32 v1, v4, v5 | ds_read_b32 v2, v1 | s_waitcnt 0"
    );
    for (names, vcc) in [(&FOUR[..2], "vcc,"), (&FOUR[2..], "")] {
        assert_lanes(names, &body.replace("VCC", vcc), |_| 0x3f33);
    }
}

/// The guide's chapter on float atomics has a quiet NaN lose, and orders the zeros.
#[test]
fn float_atomics_in_device_memory_choose_a_number() {
    let nan = f32::NAN;
    for (old, data, least, most) in [
        (-2.0, -1.0, -2.0, -1.0),
        (0.0, -0.0, -0.0, 0.0),
        (nan, 1.0, 1.0, 1.0),
        (1.0, nan, 1.0, 1.0),
    ] {
        let [old, data] = [old, data].map(f32::to_bits);
        for (name, expected) in [("fmin", least), ("fmax", most)] {
            let body = format!(
                "v_mov_b32 v2, {old} | v_mov_b32 v3, {data} | {STORE_V2} | \
                 global_atomic_{name} v1, v3, s[2:3] | {LOAD_V2} | s_waitcnt 0"
            );
            assert_lanes(&FOUR[2..], &body, |_| f32::to_bits(expected));
        }
    }
    // The high word of the lesser or the greater of -2 and -1.
    for (name, expected) in [("fmin", 0xc000_0000), ("fmax", 0xbff0_0000)] {
        let body = format!(
            "v_cmpx_gt_u32 32, v0 | v_lshlrev_b32 v3, 3, v0 | v_cvt_f64_i32 v[4:5], -2 | \
             v_cvt_f64_i32 v[6:7], -1 | global_store_dwordx2 v3, v[4:5], s[2:3] | \
             global_atomic_{name}_x2 v3, v[6:7], s[2:3] | \
             global_load_dword v2, v3, s[2:3] offset:4 | s_waitcnt 0"
        );
        assert_lanes(&["gfx1030"], &body, |_| expected);
    }
}

#[test]
fn wrexec_gives_the_new_mask_to_both_registers() {
    for (stem, expected) in [("andn1", 0b0100), ("andn2", 0b0010)] {
        let forms =
            [(&FOUR[1..2], "b64", "exec", "s[10:11]"), (&FOUR[2..], "b32", "exec_lo", "s10")];
        for (names, size, exec, result) in forms {
            let body = format!(
                "s_mov_{size} {exec}, 0b1100 | s_{stem}_wrexec_{size} {result}, 0b1010 | \
                 s_mov_b32 s9, exec_lo | s_mov_{size} {exec}, -1 | \
                 v_mov_b32 v2, s9 | v_lshl_or_b32 v2, v2, 4, s10"
            );
            assert_lanes(names, &body, |_| expected << 4 | expected);
        }
    }
}

#[test]
fn a_call_returns_to_the_next_instruction() {
    let body = "s_call_b64 s[10:11], double | v_or_b32 v2, 1, v2 | s_branch done | \
        double: | v_lshlrev_b32 v2, 1, v2 | s_setpc_b64 s[10:11] | done:";
    assert_lanes(&FOUR[1..], body, |_| 2 * 99 + 1);
}

#[test]
fn a_legacy_product_with_zero_is_zero() {
    let (mad, fma) = ("v_mad_legacy_f32 v2, v3, v4, v2", "v_fma_legacy_f32 v2, v3, v4, v2");
    // As in `mac_rounds_twice_and_fma_once`.
    let close = "v_mov_b32 v3, 0x3f800800 | v_mov_b32 v4, v3 | v_mov_b32 v2, 0xbf801000";
    for (names, instruction, rest) in [
        (&FOUR[..2], mad, 0),
        (&["gfx1010"], "v_mac_legacy_f32 v2, v3, v4", 0),
        (&FOUR[2..], fma, 103 << 23),
        (&FOUR[2..], "v_fmac_legacy_f32 v2, v3, v4", 103 << 23),
    ] {
        assert_lanes(names, &format!("{close} | {instruction}"), |_| rest);
        for (zero, infinite) in [("v3", "v4"), ("v4", "v3")] {
            let factors = format!("v_mov_b32 {zero}, 0 | v_mov_b32 {infinite}, 0x7f800000");
            let body = format!("{factors} | v_mov_b32 v2, 4.0 | {instruction}");
            assert_lanes(names, &body, |_| 4_f32.to_bits());
        }
    }
}

#[test]
fn dot_products_take_bf16_and_give_f16() {
    // (1, 2) . (3, 0.5) + 4
    let check = |instructions: &str, expected| assert_lanes(&FOUR[3..], instructions, |_| expected);
    let start = "v_mov_b32 v3, 0x40003f80 | v_mov_b32 v4, 0x3f004040 | v_mov_b32 v2, 4.0";
    check(&format!("{start} | v_dot2_f32_bf16 v2, v3, v4, v2"), 8_f32.to_bits());
    let dual = "v_dual_dot2acc_f32_bf16 v2, v3, v4 :: v_dual_mov_b32 v5, v0";
    check(&format!("{start} | {dual}"), 8_f32.to_bits());
    let start = "v_mov_b32 v3, 0x40003c00 | v_mov_b32 v4, 0x38004200 | v_mov_b32 v2, 0x4400";
    check(&format!("{start} | v_dot2_f16_f16 v2.l, v3, v4, v2.l"), 0x4800);
}

#[test]
fn packed_conversions_saturate() {
    let start = "v_mov_b32 v3, -2.75 | v_mov_b32 v4, 70000.0";
    assert_lanes(&FOUR[3..], &format!("{start} | v_cvt_pk_i16_f32 v2, v3, v4"), |_| 0x7fff_fffe);
    assert_lanes(&FOUR[3..], &format!("{start} | v_cvt_pk_u16_f32 v2, v3, v4"), |_| 0xffff_0000);
    for (halves, bytes) in [(0x0100_ffff, 0xff00), (0x0012_0034, 0x1234)] {
        for (names, result) in [(&FOUR[1..3], "v2"), (&FOUR[3..], "v2.l")] {
            let body = format!("v_mov_b32 v3, {halves} | v_sat_pk_u8_i16 {result}, v3");
            assert_lanes(names, &body, |_| bytes);
        }
    }
}
