//! Integer arithmetic.

use super::lanes::{Operation, each};
use super::mnemonic::split_type;
use super::value::{Flag, Value};

/// `sets_carry` tells gfx8's `v_add_u32`, which has a carry, from gfx9's, which has none.
pub(super) fn operation(name: &str, sets_carry: bool) -> Option<Operation> {
    if sets_carry {
        return with_carry(name);
    }
    Some(match name.replace("_nc_", "_").replace("_legacy_", "_").as_str() {
        "add_u32" | "add_i32" => each(u32::wrapping_add),
        "sub_u32" | "sub_i32" => each(u32::wrapping_sub),
        "subrev_u32" => each(|a: u32, b: u32| b.wrapping_sub(a)),
        "add_u16" | "add_i16" => each(u16::wrapping_add),
        "sub_u16" | "sub_i16" => each(u16::wrapping_sub),
        "subrev_u16" => each(|a: u16, b: u16| b.wrapping_sub(a)),
        "add3_u32" => each(|a: u32, b, c| a.wrapping_add(b).wrapping_add(c)),
        "add_lshl_u32" => each(|a: u32, b, c| a.wrapping_add(b).wrapping_shl(c)),
        "lshl_add_u32" => each(|a: u32, b, c| a.wrapping_shl(b).wrapping_add(c)),
        // It cannot shift by more than 4, and then does not shift.
        "lshl_add_u64" => each(|a: u64, by: u32, c: u64| {
            (a << if by % 8 > 4 { 0 } else { by % 8 }).wrapping_add(c)
        }),
        "xad_u32" => each(|a: u32, b: u32, c| (a ^ b).wrapping_add(c)),
        "sad_u32" => each(|a: u32, b, c| a.abs_diff(b).wrapping_add(c)),
        "lerp_u8" => each(|a: u32, b: u32, c: u32| {
            let [a, b, c] = [a, b, c].map(|word| word.to_le_bytes().map(u16::from));
            u32::from_le_bytes(std::array::from_fn(|at| ((a[at] + b[at] + c[at] % 2) / 2) as u8))
        }),
        "mul_lo_u16" => each(u16::wrapping_mul),
        "mul_lo_u32" => each(u32::wrapping_mul),
        "mul_hi_u32" => each(|a: u32, b: u32| ((u64::from(a) * u64::from(b)) >> 32) as u32),
        "mul_hi_i32" => each(|a: i32, b: i32| ((i64::from(a) * i64::from(b)) >> 32) as i32),
        "mul_u32_u24" => each(|a, b| unsigned_24(a, b) as u32),
        "mul_i32_i24" => each(|a, b| signed_24(a, b) as i32),
        "mul_hi_u32_u24" => each(|a, b| (unsigned_24(a, b) >> 32) as u32),
        "mul_hi_i32_i24" => each(|a, b| (signed_24(a, b) >> 32) as i32),
        "mad_u32_u24" => each(|a, b, c| (unsigned_24(a, b) as u32).wrapping_add(c)),
        "mad_i32_i24" => each(|a, b, c| (signed_24(a, b) as i32).wrapping_add(c)),
        "mad_u16" | "mad_i16" => each(|a: u16, b, c| a.wrapping_mul(b).wrapping_add(c)),
        "mad_u32_u16" => each(|a: u16, b: u16, c| (u32::from(a) * u32::from(b)).wrapping_add(c)),
        "mad_i32_i16" => each(|a: i16, b: i16, c| (i32::from(a) * i32::from(b)).wrapping_add(c)),
        _ => match split_type(name)? {
            (stem, "u16") => ordering::<u16>(stem)?,
            (stem, "i16") => ordering::<i16>(stem)?,
            (stem, "u32") => ordering::<u32>(stem)?,
            (stem, "i32") => ordering::<i32>(stem)?,
            _ => return None,
        },
    })
}

/// What the `clamp` bit makes of an integer instruction.
pub(super) fn saturating(name: &str, sets_carry: bool) -> Option<Operation> {
    Some(match (name.replace("_nc_", "_").replace("_co_", "_").as_str(), sets_carry) {
        ("add_u32", true) => each(|a: u32, b| (a.saturating_add(b), a.overflowing_add(b).1)),
        ("sub_u32", true) => each(|a: u32, b| (a.saturating_sub(b), a < b)),
        ("add_u32", _) => each(u32::saturating_add),
        ("sub_u32", _) => each(u32::saturating_sub),
        ("subrev_u32", true) => each(|a: u32, b: u32| (b.saturating_sub(a), b < a)),
        ("subrev_u32", _) => each(|a: u32, b: u32| b.saturating_sub(a)),
        ("subrev_u16", _) => each(|a: u16, b: u16| b.saturating_sub(a)),
        ("add_i32", _) => each(i32::saturating_add),
        ("sub_i32", _) => each(i32::saturating_sub),
        ("add_u16", _) => each(u16::saturating_add),
        ("sub_u16", _) => each(u16::saturating_sub),
        ("add_i16", _) => each(i16::saturating_add),
        ("sub_i16", _) => each(i16::saturating_sub),
        _ => return None,
    })
}

fn with_carry(name: &str) -> Option<Operation> {
    Some(match name.replace("_co_", "_").as_str() {
        "add_u32" => each(u32::overflowing_add),
        "sub_u32" => each(u32::overflowing_sub),
        "subrev_u32" => each(|a: u32, b: u32| b.overflowing_sub(a)),
        "addc_u32" | "add_ci_u32" => each(|a, b, Flag(carry)| add_with_carry(a, b, carry)),
        "subb_u32" | "sub_ci_u32" => each(|a, b, Flag(borrow)| subtract_with_borrow(a, b, borrow)),
        "subbrev_u32" | "subrev_ci_u32" => {
            each(|a, b, Flag(borrow)| subtract_with_borrow(b, a, borrow))
        }
        "mad_u64_u32" => each(|a: u32, b: u32, c| (u64::from(a) * u64::from(b)).overflowing_add(c)),
        "mad_i64_i32" => each(|a: i32, b: i32, c: i64| {
            let sum = i128::from(a) * i128::from(b) + i128::from(c);
            (sum as i64, sum < 0)
        }),
        _ => return None,
    })
}

fn ordering<T: Value + Ord>(stem: &str) -> Option<Operation> {
    Some(match stem {
        "min" => each(T::min),
        "max" => each(T::max),
        "min3" => each(|a: T, b, c| a.min(b).min(c)),
        "max3" => each(|a: T, b, c| a.max(b).max(c)),
        "minmax" => each(|a: T, b, c| a.min(b).max(c)),
        "maxmin" => each(|a: T, b, c| a.max(b).min(c)),
        "med3" => each(|a: T, b, c| a.min(b).max(a.max(b).min(c))),
        _ => return None,
    })
}

pub(super) fn add_with_carry(a: u32, b: u32, carry: bool) -> (u32, bool) {
    let sum = u64::from(a) + u64::from(b) + u64::from(carry);
    (sum as u32, sum >> 32 != 0)
}

pub(super) fn subtract_with_borrow(a: u32, b: u32, borrow: bool) -> (u32, bool) {
    let difference = i64::from(a) - i64::from(b) - i64::from(borrow);
    (difference as u32, difference < 0)
}

fn unsigned_24(a: u32, b: u32) -> u64 {
    u64::from(a & 0xff_ffff) * u64::from(b & 0xff_ffff)
}

fn signed_24(a: i32, b: i32) -> i64 {
    i64::from(a << 8 >> 8) * i64::from(b << 8 >> 8)
}
