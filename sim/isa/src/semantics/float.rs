//! Floating-point arithmetic. NaNs are treated as in IEEE mode, which compute kernels run in.

use std::f64::consts::TAU;

use half::f16;

use super::lanes::{Operation, each, each_fast};
use super::mnemonic::split_type;
use super::value::{Float, flush};
use super::{division, trigonometry};
use crate::{Feature, Processor, Rounding};

pub(super) fn operation(name: &str, processor: Processor, rounding: Rounding) -> Option<Operation> {
    let approximation = |function| approximation(function, rounding);
    let operation = match name {
        "mad_f32" | "mac_f32" | "madak_f32" | "madmk_f32" | "mad_mix_f32" => {
            each_fast(multiply_add).ignoring_denormal_mode()
        }
        "mad_mixlo_f16" | "mad_mixhi_f16" => each(|a, b, c| f16::from_f32(multiply_add(a, b, c))),
        "mad_f16" | "mad_legacy_f16" | "mac_f16" | "madak_f16" | "madmk_f16" => {
            each(|a: f16, b: f16, c: f16| a * b + c)
        }
        "fma_legacy_f16" => each(f16::fused),
        "mul_legacy_f32" | "mul_dx9_zero_f32" => {
            each(|a: f32, b: f32| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
        }
        "mad_legacy_f32" | "mac_legacy_f32" => each(|a: f32, b: f32, c: f32| {
            if flush(a) == 0.0 || flush(b) == 0.0 { 0.0 + flush(c) } else { multiply_add(a, b, c) }
        }),
        "fma_legacy_f32" | "fmac_legacy_f32" | "fma_dx9_zero_f32" | "fmac_dx9_zero_f32" => {
            each(|a: f32, b: f32, c: f32| if a == 0.0 || b == 0.0 { c } else { a.mul_add(b, c) })
        }
        "trig_preop_f64" => each(trigonometry::segment_of_two_over_pi),
        "rcp_f32" | "rcp_iflag_f32" => approximation(f64::recip),
        "rsq_f32" => approximation(|a| a.sqrt().recip()),
        "sqrt_f32" => approximation(f64::sqrt),
        "exp_f32" => approximation(libm::exp2),
        "log_f32" => approximation(libm::log2),
        "ldexp_f16" => each(|a: f16, exponent: i16| a.scaled(exponent.into())),
        "frexp_exp_i16_f16" => each(|a: f16| split_exponent(a).1 as i16),
        "frexp_exp_i32_f32" => each(|a: f32| split_exponent(a).1),
        "frexp_exp_i32_f64" => each(|a: f64| split_exponent(a).1),
        "fma_mix_f32" => each_fast(f32::fused),
        "fma_mixlo_f16" | "fma_mixhi_f16" => each(|a, b, c| f16::from_f32(f32::fused(a, b, c))),
        _ => match split_type(name)? {
            (stem, "f16") => of_any_width::<f16>(stem)?,
            (stem, "f32") => of_any_width::<f32>(stem)?,
            (stem, "f64") => of_any_width::<f64>(stem)?,
            _ => return None,
        },
    };
    let only_selects = ["min", "max", "med"].iter().any(|stem| name.starts_with(stem));
    let keeps_denormals = only_selects && !processor.has(Feature::MinMaxDenormalModes);
    Some(if keeps_denormals { operation.ignoring_denormal_mode() } else { operation })
}

/// Never fused, and blind to denormals in every mode.
#[inline(always)]
fn multiply_add(a: f32, b: f32, c: f32) -> f32 {
    flush(flush(flush(a) * flush(b)) + flush(c))
}

fn of_any_width<T: Float>(stem: &str) -> Option<Operation> {
    Some(match stem {
        "add" => each(add::<T>),
        "sub" => each(|a: T, b: T| T::narrow(a.widen() - b.widen())),
        "subrev" => each(|a: T, b: T| T::narrow(b.widen() - a.widen())),
        "mul" => each(multiply::<T>),
        "fma" | "fmac" | "fmaak" | "fmamk" => each_fast(T::fused),
        "med3" => each(|a: T, b, c| median(a, b, c, min, max)),
        "med3_num" => each(|a: T, b, c| median(a, b, c, min_number, max_number)),
        "floor" => unary::<T>(f64::floor),
        "ceil" => unary::<T>(f64::ceil),
        "trunc" => unary::<T>(f64::trunc),
        "rndne" => unary::<T>(f64::round_ties_even),
        "rcp" => unary::<T>(f64::recip),
        "rsq" => unary::<T>(|a| a.sqrt().recip()),
        "sqrt" => unary::<T>(f64::sqrt),
        "exp" => unary::<T>(libm::exp2),
        "log" => unary::<T>(libm::log2),
        // The angle is in turns.
        "sin" => unary::<T>(|a| libm::sin(a.fract() * TAU)),
        "cos" => unary::<T>(|a| libm::cos(a.fract() * TAU)),
        "fract" => each(fraction::<T>),
        "ldexp" => each(T::scaled),
        "frexp_mant" => each(|a: T| split_exponent(a).0),
        "div_scale" => each(division::scale::<T>).ignoring_denormal_mode(),
        "div_fmas" => each(division::fused_and_rescaled::<T>).ignoring_denormal_mode(),
        "div_fixup" | "div_fixup_legacy" => each(division::fix_up::<T>),
        _ => match stem.strip_suffix("_num") {
            Some(stem) => selection(stem, min_number::<T>, max_number::<T>)?,
            None if stem.contains("imum") => {
                selection(&stem.replace("imum", ""), minimum::<T>, maximum::<T>)?
            }
            None => selection(stem, min::<T>, max::<T>)?,
        },
    })
}

/// The instructions that are made of one kind of minimum and maximum.
fn selection<T: Float>(stem: &str, min: fn(T, T) -> T, max: fn(T, T) -> T) -> Option<Operation> {
    let of_two = |only: fn(T, T) -> T| each(only);
    let of_three =
        |first: fn(T, T) -> T, second: fn(T, T) -> T| each(move |a, b, c| second(first(a, b), c));
    Some(match stem {
        "min" => of_two(min),
        "max" => of_two(max),
        "min3" => of_three(min, min),
        "max3" => of_three(max, max),
        "minmax" => of_three(min, max),
        "maxmin" => of_three(max, min),
        _ => return None,
    })
}

fn unary<T: Float>(function: fn(f64) -> f64) -> Operation {
    each(move |a: T| T::narrow(function(a.widen())))
}

/// The hardware is within one unit in the last place, and has no denormals.
fn approximation(function: fn(f64) -> f64, rounding: Rounding) -> Operation {
    each(move |a: f32| {
        let exact = function(flush(a).into());
        let nearest = exact as f32;
        flush(match rounding {
            _ if !nearest.is_normal() => nearest,
            Rounding::Up if f64::from(nearest) < exact => nearest.next_up(),
            Rounding::Down if f64::from(nearest) > exact => nearest.next_down(),
            _ => nearest,
        })
    })
}

pub(super) fn add<T: Float>(a: T, b: T) -> T {
    T::narrow(a.widen() + b.widen())
}

pub(super) fn multiply<T: Float>(a: T, b: T) -> T {
    T::narrow(a.widen() * b.widen())
}

/// A signalling NaN wins, and a quiet one loses.
pub(super) fn min<T: Float>(a: T, b: T) -> T {
    nan_if(a.is_signalling() || b.is_signalling(), min_number(a, b))
}

pub(super) fn max<T: Float>(a: T, b: T) -> T {
    nan_if(a.is_signalling() || b.is_signalling(), max_number(a, b))
}

/// Any NaN wins.
pub(super) fn minimum<T: Float>(a: T, b: T) -> T {
    nan_if(a.widen().is_nan() || b.widen().is_nan(), min_number(a, b))
}

pub(super) fn maximum<T: Float>(a: T, b: T) -> T {
    nan_if(a.widen().is_nan() || b.widen().is_nan(), max_number(a, b))
}

/// Any NaN loses.
pub(super) fn min_number<T: Float>(a: T, b: T) -> T {
    select(a, b, a.widen().total_cmp(&b.widen()).is_le())
}

pub(super) fn max_number<T: Float>(a: T, b: T) -> T {
    select(a, b, a.widen().total_cmp(&b.widen()).is_ge())
}

fn nan_if<T: Float>(is_nan: bool, otherwise: T) -> T {
    if is_nan { T::narrow(f64::NAN) } else { otherwise }
}

fn select<T: Float>(a: T, b: T, prefers_first: bool) -> T {
    let takes_first = b.widen().is_nan() || (prefers_first && !a.widen().is_nan());
    let chosen = if takes_first { a } else { b };
    nan_if(chosen.is_signalling(), chosen)
}

fn median<T: Float>(a: T, b: T, c: T, min: fn(T, T) -> T, max: fn(T, T) -> T) -> T {
    match [a, b, c].iter().any(|value| value.widen().is_nan()) {
        true => min(min(a, b), c),
        false => max(min(a, b), min(max(a, b), c)),
    }
}

/// Stays below 1 even where the exact fraction would round up to it.
fn fraction<T: Float>(a: T) -> T {
    let fraction = T::narrow(a.widen() - a.widen().floor());
    if fraction.widen() == 1.0 { T::from_lane(fraction.to_lane() - 1) } else { fraction }
}

fn split_exponent<T: Float>(a: T) -> (T, i32) {
    let (mantissa, exponent) = libm::frexp(a.widen());
    if a.widen().is_finite() { (T::narrow(mantissa), exponent) } else { (a, 0) }
}
