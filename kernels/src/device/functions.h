// Transcendental functions in f32, from the instructions that every target has. Each is within a few
// units in the last place, unless it says otherwise.
#pragma once
#include "arithmetic.h"

DEVICE f32 square_root(f32 x) { return __builtin_sqrtf(x); }

// Results below 2^-126 are zero.
DEVICE f32 exponential(f32 x) {
    constexpr f32 log2_e = 0x1.715476p0f, log2_e_rest = 0x1.4ae0c0p-26f, ln_2 = 0x1.62e430p-1f;
    f32 power = x * log2_e;
    // What rounding took from the power, which matters more as x grows.
    f32 lost = __builtin_fmaf(x, log2_e_rest, __builtin_fmaf(x, log2_e, -power));
    return power_of_two(power) * (magnitude(x) < 100 ? 1 + lost * ln_2 : 1);
}

// A positive number as 2^exponent * fraction, where the fraction is within a factor of root 2 of 1.
struct Binade {
    f32 exponent;
    f32 fraction;

    DEVICE explicit Binade(f32 x) {
        constexpr u32 root_of_half = 0x3f3504f3;
        bool is_tiny = x < 0x1p-126f;
        u32 bits = __builtin_bit_cast(u32, is_tiny ? x * 0x1p32f : x) - root_of_half;
        exponent = f32(i32(bits) >> 23) - (is_tiny ? 32 : 0);
        fraction = __builtin_bit_cast(f32, (bits & 0x7fffff) + root_of_half);
    }
};

// The hardware's logarithm has an absolute error near 1 on NVIDIA, so this sums a series.
DEVICE f32 logarithm(f32 x) {
    auto [exponent, fraction] = Binade(x);
    f32 s = (fraction - 1) * reciprocal(fraction + 1), t = s * s;
    f32 series = s * (2 + t * (2.f / 3 + t * (2.f / 5 + t * (2.f / 7 + t * (2.f / 9)))));
    f32 result = exponent * 0x1.62e430p-1f + series;
    if (x == 0) return -infinity;
    return x > 0 ? (x < infinity ? result : x) : __builtin_nanf("");
}

DEVICE f32 sigmoid(f32 x) {
    f32 small = exponential(-magnitude(x));
    return (x < 0 ? small : 1) * reciprocal(1 + small);
}

// In this form, it keeps its precision far from zero.
DEVICE f32 sigmoid_slope(f32 x) { return sigmoid(x) * sigmoid(-x); }

DEVICE f32 hyperbolic_tangent(f32 x) {
    f32 t = x * x;
    f32 series = x + x * t * (-1.f / 3 + t * (2.f / 15 + t * (-17.f / 315 + t * (62.f / 2835))));
    f32 small = exponential(-2 * magnitude(x));
    return magnitude(x) < 0.25f ? series : __builtin_copysignf((1 - small) * reciprocal(1 + small), x);
}

// The standard normal distribution at one point.
struct Normal {
    f32 density;
    f32 cumulative; // within 2e-7, by formula 26.2.17 of Abramowitz and Stegun

    DEVICE explicit Normal(f32 x) : density(0.398942280f * exponential(-0.5f * x * x)) {
        f32 t = reciprocal(1 + 0.2316419f * magnitude(x));
        f32 ratio = t * (0.319381530f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
        cumulative = x < 0 ? density * ratio : 1 - density * ratio;
    }
};
