//! Each rule, broken by a few lines of assembly, beside the lines that keep it.

use hip_sim_isa::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use hip_sim_isa::FaultKind::*;
use hip_sim_isa::{Dispatch, Processor};

use crate::build::{Buffers, assemble, processor};
use crate::snippet::*;

/// Leaves the first 32 work-items, which are in one wave on every processor.
const FIRST_32: &str = "v_cmpx_gt_u32_e32 VCC 32, v0";

#[test]
fn a_load_must_be_waited_for() {
    assert_faults(&format!("BUFFER | {LOAD_V2} | v_mov_b32 v4, v2"), MissingWait);
    assert_faults(&format!("BUFFER | {LOAD_V2} | v_mov_b32 v2, 0"), MissingWait);
    assert_faults(&format!("BUFFER | {LOAD_V2} | s_waitcnt lgkmcnt(0) | {STORE_V2}"), MissingWait);
    assert_runs(&format!("BUFFER | {LOAD_V2} | s_waitcnt vmcnt(0) | {STORE_V2}"));
}

#[test]
fn vector_loads_arrive_in_order() {
    let both = format!("BUFFER | {LOAD_V2} | {LOAD_V3} | s_waitcnt vmcnt(1)");
    assert_runs(&format!("{both} | v_mov_b32 v4, v2"));
    assert_faults(&format!("{both} | v_mov_b32 v4, v3"), MissingWait);
    for processor in Processor::representatives() {
        let is_unordered = processor.name() == "gfx1200";
        let twice = format!("BUFFER | {LOAD_V2} | {LOAD_V2}");
        assert_on(processor, &twice, is_unordered.then_some(MissingWait));
    }
}

/// These tests name the families, so that they also check the features in the processors' table.
fn is_rdna(processor: Processor) -> bool {
    match processor.family() {
        Gfx8 | Gfx9 => false,
        Gfx10 | Gfx11 | Gfx12 => true,
    }
}

#[test]
fn stores_count_in_vmcnt_only_before_gfx10() {
    let body = format!("BUFFER | {LOAD_V3} | {STORE_V2} | s_waitcnt vmcnt(1) | v_mov_b32 v4, v3");
    for processor in Processor::representatives() {
        assert_on(processor, &body, is_rdna(processor).then_some(MissingWait));
    }
}

/// Unoptimised code relies on this.
#[test]
fn a_flat_access_takes_a_place_in_both_counters_only_from_gfx10() {
    let in_lds = "v_mov_b32 v4, 0 | v_mov_b32 v5, 0x10000 | flat_store_dword v[4:5], v4";
    let in_memory = "v_mov_b32 v6, s2 | v_mov_b32 v7, s3";
    let start = format!("BUFFER | {FIRST_32} | {in_lds} | {in_memory} | s_waitcnt 0");
    for loads in [
        format!("{LOAD_V2} | flat_load_dword v3, v[4:5] | s_waitcnt vmcnt(1)"),
        "flat_load_dword v2, v[4:5] | flat_load_dword v3, v[6:7] | s_waitcnt vmcnt(1) lgkmcnt(1)"
            .into(),
    ] {
        for processor in Processor::representatives() {
            let body = format!("{start} | {loads} | v_mov_b32 v8, v2");
            assert_on(processor, &body, (!is_rdna(processor)).then_some(MissingWait));
        }
    }
}

#[test]
fn scalar_loads_arrive_in_any_order() {
    let both = "s_load_dword s8, s[2:3], 0 | s_load_dword s9, s[2:3], 4";
    assert_faults(&format!("{both} | s_waitcnt lgkmcnt(1) | s_mov_b32 s10, s8"), MissingWait);
    assert_runs(&format!("{both} | s_waitcnt lgkmcnt(0) | s_mov_b32 s10, s8"));
    assert_faults("s_load_dword vcc_lo, s[2:3], 0 | s_cbranch_vccz 0", MissingWait);
}

/// Work-items 0 to 31 write the first 128 bytes of LDS, and then all go on.
fn first_wave_writes() -> String {
    format!("{FIRST_32} | ds_write_b32 v1, v0 | s_mov_b64 exec, -1 | v_and_b32 v2, 124, v1")
}

#[test]
fn waves_that_share_lds_need_a_wait_and_a_barrier() {
    let (write, wait) = (first_wave_writes(), "s_waitcnt lgkmcnt(0)");
    let (read, rewrite) = ("ds_read_b32 v3, v2", format!("{FIRST_32} | ds_write_b32 v1, v0"));
    let update = "ds_add_u32 v2, v0";
    for processor in Processor::representatives() {
        let check = |body: String, kind| assert_on(processor, &body, kind);
        check(format!("{write} | {wait} | s_barrier | {read}"), None);
        check(format!("{write} | {wait} | {read}"), Some(LdsRace));
        check(format!("{write} | s_barrier | {read}"), Some(MissingWait));
        check(format!("{write} | {wait} | s_barrier | {read} | {rewrite}"), Some(LdsRace));
        check(format!("{write} | {wait} | s_barrier | ds_write_b32 v2, v0"), Some(LdsRace));
        check(format!("{write} | {wait} | s_barrier | {read} | s_barrier"), Some(MissingWait));
        check(format!("{write} | {wait} | s_barrier | {update}"), None);
        check(format!("{write} | {wait} | s_barrier | {update} | {read}"), Some(LdsRace));
        check(format!("{write} | {wait} | s_barrier | {read} offset:128"), Some(UnwrittenLds));
    }
}

#[test]
fn waves_may_write_one_value_to_lds_and_read_beside_a_compare_and_swap() {
    let same = "v_mov_b32 v2, 0 | ds_write_b32 v2, v2";
    assert_runs(same);
    let swap = "s_waitcnt 0 | s_barrier | ds_read_b32 v3, v2 | ds_cmpst_b32 v2, v0, v1";
    assert_on(processor("gfx906"), &format!("{same} | {swap}"), None);
}

#[test]
fn atomics_in_device_memory_race_with_plain_accesses_only() {
    let update = "BUFFER | buffer_atomic_add v0, off, s[4:7], 0";
    let gfx906 = processor("gfx906");
    assert_on(gfx906, update, None);
    for access in ["buffer_load_dword v2, off, s[4:7], 0", "s_load_dword s9, s[2:3], 0", STORE_V2] {
        // A scalar load misses even its own wave's update.
        let stale = access.starts_with("s_load").then_some(StaleCache);
        assert_on(gfx906, &format!("{update} | {access}"), stale.or(Some(GlobalRace)));
        assert_on(gfx906, &format!("{update} | s_barrier | {access}"), stale);
    }
}

#[test]
fn a_later_wave_may_not_overwrite_what_an_earlier_one_reads() {
    let body = format!(
        "{} | s_waitcnt lgkmcnt(0) | s_barrier | ds_read_b32 v3, v2 | \
         v_cmpx_eq_u32_e32 VCC 127, v0 | ds_write_b32 v2, v0",
        first_wave_writes()
    );
    assert_faults(&body, LdsRace);
}

#[test]
fn on_gfx1100_the_half_that_is_not_being_loaded_may_be_read_but_not_loaded() {
    let low = "BUFFER | buffer_load_d16_b16 v2, v1, s[4:7], 0 offen";
    let check =
        |next: &str, kind| assert_on(processor("gfx1100"), &format!("{low} | {next}"), kind);
    check("v_cvt_f32_f16 v3, v2.h", None);
    check("v_cvt_f32_f16 v3, v2.l", Some(MissingWait));
    check("ds_load_u16_d16_hi v2, v1", Some(MissingWait));
}

#[test]
fn registers_that_were_given_up_cannot_be_used() {
    let release = "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)";
    assert_on(processor("gfx1100"), release, None);
    assert_on(
        processor("gfx1100"),
        &format!("{release} | v_mov_b32 v2, 0"),
        Some(RegisterOutOfRange),
    );
}

#[test]
fn a_lenient_run_allows_what_amds_kernels_do_and_no_race() {
    let (kernarg, memory) = (&[0; 8], Vec::new());
    let dispatch = Dispatch {
        grid: [128, 1, 1],
        workgroup: [128, 1, 1],
        dynamic_lds: 0,
        kernarg,
        instruction_budget: 100,
        race_check_limit: 0,
    };
    let written = "v_and_b32 v2, 4, v1 | v_cmpx_gt_u32 vcc, 32, v0 | ds_write_b32 v2, v0 | s_waitcnt lgkmcnt(0)";
    let non_volatile = "s_mov_b64 s[4:5], 0 | s_mov_b32 s6, 0 | s_mov_b32 s7, 0x20000";
    for (body, strictly, leniently) in [
        ("v_mov_b32 v2, 0 | ds_read_b32 v3, v2".to_owned(), UnwrittenLds, None),
        ("v_mov_b32 v2, 1.0 | ds_write_b32 v2, v0".to_owned(), LdsOutOfBounds, None),
        (format!("{written} | ds_read_b32 v3, v2 | s_barrier"), MissingWait, None),
        (format!("{non_volatile} | {LOAD_V2}"), InvalidBuffer, None),
        ("v_mov_b32 v2, 0 | ds_write_b32 v2, v0".to_owned(), LdsRace, Some(LdsRace)),
    ] {
        let Some(kernel) = assemble(processor("gfx803"), &body) else { return };
        assert_eq!(kernel.run(&dispatch, &memory).unwrap_err().kind, strictly, "{body}");
        assert_eq!(
            kernel.run_leniently(&dispatch, &memory).err().map(|fault| fault.kind),
            leniently,
            "{body}"
        );
    }
}

#[test]
fn lds_has_the_size_that_the_kernel_asks_for() {
    assert_faults("ds_write_b32 v1, v0", LdsOutOfBounds);
}

#[test]
fn gfx803_alone_limits_and_aligns_lds_addresses() {
    for processor in Processor::representatives() {
        let check = |body: &str, kind| {
            let body = format!("{FIRST_32} | {body}");
            assert_on(processor, &body, (processor.name() == "gfx803").then_some(kind));
        };
        check("ds_write_b32 v1, v0 offset:2", Misaligned);
        check("s_mov_b32 m0, 64 | ds_write_b32 v1, v0", LdsOutOfBounds);
    }
}

#[test]
fn global_accesses_stay_inside_written_and_writable_memory() {
    let unlimited = "BUFFER | s_mov_b32 s6, -1";
    assert_faults(&format!("{unlimited} | {LOAD_V2} offset:4"), OutOfBounds);
    assert_faults(&format!("{unlimited} | {STORE_V2} offset:1"), OutOfBounds);
    assert_faults(&format!("BUFFER | s_add_u32 s5, s5, 1 | {LOAD_V2}"), UnwrittenMemory);
    assert_faults(&format!("BUFFER | s_mov_b64 s[4:5], s[0:1] | {STORE_V2}"), ReadOnly);
    assert_faults("s_add_u32 s2, s2, 2 | s_load_dword s8, s[2:3], 0", Misaligned);
}

#[test]
fn a_buffer_access_that_cards_may_treat_differently_is_refused() {
    assert_faults("BUFFER | buffer_load_dwordx2 v[2:3], v1, s[4:7], 0 offen", InvalidBuffer);
    assert_faults(&format!("BUFFER | v_mov_b32 v1, -4 | {LOAD_V2} offset:8"), InvalidBuffer);
    assert_faults(&format!("BUFFER | s_mov_b32 s7, 0 | {LOAD_V2}"), InvalidBuffer);
    let gfx9_descriptor = format!("{} | {LOAD_V2}", buffer(processor("gfx906"), 512));
    assert_on(processor("gfx1030"), &gfx9_descriptor, Some(InvalidBuffer));
}

#[test]
fn code_that_cannot_run_faults_only_when_it_is_reached() {
    assert_faults(".long 0xffffffff", UnknownInstruction);
    assert_faults("v_cubeid_f32 v2, v0, v0, v0", Unimplemented);
    assert_faults("v_mov_b32 v32, 0", RegisterOutOfRange);
    assert_on(processor("gfx803"), "s_mov_b32 s40, 0", Some(RegisterOutOfRange));
    assert_faults("s_trap 2", Trap);
    assert_faults("s_setpc_b64 s[10:11]", OutOfBounds);
    assert_faults("s_branch -1", BudgetExhausted);
    assert_runs("s_branch 1 | .long 0xffffffff");
}

#[test]
fn a_fault_says_where_it_happened() {
    let gfx1030 = processor("gfx1030");
    let body = format!("{} | {LOAD_V2} offset:100", buffer(gfx1030, 4096));
    let Some(outcome) = run(gfx1030, &body) else { return };
    let fault = outcome.unwrap_err();
    let address = fault.site.as_ref().unwrap().address;
    assert_eq!(address % 256, 44);
    assert_eq!(
        fault.to_string(),
        format!(
            "kernel test: it reads 4 bytes at 0x800000000200, offset 512 of an allocation of 512 \
             bytes: past its end (`{LOAD_V2} offset:100` at {address:#x}, workgroup [0, 0, 0], \
             wave 3, lane 7)"
        )
    );
}

#[test]
fn the_lowest_faulting_workgroup_is_reported() {
    let body = "s_cmp_lt_u32 s8, 300 | s_cbranch_scc1 1 | s_trap 2";
    let Some(kernel) = assemble(processor("gfx906"), body) else { return };
    let fault = Buffers::default().unwritten(4).run(&kernel, 64 * 1000, 64).unwrap_err();
    assert_eq!(fault.site.unwrap().workgroup, [300, 0, 0]);
}

#[test]
fn a_dispatch_that_does_not_fit_is_refused() {
    let Some(kernel) = assemble(processor("gfx803"), "s_nop 0") else { return };
    let sound = Dispatch {
        grid: [64, 1, 1],
        workgroup: [64, 1, 1],
        dynamic_lds: 65536 - 256,
        kernarg: &[0; 8],
        instruction_budget: 100,
        race_check_limit: 0,
    };
    let statistics = kernel.run(&sound, &Vec::new()).unwrap();
    assert_eq!((statistics.waves, statistics.instructions), (1, 7));
    for dispatch in [
        Dispatch { grid: [64, 0, 1], ..sound },
        Dispatch { grid: [u32::MAX; 3], ..sound },
        Dispatch { workgroup: [0, 1, 1], ..sound },
        Dispatch { workgroup: [1025, 1, 1], ..sound },
        Dispatch { dynamic_lds: sound.dynamic_lds + 1, ..sound },
        Dispatch { kernarg: &[0; 4], ..sound },
    ] {
        assert_eq!(kernel.run(&dispatch, &Vec::new()).unwrap_err().kind, InvalidDispatch);
    }
}
