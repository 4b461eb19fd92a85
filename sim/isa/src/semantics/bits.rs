//! Moves, logic, shifts and bit fields.

use super::lanes::{Operation, each};
use super::value::{Flag, LaneIndex};

pub(super) fn operation(name: &str) -> Option<Operation> {
    Some(match name {
        "mov_b32" | "accvgpr_read_b32" | "accvgpr_write_b32" | "accvgpr_mov_b32" => {
            each(|a: u32| a)
        }
        "mov_b64" => each(|a: u64| a),
        "mov_b16" => each(|a: u16| a),
        "cndmask_b32" => each(|a: u32, b: u32, Flag(second)| if second { b } else { a }),
        "cndmask_b16" => each(|a: u16, b: u16, Flag(second)| if second { b } else { a }),
        "not_b32" => each(|a: u32| !a),
        "not_b16" => each(|a: u16| !a),
        "and_b32" => each(|a: u32, b: u32| a & b),
        "and_b16" => each(|a: u16, b: u16| a & b),
        "or_b32" => each(|a: u32, b: u32| a | b),
        "or_b16" => each(|a: u16, b: u16| a | b),
        "xor_b32" => each(|a: u32, b: u32| a ^ b),
        "xor_b16" => each(|a: u16, b: u16| a ^ b),
        "xnor_b32" => each(|a: u32, b: u32| !(a ^ b)),
        "or3_b32" => each(|a: u32, b: u32, c: u32| a | b | c),
        "xor3_b32" => each(|a: u32, b: u32, c: u32| a ^ b ^ c),
        "and_or_b32" => each(|a: u32, b: u32, c: u32| a & b | c),
        "lshl_or_b32" => each(|a: u32, b, c: u32| a.wrapping_shl(b) | c),
        "lshlrev_b16" => each(|by: u16, a: u16| a.wrapping_shl(by.into())),
        "lshrrev_b16" => each(|by: u16, a: u16| a.wrapping_shr(by.into())),
        "ashrrev_i16" => each(|by: u16, a: i16| a.wrapping_shr(by.into())),
        "lshlrev_b32" => each(|by, a: u32| a.wrapping_shl(by)),
        "lshrrev_b32" => each(|by, a: u32| a.wrapping_shr(by)),
        "ashrrev_i32" => each(|by, a: i32| a.wrapping_shr(by)),
        "lshlrev_b64" => each(|by, a: u64| a.wrapping_shl(by)),
        "lshrrev_b64" => each(|by, a: u64| a.wrapping_shr(by)),
        "ashrrev_i64" => each(|by, a: i64| a.wrapping_shr(by)),
        "alignbit_b32" => each(|high, low, by: u32| (joined(high, low) >> (by % 32)) as u32),
        "alignbyte_b32" => each(|high, low, by: u32| (joined(high, low) >> (by % 4 * 8)) as u32),
        "bfe_u32" => each(|a: u32, at, width| a.wrapping_shr(at) & low_bits(width)),
        "bfe_i32" => {
            each(|a: i32, at, width: u32| sign_extend(a.wrapping_shr(at).into(), width % 32) as i32)
        }
        "bfi_b32" => each(|mask: u32, a: u32, b: u32| mask & a | !mask & b),
        "bfm_b32" => each(|width, at| low_bits(width).wrapping_shl(at)),
        "bfrev_b32" => each(u32::reverse_bits),
        "bcnt_u32_b32" => each(|a: u32, b| a.count_ones().wrapping_add(b)),
        "ffbh_u32" | "clz_i32_u32" => each(|a: u32| position(a.leading_zeros(), 32)),
        "ffbl_b32" | "ctz_i32_b32" => each(|a: u32| position(a.trailing_zeros(), 32)),
        "ffbh_i32" | "cls_i32" => each(|a: i32| position((a ^ a >> 31).leading_zeros(), 32)),
        "perm_b32" => each(permute_bytes),
        "mbcnt_lo_u32_b32" => each(|mask, sum, lane| count_below(joined(0, mask), sum, lane)),
        "mbcnt_hi_u32_b32" => each(|mask, sum, lane| count_below(joined(mask, 0), sum, lane)),
        _ => return None,
    })
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn low_bits(width: u32) -> u32 {
    1_u32.wrapping_shl(width) - 1
}

/// Reads the lowest `width` bits as a signed number. No bits are 0.
pub(super) fn sign_extend(value: i64, width: u32) -> i64 {
    let spare = 64_u32.saturating_sub(width);
    value.unbounded_shl(spare).unbounded_shr(spare)
}

/// The result of a search through `width` bits that passed `count` of them: -1 if that is all.
pub(super) fn position(count: u32, width: u32) -> u32 {
    if count < width { count } else { u32::MAX }
}

fn count_below(mask: u64, sum: u32, LaneIndex(lane): LaneIndex) -> u32 {
    (mask & (1_u64.wrapping_shl(lane) - 1)).count_ones().wrapping_add(sum)
}

fn permute_bytes(high: u32, low: u32, selectors: u32) -> u32 {
    let bytes = joined(high, low).to_le_bytes();
    u32::from_le_bytes(selectors.to_le_bytes().map(|selector| match usize::from(selector) {
        index @ 0..8 => bytes[index],
        sign @ 8..12 => (bytes[2 * (sign - 8) + 1].cast_signed() >> 7).cast_unsigned(),
        12 => 0,
        _ => 0xff,
    }))
}
