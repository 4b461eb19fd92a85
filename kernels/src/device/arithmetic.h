// Small arithmetic shared by all kernels.
#pragma once
#include "portable.h"

template <class T> constexpr bool is_integer = __is_integral(T);

// A float's bits of precision, counting the leading one.
template <class T> constexpr int digits = 0;
#define DIGITS(T, count) template <> inline constexpr int digits<T> = count;
FOR_EACH_PRECISION(DIGITS)
#undef DIGITS

template <class T> DEVICE constexpr T least(T a, T b) { return a < b ? a : b; }
template <class T> DEVICE constexpr T greatest(T a, T b) { return a > b ? a : b; }

constexpr f32 infinity = __builtin_inff();

DEVICE f32 magnitude(f32 x) { return __builtin_fabsf(x); }

// The nearest `To`. Always round with this: clang before 19 truncates to bf16. A NaN must be a quiet one, as
// every result of arithmetic is.
template <class To, class From> DEVICE To narrow(From value) {
    if constexpr (__is_same(To, bf16) && !__is_same(From, bf16)) {
        // Rounding must not carry out of a NaN. Comparing would take a pair of scalar registers for each value.
        u32 bits = least(u32(least(__builtin_bit_cast(i32, f32(value)), 0x7fc00000)), 0xffc00000);
        return __builtin_bit_cast(bf16, u16((bits + 0x7fff + (bits >> 16 & 1)) >> 16));
    } else {
        return To(value);
    }
}

template <class To, class From, int N> DEVICE Vector<To, N> convert(Vector<From, N> values) {
#if __clang_major__ < 19
    // HIP 5.7's LLVM joins a load of several bf16 with their widening, and then aborts in selecting it.
    if constexpr (__is_same(From, bf16) && __is_same(To, f32)) {
        auto bits = __builtin_convertvector(__builtin_bit_cast(Vector<u16, N>, values), Vector<u32, N>);
        return __builtin_bit_cast(Vector<To, N>, bits << 16);
    }
#endif
    if constexpr (__is_same(To, bf16)) {
        Vector<To, N> results;
        UNROLL for (int i = 0; i < N; ++i) results[i] = narrow<To>(values[i]);
        return results;
    } else {
        return __builtin_convertvector(values, Vector<To, N>);
    }
}

struct Division {
    u32 quotient;
    u32 remainder;
};

// Divides numbers below 2^31 by multiplying, since GPUs have no integer divide.
struct Divisor {
    FIELDS_OF_Divisor

    DEVICE Division divide(u32 dividend) const {
        u32 high = u32(u64(dividend) * multiplier >> 32);
        u32 quotient = (high + dividend) >> shift;
        return {quotient, dividend - quotient * value};
    }
};
