//! The scalar ALU.

use super::bits::{position, sign_extend};
use super::compare::Relation;
use super::integer::{add_with_carry, subtract_with_borrow};
use super::mnemonic::split_type;

/// A scalar instruction's operands, extended with zeros.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    pub a: u64,
    pub b: u64,
    /// What the destination holds.
    pub old: u64,
    pub scc: bool,
}

/// Gives the result, of which the destination takes as many bits as it has, and the new SCC.
pub(crate) type Operation = Box<dyn Fn(Inputs) -> (u64, bool) + Send + Sync>;

/// `name` is the mnemonic without `s_`.
pub(crate) fn operation(name: &str) -> Option<Operation> {
    // gfx12 writes `_co` into the names of those that set SCC to a carry.
    arithmetic(&name.replace("_co_", "_"))
        .or_else(|| comparison(name))
        .or_else(|| of_either_width(name))
}

/// The logic that `s_and_b32`, `s_and_saveexec_b64` and their like share.
pub(crate) fn logic(stem: &str) -> Option<fn(u64, u64) -> u64> {
    Some(match stem {
        "and" => |a, b| a & b,
        "or" => |a, b| a | b,
        "xor" => |a, b| a ^ b,
        "nand" => |a, b| !(a & b),
        "nor" => |a, b| !(a | b),
        "xnor" => |a, b| !(a ^ b),
        "andn1" | "and_not0" => |a, b| !a & b,
        "orn1" | "or_not0" => |a, b| !a | b,
        "andn2" | "and_not1" => |a, b| a & !b,
        "orn2" | "or_not1" => |a, b| a | !b,
        _ => return None,
    })
}

fn arithmetic(name: &str) -> Option<Operation> {
    fn signed((value, scc): (i32, bool)) -> (u32, bool) {
        (value.cast_unsigned(), scc)
    }
    fn shift_and_add(a: u32, by: u32, b: u32) -> (u32, bool) {
        let sum = (u64::from(a) << by) + u64::from(b);
        (sum as u32, sum >> 32 != 0)
    }
    fn magnitude(value: i32) -> (u32, bool) {
        (value.unsigned_abs(), value != 0)
    }
    let function: fn(u32, u32, bool) -> (u32, bool) = match name {
        "add_u32" => |a, b, _| a.overflowing_add(b),
        "sub_u32" => |a, b, _| a.overflowing_sub(b),
        "add_i32" | "addk_i32" => |a, b, _| signed((a as i32).overflowing_add(b as i32)),
        "sub_i32" => |a, b, _| signed((a as i32).overflowing_sub(b as i32)),
        "addc_u32" | "add_ci_u32" => add_with_carry,
        "subb_u32" | "sub_ci_u32" => subtract_with_borrow,
        "lshl1_add_u32" => |a, b, _| shift_and_add(a, 1, b),
        "lshl2_add_u32" => |a, b, _| shift_and_add(a, 2, b),
        "lshl3_add_u32" => |a, b, _| shift_and_add(a, 3, b),
        "lshl4_add_u32" => |a, b, _| shift_and_add(a, 4, b),
        "mul_i32" | "mulk_i32" => |a, b, scc| (a.wrapping_mul(b), scc),
        "mul_hi_u32" => |a, b, scc| (((u64::from(a) * u64::from(b)) >> 32) as u32, scc),
        "mul_hi_i32" => {
            |a, b, scc| (((i64::from(a as i32) * i64::from(b as i32)) >> 32) as u32, scc)
        }
        "min_u32" => |a, b, _| (a.min(b), a < b),
        "max_u32" => |a, b, _| (a.max(b), a > b),
        "min_i32" => |a, b, _| signed(((a as i32).min(b as i32), (a as i32) < b as i32)),
        "max_i32" => |a, b, _| signed(((a as i32).max(b as i32), a as i32 > b as i32)),
        "abs_i32" => |a, _, _| magnitude(a as i32),
        "absdiff_i32" => |a, b, _| magnitude(a.wrapping_sub(b) as i32),
        "sext_i32_i8" => |a, _, scc| (a as i8 as u32, scc),
        "sext_i32_i16" => |a, _, scc| (a as i16 as u32, scc),
        "pack_ll_b32_b16" => |a, b, scc| (a & 0xffff | b << 16, scc),
        "pack_lh_b32_b16" => |a, b, scc| (a & 0xffff | b & 0xffff_0000, scc),
        "pack_hl_b32_b16" => |a, b, scc| (a >> 16 | b << 16, scc),
        "pack_hh_b32_b16" => |a, b, scc| (a >> 16 | b & 0xffff_0000, scc),
        _ => return None,
    };
    Some(Box::new(move |Inputs { a, b, scc, .. }| {
        let (value, scc) = function(a as u32, b as u32, scc);
        (value.into(), scc)
    }))
}

fn comparison(name: &str) -> Option<Operation> {
    let name = name.strip_prefix("cmp_").or(name.strip_prefix("cmpk_"))?;
    let (relation, kind) = split_type(name)?;
    let relation = Relation::named(relation)?;
    Some(match kind {
        "i32" => Box::new(move |Inputs { a, b, .. }| (0, relation.holds(a as i32, b as i32))),
        _ => Box::new(move |Inputs { a, b, .. }| (0, relation.holds(a, b))),
    })
}

fn of_either_width(name: &str) -> Option<Operation> {
    let (stem, kind) = split_type(name)?;
    let width: u32 = kind.get(1..)?.parse().ok()?;
    let is_signed = kind.starts_with('i');
    let amount = move |bits: u64| bits as u32 % width;
    let signed = move |bits: u64| sign_extend(bits as i64, width);
    let leading_zeros =
        move |bits: u64| position(bits.leading_zeros() - (64 - width), width).into();
    if let Some(function) = logic(stem) {
        return Some(testing(width, function));
    }
    Some(match stem {
        "not" => testing(width, |a, _| !a),
        "lshl" => testing(width, move |a, b| a << amount(b)),
        "lshr" => testing(width, move |a, b| a >> amount(b)),
        "ashr" => testing(width, move |a, b| (signed(a) >> amount(b)) as u64),
        "bfe" => testing(width, move |a, b| {
            let length = (b >> 16) as u32 & 0x7f;
            match is_signed {
                true => sign_extend(signed(a) >> amount(b), length) as u64,
                false => a >> amount(b) & !u64::MAX.unbounded_shl(length),
            }
        }),
        "wqm" => testing(width, |a, _| busy_quads(a).map(|quad| 15 << (4 * quad)).sum()),
        "quadmask" => testing(width, |a, _| busy_quads(a).map(|quad| 1 << quad).sum()),
        "bitreplicate_b64" => keeping_scc(|Inputs { a, .. }| {
            (0..32).map(|bit| ((a >> bit & 1) * 3) << (2 * bit)).sum()
        }),
        "bcnt0_i32" => testing(width, move |a, _| (width - a.count_ones()).into()),
        "bcnt1_i32" => testing(width, |a, _| a.count_ones().into()),
        "bitcmp0" => Box::new(move |Inputs { a, b, .. }| (0, a >> amount(b) & 1 == 0)),
        "bitcmp1" => Box::new(move |Inputs { a, b, .. }| (0, a >> amount(b) & 1 == 1)),
        "add_nc" => keeping_scc(|Inputs { a, b, .. }| a.wrapping_add(b)),
        "sub_nc" => keeping_scc(|Inputs { a, b, .. }| a.wrapping_sub(b)),
        "mul" if kind == "u64" => keeping_scc(|Inputs { a, b, .. }| a.wrapping_mul(b)),
        "mov" | "movk" => keeping_scc(|Inputs { a, .. }| a),
        "cmov" | "cmovk" => keeping_scc(|Inputs { a, old, scc, .. }| if scc { a } else { old }),
        "cselect" => keeping_scc(|Inputs { a, b, scc, .. }| if scc { a } else { b }),
        "bfm" => keeping_scc(move |Inputs { a, b, .. }| ((1 << amount(a)) - 1) << amount(b)),
        "brev" => keeping_scc(move |Inputs { a, .. }| a.reverse_bits() >> (64 - width)),
        "bitset0" => keeping_scc(move |Inputs { a, old, .. }| old & !(1 << amount(a))),
        "bitset1" => keeping_scc(move |Inputs { a, old, .. }| old | 1 << amount(a)),
        "ff0_i32" => keeping_scc(move |Inputs { a, .. }| position(a.trailing_ones(), width).into()),
        "ff1_i32" | "ctz_i32" => {
            keeping_scc(move |Inputs { a, .. }| position(a.trailing_zeros(), width).into())
        }
        "flbit" | "flbit_i32" | "cls" | "cls_i32" if is_signed => {
            keeping_scc(move |Inputs { a, .. }| leading_zeros((signed(a) ^ signed(a) >> 63) as u64))
        }
        "flbit_i32" | "clz_i32" => keeping_scc(move |Inputs { a, .. }| leading_zeros(a)),
        _ => return None,
    })
}

/// The groups of four bits that are not all zero.
fn busy_quads(bits: u64) -> impl Iterator<Item = u32> {
    (0..16).filter(move |quad| bits >> (4 * quad) & 15 != 0)
}

/// An operation that sets SCC if its result is not zero.
fn testing(width: u32, function: impl Fn(u64, u64) -> u64 + Send + Sync + 'static) -> Operation {
    Box::new(move |Inputs { a, b, .. }| {
        let value = function(a, b);
        (value, value << (64 - width) != 0)
    })
}

fn keeping_scc(function: impl Fn(Inputs) -> u64 + Send + Sync + 'static) -> Operation {
    Box::new(move |inputs| (function(inputs), inputs.scc))
}
