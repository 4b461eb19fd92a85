// Rounds to bfloat16, once, to nearest and to even on a tie. It works on the bits, since clang 14 has no such type.
#pragma once

#include "bits.h"

namespace __hip {

// The quotient of `value` by 2 to the power `shift`, which is at least 1.
template <class T> __HIP_INLINE T shift_to_nearest(T value, int shift) {
    return (value + (T(1) << (shift - 1)) - 1 + (value >> shift & 1)) >> shift;
}

__HIP_INLINE unsigned short bfloat16_bits(float x) {
    unsigned bits = __float_as_uint(x);
    // Rounding could carry a NaN's payload into its exponent, or drop all of it.
    bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    return is_nan ? bits >> 16 | 0x40 : shift_to_nearest(bits, 16);
}

// By way of float it would be rounded twice.
__HIP_INLINE unsigned short bfloat16_bits(double x) {
    unsigned long long bits = __double_as_longlong(x), one = 1ull << 52, fraction = bits & (one - 1);
    unsigned sign = bits >> 48 & 0x8000;
    int stored = bits >> 52 & 0x7ff, exponent = stored - 1023 + 127;
    if (stored == 0x7ff && fraction != 0) return sign | 0x7fc0 | fraction >> 45;
    if (exponent >= 0xff) return sign | 0x7f80;
    // The leading one adds 1 to the exponent, unless the result is subnormal.
    int below_normal = min(max(1 - exponent, 0), 10);
    return sign | (max(exponent - 1, 0) * 0x80 + shift_to_nearest(one | fraction, 45 + below_normal));
}

// a * b + c, of three bfloat16.
__HIP_INLINE unsigned short bfloat16_bits_of_fma(float a, float b, float c) {
    float sum = __builtin_fmaf(a, b, c);
    // The larger term less the sum is exact. What the sum lost matters only if it has landed on a tie.
    float lost = __builtin_fabsf(c) >= __builtin_fabsf(a * b) ? __builtin_fmaf(a, b, c - sum) : __builtin_fmaf(a, b, -sum) + c;
    unsigned bits = __float_as_uint(sum);
    if ((bits & 0xffff) == 0x8000 && lost != 0) bits += (lost < 0) == (sum < 0) ? 1 : -1;
    return bfloat16_bits(__uint_as_float(bits));
}

} // namespace __hip
