//! What a card's caches, alignment and approximate instructions do not promise.

use hip_sim_isa::FaultKind::{self, *};
use hip_sim_isa::{Model, Rounding};

use crate::build::{Buffers, assemble_program, processor};
use crate::snippet::*;

/// Leaves the 32 work-items from `first` active, which are in one wave on every processor.
fn only(first: u32) -> String {
    format!("s_mov_b64 exec, -1 | v_xor_b32 v4, {first}, v0 | v_cmpx_gt_u32_e32 VCC 32, v4")
}

/// Runs 128 work-items over 1024 bytes, with a descriptor of them in `s[4:7]`.
fn run_as(name: &str, flags: &[&str], model: Model, body: &str) -> Option<Result<u32, FaultKind>> {
    let processor = processor(name);
    let body = expand(processor, &format!("{} | {body}", buffer(processor, 1024)));
    let kernel = assemble_program(processor, &body, flags)?.with_model(model).kernel("test");
    let buffers = Buffers::default().holding(&[7_u32; 256]);
    let outcome = buffers.run(&kernel.unwrap(), 128, 128).map_err(|fault| fault.kind);
    Some(outcome.map(|()| buffers.read(0)[0]))
}

#[test]
fn a_buffer_must_not_be_non_volatile() {
    for (name, word, is_refused) in [
        ("gfx803", 0x0002_0000, true),
        ("gfx803", 0x0802_0000, false),
        ("gfx803", 0x1802_0000, false),
        ("gfx900", 0x0002_0000, false),
        ("gfx900", 0x0802_0000, true),
        ("gfx942", 0x0802_0000, true),
    ] {
        let body = format!("BUFFER | s_mov_b32 s7, {word} | {LOAD_V2}");
        assert_on(processor(name), &body, is_refused.then_some(InvalidBuffer));
    }
}

#[test]
fn a_buffer_must_give_zeros_out_of_range() {
    assert_faults(&format!("BUFFER | s_or_b32 s7, s7, 8 | {LOAD_V2}"), InvalidBuffer);
    assert_runs(&format!("BUFFER | s_or_b32 s7, s7, 0xfac | {LOAD_V2}"));
}

#[test]
fn a_scalar_load_does_not_see_a_store_of_its_launch() {
    let stored = format!("BUFFER | {STORE_V2} | s_waitcnt 0 | s_barrier");
    let load = "s_load_dword s9, s[2:3], 0";
    assert_faults(&format!("{stored} | {load}"), StaleCache);
    assert_runs(&format!("BUFFER | {load} | s_waitcnt 0 | s_barrier | {STORE_V2}"));
    assert_on(processor("gfx906"), &format!("{stored} | s_dcache_inv | {load}"), None);
    assert_on(processor("gfx906"), &format!("{stored} | {load} glc"), None);
}

#[test]
fn in_wgp_mode_a_barrier_alone_does_not_order_device_memory() {
    let (wait, refresh) = ("s_waitcnt_vscnt null, 0", "buffer_gl0_inv");
    let (load, store) = (LOAD_V2, &*STORE_V2.replace("v2", "v0"));
    for (before, after, access, expected) in [
        (wait, refresh, load, None),
        ("", refresh, load, Some(StaleCache)),
        (wait, "", load, Some(StaleCache)),
        (&format!("{wait} | {refresh}"), "", load, Some(StaleCache)),
        ("", &format!("{wait} | {refresh}"), load, Some(StaleCache)),
        (wait, "", store, None),
        ("", "", store, Some(StaleCache)),
    ] {
        let body = |second: u32| {
            format!(
                "v_and_b32 v1, 124, v1 | {} | {STORE_V2} | {before} | s_barrier | {after} | {} | {access}",
                only(0),
                only(second)
            )
        };
        for (name, flags, second, expected) in [
            ("gfx1030", &[][..], 64, expected),
            ("gfx1100", &[], 64, expected),
            ("gfx1201", &[], 64, expected),
            ("gfx1030", &["-mcumode"], 64, None),
            ("gfx1030", &[], 0, None),
        ] {
            let Some(outcome) = run_as(name, flags, Model::default(), &body(second)) else {
                return;
            };
            assert_eq!(outcome.err(), expected, "{name} {flags:?}: {}", body(second));
        }
    }
}

#[test]
fn rdna1_needs_wide_lds_accesses_aligned_in_wgp_mode() {
    let lane = format!("{} | v_mov_b32 v2, 4 | v_mov_b32 v3, 0x10000", only(0));
    let (wide, flat) = ("ds_write_b64 v2, v[2:3]", "flat_store_dwordx2 v[2:3], v[2:3]");
    for (name, flags, access, expected) in [
        ("gfx1010", &[][..], wide, Some(Misaligned)),
        ("gfx1010", &[], flat, Some(Misaligned)),
        ("gfx1010", &[], "ds_write_b64 v2, v[2:3] offset:4", None),
        ("gfx1010", &[], "ds_write2_b32 v2, v2, v3 offset1:1", None),
        ("gfx1010", &["-mcumode"], wide, None),
        ("gfx1030", &[], wide, None),
    ] {
        let body = format!("{lane} | {access}");
        let Some(outcome) = run_as(name, flags, Model::default(), &body) else { return };
        assert_eq!(outcome.err(), expected, "{name} {flags:?}: {access}");
    }
}

#[test]
fn unaligned_words_are_refused_on_request() {
    let wide = "buffer_load_dwordx4 v[4:7], v1, s[4:7], 0 offen";
    for (offset, requires_aligned_words, expected) in
        [(2, false, None), (2, true, Some(Misaligned)), (4, true, None)]
    {
        let model = Model { requires_aligned_words, ..Model::default() };
        let body = format!("{wide} offset:{offset}");
        let Some(outcome) = run_as("gfx803", &[], model, &body) else { return };
        assert_eq!(outcome.err(), expected, "{body}");
    }
}

#[test]
fn approximate_instructions_round_as_asked_unless_they_are_exact() {
    // A third is 0x3eaaaaaa.aa..., and a seventh 0x3e124924.92...
    for (operand, approximations, expected) in [
        (3.0, Rounding::Nearest, 0x3eaa_aaab),
        (3.0, Rounding::Up, 0x3eaa_aaab),
        (3.0, Rounding::Down, 0x3eaa_aaaa),
        (-7.0, Rounding::Up, 0xbe12_4924),
        (4.0, Rounding::Up, 0x3e80_0000),
        (4.0, Rounding::Down, 0x3e80_0000),
    ] {
        let body = format!("v_rcp_f32 v2, {:#x} | {STORE_V2}", f32::to_bits(operand));
        let model = Model { approximations, ..Model::default() };
        let Some(outcome) = run_as("gfx906", &[], model, &body) else { return };
        assert_eq!(outcome, Ok(expected), "{operand} {approximations:?}");
    }
}
