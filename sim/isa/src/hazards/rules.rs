//! The hazards, each with the features of the processors that have it.
//!
//! They are those that LLVM 22 guards against. Where Mesa's compiler takes a narrower view of one,
//! the rule is the narrower, so that it refuses nothing that either of them runs on real cards. The
//! few that LLVM does not always keep are marked.

use Cause::{After, Found, Itself};
use Unit::{Lds, Scalar, ScalarMemory, Vector, VectorMemory};

use super::effects::{Effects, LDS_AND_SCALAR, LOADS, STORES, Unit, scalars};
use super::graph::{Gap, Graph, Until};
use super::scalar_reads;
use crate::Feature::{self, *};
use crate::Processor;
use crate::decode::{EXEC, Format, M0, Operand, Part, Role, VCC};
use crate::descriptor::Descriptor;
use crate::execute::releases_registers;

pub(super) struct Rule {
    /// What the code must do, in the words of a fault.
    pub requirement: &'static str,
    /// It applies to a processor that has all of these. With none, it applies to each processor
    /// that has the instructions.
    features: &'static [Feature],
    /// If LLVM's own code can break the rule: the instruction to put before the second one.
    pub missing_guard: Option<&'static str>,
    /// Whether an instruction may be the one that goes wrong.
    pub second: fn(&Effects) -> bool,
    pub cause: Cause,
}

pub(super) enum Cause {
    /// The instruction is wrong wherever it stands.
    Itself,
    /// It is wrong after one for which `first(first, second, gap)` holds.
    After { first: fn(&Effects, &Effects, Gap) -> bool, until: Until },
    /// It takes a search of its own, which gives the addresses of the instructions that go wrong.
    Found(fn(&Graph, &Descriptor) -> Vec<u64>),
}

impl Rule {
    pub const fn new(
        features: &'static [Feature],
        requirement: &'static str,
        second: fn(&Effects) -> bool,
        cause: Cause,
    ) -> Self {
        Self { requirement, features, missing_guard: None, second, cause }
    }

    const fn left_by_llvm(self, guard: &'static str) -> Self {
        Self { missing_guard: Some(guard), ..self }
    }

    pub fn applies_to(&self, processor: Processor) -> bool {
        self.features.iter().all(|&feature| processor.has(feature))
    }
}

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        &[DataDependencyHazards],
        "a vector memory access needs 5 wait states after the vector ALU writes a scalar register \
         that it reads",
        |it| it.unit == VectorMemory,
        After {
            first: |first, second, _| first.computes(&second.reads.scalars()),
            until: Until::WaitStates(5),
        },
    ),
    Rule::new(
        &[DataDependencyHazards],
        "a lane's number needs 4 wait states after the vector ALU writes it",
        |it| matches!(it.name, "v_readlane_b32" | "v_writelane_b32"),
        After {
            first: |first, second, _| first.computes(&second.source(1)),
            until: Until::WaitStates(4),
        },
    ),
    Rule::new(
        &[DataDependencyHazards],
        "v_div_fmas needs 4 wait states after the vector ALU writes vcc",
        |it| it.is_any(&["v_div_fmas_"]),
        After {
            first: |first, _, _| first.computes(&scalars(VCC, 2)),
            until: Until::WaitStates(4),
        },
    ),
    Rule::new(
        &[DataDependencyHazards],
        "the data of a store of more than 8 bytes needs 1 wait state before it is overwritten",
        |it| it.unit == Vector,
        After {
            first: |first, second, _| {
                reads_data_late(first) && second.computes(&first.operand(Role::Data))
            },
            until: Until::WaitStates(1),
        },
    ),
    Rule::new(
        &[DataDependencyHazards],
        "DPP needs 2 wait states after the vector ALU writes its source",
        |it| it.instruction.dpp.is_some(),
        After {
            first: |first, second, _| first.computes(&second.source(0)),
            until: Until::WaitStates(2),
        },
    ),
    Rule::new(
        &[DataDependencyHazards],
        "DPP needs 5 wait states after the vector ALU writes exec",
        |it| it.instruction.dpp.is_some(),
        After {
            first: |first, _, _| first.computes(&scalars(EXEC, 2)),
            until: Until::WaitStates(5),
        },
    ),
    Rule::new(
        &[DataDependencyHazards],
        "a hardware register needs 2 wait states after s_setreg before it is read or set again",
        |it| it.is_any(&["s_getreg_", "s_setreg_"]),
        After {
            first: |first, second, _| {
                let register = |it: &Effects| it.instruction.immediate() & 63;
                first.is_any(&["s_setreg_"]) && register(first) == register(second)
            },
            until: Until::WaitStates(2),
        },
    ),
    Rule::new(
        &[M0MessageHazard],
        "a message needs 1 wait state after the scalar ALU writes m0",
        |it| it.is_any(&["s_sendmsg", "s_ttracedata"]),
        After { first: sets_m0, until: Until::WaitStates(1) },
    ),
    Rule::new(
        &[M0IndexHazard],
        "s_movrel and LDS addressing by lane need 1 wait state after the scalar ALU writes m0",
        |it| it.is_any(&["s_movrel", "ds_read_addtid", "ds_write_addtid"]),
        After { first: sets_m0, until: Until::WaitStates(1) },
    ),
    Rule::new(
        &[PartialVccBug],
        "a branch on vcc needs all of vcc written after a write to half of it",
        |it| it.is_any(&["s_cbranch_vcc"]),
        After {
            first: |first, _, _| halves_of_vcc_written(first) == 1,
            until: Until::Instruction(|it, _| halves_of_vcc_written(it) == 2),
        },
    ),
    // A page fault replays a whole run of loads. LLVM looks only five instructions back.
    Rule::new(
        &[Xnack],
        "with xnack, consecutive scalar loads must not overwrite their sources",
        |it| it.unit == ScalarMemory,
        After { first: spoils_replay, until: Until::Instruction(|it, _| it.unit != ScalarMemory) },
    )
    .left_by_llvm("s_nop 0"),
    Rule::new(
        &[Xnack, DataDependencyHazards],
        "with xnack, consecutive vector loads must not overwrite their sources",
        |it| it.unit == VectorMemory,
        After { first: spoils_replay, until: Until::Instruction(|it, _| it.unit != VectorMemory) },
    )
    .left_by_llvm("s_nop 0"),
    Rule::new(
        &[VmemToScalarWriteHazard],
        "a scalar register that a vector memory or LDS access reads needs a vector ALU instruction \
         or `s_waitcnt_depctr 0xffe3` before the scalar unit overwrites it",
        |it| {
            let named = it.operand(Role::ScalarDestination);
            matches!(it.unit, Scalar | ScalarMemory) && it.writes.overlaps(&named)
        },
        After {
            first: |first, second, gap| {
                let named = second.operand(Role::ScalarDestination);
                (named.overlaps(&first.reads) || named.overlaps(&scalars(EXEC, 1)))
                    && may_still_read(first, gap)
            },
            until: Until::Instruction(releases_sources),
        },
    ),
    // The same hazard. LLVM misses a write to exec that no operand names, and Mesa does not.
    Rule::new(
        &[VmemToScalarWriteHazard],
        "after a vector memory or LDS access, s_saveexec must wait until the access has read exec",
        |it| it.unit == Scalar && it.writes.overlaps(&scalars(EXEC, 1)) && it.name.contains("exec"),
        After {
            first: |first, _, gap| may_still_read(first, gap),
            until: Until::Instruction(releases_sources),
        },
    )
    .left_by_llvm("s_waitcnt_depctr 0xffe3"),
    Rule::new(
        &[SmemToVectorWriteHazard],
        "a register that a scalar load reads needs a scalar ALU instruction or `s_waitcnt \
         lgkmcnt(0)` before the vector ALU overwrites it",
        writes_scalar_from_vector,
        After {
            first: |first, second, _| first.unit == ScalarMemory && second.computes(&first.reads),
            until: Until::Instruction(|it, _| separates_scalar_load(it)),
        },
    ),
    Rule::new(
        &[VcmpxExecHazard],
        "after the scalar unit reads exec, the vector ALU needs `s_waitcnt_depctr 0xfffe` before it \
         writes exec",
        |it| it.computes(&scalars(EXEC, 2)),
        After {
            first: |first, _, _| first.unit != Vector && first.reads.overlaps(&scalars(EXEC, 2)),
            until: Until::Instruction(|it, _| {
                writes_scalar_from_vector(it) || waits_for(it, SCALAR_RESULTS)
            }),
        },
    ),
    Rule::new(
        &[LdsBranchVmemHazard],
        "an LDS access and a vector memory access need `s_waitcnt_vscnt null, 0` between them if a \
         branch is",
        is_lds_or_memory_only,
        After {
            first: |first, second, gap| {
                gap.has_branch && is_lds_or_memory_only(first) && first.unit != second.unit
            },
            until: Until::Instruction(|it, _| is_vector_access(it) || it.drains() & STORES != 0),
        },
    ),
    Rule::new(
        &[Offset3fBug],
        "a branch must not have the offset 0x3f",
        |it| it.is_branch() && it.instruction.immediate() == 0x3f,
        Itself,
    ),
    Rule::new(
        &[InstructionPrefetchBug],
        "s_inst_prefetch can hang this processor",
        |it| it.name == "s_inst_prefetch",
        Itself,
    ),
    Rule::new(
        &[FlatOffsetBug],
        "a flat access must have no offset, since this processor ignores it in device memory",
        |it| it.instruction.format == Format::Flat && it.instruction.offset != 0,
        Itself,
    ),
    Rule::new(
        &[AtomicToDenormalModeHazard],
        "s_denorm_mode needs 3 wait states after a floating-point atomic",
        |it| it.name == "s_denorm_mode",
        After {
            first: |first, _, _| first.unit == VectorMemory && first.name.contains("_atomic_f"),
            until: Until::Instruction(|it, gap| {
                gap.wait_states >= 3 || it.unit == Vector || it.is_any(&["s_wait"])
            }),
        },
    ),
    Rule::new(
        &[VcmpxPermlaneHazard],
        "v_permlane needs a vector ALU instruction other than v_nop after v_cmpx",
        |it| it.is_any(&["v_permlane"]),
        After {
            first: |first, _, _| first.is_any(&["v_cmpx_"]),
            until: Until::Instruction(|it, _| it.unit == Vector && it.name != "v_nop"),
        },
    ),
    Rule::new(
        &[TranscendentalUseHazard],
        "a transcendental's result needs 6 vector ALU instructions, 2 transcendentals or \
         `s_waitcnt_depctr 0xfff` before the vector ALU reads it",
        |it| it.unit == Vector,
        After {
            first: |first, second, _| first.is_transcendental() && feeds(first, second),
            until: Until::Instruction(|it, gap| {
                gap.vector_instructions >= 6
                    || gap.transcendentals >= 2
                    || is_vector_access(it)
                    || waits_for(it, VECTOR_RESULTS)
            }),
        },
    ),
    Rule::new(
        &[],
        "a WMMA's result needs a vector ALU instruction before it is the next one's factor",
        |it| it.is_any(&["v_wmma_"]),
        After {
            first: |first, second, _| first.is_any(&["v_wmma_"]) && writes_factor(first, second),
            until: Until::Instruction(|it, _| it.unit == Vector),
        },
    ),
    Rule::new(
        &[MadForwardingBug],
        "the result of a 64-bit multiply-add must not overlap its factors",
        |it| matches!(it.name, "v_mad_u64_u32" | "v_mad_i64_i32") && writes_factor(it, it),
        Itself,
    ),
    Rule::new(
        &[DotOpSelHazard],
        "a dot product must not choose its halves with op_sel",
        |it| {
            let mut factors = it.instruction.sources().take(2);
            it.is_any(&["v_dot2_f32_"])
                && factors.any(|factor| factor.part == Part::Half(1) || !factor.op_sel_hi)
        },
        Itself,
    ),
    Rule::new(
        &[],
        "giving up the vector registers needs an s_nop before it",
        |it| releases_registers(&it.instruction),
        After { first: |first, _, _| first.name != "s_nop", until: Until::WaitStates(1) },
    ),
    // LLVM guards this from version 20.
    Rule::new(
        &[ScalarReadHazard],
        "once the vector ALU has read a scalar register, a new value in it needs an `s_wait_alu` \
         before it is read",
        |_| true,
        Found(scalar_reads::find),
    )
    .left_by_llvm("s_wait_alu 0"),
];

// The fields of `s_waitcnt_depctr`, which LLVM calls sa_sdst, vm_vsrc and va_vdst.
const SCALAR_RESULTS: u16 = 0x0001;
const VECTOR_ACCESS_SOURCES: u16 = 0x001c;
const VECTOR_RESULTS: u16 = 0xf000;

/// Whether it is an `s_waitcnt_depctr` that waits for the count in `field` to reach zero.
fn waits_for(it: &Effects, field: u16) -> bool {
    it.name == "s_waitcnt_depctr" && it.instruction.immediate() & field == 0
}

pub(super) fn is_vector_access(it: &Effects) -> bool {
    matches!(it.unit, VectorMemory | Lds)
}

/// A flat access may reach either.
fn is_lds_or_memory_only(it: &Effects) -> bool {
    is_vector_access(it) && it.instruction.format != Format::Flat
}

/// A buffer store whose offset is in a register has the time to read all its data.
pub(super) fn reads_data_late(it: &Effects) -> bool {
    it.unit == VectorMemory
        && it.instruction.argument(Role::Data).is_some_and(|data| data.registers > 2)
        && !matches!(it.instruction.operand(Role::ScalarOffset), Operand::Scalar(_))
}

fn sets_m0(first: &Effects, _: &Effects, _: Gap) -> bool {
    first.unit == Scalar && first.writes.overlaps(&scalars(M0, 1))
}

fn halves_of_vcc_written(it: &Effects) -> usize {
    [VCC, VCC + 1].into_iter().filter(|&half| it.writes.overlaps(&scalars(half, 1))).count()
}

/// Whether `first` is a load of the same clause as `second`, and a replay would meet changed sources.
fn spoils_replay(first: &Effects, second: &Effects, _: Gap) -> bool {
    first.unit == second.unit
        && !first.writes.is_empty()
        && [first, second].iter().any(|reader| {
            first.writes.overlaps(&reader.reads) || second.writes.overlaps(&reader.reads)
        })
}

fn writes_scalar_from_vector(it: &Effects) -> bool {
    it.unit == Vector && !it.writes.scalars().is_empty()
}

/// Whether it is a vector memory or LDS access that no wait in `gap` has seen the end of.
fn may_still_read(it: &Effects, gap: Gap) -> bool {
    let counter = if it.writes.is_empty() { STORES } else { LOADS };
    let counters = match it.instruction.format {
        Format::Ds => LDS_AND_SCALAR,
        Format::Flat => LDS_AND_SCALAR | counter,
        _ => counter,
    };
    is_vector_access(it) && gap.drained & counters != counters
}

/// Whether every earlier access has read its scalar registers once it has run.
fn releases_sources(it: &Effects, _: Gap) -> bool {
    let waits_for_all = it.name == "s_waitcnt" && it.instruction.immediate() == 0;
    it.unit == Vector || waits_for(it, VECTOR_ACCESS_SOURCES) || waits_for_all
}

fn separates_scalar_load(it: &Effects) -> bool {
    let computes = it.instruction.format != Format::Sopp && !it.is_any(&["s_waitcnt", "s_version"]);
    (it.unit == Scalar && computes) || it.drains() & LDS_AND_SCALAR != 0
}

pub(super) fn writes_factor(first: &Effects, second: &Effects) -> bool {
    let result = first.operand(Role::Destination);
    result.overlaps(&second.source(0)) || result.overlaps(&second.source(1))
}

/// Whether `second` reads the result of `first`, and not only the other half of its register.
fn feeds(first: &Effects, second: &Effects) -> bool {
    let Some(result) = first.instruction.argument(Role::Destination) else { return false };
    let mut sources = second.instruction.sources().filter(|each| each.operand == result.operand);
    let is_other_half = result.names_half
        && sources.clone().next().is_some()
        && sources.all(|source| source.names_half && source.part != result.part);
    first.writes.overlaps(&second.reads) && !is_other_half
}
