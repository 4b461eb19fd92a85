//! The hazards that CDNA adds to Vega's, as LLVM 22 counts them.
//!
//! Nothing waits for a matrix instruction's result, so the code must leave it the time.

use Cause::{After, Found, Itself};

use super::effects::{Effects, Unit, scalars};
use super::graph::{Gap, Graph, Until};
use super::rules::{Cause, Rule, is_vector_access, reads_data_late, writes_factor};
use crate::Feature::*;
use crate::decode::{EXEC, FIRST_ACCUMULATOR, Operand, Part, Role};
use crate::descriptor::Descriptor;
use crate::processor::MatrixUnit::{Cdna1, Cdna2, Cdna3, Rdna3, Rdna4};
use crate::semantics::Product;

const READ: &str = "v_accvgpr_read_b32";
const WRITE: &str = "v_accvgpr_write_b32";

const fn within(wait_states: u8, first: fn(&Effects, &Effects, Gap) -> bool) -> Cause {
    After { first, until: Until::WaitStates(wait_states) }
}

/// For kernels that have matrix instructions, or use accumulation registers.
pub(super) static MATRIX_RULES: &[Rule] = &[
    Rule::new(
        &[AccumulationRegisters],
        "a matrix instruction's result needs more wait states before it is read or overwritten",
        uses_vector_registers,
        After {
            first: |first, second, gap| {
                first
                    .product
                    .is_some_and(|product| gap.wait_states < after_result(product, first, second))
            },
            until: Until::Superseded(|later, second| match second.product {
                Some(_) => later.product.is_some() && writes_factor(later, second),
                None => later.product.is_some() && touches(later, second),
            }),
        },
    ),
    Rule::new(
        &[AccumulationRegisters],
        "a matrix instruction needs more wait states before it adds to part of another's result",
        |it| it.product.is_some(),
        After {
            first: |first, second, gap| {
                first
                    .product
                    .is_some_and(|product| gap.wait_states < before_adding(product, first, second))
            },
            until: Until::Superseded(|later, second| {
                later.product.is_some() && later.computes(&second.source(2))
            }),
        },
    ),
    Rule::new(
        &[AccumulationRegisters],
        "the sums that a matrix instruction reads need more wait states before they are overwritten",
        |it| it.product.is_none() && uses_vector_registers(it),
        within(Gap::LONGEST, |first, second, gap| {
            first.product.is_some_and(|product| gap.wait_states < reading_sums(product))
                && second.writes.overlaps(&first.source(2))
        }),
    ),
    Rule::new(
        &[AccumulationRegisters],
        "the matrix core needs 4 wait states after the vector ALU writes exec",
        feeds_matrix_core,
        within(4, |first, _, _| first.computes(&scalars(EXEC, 2))),
    ),
    Rule::new(
        &[AccumulationRegisters],
        "the matrix core needs more wait states after the vector ALU writes its operand",
        |it| feeds_matrix_core(it) || (it.name == READ && has_two_files(it)),
        within(3, |first, second, gap| gap.wait_states < after_operand(first, second)),
    ),
    Rule::new(
        &[AccumulationRegisters],
        "a memory access needs 2 wait states after its operand is written, if an accumulation \
         register is moved meanwhile",
        |it| is_vector_access(it) && has_two_files(it),
        within(2, |first, second, gap| {
            let is_ordinary = first.product.is_none() && !first.is_any(&[READ, WRITE]);
            (first.name == READ || (is_ordinary && gap.has_accumulator_move))
                && first.unit == Unit::Vector
                && first.operand(Role::Destination).overlaps(&second.reads)
        }),
    ),
    Rule::new(
        &[MatrixConstantBug],
        "a matrix instruction must not start its sums from a constant on this processor",
        |it| it.product.is_some() && it.source(2).is_empty(),
        Itself,
    ),
];

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        &[UnifiedRegisters],
        "a dot product's result needs 3 wait states, unless the same instruction adds to it",
        |it| it.product.is_none() && uses_vector_registers(it),
        within(3, |first, second, _| {
            first.is_any(&["v_dot"])
                && if first.name == second.name {
                    writes_factor(first, second)
                } else {
                    touches(first, second)
                }
        }),
    ),
    Rule::new(
        &[ShiftAmountBug],
        "the amount of a 64-bit shift must not be in the wave's last vector register",
        |_| true,
        Found(shifts_by_last_register),
    ),
    Rule::new(
        &[ForwardingHazards],
        "a transcendental's result needs 1 wait state before other arithmetic reads it",
        |it| it.unit == Unit::Vector && !it.is_transcendental(),
        within(1, |first, second, _| first.is_transcendental() && first.computes(&second.reads)),
    ),
    Rule::new(
        &[ForwardingHazards],
        "a write to part of a register needs 1 wait state before the vector ALU uses that register",
        |it| it.unit == Unit::Vector,
        within(1, |first, second, _| {
            let result = first.instruction.argument(Role::Destination);
            result.is_some_and(|result| result.part != Part::Whole) && touches(first, second)
        }),
    ),
    Rule::new(
        &[ForwardingHazards],
        "the vector ALU needs 2 wait states before it reads a scalar register that it wrote",
        |it| it.unit == Unit::Vector && !it.reads.scalars().is_empty(),
        within(2, |first, second, _| first.computes(&second.reads.scalars())),
    ),
    Rule::new(
        &[ForwardingHazards],
        "a lane needs 1 wait state after the vector ALU writes it before it moves to a scalar register",
        |it| it.is_any(&["v_readlane_", "v_readfirstlane_"]),
        within(1, |first, second, _| first.computes(&second.source(0))),
    ),
    Rule::new(
        &[ForwardingHazards],
        "a move of one lane needs 4 wait states after the vector ALU writes exec",
        |it| it.is_any(&["v_readlane_", "v_readfirstlane_", "v_writelane_"]),
        within(4, |first, _, _| first.computes(&scalars(EXEC, 2))),
    ),
    Rule::new(
        &[ForwardingHazards],
        "the data of a store of more than 8 bytes needs 2 wait states before it is overwritten",
        |it| it.unit == Unit::Vector,
        within(2, |first, second, _| {
            reads_data_late(first) && second.computes(&first.operand(Role::Data))
        }),
    ),
];

/// Whether accumulation registers lie in the matrix core, where only moves can reach them.
fn has_two_files(it: &Effects) -> bool {
    !it.instruction.processor.has(UnifiedRegisters)
}

fn uses_vector_registers(it: &Effects) -> bool {
    it.unit == Unit::Vector || is_vector_access(it)
}

fn feeds_matrix_core(it: &Effects) -> bool {
    it.product.is_some() || (it.name == WRITE && has_two_files(it))
}

/// Whether `second` reads or writes the vector result of `first`.
fn touches(first: &Effects, second: &Effects) -> bool {
    let result = first.operand(Role::Destination);
    result.overlaps(&second.reads) || result.overlaps(&second.writes)
}

/// The wait states before `second` may use the result of `first`, which is `product`, other than as sums.
fn after_result(product: Product, first: &Effects, second: &Effects) -> u8 {
    let (passes, is_product) = (product.turns(), second.product.is_some());
    let is_used = if is_product { writes_factor(first, second) } else { touches(first, second) };
    match product.unit {
        _ if !is_used => 0,
        Cdna1 if is_product => 4,
        Cdna1 if second.name == READ => passes + 2,
        Cdna1 => passes - 1,
        Cdna2 | Cdna3 | Rdna3 | Rdna4 => passes + if product.has_own_core() { 3 } else { 2 },
    }
}

/// The same for the sums that `second` starts from.
fn before_adding(product: Product, first: &Effects, second: &Effects) -> u8 {
    let (passes, result) = (product.turns(), first.instruction.operand(Role::Destination));
    // Sums that are exactly the last result are passed on within the core.
    let is_chained = second.instruction.sources().nth(2).is_some_and(|sums| sums.operand == result);
    match product.unit {
        _ if !first.computes(&second.source(2)) => 0,
        Cdna3 if is_chained && passes == 2 => 2,
        _ if is_chained => 0,
        Cdna1 => 2,
        Cdna3 if product.has_own_core() => passes + 1,
        Cdna3 if second.product.is_some_and(Product::has_own_core) => 0,
        Cdna2 | Cdna3 | Rdna3 | Rdna4 => passes,
    }
}

/// For how many wait states it may still read the sums that it starts from.
fn reading_sums(product: Product) -> u8 {
    match product.unit {
        Cdna1 => product.turns().saturating_sub(3),
        _ if product.has_own_core() => product.turns() - 1,
        Cdna2 | Cdna3 | Rdna3 | Rdna4 => 0,
    }
}

/// The wait states that the matrix core needs before `second` reads what `first` wrote.
fn after_operand(first: &Effects, second: &Effects) -> u8 {
    let writes_operand = first.unit == Unit::Vector
        && first.product.is_none()
        && first.operand(Role::Destination).overlaps(&second.reads);
    match has_two_files(second) {
        _ if !writes_operand => 0,
        true if first.name != WRITE => 2,
        true if second.name == READ || writes_factor(first, second) => 3,
        true => 1,
        false if first.is_any(&["v_dot"]) => 0,
        false => 2,
    }
}

fn shifts_by_last_register(graph: &Graph, descriptor: &Descriptor) -> Vec<u64> {
    let registers = descriptor.vector_registers + descriptor.accumulation_registers;
    let is_affected = |it: &Effects| match it.instruction.operand(Role::Source) {
        Operand::Vector(amount) if amount.first < FIRST_ACCUMULATOR => {
            amount.indices().end == registers
                && it.is_any(&["v_lshlrev_b64", "v_lshrrev_b64", "v_ashrrev_i64"])
        }
        _ => false,
    };
    graph.instructions().filter(|(_, it)| is_affected(it)).map(|(address, _)| address).collect()
}
