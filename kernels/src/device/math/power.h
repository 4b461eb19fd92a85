// Powers, as C's pow. A result that f32 can hold is nearly always exact.
//
// The exponential multiplies its argument's error by up to 88, so the logarithm has twice the precision.
#pragma once
#include "floats.h"

// A number as a rounded part, and what the rounding left.
struct Pair {
    f32 high;
    f32 low;

    DEVICE static Pair product(f32 a, f32 b) {
        f32 high = a * b;
        // Or it may be fused into a later sum, unrounded.
        keep_in_register(high);
        return {high, __builtin_fmaf(a, b, -high)};
    }

    // For `large` of at least the magnitude of `small`, or 0.
    DEVICE static Pair sum(f32 large, f32 small) {
        keep_in_register(small);
        f32 high = large + small;
        return {high, small - (high - large)};
    }
};

// A whole number of up to 8 bits times the first is exact.
constexpr Pair precise_ln_2 = {0x1.62e4p-1f, 0x1.7f7d1cp-20f};

// Of a number that is positive and finite.
DEVICE Pair precise_logarithm(f32 x) {
    auto [exponent, fraction] = Binade(x);
    // ln((1 + s) / (1 - s)) is 2 s + 2 s^3 / 3 + ...
    Pair below = Pair::sum(2, fraction - 1);
    f32 inverse = reciprocal(below.high), s = (fraction - 1) * inverse;
    keep_in_register(s);
    f32 s_low = (__builtin_fmaf(-s, below.high, fraction - 1) - s * below.low) * inverse, t = s * s;
    Pair series = Pair::sum(2 * s, s * t * polynomial(t, 2.f / 3, 2.f / 5, 2.f / 7, 2.f / 9, 2.f / 11));
    Pair whole = Pair::sum(exponent * precise_ln_2.high, series.high);
    return Pair::sum(whole.high, whole.low + (series.low + s_low * (2 + 2 * t) + exponent * precise_ln_2.low));
}

// For a base that is positive and finite.
DEVICE f32 positive_power(f32 base, f32 exponent) {
    Pair log = precise_logarithm(base), y = Pair::product(log.high, exponent);
    f32 doublings = __builtin_rintf(y.high * 1.44269504f);
    Pair u = Pair::sum(y.high - doublings * precise_ln_2.high, y.low + log.low * exponent - doublings * precise_ln_2.low);
    f32 series = polynomial(u.high, 1.f / 2, 1.f / 6, 1.f / 24, 1.f / 120, 1.f / 720, 1.f / 5040, 1.f / 40320);
    f32 result = 1 + (u.high + (u.low + u.high * (u.low + u.high * series)));
    return magnitude(y.high) < 128 ? scaled(result, i32(doublings)) : y.high < 0 ? 0 : infinity;
}

DEVICE f32 power(f32 base, f32 exponent) {
    if (exponent == 2) return base * base;
    f32 size = magnitude(base), result = positive_power(size, exponent);
    if (size == 0 || size == infinity) result = (size == 0) == (exponent < 0) ? infinity : 0;
    if (size == 1) result = 1;
    bool is_whole = __builtin_truncf(exponent) == exponent;
    if (is_whole && __builtin_truncf(exponent / 2) != exponent / 2) result = with_sign_of(result, base);
    if ((!is_whole && base < 0 && size < infinity) || base != base || exponent != exponent) result = not_a_number;
    return base == 1 || exponent == 0 ? 1 : result;
}
