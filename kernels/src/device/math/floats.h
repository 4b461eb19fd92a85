// Small tools for the functions in this folder.
#pragma once
#include "../functions.h"

constexpr f32 not_a_number = __builtin_nanf("");

DEVICE u32 bits_of(f32 x) { return __builtin_bit_cast(u32, x); }
DEVICE f32 with_sign_of(f32 x, f32 sign) { return __builtin_copysignf(x, sign); }
DEVICE bool has_sign_bit(f32 x) { return bits_of(x) >> 31; }

// The polynomial whose coefficients follow, from the constant one up.
DEVICE f32 polynomial(f32, f32 last) { return last; }
template <class... Rest> DEVICE f32 polynomial(f32 x, f32 first, f32 second, Rest... rest) {
    return __builtin_fmaf(x, polynomial(x, second, rest...), first);
}

// x * 2^exponent, for an exponent within 252 of 0.
DEVICE f32 scaled(f32 x, i32 exponent) {
    auto factor = [](i32 power) INLINE { return __builtin_bit_cast(f32, (power + 127) << 23); };
    return x * factor(exponent / 2) * factor(exponent - exponent / 2);
}
