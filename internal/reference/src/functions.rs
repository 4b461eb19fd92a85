//! Elementwise functions in f64 and in i128, by the names that `hip-nn` gives them.

use std::f64::consts::{PI, SQRT_2};

/// The first parameter of each function that has any.
pub const P: f64 = 0.25;
/// The second.
pub const Q: f64 = 1.5;

const AROUND_ZERO: &[[f64; 2]] = &[[-9.0, 9.0]];
const EVER_CLOSER: &[[f64; 2]] = &[[-9.0, 9.0], [-0.5, 0.5], [-0.001, 0.001]];
const WIDE: &[[f64; 2]] = &[[-30.0, 30.0]];
const POSITIVE: &[[f64; 2]] = &[[0.01, 100.0]];
const INSIDE_ONE: &[[f64; 2]] = &[[-0.97, 0.97], [-0.001, 0.001]];
const TURNS: &[[f64; 2]] = &[[-7.0, 7.0], [-6e4, 6e4]];

/// A function of one element.
#[derive(Clone, Copy)]
pub struct Unary {
    /// Its value.
    pub value: fn(f64) -> f64,
    /// The intervals on which it is tried.
    pub ranges: &'static [[f64; 2]],
    /// How far a kernel may be off, beyond its relative error.
    pub absolute_error: f64,
}

impl Unary {
    /// Its slope at `x`, by differences. `None` at a corner or a jump.
    pub fn slope(&self, x: f64) -> Option<f64> {
        let step = (1e-4 * x.abs().clamp(0.01, 1.0)).log2().floor().exp2();
        let [far_left, left, centre, right, far_right] =
            [-2.0, -1.0, 0.0, 1.0, 2.0].map(|steps| (self.value)(x + steps * step));
        let slope = (8.0 * (right - left) - (far_right - far_left)) / (12.0 * step);
        // A smooth function is nearly a cubic here, and a cubic's fourth difference is 0.
        let fourth = (far_left + far_right) - 4.0 * (left + right) + 6.0 * centre;
        (fourth.abs() / step <= 1e-5 * slope.abs() + 1e-8 * centre.abs()).then_some(slope)
    }

    fn off_by(self, absolute_error: f64) -> Self {
        Self { absolute_error, ..self }
    }
}

fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

fn softplus(x: f64) -> f64 {
    x.exp().ln_1p()
}

fn hard_sigmoid(x: f64) -> f64 {
    (x / 6.0 + 0.5).clamp(0.0, 1.0)
}

/// The function of one float that is called `name`.
pub fn unary(name: &str) -> Option<Unary> {
    let on = |ranges, value| Unary { value, ranges, absolute_error: 0.0 };
    Some(match name {
        "abs" => on(AROUND_ZERO, f64::abs),
        "neg" => on(AROUND_ZERO, |x| -x),
        "exp" => on(&[[-80.0, 10.0]], f64::exp),
        "log" => on(&[[0.01, 6e4], [0.6, 1.5]], f64::ln),
        "sqrt" => on(POSITIVE, f64::sqrt),
        "relu" => on(AROUND_ZERO, |x| x.max(0.0)),
        // The distribution function's error is absolute, and is multiplied by x.
        "gelu" => on(&[[-7.0, 7.0]], |x| x * libm::erfc(-x / SQRT_2) / 2.0).off_by(1e-6),
        "sigmoid" => on(WIDE, sigmoid),
        "tanh" => on(EVER_CLOSER, f64::tanh),
        // The slopes of these three pass through 0, as a difference of two terms.
        "silu" => on(WIDE, |x| x * sigmoid(x)).off_by(1e-7),
        "mish" => on(WIDE, |x| x * softplus(x).tanh()).off_by(1e-7),
        "gelu_tanh" => on(&[[-7.0, 7.0]], |x| {
            x * (1.0 + ((2.0 / PI).sqrt() * (x + 0.044715 * x.powi(3))).tanh()) / 2.0
        })
        .off_by(1e-7),
        "leaky_relu" => on(AROUND_ZERO, |x| x.max(P * x)),
        "elu" => on(EVER_CLOSER, |x| if x > 0.0 { x } else { P * x.exp_m1() }),
        "hard_sigmoid" => on(AROUND_ZERO, hard_sigmoid),
        "hard_swish" => on(AROUND_ZERO, |x| x * hard_sigmoid(x)),
        "softplus" => on(WIDE, softplus),
        "log_sigmoid" => on(WIDE, |x| -softplus(-x)),
        "clamp" => on(&[[-1.0, 3.0]], |x| x.clamp(P, Q)),
        "pow" => on(POSITIVE, |x| x.powf(P)),
        "reciprocal" => on(&[[0.01, 100.0], [-9.0, -0.1]], f64::recip),
        "rsqrt" => on(POSITIVE, |x| x.powf(-0.5)),
        "expm1" => on(EVER_CLOSER, f64::exp_m1),
        "log1p" => on(&[[-0.97, 9.0], [-0.001, 0.001], [9.0, 6e4]], f64::ln_1p),
        "erf" => on(&[[-5.0, 5.0], [-0.001, 0.001]], libm::erf),
        "sign" => on(AROUND_ZERO, |x| if x == 0.0 { 0.0 } else { x.signum() }),
        "floor" => on(AROUND_ZERO, f64::floor),
        "ceil" => on(AROUND_ZERO, f64::ceil),
        "round" => on(AROUND_ZERO, f64::round_ties_even),
        "trunc" => on(AROUND_ZERO, f64::trunc),
        "sin" => on(TURNS, f64::sin),
        "cos" => on(TURNS, f64::cos),
        "tan" => on(&[[-1.55, 1.55], [990.0, 991.0]], f64::tan),
        "asin" => on(INSIDE_ONE, f64::asin),
        "acos" => on(INSIDE_ONE, f64::acos),
        "atan" => on(EVER_CLOSER, f64::atan),
        "sinh" => on(EVER_CLOSER, f64::sinh),
        "cosh" => on(EVER_CLOSER, f64::cosh),
        "asinh" => on(&[[-9.0, 9.0], [-0.001, 0.001], [9.0, 6e4]], f64::asinh),
        "acosh" => on(&[[1.03, 9.0], [9.0, 6e4]], f64::acosh),
        "atanh" => on(INSIDE_ONE, f64::atanh),
        _ => return None,
    })
}

/// A function of two floats.
#[derive(Clone, Copy)]
pub struct Binary {
    /// Its value.
    pub value: fn(f64, f64) -> f64,
    /// How many roundings to f32 a kernel may be off.
    pub roundings: f64,
}

/// The function of two floats that is called `name`.
pub fn binary(name: &str) -> Option<Binary> {
    let within = |roundings, value| Binary { value, roundings };
    Some(match name {
        "add" => within(1.0, |a, b| a + b),
        "sub" => within(1.0, |a, b| a - b),
        "mul" => within(1.0, |a, b| a * b),
        "div" => within(1.0, |a, b| a / b),
        "maximum" => within(0.0, f64::max),
        "minimum" => within(0.0, f64::min),
        "floor_div" => within(1.0, |a, b| (a / b).floor()),
        "remainder" => within(1.0, |a, b| a % b + if a % b * b < 0.0 { b } else { 0.0 }),
        "fmod" => within(0.0, |a, b| a % b),
        "pow" => within(8.0, f64::powf),
        "atan2" => within(8.0, f64::atan2),
        "prelu" => within(1.0, |a, b| if a > 0.0 { a } else { a * b }),
        "silu_mul" => within(8.0, |a, b| a * sigmoid(a) * b),
        _ => return None,
    })
}

/// The function of one integer that is called `name`. Its value is yet to be wrapped to their type.
pub fn unary_of_integers(name: &str) -> Option<fn(i128) -> i128> {
    Some(match name {
        "abs" => i128::abs,
        "neg" => |x| -x,
        "relu" => |x| x.max(0),
        "sign" => i128::signum,
        "floor" | "ceil" | "round" | "trunc" => |x| x,
        "not" => |x| !x,
        _ => return None,
    })
}

/// The same for two integers. A divisor must not be 0.
pub fn binary_of_integers(name: &str) -> Option<fn(i128, i128) -> i128> {
    fn remainder(a: i128, b: i128) -> i128 {
        (a % b + b) % b
    }
    Some(match name {
        "add" => |a, b| a + b,
        "sub" => |a, b| a - b,
        "mul" => |a, b| a * b,
        "div" => |a, b| a / b,
        "maximum" => i128::max,
        "minimum" => i128::min,
        "floor_div" => |a, b| (a - remainder(a, b)) / b,
        "remainder" => remainder,
        "fmod" => |a, b| a % b,
        "pow" => |a, b| match b {
            ..0 if a.abs() != 1 => 0,
            _ => (0..64).rev().fold(1, |power: i128, bit| {
                power.wrapping_mul(power).wrapping_mul(if b.abs() >> bit & 1 == 1 { a } else { 1 })
            }),
        },
        "and" => |a, b| a & b,
        "or" => |a, b| a | b,
        "xor" => |a, b| a ^ b,
        "shift_left" => |a, b| if (0..64).contains(&b) { a << b } else { 0 },
        "shift_right" => |a, b| a >> if (0..64).contains(&b) { b } else { 64 },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_corners_and_jumps_have_no_slope() {
        let slope = |name, x| unary(name).unwrap().slope(x);
        assert_eq!([slope("elu", 1.85e-6), slope("relu", 0.0), slope("floor", 2.0)], [None; 3]);
        for name in
            ["exp", "log", "tanh", "erf", "sin", "tan", "atanh", "acosh", "mish", "reciprocal"]
        {
            for &[low, high] in unary(name).unwrap().ranges {
                let points = (0..=100).map(|at| low + (high - low) * f64::from(at) / 100.0);
                assert_eq!(points.filter(|&x| slope(name, x).is_none()).count(), 0, "{name}");
            }
        }
    }
}
