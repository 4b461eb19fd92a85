//! An instruction's class, and how long it holds the vector ALU.

use crate::decode::{Format, Instruction};
use crate::semantics::{Product, vector_name};

/// What kind of work an instruction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Floating-point multiply-adds, dot products and matrix products, or a pair that has one.
    MultiplyAdd,
    /// The rest of the vector ALU's.
    OtherVector,
    /// Scalar arithmetic and scalar loads.
    Scalar,
    /// The `ds` instructions.
    Lds,
    /// Buffer, flat, global and scratch instructions.
    Memory,
    /// Branches, waits, barriers and hints.
    Control,
}

impl Class {
    pub(super) const COUNT: usize = Self::Control as usize + 1;

    pub(crate) fn of(instruction: &Instruction) -> Self {
        use Format::*;
        const CONTROL: [&str; 5] = ["s_wait", "s_barrier", "s_setpc", "s_swappc", "s_call"];
        let multiplies = |name| is_float_multiply_add(name) || is_sum_of_products(name);
        match instruction.format {
            Vop1 | Vop2 | Vopc | Vop3 | Vop3p | Vopd => {
                match halves(instruction).filter_map(vector_name).any(multiplies) {
                    true => Self::MultiplyAdd,
                    false => Self::OtherVector,
                }
            }
            Sopp => Self::Control,
            _ if CONTROL.iter().any(|name| instruction.mnemonic.starts_with(name)) => Self::Control,
            Sop1 | Sop2 | Sopk | Sopc | Smem => Self::Scalar,
            Ds => Self::Lds,
            Mubuf | Flat | Scratch | Global => Self::Memory,
        }
    }
}

/// The instruction, and then the second operation if it is a pair.
pub(crate) fn halves(instruction: &Instruction) -> impl Iterator<Item = &Instruction> {
    std::iter::once(instruction).chain(instruction.dual.as_deref())
}

/// How many multiply-adds of `f32`s it is in each lane.
pub(super) fn f32_multiply_adds(operation: &Instruction) -> u64 {
    let is_plain_f32 = |name: &str| name.ends_with("_f32") && !name.contains("_mix");
    let name =
        vector_name(operation).filter(|name| is_float_multiply_add(name) && is_plain_f32(name));
    name.map_or(0, |name| if name.starts_with("pk_") { 2 } else { 1 })
}

/// Integer multiply-adds are left out: they are mostly address arithmetic.
fn is_float_multiply_add(name: &str) -> bool {
    let stem = name.strip_prefix("pk_").unwrap_or(name);
    ["fma", "mac_", "mad"].iter().any(|start| stem.starts_with(start))
        && ["_f16", "_f32", "_f64"].iter().any(|end| stem.ends_with(end))
}

fn is_sum_of_products(name: &str) -> bool {
    ["dot", "wmma_", "mfma_"].iter().any(|start| name.starts_with(start))
}

/// In turns, each of which is the time of one full-rate instruction.
pub(crate) fn vector_turns(instruction: &Instruction) -> u64 {
    const TRANSCENDENTAL: [&str; 7] = ["rcp_", "rsq_", "sqrt_", "exp_", "log_", "sin_", "cos_"];
    let Some(name) = vector_name(instruction) else { return 0 };
    if let Some(product) = Product::of(instruction) {
        return if product.has_own_core() { 1 } else { product.turns().into() };
    }
    let rates = instruction.processor.multiprocessor().rates;
    match name {
        "nop" => 0,
        "mul_lo_u32" | "mul_hi_u32" | "mul_hi_i32" => rates.integer_product_turns,
        "mad_u64_u32" | "mad_i64_i32" | "mad_co_u64_u32" | "mad_co_i64_i32" => {
            rates.integer_product_turns
        }
        "add_f64" | "mul_f64" | "fma_f64" | "fmac_f64" => rates.f64_turns,
        _ if TRANSCENDENTAL.iter().any(|start| name.starts_with(start)) => {
            if name.ends_with("_f64") {
                rates.f64_transcendental_turns
            } else {
                rates.transcendental_turns
            }
        }
        _ => 1,
    }
}
