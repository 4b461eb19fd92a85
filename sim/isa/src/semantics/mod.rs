//! What each mnemonic computes, written once for every encoding and processor.

mod access;
mod bits;
mod compare;
mod convert;
mod division;
mod dot;
mod float;
mod integer;
mod lanes;
mod matrix;
mod mnemonic;
mod packed;
pub(crate) mod scalar;
mod trigonometry;
mod value;

pub(crate) use access::{Access, Touch, Update};
pub(crate) use lanes::{ApplySeries, MOST_SOURCES, Operation, PlainUse, Results, Row, SourceRows};
pub(crate) use matrix::{Factor, Place, Product};
pub(crate) use mnemonic::{scalar_float_name, vector_name};
pub(crate) use value::{Type, flush, flush_half};

use crate::Rounding;
use crate::decode::{Instruction, Role};

/// The operation of a vector ALU instruction, or of a scalar one on floats. A float result is not yet clamped.
pub(crate) fn vector_operation(instruction: &Instruction, rounding: Rounding) -> Option<Operation> {
    let name = scalar_float_name(instruction).or(vector_name(instruction))?;
    let sets_carry = instruction.argument(Role::ScalarDestination).is_some();
    if let Some(product) = dot::of_integers(name, instruction) {
        return Some(product);
    }
    let operation = compare::operation(name)
        .or_else(|| bits::operation(name))
        .or_else(|| convert::operation(name))
        .or_else(|| dot::operation(name, instruction.processor))
        .or_else(|| packed::operation(name))
        .or_else(|| float::operation(name, instruction.processor, rounding))
        .or_else(|| integer::operation(name, sets_carry))?;
    match instruction.clamp && !operation.result.is_some_and(Type::is_float) {
        true => integer::saturating(name, sets_carry).or_else(|| packed::saturating(name)),
        false => Some(operation),
    }
}
