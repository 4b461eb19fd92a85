//! Elementwise functions in f64, by the names that `hip-nn` gives them.

use std::f64::consts::SQRT_2;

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

/// The function of one element that is called `name`.
pub fn unary(name: &str) -> Option<Unary> {
    let on = |ranges, value| Unary { value, ranges, absolute_error: 0.0 };
    Some(match name {
        "abs" => on(&[[-9.0, 9.0]], f64::abs),
        "neg" => on(&[[-9.0, 9.0]], |x| -x),
        "exp" => on(&[[-80.0, 10.0]], f64::exp),
        "log" => on(&[[0.01, 6e4], [0.6, 1.5]], f64::ln),
        "sqrt" => on(&[[0.01, 100.0]], f64::sqrt),
        "relu" => on(&[[-9.0, 9.0]], |x| x.max(0.0)),
        // The distribution function's error is absolute, and is multiplied by x.
        "gelu" => Unary {
            absolute_error: 1e-6,
            ..on(&[[-7.0, 7.0]], |x| x * libm::erfc(-x / SQRT_2) / 2.0)
        },
        "sigmoid" => on(&[[-30.0, 30.0]], |x| 1.0 / (1.0 + (-x).exp())),
        "tanh" => on(&[[-9.0, 9.0], [-0.5, 0.5], [-0.001, 0.001]], f64::tanh),
        // Its slope passes through 0, as a difference of two terms near 1.
        "silu" => {
            Unary { absolute_error: 1e-7, ..on(&[[-30.0, 30.0]], |x| x / (1.0 + (-x).exp())) }
        }
        _ => return None,
    })
}

/// The function of two elements that is called `name`.
pub fn binary(name: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match name {
        "add" => |a, b| a + b,
        "sub" => |a, b| a - b,
        "mul" => |a, b| a * b,
        "div" => |a, b| a / b,
        "maximum" => f64::max,
        "minimum" => f64::min,
        _ => return None,
    })
}
