//! The search for hazards.

mod cases;
mod cdna;

use std::collections::BTreeSet;

use hip_sim_isa::{FaultKind, Model};

use crate::build::{Buffers, assemble_program, assemble_text, processor};

fn all_cases() -> impl Iterator<Item = &'static cases::Case> {
    cases::CASES.iter().chain(cdna::CASES)
}

fn hazards(name: &str, body: &str) -> Option<Vec<String>> {
    let found = assemble_program(processor(name), body, &[])?.hazards("test").unwrap();
    Some(found.into_iter().map(|hazard| hazard.description).collect())
}

#[test]
fn each_rule_finds_its_hazard_only_where_there_is_one() {
    for case in all_cases() {
        let filled = |filling: &str| {
            let words = case.body.split(' ').map(|word| match word {
                "_" | "_," => word.replace('_', filling),
                _ => word.into(),
            });
            Vec::from_iter(words).join(" ")
        };
        let wrong = filled(case.wrong);
        for name in case.on {
            let Some(found) = hazards(name, &wrong) else { return };
            assert!(found.len() == 1 && found[0].contains(case.rule), "{name}: {wrong}: {found:?}");
        }
        let mended = case.right.iter().map(|right| (&case.on[0], filled(right)));
        for (name, body) in mended.chain(case.not_on.iter().map(|name| (name, wrong.clone()))) {
            assert_eq!(hazards(name, &body), Some(Vec::new()), "{name}: {body}");
        }
    }
}

#[test]
fn every_rule_has_a_case() {
    let sources = [
        include_str!("../../../src/hazards/rules.rs"),
        include_str!("../../../src/hazards/cdna.rs"),
    ];
    let rules = sources.concat().matches("Rule::new(").count();
    assert_eq!(
        BTreeSet::from_iter(all_cases().map(|case| case.rule)).len() + 1,
        rules,
        "the next test has one"
    );
}

#[test]
fn gfx90a_must_not_shift_by_a_waves_last_register() {
    for (name, amount, count) in [("gfx90a", 7, 1), ("gfx90a", 6, 0), ("gfx942", 7, 0)] {
        let text = format!(
            ".text | .p2align 8 | .globl test | .protected test | .type test,@function | test: | \
             v_lshlrev_b64 v[0:1], v{amount}, v[0:1] | s_endpgm | .rodata | .p2align 6 | .amdhsa_kernel test | \
             .amdhsa_next_free_vgpr 8 | .amdhsa_accum_offset 8 | .amdhsa_next_free_sgpr 8 | .end_amdhsa_kernel"
        );
        let Some(program) = assemble_text(processor(name), &text, &[]) else { return };
        assert_eq!(program.hazards("test").unwrap().len(), count, "{name}: v{amount}");
    }
}

const WRITE: &str = "v_readfirstlane_b32 s5, v0";
const READ: &str = "v_readlane_b32 s6, v0, s5";

#[test]
fn every_path_counts_and_only_paths_do() {
    for (body, count) in [
        (format!("{WRITE} | s_cbranch_scc0 over | s_nop 7 | over: | {READ}"), 1),
        (format!("{WRITE} | s_cbranch_scc0 over | s_nop 7 | over: | s_nop 2 | {READ}"), 0),
        (format!("again: | {READ} | s_nop 7 | {WRITE} | s_cbranch_scc0 again"), 1),
        (format!("s_cbranch_scc0 other | {WRITE} | s_endpgm | other: | {READ}"), 0),
        (format!("s_branch over | {WRITE} | over: | {READ}"), 0),
        // The search for a write to half of vcc must end, with no count to stop it.
        ("again: | s_nop 0 | s_cbranch_vccz again".into(), 0),
    ] {
        let Some(found) = hazards("gfx803", &body) else { return };
        assert_eq!(found.len(), count, "{body}: {found:?}");
    }
}

#[test]
fn a_transcendental_of_one_half_leaves_the_other_free() {
    for (half, count) in [("l", 1), ("h", 0)] {
        let body = format!("v_exp_f16 v2.l, v0.l | v_cvt_f32_f16 v3, v2.{half}");
        let Some(found) = hazards("gfx1100", &body) else { return };
        assert_eq!(found.len(), count, "{found:?}");
    }
}

#[test]
fn a_wave_faults_when_it_reaches_a_hazard_even_behind_a_jump_through_a_register() {
    let jump = "s_getpc_b64 s[10:11] | s_add_u32 s10, s10, 8 | s_setpc_b64 s[10:11]";
    let skip = "s_cmp_eq_u32 0, 0 | s_cbranch_scc1 over";
    let left_by_llvm = "s_load_dword s8, s[2:3], 0 | s_load_dword s2, s[0:1], 0";
    for (body, checks_hazards, expected) in [
        (format!("{jump} | {WRITE} | {READ}"), true, Some(FaultKind::Hazard)),
        (format!("{jump} | {WRITE} | {READ}"), false, None),
        (format!("{skip} | {WRITE} | {READ} | over:"), true, None),
        (left_by_llvm.into(), true, None),
    ] {
        let Some(program) = assemble_program(processor("gfx906"), &body, &[]) else { return };
        let program = program.with_model(Model { checks_hazards, ..Model::default() });
        let outcome = Buffers::default().holding(&[0]).run(&program.kernel("test").unwrap(), 1, 1);
        assert_eq!(outcome.err().map(|fault| fault.kind), expected, "{body}");
    }
}
