//! Sums over the pieces of two registers: dot products and absolute differences.

use half::{bf16, f16};

use super::lanes::{Operation, each};
use super::value::{Float, flush, flush_half};
use crate::decode::Instruction;
use crate::{Feature, Processor};

pub(super) fn operation(name: &str, processor: Processor) -> Option<Operation> {
    let product = |a: f16, b: f16| a.widen() * b.widen();
    Some(match name {
        "dot2_f32_f16" | "dot2c_f32_f16" if processor.has(Feature::ProductsFlushSubnormals) => {
            each(move |a: [f16; 2], b: [f16; 2], c: f32| {
                let [a, b] =
                    [a, b].map(|pair| pair.map(|x| f16::from_bits(flush_half(x.to_bits()))));
                flush((product(a[0], b[0]) + product(a[1], b[1]) + flush(c).widen()) as f32)
            })
        }
        "dot2_f32_f16" | "dot2c_f32_f16" | "dot2acc_f32_f16" => {
            each(move |a: [f16; 2], b: [f16; 2], c: f32| {
                (product(a[0], b[0]) + product(a[1], b[1]) + c.widen()) as f32
            })
        }
        "dot2_f16_f16" => each(move |a: [f16; 2], b: [f16; 2], c: f16| {
            f16::narrow(product(a[0], b[0]) + product(a[1], b[1]) + c.widen())
        }),
        "dot2_f32_bf16" | "dot2acc_f32_bf16" => each(|a: [u16; 2], b: [u16; 2], c: f32| {
            let [a, b] = [a, b].map(|pair| pair.map(|bits| bf16::from_bits(bits).to_f64()));
            (a[0] * b[0] + a[1] * b[1] + c.widen()) as f32
        }),
        "sad_u8" => differences(8, 0),
        "sad_hi_u8" => differences(8, 16),
        "sad_u16" => differences(16, 0),
        "msad_u8" => each(|a, b, c: u32| {
            let unmasked = pieces(a, 8, false).zip(pieces(b, 8, false)).filter(|&(_, b)| b != 0);
            c.wrapping_add(unmasked.map(|(a, b)| a.abs_diff(b) as u32).sum())
        }),
        _ => return None,
    })
}

/// An integer dot product, which saturates if the instruction has `clamp`.
pub(super) fn of_integers(name: &str, instruction: &Instruction) -> Option<Operation> {
    let (width, signs) = match name {
        "dot2_i32_i16" => (16, [true; 2]),
        "dot2_u32_u16" => (16, [false; 2]),
        "dot4_i32_i8" | "dot4c_i32_i8" => (8, [true; 2]),
        "dot4_u32_u8" => (8, [false; 2]),
        "dot4_i32_iu8" => (8, signed_factors(instruction)?),
        "dot8_i32_i4" => (4, [true; 2]),
        "dot8_u32_u4" => (4, [false; 2]),
        "dot8_i32_iu4" => (4, signed_factors(instruction)?),
        _ => return None,
    };
    let (is_signed, saturates) = (name.contains("_i32_"), instruction.clamp);
    let sum = move |a: u32, b: u32, c: u32| {
        let products =
            pieces(a, width, signs[0]).zip(pieces(b, width, signs[1])).map(|(a, b)| a * b);
        let sum = products.chain(pieces(c, 32, is_signed)).sum::<i64>();
        match (saturates, is_signed) {
            (true, true) => sum.clamp(i32::MIN.into(), i32::MAX.into()) as u32,
            (true, false) => sum.min(u32::MAX.into()) as u32,
            (false, _) => sum as u32,
        }
    };
    let joined = |[low, high]: [u16; 2]| u32::from(high) << 16 | u32::from(low);
    Some(match width {
        16 => each(move |a, b, c| sum(joined(a), joined(b), c)),
        _ => each(sum),
    })
}

/// Where the type is `iu`, a factor's `neg` bit says that it is signed.
fn signed_factors(instruction: &Instruction) -> Option<[bool; 2]> {
    let mut signs = instruction.sources().map(|source| source.neg);
    Some([signs.next()?, signs.next()?])
}

fn differences(width: u32, shift: u32) -> Operation {
    each(move |a, b, c: u32| {
        let pairs = pieces(a, width, false).zip(pieces(b, width, false));
        c.wrapping_add(pairs.map(|(a, b)| a.abs_diff(b) as u32).sum::<u32>() << shift)
    })
}

fn pieces(word: u32, width: u32, is_signed: bool) -> impl Iterator<Item = i64> {
    (0..32 / width).map(move |index| {
        let (top, spare) = (word << (32 - width * (index + 1)), 32 - width);
        if is_signed { (top.cast_signed() >> spare).into() } else { (top >> spare).into() }
    })
}
