// What the maths functions are made of. Each is written once, for T = float or double.
//
// A polynomial is the Chebyshev interpolant of the function named beside it, from mpmath's chebyfit.
#pragma once

#include "../qualifiers.h"

// For code that recovers rounding errors, and so must be compiled as written.
#define __HIP_AS_WRITTEN _Pragma("clang fp contract(off) reassociate(off)")

namespace __hip {

template <class T> constexpr bool is_single = sizeof(T) == 4;
template <class T> constexpr T infinity = __builtin_inf();
template <class T> constexpr T not_a_number = __builtin_nan("");

#define __HIP_INSTRUCTION(Result, name, builtin, parameters, ...)                 \
    template <class T> __HIP_INLINE Result name parameters {                      \
        if constexpr (is_single<T>) return __builtin_##builtin##f(__VA_ARGS__);   \
        else return __builtin_##builtin(__VA_ARGS__);                             \
    }
__HIP_INSTRUCTION(T, fabs, fabs, (T x), x)
__HIP_INSTRUCTION(T, floor, floor, (T x), x)
__HIP_INSTRUCTION(T, ceil, ceil, (T x), x)
__HIP_INSTRUCTION(T, trunc, trunc, (T x), x)
__HIP_INSTRUCTION(T, rint, rint, (T x), x)
__HIP_INSTRUCTION(T, nearbyint, rint, (T x), x)
__HIP_INSTRUCTION(T, fmin, fmin, (T x, T y), x, y)
__HIP_INSTRUCTION(T, fmax, fmax, (T x, T y), x, y)
__HIP_INSTRUCTION(T, copysign, copysign, (T x, T y), x, y)
__HIP_INSTRUCTION(T, fma, fma, (T x, T y, T z), x, y, z)
__HIP_INSTRUCTION(T, ldexp, amdgcn_ldexp, (T x, int exponent), x, exponent)
__HIP_INSTRUCTION(T, mantissa, amdgcn_frexp_mant, (T x), x)
__HIP_INSTRUCTION(int, exponent, amdgcn_frexp_exp, (T x), x)

template <class T> __HIP_INLINE bool is_negative(T x) { return copysign(T(1), x) < 0; }
template <class T> __HIP_INLINE bool is_finite(T x) { return fabs(x) < infinity<T>; }

// The constant term comes first.
template <class T, class... Rest> __HIP_INLINE T polynomial(T x, double first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) return T(first);
    else return fma(polynomial(x, rest...), x, T(first));
}

// The number high + low, with twice T's precision.
template <class T> struct Pair { T high, low; };

template <class T> constexpr Pair<T> constant(double high, double low) { return {T(high), T(high - T(high) + low)}; }
template <class T> __HIP_INLINE Pair<T> ln2() { return constant<T>(0.6931471805599453, 2.3190468138462996e-17); }
template <class T> __HIP_INLINE Pair<T> half_pi() { return constant<T>(1.5707963267948966, 6.123233995736766e-17); }

template <class T> __HIP_INLINE Pair<T> exact_sum(T a, T b) {
    __HIP_AS_WRITTEN
    T sum = a + b, from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
}

template <class T> __HIP_INLINE Pair<T> exact_product(T a, T b) {
    __HIP_AS_WRITTEN
    T product = a * b;
    return {product, fma(a, b, -product)};
}

template <class T> __HIP_INLINE Pair<T> add(Pair<T> a, Pair<T> b) {
    Pair<T> sum = exact_sum(a.high, b.high);
    return {sum.high, sum.low + (a.low + b.low)};
}

template <class T> __HIP_INLINE Pair<T> multiply(Pair<T> a, Pair<T> b) {
    Pair<T> product = exact_product(a.high, b.high);
    return {product.high, fma(a.high, b.low, fma(a.low, b.high, product.low))};
}

template <class T> __HIP_INLINE T round(T x) {
    T whole = trunc(x);
    return whole + copysign(T(fabs(x - whole) >= T(0.5)), x);
}

template <class T> __HIP_INLINE T fdim(T x, T y) { return x <= y ? 0 : x - y; }

template <class T> __HIP_FUNCTION T fmod(T x, T y) {
    if (!(is_finite(x) && fabs(y) > 0)) return not_a_number<T>;
    T rest = fabs(x);
    // Long division, in which each difference is exact and clears a bit. The count matters only with
    // -ffast-math, which drops the check above: an infinity would hang the GPU.
    for (int bits = 2100; bits > 0 && rest >= fabs(y); --bits) {
        int shift = exponent(rest) - exponent(y) - (mantissa(rest) < mantissa(fabs(y)));
        rest -= ldexp(fabs(y), shift);
    }
    return copysign(rest, x);
}

template <class T> __HIP_INLINE T sqrt(T x) {
#if __clang_major__ >= 18
    if constexpr (is_single<T>) return __builtin_sqrtf(x);
    else return __builtin_sqrt(x);
#else
    // An older LLVM emits the bare instruction, which for a double has half the digits.
    int half = exponent(x) >> 1;
    T scaled = ldexp(x, -2 * half), root;
    if constexpr (is_single<T>) root = __builtin_amdgcn_sqrtf(scaled);
    else root = __builtin_amdgcn_sqrt(scaled);
    T slope = T(0.5) / root;
    for (int step = 0; step < 2; ++step) root = fma(fma(-root, root, scaled), slope, root);
    return x == 0 || x == infinity<T> ? x : ldexp(root, half);
#endif
}

template <class T> __HIP_INLINE T rsqrt(T x) {
    if constexpr (is_single<T>) {
        // The instruction takes a subnormal for zero.
        bool tiny = x < 0x1p-100f;
        return __builtin_amdgcn_rsqf(tiny ? x * 0x1p24f : x) * (tiny ? 0x1p12f : 1.0f);
    } else {
        return 1 / sqrt(x);
    }
}

template <class T> __HIP_FUNCTION T hypot(T x, T y) {
    T larger = fmax(fabs(x), fabs(y));
    int scale = exponent(larger);
    T a = ldexp(x, -scale), b = ldexp(y, -scale);
    return larger == infinity<T> ? larger : ldexp(sqrt(fma(a, a, b * b)), scale);
}

} // namespace __hip
