// __half and __half2. Arithmetic is the hardware's, rounded to nearest. Maths goes through float.
#pragma once

#include "detail/pairs.h"
#include "hip_runtime.h"

struct __half_raw { unsigned short x; };
struct alignas(4) __half2_raw { unsigned short x, y; };

struct __half {
    _Float16 data;

    __half() = default;
    // Classes are ruled out first: multiplying one would try this constructor again, without end.
    template <class T, class = typename __hip::Word<__is_class(T) ? 0 : 4>::Type, class = decltype(_Float16(T()) * T())>
    constexpr __half(T value) : data(_Float16(value)) {}
    __HIP_MEMBER __half(__half_raw raw) : data(__builtin_bit_cast(_Float16, raw.x)) {}
    __HIP_MEMBER operator __half_raw() const { return {__builtin_bit_cast(unsigned short, data)}; }
    constexpr operator float() const { return data; }
};

struct alignas(4) __half2 {
    __half x, y;

    __half2() = default;
    constexpr __half2(__half x, __half y) : x(x), y(y) {}
    __HIP_MEMBER __half2(__half2_raw raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
    __HIP_MEMBER operator __half2_raw() const { return {__half_raw(x).x, __half_raw(y).x}; }
};

using half = __half;
using half2 = __half2;

__HIP_INLINE __half __float2half(float x) { return x; }
__HIP_INLINE __half __float2half_rn(float x) { return x; }
__HIP_INLINE __half __double2half(double x) { return x; }
__HIP_INLINE __half __int2half_rn(int x) { return x; }
__HIP_INLINE __half __uint2half_rn(unsigned x) { return x; }
__HIP_INLINE float __half2float(__half x) { return x; }
__HIP_INLINE int __half2int_rn(__half x) { return __float2int_rn(x); }
__HIP_INLINE int __half2int_rz(__half x) { return __float2int_rz(x); }
__HIP_INLINE unsigned short __half_as_ushort(__half x) { return __half_raw(x).x; }
__HIP_INLINE short __half_as_short(__half x) { return __half_raw(x).x; }
__HIP_INLINE __half __ushort_as_half(unsigned short x) { return __half_raw{x}; }
__HIP_INLINE __half __short_as_half(short x) { return __ushort_as_half(x); }

__HIP_INLINE __half2 make_half2(__half x, __half y) { return {x, y}; }
__HIP_INLINE __half2 __halves2half2(__half x, __half y) { return {x, y}; }
__HIP_INLINE __half2 __half2half2(__half x) { return {x, x}; }
__HIP_INLINE __half2 __float2half2_rn(float x) { return {x, x}; }
__HIP_INLINE __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
__HIP_INLINE __half2 __float22half2_rn(float2 a) { return {a.x, a.y}; }
__HIP_INLINE float2 __half22float2(__half2 a) { return {a.x, a.y}; }
__HIP_PAIR_SELECTORS(__half, __half2, half)

namespace __hip {
// One register, so that gfx9 and later use packed instructions.
using Halves = _Float16 __attribute__((ext_vector_type(2)));
__HIP_INLINE Halves packed(__half2 a) { return {a.x.data, a.y.data}; }
__HIP_INLINE __half2 unpacked(Halves a) { return {a.x, a.y}; }
} // namespace __hip

#define __HIP_HALF_ARITHMETIC(name, op)                                                                  \
    __HIP_INLINE __half operator op(__half a, __half b) { return a.data op b.data; }                     \
    __HIP_INLINE __half2 operator op(__half2 a, __half2 b) { return __hip::unpacked(__hip::packed(a) op __hip::packed(b)); } \
    __HIP_PAIR_ARITHMETIC(__half, __half2, name, op)
__HIP_HALF_ARITHMETIC(add, +)
__HIP_HALF_ARITHMETIC(sub, -)
__HIP_HALF_ARITHMETIC(mul, *)
__HIP_HALF_ARITHMETIC(div, /)
__HIP_INLINE __half2 __h2div(__half2 a, __half2 b) { return a / b; }

#define __HIP_HALF_COMPARISON(name, op)                                                                  \
    __HIP_INLINE bool operator op(__half a, __half b) { return a.data op b.data; }                       \
    __HIP_PAIR_COMPARISON(__half, __half2, name, op)
__HIP_HALF_COMPARISON(eq, ==)
__HIP_HALF_COMPARISON(lt, <)
__HIP_HALF_COMPARISON(le, <=)
__HIP_HALF_COMPARISON(gt, >)
__HIP_HALF_COMPARISON(ge, >=)
__HIP_HALF_COMPARISON(ne, !=)

__HIP_INLINE __half operator-(__half a) { return -a.data; }
__HIP_INLINE __half2 operator-(__half2 a) { return {-a.x, -a.y}; }
__HIP_INLINE __half __hneg(__half a) { return -a; }
__HIP_INLINE __half2 __hneg2(__half2 a) { return -a; }
__HIP_INLINE __half __habs(__half a) { return _Float16(__builtin_fabsf16(a.data)); }
__HIP_INLINE __half2 __habs2(__half2 a) { return {__habs(a.x), __habs(a.y)}; }
__HIP_INLINE __half __hfma(__half a, __half b, __half c) { return _Float16(__builtin_fmaf16(a.data, b.data, c.data)); }
__HIP_INLINE __half2 __hfma2(__half2 a, __half2 b, __half2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
__HIP_INLINE __half __hmax(__half a, __half b) { return _Float16(__builtin_fmaxf16(a.data, b.data)); }
__HIP_INLINE __half __hmin(__half a, __half b) { return _Float16(__builtin_fminf16(a.data, b.data)); }
__HIP_INLINE bool __hisnan(__half a) { return a != a; }
__HIP_INLINE bool __hisinf(__half a) { return __builtin_isinf(float(a)); }

__HIP_PAIR_MATHS(__half, __half2)
