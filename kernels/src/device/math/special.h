// Hyperbolic functions, the error function, and what keeps its precision near 0.
// Each is within a few units in the last place. The series are Taylor's.
#pragma once
#include "floats.h"

DEVICE f32 logarithm_of_one_plus(f32 x) {
    f32 sum = 1 + x;
    // The quotient makes up for the rounding of the sum.
    return sum == 1 || x == infinity ? x : logarithm(sum) * (x / (sum - 1));
}

DEVICE f32 exponential_minus_one(f32 x) {
    f32 series = polynomial(x, 1.f / 2, 1.f / 6, 1.f / 24, 1.f / 120, 1.f / 720, 1.f / 5040, 1.f / 40320, 1.f / 362880, 1.f / 3628800);
    return x == 0 ? x : magnitude(x) < 0.7f ? x + x * x * series : exponential(x) - 1;
}

DEVICE f32 softplus(f32 x) { return (x < 0 ? 0 : x) + logarithm_of_one_plus(exponential(-magnitude(x))); }

// e^|x| / 2, which is still finite where e^|x| is not.
DEVICE f32 half_exponential(f32 x) {
    constexpr f32 half_of_e_to_16 = 0x1.0f2ebep22f;
    bool is_large = magnitude(x) > 80;
    return exponential(magnitude(x) - (is_large ? 16 : 0)) * (is_large ? half_of_e_to_16 : 0.5f);
}

DEVICE f32 hyperbolic_cosine(f32 x) {
    f32 half = half_exponential(x);
    return half + 0.25f * reciprocal(half);
}

DEVICE f32 hyperbolic_sine(f32 x) {
    f32 half = half_exponential(x), t = x * x;
    f32 series = x + x * t * polynomial(t, 1.f / 6, 1.f / 120, 1.f / 5040, 1.f / 362880, 1.f / 39916800);
    return magnitude(x) < 1 ? series : with_sign_of(half - 0.25f * reciprocal(half), x);
}

// Past this, the inverse hyperbolic sine and cosine are both ln 2x.
constexpr f32 large_for_inverses = 0x1p12f;

DEVICE f32 inverse_hyperbolic_sine(f32 x) {
    f32 size = magnitude(x), t = x * x;
    bool is_large = size > large_for_inverses;
    f32 result = logarithm_of_one_plus(is_large ? size - 1 : size + t / (1 + square_root(1 + t)));
    return with_sign_of(result + (is_large ? 0.693147181f : 0), x);
}

DEVICE f32 inverse_hyperbolic_cosine(f32 x) {
    f32 t = x - 1;
    bool is_large = x > large_for_inverses;
    f32 result = logarithm_of_one_plus(is_large ? t : t + square_root(t * (t + 2)));
    return x >= 1 ? result + (is_large ? 0.693147181f : 0) : not_a_number;
}

DEVICE f32 inverse_hyperbolic_tangent(f32 x) {
    return with_sign_of(0.5f * logarithm_of_one_plus(2 * magnitude(x) / (1 - magnitude(x))), x);
}

constexpr f32 two_over_root_pi = 1.12837917f;

DEVICE f32 error_function(f32 x) {
    f32 t = x * x;
    f32 series = polynomial(t, -1.f / 3, 1.f / 10, -1.f / 42, 1.f / 216, -1.f / 1320, 1.f / 9360, -1.f / 75600, 1.f / 685440,
                            -1.f / 6894720, 1.f / 76204800);
    f32 tail = 2 * Normal(-1.41421356f * magnitude(x)).cumulative;
    return magnitude(x) < 1 ? two_over_root_pi * (x + x * t * series) : with_sign_of(1 - tail, x);
}

// The approximation of GELU by tanh is x * sigmoid(inner).
struct TanhGelu {
    f32 inner;
    f32 slope; // of `inner`; finite, since 0 times it must be 0

    DEVICE explicit TanhGelu(f32 x)
        : inner(x * (1.59576912f + 0.0713548163f * x * x)), slope(1.59576912f + 0.214064449f * least(x * x, 1e30f)) {}
};

// A NaN stays one, and the upper bound wins.
DEVICE f32 clamp(f32 x, f32 lowest, f32 highest) {
    x = x < lowest ? lowest : x;
    return x > highest ? highest : x;
}

// As a ratio of polynomials in e^x. The product rule's two terms cancel near -1.2, and leave their errors.
DEVICE f32 mish_slope(f32 x) {
    f32 small = exponential(-magnitude(x));
    if (x < 0) {
        f32 ratio = 2 * reciprocal(2 + small * (2 + small));
        return (((0.25f * small + 1) * small + (1.5f + x)) * small + (1 + x)) * small * ratio * ratio;
    }
    f32 ratio = reciprocal(1 + 2 * small * (1 + small));
    return 1 + 2 * small * ratio * (2 * (x * small) * (1 + small) * ratio - small);
}
