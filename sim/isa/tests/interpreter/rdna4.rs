//! What gfx12 changes, and the scalar floats that it shares with gfx115x.

use hip_sim_isa::FaultKind::{self, *};

use crate::build::{Buffers, assemble, processor};
use crate::snippet::*;

const SIGNAL: &str = "s_barrier_signal -1";
const WAIT: &str = "s_barrier_wait -1";

fn check(body: &str, kind: Option<FaultKind>) {
    assert_on(processor("gfx1201"), body, kind);
}

/// Leaves only wave `number` active.
fn only(number: u32) -> String {
    format!("s_mov_b32 exec_lo, -1 | v_lshrrev_b32 v4, 5, v0 | v_cmpx_eq_u32 {number}, v4")
}

#[test]
fn each_kind_of_load_has_a_counter_of_its_own() {
    let start = format!("BUFFER | {} | ds_store_b32 v1, v0", only(0));
    let loads = [(LOAD_V2, "v2"), ("ds_load_b32 v2, v1", "v2"), ("s_load_b32 s9, s[2:3], 0", "s9")];
    for (wait, covered) in [
        ("s_wait_loadcnt 0", [true, false, false]),
        ("s_wait_dscnt 0", [false, true, false]),
        ("s_wait_kmcnt 0", [false, false, true]),
        ("s_wait_storecnt 0", [false; 3]),
        ("s_wait_loadcnt_dscnt 0", [true, true, false]),
        ("s_wait_loadcnt_dscnt 0x100", [false, true, false]),
        ("s_wait_loadcnt_dscnt 1", [true, false, false]),
        ("s_wait_storecnt_dscnt 0", [false, true, false]),
        ("s_wait_idle", [true; 3]),
    ] {
        for ((load, register), is_covered) in loads.into_iter().zip(covered) {
            let body = format!("{start} | {load} | {wait} | v_mov_b32 v3, {register}");
            check(&body, (!is_covered).then_some(MissingWait));
        }
    }
    check(
        "s_sendmsg_rtn_b32 s9, sendmsg(MSG_RTN_GET_REALTIME) | v_mov_b32 v3, s9",
        Some(MissingWait),
    );
    let counted = "global_inv scope:SCOPE_SE | s_wait_loadcnt 1 | v_mov_b32 v3, v2";
    check(&format!("BUFFER | {LOAD_V2} | {counted}"), None);
}

#[test]
fn a_barrier_is_one_signal_and_then_one_wait() {
    check(&format!("{SIGNAL} | {WAIT} | {SIGNAL} | {WAIT}"), None);
    for body in [WAIT.into(), SIGNAL.into(), format!("{SIGNAL} | {SIGNAL} | {WAIT}")] {
        check(&body, Some(InvalidBarrier));
    }
}

#[test]
fn an_access_between_the_signal_and_the_wait_is_ordered_with_neither_side() {
    let lds = ["ds_store_b32 v1, v0 | s_wait_dscnt 0", "ds_load_b32 v2, v1 | s_wait_dscnt 0"];
    let stored = "buffer_store_b32 v0, v1, s[4:7], 0 offen | s_wait_storecnt 0";
    let loaded = format!("global_inv scope:SCOPE_SE | {LOAD_V2}");
    for ([write, read], race) in [(lds, LdsRace), ([stored, &loaded], GlobalRace)] {
        // Either of the two waves may take its turn first.
        for (writer, reader) in [(0, 1), (1, 0)] {
            let start = format!(
                "BUFFER | v_and_b32 v1, 124, v1 | {} | {} | s_barrier",
                only(writer),
                lds[0]
            );
            let (write, read) =
                (format!("{} | {write}", only(writer)), format!("{} | {read}", only(reader)));
            check(&format!("{start} | {write} | {SIGNAL} | {WAIT} | {read}"), None);
            check(&format!("{start} | {read} | {SIGNAL} | {WAIT} | {write}"), None);
            check(&format!("{start} | {SIGNAL} | {write} | {WAIT} | {read}"), Some(race));
            check(&format!("{start} | {write} | {SIGNAL} | {read} | {WAIT}"), Some(race));
            check(&format!("{start} | {SIGNAL} | {read} | {WAIT} | {write}"), Some(race));
        }
    }
}

#[test]
fn waits_count_only_before_the_signal() {
    check(
        &format!("{} | ds_store_b32 v1, v0 | {SIGNAL} | s_wait_dscnt 0 | {WAIT}", only(0)),
        Some(MissingWait),
    );
    let stored = format!("BUFFER | v_and_b32 v1, 124, v1 | {} | {STORE_V2}", only(0));
    let loaded = format!("{} | {LOAD_V2}", only(1));
    let (finish, refresh) = ("s_wait_storecnt 0", "global_inv scope:SCOPE_SE");
    for (between, kind) in [
        ([finish, SIGNAL, WAIT, refresh], None),
        ([SIGNAL, finish, WAIT, refresh], Some(StaleCache)),
        ([finish, SIGNAL, refresh, WAIT], Some(StaleCache)),
        ([finish, SIGNAL, WAIT, "global_inv"], Some(StaleCache)),
    ] {
        check(&format!("{stored} | {} | {loaded}", between.join(" | ")), kind);
    }
}

#[test]
fn a_wave_can_read_its_place_in_the_grid_but_not_change_it() {
    assert_lanes(&["gfx1201"], "s_bfe_u32 s9, ttmp8, 0x50019 | v_mov_b32 v2, s9", |_| 0);
    check("s_mov_b32 ttmp9, 0", Some(RegisterOutOfRange));
    check("s_mov_b32 s9, ttmp6", Some(Unimplemented));
    assert_on(processor("gfx1100"), "s_mov_b32 s9, ttmp9", Some(Unimplemented));
    let Some(kernel) = assemble(processor("gfx1201"), "s_nop 0") else { return };
    let outcome = Buffers::default().unwritten(4).run_grid(&kernel, [1, 65537, 1], [1; 3]);
    assert_eq!(outcome.unwrap_err().kind, InvalidDispatch);
}

#[test]
fn a_buffer_must_not_be_compressed() {
    check(&format!("BUFFER | s_bitset1_b32 s7, 25 | {LOAD_V2}"), Some(InvalidBuffer));
}

#[test]
fn scalar_loads_take_bytes_and_halves() {
    // The first argument is the address 2^47.
    for (load, expected) in
        [("u8 s9, s[0:1], 5", 0x80), ("i8 s9, s[0:1], 5", !0x7f), ("i16 s9, s[0:1], 4", !0x7fff)]
    {
        assert_lanes(
            &["gfx1201"],
            &format!("s_load_{load} | s_wait_kmcnt 0 | v_mov_b32 v2, s9"),
            |_| expected,
        );
    }
    check("s_load_u16 s9, s[0:1], 5", Some(Misaligned));
}

#[test]
fn a_nan_loses_to_a_number_but_wins_a_minimum() {
    let (one, signalling) = (1_f32.to_bits(), 0x7f80_0001);
    for (name, instruction, is_nan) in [
        ("gfx1151", "v_min_f32 v2, v3, v4", true),
        ("gfx1201", "v_min_num_f32 v2, v3, v4", false),
        ("gfx1201", "v_maxmin_num_f32 v2, v3, v4, v4", false),
        ("gfx1201", "v_med3_num_f32 v2, v3, v4, 2.0", false),
        ("gfx1201", "v_minimum_f32 v2, v3, v4", true),
        ("gfx1201", "v_or_b32 v3, 0x400000, v3 | v_maximum3_f32 v2, v3, v4, v4", true),
    ] {
        let body = format!("v_mov_b32 v3, {signalling} | v_mov_b32 v4, {one} | {instruction}");
        assert_lanes(&[name], &body, |_| if is_nan { f32::NAN.to_bits() } else { one });
    }
}

#[test]
fn scalar_floats_ignore_exec_and_follow_the_float_mode() {
    let both = ["gfx1151", "gfx1201"];
    for (names, instructions, expected) in [
        (&both[..], "s_mov_b32 s9, 2.0 | s_fmac_f32 s9, 0.5, 4.0", 4_f32.to_bits()),
        (&both, "s_mov_b32 s9, 3 | s_add_f32 s9, s9, s9", 0),
        (&both, "s_mov_b32 s9, -1 | s_add_f16 s9, 1.0, 2.0", 0x4200),
        (&both, "s_cvt_hi_f32_f16 s9, 0x40003c00", 2_f32.to_bits()),
        (&both, "s_cmp_nge_f32 1.0, 2.0 | s_mul_f32 s9, 0, 0 | s_cselect_b32 s9, 5, 6", 5),
        (&both[1..], "v_s_rcp_f32 s9, -4.0", (-0.25_f32).to_bits()),
    ] {
        let body = format!(
            "s_mov_b32 exec_lo, 0 | {instructions} | s_mov_b32 exec_lo, -1 | v_mov_b32 v2, s9"
        );
        assert_lanes(names, &body, |_| expected);
    }
}

#[test]
fn each_lane_can_choose_its_own_neighbour() {
    let choose = "v_mul_u32_u24 v3, 3, v0";
    assert_lanes(&["gfx1201"], &format!("{choose} | v_permlane16_var_b32 v2, v0, v3"), |lane| {
        (lane & 16) + 3 * lane % 16
    });
    assert_lanes(&["gfx1201"], &format!("{choose} | v_permlanex16_var_b32 v2, v0, v3"), |lane| {
        (!lane & 16) + 3 * lane % 16
    });
}

/// Each work-item's word starts as 7, which as a pair of floats is a subnormal and a zero.
#[test]
fn atomics_subtract_on_a_condition_and_add_pairs() {
    let after = |atomic: &str| format!("{atomic} | {LOAD_V2} | s_waitcnt 0");
    let subtract = after("global_atomic_cond_sub_u32 v3, v1, v0, s[2:3] th:TH_ATOMIC_RETURN");
    assert_lanes(&["gfx1201"], &subtract, |lane| 7_u32.checked_sub(lane).unwrap_or(7));
    for (kind, ones, twos) in
        [("f16", 0x3c00_3c00, 0x4000_4000), ("bf16", 0x3f80_3f80, 0x4000_4000)]
    {
        let add = format!("global_atomic_pk_add_{kind} v1, v3, s[2:3]");
        let twice = after(&format!("v_mov_b32 v3, {ones} | {add} | {add}"));
        assert_lanes(&["gfx942", "gfx1201"], &twice, |_| twos);
    }
}

#[test]
fn a_transposing_load_trades_halves_among_eight_lanes() {
    const LOAD: &str = "global_load_tr_b128 v[4:7], v3, s[2:3]";
    // Each 16-bit value in memory is its own index.
    let values = Vec::from_iter((0..128_u32).map(|word| (2 * word) | (2 * word + 1) << 16));
    let gfx1201 = processor("gfx1201");
    for register in 0..4 {
        let body = format!(
            "BUFFER | v_lshlrev_b32 v3, 4, v0 | {LOAD} | s_wait_loadcnt 0 | v_mov_b32 v2, v{} | \
             {STORE_V2}",
            4 + register
        );
        let Some(kernel) = assemble(gfx1201, &expand(gfx1201, &body)) else { return };
        let buffers = Buffers::default().holding(&values);
        buffers.run(&kernel, 32, 32).unwrap();
        let value = |lane: u32, at: u32| lane / 8 * 64 + at * 8 + lane % 8;
        let pair = |lane| value(lane, 2 * register) | value(lane, 2 * register + 1) << 16;
        assert_eq!(buffers.read::<u32>(0)[..32], Vec::from_iter((0..32).map(pair)));
    }
    check(&format!("v_mov_b32 v3, 0 | {LOAD} | v_mov_b32 v2, v7"), Some(MissingWait));
    check(&format!("v_mov_b32 v3, 0 | s_mov_b32 exec_lo, 255 | {LOAD}"), Some(InvalidMatrix));
    check(
        &format!("s_mov_b32 exec_lo, 0 | {LOAD} | s_mov_b32 exec_lo, -1 | v_mov_b32 v2, v7"),
        None,
    );
}
