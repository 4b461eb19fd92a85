//! Conversions. Like Rust's `as`, those to integers saturate, and turn a NaN into 0.

use half::f16;

use super::lanes::{Operation, each};
use super::value::Float;

pub(super) fn operation(name: &str) -> Option<Operation> {
    Some(match name {
        "cvt_f32_i32" => each(|a: i32| a as f32),
        "cvt_f32_u32" => each(|a: u32| a as f32),
        "cvt_f32_f16" => each(f16::to_f32),
        "cvt_hi_f32_f16" => each(|pair: [f16; 2]| pair[1].to_f32()),
        "cvt_f32_f64" => each(|a: f64| a as f32),
        "cvt_f32_ubyte0" => byte_to_float(0),
        "cvt_f32_ubyte1" => byte_to_float(1),
        "cvt_f32_ubyte2" => byte_to_float(2),
        "cvt_f32_ubyte3" => byte_to_float(3),
        "cvt_f64_i32" => each(|a: i32| f64::from(a)),
        "cvt_f64_u32" => each(|a: u32| f64::from(a)),
        "cvt_f64_f32" => each(|a: f32| f64::from(a)),
        "cvt_f16_f32" => each(f16::from_f32),
        "cvt_f16_i16" => each(|a: i16| f16::from_f32(a.into())),
        "cvt_f16_u16" => each(|a: u16| f16::from_f32(a.into())),
        "cvt_i32_f32" => each(|a: f32| a as i32),
        "cvt_u32_f32" => each(|a: f32| a as u32),
        "cvt_i32_f64" => each(|a: f64| a as i32),
        "cvt_u32_f64" => each(|a: f64| a as u32),
        "cvt_i16_f16" => each(|a: f16| a.to_f32() as i16),
        "cvt_u16_f16" => each(|a: f16| a.to_f32() as u16),
        "cvt_i32_i16" => each(|a: i16| i32::from(a)),
        "cvt_u32_u16" => each(|a: u16| u32::from(a)),
        "cvt_flr_i32_f32" | "cvt_floor_i32_f32" => each(|a: f32| a.floor() as i32),
        "cvt_rpi_i32_f32" | "cvt_nearest_i32_f32" => each(|a: f32| (a + 0.5).floor() as i32),
        "cvt_pkrtz_f16_f32" | "cvt_pk_rtz_f16_f32" => each(|a, b| [a, b].map(toward_zero)),
        "cvt_pk_u16_u32" => each(|a: u32, b: u32| [a, b].map(|value| value.min(0xffff) as u16)),
        "cvt_pk_i16_i32" => {
            each(|a: i32, b: i32| [a, b].map(|value| value.clamp(-0x8000, 0x7fff) as i16))
        }
        "cvt_pk_i16_f32" => each(|a: f32, b: f32| [a as i16, b as i16]),
        "cvt_pk_u16_f32" => each(|a: f32, b: f32| [a as u16, b as u16]),
        "sat_pk_u8_i16" => {
            each(|pair: [i16; 2]| u16::from_le_bytes(pair.map(|half| half.clamp(0, 255) as u8)))
        }
        "pack_b32_f16" => each(|low: f16, high: f16| [low, high]),
        _ => return None,
    })
}

fn byte_to_float(index: u32) -> Operation {
    each(move |a: u32| f32::from((a >> (8 * index)) as u8))
}

fn toward_zero(value: f32) -> f16 {
    let nearest = f16::from_f32(value);
    let went_outwards = nearest.widen().abs() > value.widen().abs();
    f16::from_bits(nearest.to_bits() - u16::from(went_outwards))
}
