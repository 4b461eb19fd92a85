//! Kernels whose counts can be worked out on paper.
//!
//! Around each body are one vector instruction, two scalar ones, a scalar load of 8 bytes, a wait
//! and the end.

use hip_sim_isa::{Bound, Class, Counts, Limit, Resources, Traffic};

use crate::build::{Buffers, assemble, processor};
use crate::snippet::{LOAD_V2, STORE_V2, buffer};

const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];

/// `None` if LLVM is missing.
fn count(target: &str, body: &str, workgroups: u32, size: u32) -> Option<Counts> {
    let kernel = assemble(processor(target), body)?;
    Some(Buffers::default().holding(&[0_u32; 64]).count(&kernel, workgroups * size, size))
}

fn repeat(times: usize, line: &str) -> String {
    vec![line; times].join(" | ")
}

fn bound(target: &str, counts: &Counts, workgroups: u32) -> (u64, Limit) {
    let Bound { cycles, limit } = counts.demand.bound(processor(target), workgroups.into());
    (cycles, limit)
}

#[test]
fn each_class_counts_once_a_wave_and_a_pass() {
    for (target, waves) in TARGETS.into_iter().zip([6, 6, 12, 12]) {
        let body = format!(
            "{} | s_mov_b32 s9, 5 | again: | {LOAD_V2} | s_waitcnt vmcnt(0) | \
             v_fma_f32 v2, v2, v2, v2 | v_fma_f32 v3, v2, v2, v2 | v_fma_f16 v3, v2, v2, v2 | \
             v_mad_u32_u24 v3, v0, v0, v0 | ds_write_b32 v1, v2 | \
             s_sub_u32 s9, s9, 1 | s_cmp_lg_u32 s9, 0 | s_cbranch_scc1 again",
            buffer(processor(target), 256)
        );
        let Some(counts) = count(target, &body, 3, 128) else { return };
        for (class, each_wave) in [
            (Class::MultiplyAdd, 5 * 3),
            (Class::OtherVector, 1 + 5),
            (Class::Scalar, 3 + 4 + 5 * 2),
            (Class::Lds, 5),
            (Class::Memory, 5),
            (Class::Control, 2 + 5 * 2),
        ] {
            assert_eq!(counts.instructions(class), waves * each_wave, "{target}, {class:?}");
        }
        assert_eq!((counts.f32_multiply_adds, counts.dual_issued), (waves * 10, 0), "{target}");
        assert_eq!(counts.opcodes["v_mad_u32_u24"], waves * 5);
    }
}

#[test]
fn bytes_are_those_of_active_lanes_within_range() {
    for target in TARGETS {
        let body = format!(
            "{} | {LOAD_V2} | s_waitcnt vmcnt(0) | {STORE_V2} | {STORE_V2} | \
             ds_write_b16 v1, v2 | ds_write_b32 v1, v2 | ds_add_u32 v1, v2",
            buffer(processor(target), 40)
        );
        let Some(counts) = count(target, &body, 1, 20) else { return };
        assert_eq!(counts.global, Traffic { read: 8 + 40, written: 80 }, "{target}");
        assert_eq!(counts.lds, Traffic { read: 20 * 4, written: 20 * (2 + 4 + 4) }, "{target}");
    }
}

#[test]
fn a_flat_access_counts_where_it_lands() {
    let body = "v_mov_b32 v2, v1 | v_mov_b32 v3, 0x10000 | flat_store_dword v[2:3], v0";
    let Some(counts) = count("gfx906", body, 1, 64) else { return };
    assert_eq!((counts.lds.written, counts.global.written, counts.lds_cycles), (256, 0, 2));
}

#[test]
fn a_pair_is_one_instruction_of_two_operations() {
    let body = "v_dual_fmac_f32 v2, v0, v1 :: v_dual_fmac_f32 v3, v1, v0 | \
                v_dual_mov_b32 v2, v0 :: v_dual_fmac_f32 v3, v1, v0 | \
                v_dual_mov_b32 v2, v0 :: v_dual_mov_b32 v3, v1 | \
                v_fmac_f32 v2, v0, v1 | v_dot2_f32_f16 v2, v0, v1, v2 | v_fma_mix_f32 v2, v0, v1, v2";
    let Some(counts) = count("gfx1100", body, 1, 32) else { return };
    let classes = [Class::MultiplyAdd, Class::OtherVector].map(|class| counts.instructions(class));
    assert_eq!(classes, [5, 2]);
    assert_eq!((counts.f32_multiply_adds, counts.dual_issued), (4, 3));
}

/// Runs `body` with each lane's address in `v2`.
fn count_at(target: &str, body: &str, lanes: u32, address: fn(u32) -> u32) -> Option<Counts> {
    let descriptor = buffer(processor(target), 4 * lanes);
    let body = format!("{descriptor} | {LOAD_V2} | s_waitcnt vmcnt(0) | {body}");
    let buffers = Buffers::default().holding(&Vec::from_iter((0..lanes).map(address)));
    Some(buffers.count(&assemble(processor(target), &body)?, lanes, lanes))
}

/// A store and a load of one width, and the cycles of each without conflicts.
type Width = (&'static str, &'static str, u64);

const B16: Width = ("ds_write_b16 v2, v4", "ds_read_u16 v4, v2", 1);
const B32: Width = ("ds_write_b32 v2, v4", "ds_read_b32 v4, v2", 1);
const B64: Width = ("ds_write_b64 v2, v[4:5]", "ds_read_b64 v[4:5], v2", 2);
const B128: Width = ("ds_write_b128 v2, v[4:7]", "ds_read_b128 v[4:7], v2", 4);
const TWO_B32: Width =
    ("ds_write2_b32 v2, v4, v5 offset1:1", "ds_read2_b32 v[4:5], v2 offset1:1", 2);

/// With the cycles of the store and of the load, in 32 lanes.
type Pattern = (Width, fn(u32) -> u32, [u64; 2]);

const PATTERNS: [Pattern; 16] = [
    (B16, |lane| 2 * lane, [1, 1]),
    (B32, |lane| 4 * lane, [1, 1]),
    (B32, |_| 0, [1, 1]),
    (B32, |lane| 8 * lane, [2, 2]),
    (B32, |lane| 128 * lane, [32, 32]),
    (B32, |lane| 132 * lane, [1, 1]),
    (B32, |lane| 128 * (lane % 3), [3, 3]),
    (B64, |lane| 8 * lane, [2, 2]),
    (B64, |lane| 16 * lane, [4, 4]),
    // The same bytes as a conflict-free `b64`, but each address is served apart.
    (TWO_B32, |lane| 8 * lane, [4, 4]),
    (B128, |lane| 16 * lane, [4, 4]),
    (B128, |_| 0, [4, 4]),
    (B128, |lane| 128 * lane, [32, 32]),
    // Loads serve lanes 0 to 3 with 20 to 23, and stores with 4 to 7.
    (B128, |lane| 128 * (lane / 16), [4, 8]),
    (B128, |lane| 128 * ((lane / 4 + lane / 16) % 2), [8, 4]),
    (B128, |lane| 128 * (lane / 8 % 2), [4, 4]),
];

#[test]
fn banks_serve_lanes_in_groups() {
    for target in ["gfx803", "gfx1100"] {
        for (index, ((store, load, ideal), address, expected)) in PATTERNS.into_iter().enumerate() {
            let Some(counts) = count_at(target, &format!("{store} | {load}"), 32, address) else {
                return;
            };
            let lost = |names: [&str; 2]| -> u64 {
                let is_named = |name: &str| names.iter().any(|start| name.starts_with(start));
                counts
                    .conflicts
                    .iter()
                    .filter(|((_, name), _)| is_named(name))
                    .map(|(_, n)| n)
                    .sum()
            };
            let found =
                [["ds_write", "ds_store"], ["ds_read", "ds_load"]].map(|names| ideal + lost(names));
            assert_eq!(found, expected, "{target}, pattern {index}");
            assert_eq!(counts.lds_cycles, expected[0] + expected[1], "{target}, pattern {index}");
        }
    }
}

#[test]
fn the_halves_of_a_wide_wave_never_conflict_but_atomics_on_one_word_do() {
    let Some(counts) = count_at("gfx906", B32.0, 64, |lane| 128 * (lane / 32)) else { return };
    assert_eq!((counts.lds_cycles, counts.conflicts.len()), (2, 0));
    let counts = count_at("gfx906", "ds_write_b32 v2, v0 | ds_add_u32 v2, v0", 64, |_| 0).unwrap();
    assert_eq!((counts.lds_cycles, counts.conflicts.values().sum()), (2 + 64, 62));
    // 32 words that start at byte 2 lie in 33.
    assert_eq!(count_at("gfx906", B32.0, 32, |lane| 4 * lane + 2).unwrap().lds_cycles, 2);
}

#[test]
fn the_bound_follows_the_busiest_multiprocessor() {
    let body = repeat(99, "v_fma_f32 v2, v0, v0, v0");
    for (target, wave, turn, multiprocessors) in [("gfx906", 64, 4, 60), ("gfx1030", 32, 1, 36)] {
        let Some(alone) = count(target, &body, 1, wave) else { return };
        assert_eq!(bound(target, &alone, 1), (103 * turn, Limit::LongestWave));
        // Eight waves put two on each SIMD.
        let one = count(target, &body, 1, 8 * wave).unwrap();
        for (workgroups, rounds) in [(1, 1), (multiprocessors, 1), (multiprocessors + 1, 2)] {
            let expected = (rounds * 200 * turn, Limit::Vector);
            let all = count(target, &body, workgroups, 8 * wave).unwrap();
            assert_eq!(bound(target, &all, workgroups), expected, "{target}, {workgroups}");
            assert_eq!(
                bound(target, &one, workgroups),
                expected,
                "{target}, scaled to {workgroups}"
            );
        }
    }
}

#[test]
fn workgroups_that_end_early_do_not_raise_the_bound() {
    let body = format!(
        "s_cmp_ge_u32 s8, LAST | s_cbranch_scc1 end | {} | end:",
        repeat(99, "v_mov_b32 v2, 0")
    );
    // A long one takes 800 turns and a short one 8. Of 60 units, one gets 1601 of the 96,008.
    for (long, cycles) in [(1, 800), (120, 1604)] {
        let Some(counts) = count("gfx906", &body.replace("LAST", &long.to_string()), 121, 512)
        else {
            return;
        };
        assert_eq!(bound("gfx906", &counts, 121), (cycles, Limit::Vector));
    }
}

#[test]
fn slow_instructions_take_more_turns_and_idle_ones_none() {
    let zeros = "v_mov_b32 v0, 0 | v_mov_b32 v1, 0";
    let wmma = format!("{zeros} | v_wmma_f32_16x16x16_f16 v[0:7], v[0:7], v[0:7], v[0:7]");
    for (target, body, turns) in [
        ("gfx803", "v_mul_lo_u32 v2, v0, v0", 4),
        ("gfx803", "v_mul_u32_u24 v2, v0, v0", 1),
        ("gfx906", "v_rcp_f32 v2, v0", 4),
        ("gfx1030", "v_rcp_f32 v2, v0", 1),
        ("gfx1030", "v_mul_hi_u32 v2, v0, v0", 4),
        ("gfx1030", "v_add_f64 v[2:3], v[0:1], v[0:1]", 16),
        ("gfx1100", "v_dual_mov_b32 v2, v0 :: v_dual_mov_b32 v3, v1", 1),
        ("gfx1100", &wmma, 2 + 32),
        ("gfx1030", "s_mov_b32 exec_lo, 0 | v_mul_lo_u32 v2, v0, v0", 0),
    ] {
        // Each SIMD has four waves, each with ten other turns, so the vector ALUs set the bound.
        let lanes = processor(target).wave_size();
        let body = format!("{} | {body}", repeat(9, "v_mov_b32 v2, 0"));
        let Some(counts) = count(target, &body, 1, 16 * lanes) else { return };
        let cycles = 4 * (10 + turns) * if lanes == 64 { 4 } else { 1 };
        assert_eq!(bound(target, &counts, 1), (cycles, Limit::Vector), "{target}: {body}");
    }
}

/// The cycles are those of AMD's matrix instruction calculator.
#[test]
fn a_matrix_instruction_takes_its_cycles_beside_other_work_only_on_cdna() {
    for (target, multiply, cycles, limit) in [
        ("gfx1201", "v_wmma_f32_16x16x16_f16 v[8:15], v[4:7], v[4:7], 0", 16, Limit::Vector),
        ("gfx908", "v_mfma_f32_16x16x16f16 a[0:3], v[4:5], v[4:5], a[0:3]", 32, Limit::Matrix),
        ("gfx90a", "v_mfma_f32_32x32x8f16 a[0:15], v[4:5], v[4:5], 0", 64, Limit::Matrix),
        ("gfx942", "v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[4:5], 0", 16, Limit::Matrix),
        ("gfx942", "v_mfma_f32_16x16x4_f32 a[0:3], v4, v4, 0", 32, Limit::Vector),
    ] {
        let lanes = processor(target).wave_size();
        let Some(counts) = count(target, &repeat(10, multiply), 1, 16 * lanes) else { return };
        let (matrix, turn) = (16 * 10 * cycles, if lanes == 64 { 4 } else { 1 });
        assert_eq!([counts.matrix_cycles, counts.issue_cycles], [matrix, matrix + 16 * 4 * turn]);
        let others = if limit == Limit::Vector { 4 * turn } else { 0 };
        assert_eq!(bound(target, &counts, 1), (matrix / 4 + others, limit), "{target}: {multiply}");
    }
}

#[test]
fn scalar_work_and_lds_can_set_the_bound() {
    let Some(scalar) = count("gfx803", &repeat(48, "s_mov_b32 s9, 0"), 1, 512) else { return };
    assert_eq!(bound("gfx803", &scalar, 1), (2 * 50 * 4, Limit::Scalar));

    let stores = repeat(10, B32.0);
    let reads = format!("{stores} | {}", repeat(20, "ds_read_b32 v4, v2 | s_waitcnt lgkmcnt(0)"));
    for (target, body, expected) in [
        ("gfx803", &stores, (320, Limit::LdsWrites)),
        ("gfx803", &reads, (640, Limit::LdsReads)),
        ("gfx1030", &reads, (320, Limit::LdsReads)),
    ] {
        let counts = count_at(target, body, 32, |lane| 128 * lane).unwrap();
        assert_eq!(bound(target, &counts, 1), expected, "{target}");
    }

    // This conflict rests on how lanes are grouped, so the bound leaves it out.
    let loads =
        format!("{} | {}", B128.0, repeat(50, &format!("{} | s_waitcnt lgkmcnt(0)", B128.1)));
    let counts = count_at("gfx1030", &loads, 32, |lane| 128 * (lane / 16)).unwrap();
    assert_eq!((counts.lds_cycles, bound("gfx1030", &counts, 1)), (404, (100, Limit::LdsReads)));
}

#[test]
fn the_scarcest_resource_sets_the_waves_per_simd() {
    for (target, [work_items, vector_registers, scalar_registers, lds_bytes], waves) in [
        ("gfx803", [64, 24, 80, 0], 10),
        ("gfx803", [64, 24, 96, 0], 8),
        ("gfx803", [128, 24, 80, 0], 8),
        ("gfx906", [256, 128, 80, 0], 2),
        ("gfx906", [256, 129, 80, 0], 1),
        ("gfx906", [256, 24, 80, 20_000], 3),
        ("gfx906", [1024, 24, 80, 0], 8),
        ("gfx1030", [256, 96, 106, 0], 10),
        ("gfx1030", [256, 24, 106, 32 << 10], 8),
        ("gfx1100", [256, 128, 106, 0], 10),
        ("gfx1102", [256, 128, 106, 0], 8),
    ] {
        let resources = Resources { work_items, vector_registers, scalar_registers, lds_bytes };
        let found = processor(target).multiprocessor().occupancy(resources);
        assert_eq!(found, waves, "{target}: {resources:?}");
    }
}
