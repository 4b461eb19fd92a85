//! Arithmetic on two values at once.

use half::f16;

use super::float;
use super::lanes::{Operation, each, each_fast};
use super::value::{Float, Value};

pub(super) fn operation(name: &str) -> Option<Operation> {
    Some(match name.strip_prefix("pk_")? {
        "add_f16" => pairwise(float::add::<f16>),
        "mul_f16" => pairwise(float::multiply::<f16>),
        "min_f16" => pairwise(float::min::<f16>),
        "max_f16" => pairwise(float::max::<f16>),
        "min_num_f16" => pairwise(float::min_number::<f16>),
        "max_num_f16" => pairwise(float::max_number::<f16>),
        "minimum_f16" => pairwise(float::minimum::<f16>),
        "maximum_f16" => pairwise(float::maximum::<f16>),
        "add_f32" => each(|a: [f32; 2], b: [f32; 2]| [a[0] + b[0], a[1] + b[1]]),
        "mul_f32" => each(|a: [f32; 2], b: [f32; 2]| [a[0] * b[0], a[1] * b[1]]),
        "fma_f32" => each_fast(|a: [f32; 2], b: [f32; 2], c: [f32; 2]| {
            [a[0].mul_add(b[0], c[0]), a[1].mul_add(b[1], c[1])]
        }),
        "mov_b32" => each(|a: [f32; 2], b: [f32; 2]| [a[0], b[0]]).ignoring_denormal_mode(),
        "fma_f16" | "fmac_f16" => pairwise_of_three(f16::fused),
        "add_u16" | "add_i16" => pairwise(u16::wrapping_add),
        "sub_u16" | "sub_i16" => pairwise(u16::wrapping_sub),
        "mul_lo_u16" => pairwise(u16::wrapping_mul),
        "mad_u16" | "mad_i16" => {
            pairwise_of_three(|a: u16, b, c| a.wrapping_mul(b).wrapping_add(c))
        }
        "min_u16" => pairwise(u16::min),
        "max_u16" => pairwise(u16::max),
        "min_i16" => pairwise(i16::min),
        "max_i16" => pairwise(i16::max),
        "lshlrev_b16" => pairwise(|by: u16, a| a.wrapping_shl(by.into())),
        "lshrrev_b16" => pairwise(|by: u16, a| a.wrapping_shr(by.into())),
        "ashrrev_i16" => pairwise(|by: i16, a| a.wrapping_shr(by as u32)),
        _ => return None,
    })
}

/// What the `clamp` bit makes of an integer instruction.
pub(super) fn saturating(name: &str) -> Option<Operation> {
    Some(match name {
        "pk_add_u16" => pairwise(u16::saturating_add),
        "pk_sub_u16" => pairwise(u16::saturating_sub),
        "pk_add_i16" => pairwise(i16::saturating_add),
        "pk_sub_i16" => pairwise(i16::saturating_sub),
        _ => return None,
    })
}

fn pairwise<T: Value>(function: fn(T, T) -> T) -> Operation {
    each(move |a: [T; 2], b: [T; 2]| [0, 1].map(|half| function(a[half], b[half])))
}

fn pairwise_of_three<T: Value>(function: fn(T, T, T) -> T) -> Operation {
    each(move |a: [T; 2], b: [T; 2], c: [T; 2]| {
        [0, 1].map(|half| function(a[half], b[half], c[half]))
    })
}
