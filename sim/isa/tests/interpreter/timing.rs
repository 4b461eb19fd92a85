//! Pairs of kernels that differ in one thing which a card's time depends on.

use hip_sim_isa::Chip;

use crate::build::{Buffers, assemble, processor};
use crate::snippet::{LOAD_V2, buffer};

const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];
const FMA: &str = "v_fma_f32 v4, v5, v6, v7";

/// Beyond those of a kernel with no body, on one multiprocessor. `None` if LLVM is missing.
fn cycles(target: &str, body: &str, workgroups: u32, waves: u32) -> Option<i64> {
    let processor = processor(target);
    let compute_units = processor.multiprocessor().compute_units;
    let chip = Chip { compute_units, clock_mhz: 1000, gigabytes_a_second: 1000 };
    let size = waves * processor.wave_size();
    let [with, without] = [body, "s_nop 0"].map(|body| {
        let kernel = assemble(processor, &format!("{} | {body}", buffer(processor, 1 << 14)))?;
        let buffers = Buffers::default().holding(&[0_u32; 1 << 12]);
        let sample = buffers.count(&kernel, workgroups * size, size).sample;
        Some(sample.estimate(processor, chip).time.as_nanos() as i64)
    });
    Some(with? - without?)
}

fn alone(target: &str, body: &str) -> Option<i64> {
    cycles(target, body, 1, 1)
}

fn repeat(times: usize, line: &str) -> String {
    vec![line; times].join(" | ")
}

#[track_caller]
fn assert_near(found: i64, expected: i64) {
    assert!((found - expected).abs() <= expected / 20, "{found} is not near {expected}");
}

#[test]
fn arithmetic_runs_at_the_peak_rate_of_four_simds() {
    for (target, turn) in TARGETS.into_iter().zip([4, 4, 1, 1]) {
        for (workgroups, waves, turns) in [(1, 1, 1), (1, 4, 1), (1, 8, 2), (200, 4, 200)] {
            let Some(found) = cycles(target, &repeat(2000, FMA), workgroups, waves) else { return };
            assert_near(found, 2000 * turn * turns);
        }
    }
}

#[test]
fn on_rdna_a_result_takes_five_cycles_and_other_waves_fill_them() {
    let chain = repeat(1000, "v_fma_f32 v4, v4, v6, v7");
    let Some(found) = alone("gfx1030", &chain) else { return };
    assert_near(found, 5000);
    assert_near(cycles("gfx1030", &chain, 1, 20).unwrap(), 5000);
    assert_near(alone("gfx803", &chain).unwrap(), 4000);
}

#[test]
fn three_fresh_registers_from_one_bank_take_two_cycles() {
    let crowded = "v_fma_f32 v2, v0, v4, v8";
    let taking_turns = format!("{crowded} | v_fma_f32 v3, v1, v5, v9");
    let Some(found) = alone("gfx1030", &repeat(500, &taking_turns)) else { return };
    assert_near(found, 2000);
    assert_near(alone("gfx1030", &repeat(1000, crowded)).unwrap(), 1000);
}

#[test]
fn a_load_is_hidden_only_by_work_before_its_wait() {
    for target in TARGETS {
        let (work, wait) = (repeat(1500, FMA), "s_waitcnt vmcnt(0)");
        let Some(work_alone) = alone(target, &work) else { return };
        let latency = alone(target, &format!("{LOAD_V2} | {wait}")).unwrap();
        assert!(latency > 300, "{target}: {latency}");
        assert_near(alone(target, &format!("{LOAD_V2} | {work} | {wait}")).unwrap(), work_alone);
        let exposed = alone(target, &format!("{LOAD_V2} | {wait} | {work}")).unwrap();
        assert_near(exposed - work_alone, latency);
        let again = alone(target, &repeat(2, &format!("{LOAD_V2} | {wait}"))).unwrap() - latency;
        assert!(again < latency / 2, "{target}: a hit takes {again}, and a miss {latency}");
    }
}

#[test]
fn a_barrier_holds_each_wave_for_the_slowest() {
    let only_in = |test: &str, label: &str| {
        format!(
            "s_cmp_{test}_u32 s9, 0 | s_cbranch_scc0 {label} | {} | {label}:",
            repeat(1000, FMA)
        )
    };
    let body = |between: &str| {
        let (first, others) = (only_in("eq", "one"), only_in("lg", "two"));
        format!("v_readfirstlane_b32 s9, v0 | {first} | {between} | {others}")
    };
    let Some(found) = cycles("gfx906", &body("s_nop 0"), 1, 2) else { return };
    assert_near(found, 4000);
    assert_near(cycles("gfx906", &body("s_barrier"), 1, 2).unwrap(), 8000);
}

#[test]
fn bank_conflicts_take_the_time_of_lds() {
    let stores = repeat(200, "ds_write_b32 v2, v4");
    let body =
        format!("v_and_b32 v2, 31, v0 | v_lshlrev_b32 v2, 7, v2 | {stores} | s_waitcnt lgkmcnt(0)");
    let Some(found) = alone("gfx906", &body) else { return };
    assert_near(found, 200 * 2 * 32);
}
