// Remainders of floats, and the quotients that go with them.
#pragma once
#include "floats.h"

// As C's fmod, which is exact: a long division of the fractions, by 8 bits at a time.
DEVICE f32 truncated_remainder(f32 a, f32 b) {
    if (!(magnitude(a) < infinity && magnitude(b) > 0)) return not_a_number;
    if (magnitude(a) < magnitude(b)) return a;
    auto exponent = [](f32 x) INLINE { return greatest(bits_of(x) >> 23 & 0xff, 1u); };
    auto fraction = [&](f32 x) INLINE { return (bits_of(x) & 0x7fffffff) - ((exponent(x) - 1) << 23); };
    u32 rest = fraction(a), left = exponent(a) - exponent(b);
    NO_UNROLL do {
        u32 step = least(left, 8u);
        rest = (rest << step) % fraction(b);
        left -= step;
    } while (left > 0);
    return with_sign_of(scaled(f32(rest), i32(exponent(b)) - 150), a);
}

// The quotient rounded down, and a remainder with the divisor's sign, as in Python.
struct Floored {
    f32 quotient;
    f32 remainder;

    DEVICE Floored(f32 a, f32 b) : remainder(truncated_remainder(a, b)) {
        // It is a whole number, but for its rounding.
        quotient = __builtin_rintf((a - remainder) / b);
        if (remainder != 0 && (remainder < 0) != (b < 0)) quotient -= 1, remainder += b;
        if (quotient == 0) quotient = with_sign_of(0, a / b);
        if (b == 0) quotient = a / b;
    }
};
