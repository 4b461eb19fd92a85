//! The three helpers around the Newton iteration that a compiler emits for `a / b`.

use super::value::{Flag, Float};

/// The power of two by which operands near the ends of the range are moved inwards.
fn step<T: Float>() -> i32 {
    if size_of::<T>() == 8 { 128 } else { 64 }
}

/// Scales `value`, which is one of the other two, so that the iteration meets no denormal.
///
/// The flag says that only one of the two is scaled, so that the quotient must be scaled back.
pub(super) fn scale<T: Float>(value: T, denominator: T, numerator: T) -> (T, bool) {
    let up = value.scaled(step::<T>());
    let down = value.scaled(-step::<T>());
    let only = |chosen: T, scaled: T| (if value == chosen { scaled } else { value }, true);
    let spread = numerator.biased_exponent() - denominator.biased_exponent();
    let smallest_normal = libm::scalbn(1.0, 1 - T::MAX_EXPONENT);
    let reciprocal_is_tiny = denominator.widen().recip().abs() < smallest_normal;
    let quotient_is_tiny = (numerator.widen() / denominator.widen()).abs() < smallest_normal;
    if numerator.widen() == 0.0 || denominator.widen() == 0.0 {
        (T::narrow(f64::NAN), false)
    } else if spread >= (T::MAX_EXPONENT + 1) / 4 * 3 {
        only(denominator, up)
    } else if denominator.is_denormal() {
        (up, false)
    } else if reciprocal_is_tiny && quotient_is_tiny {
        only(denominator, down)
    } else if reciprocal_is_tiny {
        (down, false)
    } else if quotient_is_tiny {
        only(numerator, up)
    } else if numerator.biased_exponent() <= T::MANTISSA_BITS + i32::from(size_of::<T>() == 8) {
        (up, false)
    } else {
        (value, false)
    }
}

/// The iteration's last step, `a * b + quotient`, scaled back if flagged and rounded once.
pub(super) fn fused_and_rescaled<T: Float>(a: T, b: T, quotient: T, Flag(is_scaled): Flag) -> T {
    let sum = T::fused(a, b, quotient);
    if !is_scaled {
        return sum;
    }
    if quotient.widen().abs() >= 1.0 {
        return sum.scaled(step::<T>());
    }
    // The result may be denormal. If the rounded sum lies midway between two denormals, what the
    // rounding dropped decides which is nearer.
    let result = sum.scaled(-step::<T>());
    let overshoot = result.scaled(step::<T>()).widen() - sum.widen();
    let half_denormal = libm::scalbn(1.0, step::<T>() - T::MAX_EXPONENT - T::MANTISSA_BITS);
    let dropped = a.widen().mul_add(b.widen(), quotient.widen() - sum.widen());
    if overshoot.abs() == half_denormal && dropped != 0.0 && (dropped < 0.0) == (overshoot > 0.0) {
        T::narrow(sum.widen() - overshoot).scaled(-step::<T>())
    } else {
        result
    }
}

/// Gives the quotient its sign, and replaces it where an operand is special or it is out of range.
pub(super) fn fix_up<T: Float>(quotient: T, denominator: T, numerator: T) -> T {
    let spread = numerator.biased_exponent() - denominator.biased_exponent();
    let exact = numerator.widen() / denominator.widen();
    let is_special = |value: T| value.widen() == 0.0 || !value.widen().is_finite();
    let magnitude = if is_special(numerator) || is_special(denominator) {
        exact
    } else if spread < -(T::MAX_EXPONENT + T::MANTISSA_BITS) {
        0.0
    } else if quotient.widen().is_nan() {
        // The iteration overflowed.
        f64::INFINITY
    } else {
        quotient.widen()
    };
    T::narrow(magnitude.copysign(exact))
}
