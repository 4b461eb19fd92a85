// __hip_bfloat16 and __hip_bfloat162. Arithmetic and maths go through float.
// docs/custom-kernels.md lists where this differs from ROCm's header.
#pragma once

#include "detail/bfloat16.h"
#include "detail/pairs.h"
#include "hip_runtime.h"

struct __hip_bfloat16_raw { unsigned short x; };
struct alignas(4) __hip_bfloat162_raw { unsigned short x, y; };

struct __hip_bfloat16 {
    __hip_bfloat16() = default;
    constexpr __hip_bfloat16(__hip_bfloat16_raw raw) : __x(raw.x) {}
    __HIP_MEMBER __hip_bfloat16(float value) : __x(__hip::bfloat16_bits(value)) {}
    __HIP_MEMBER __hip_bfloat16(double value) : __x(__hip::bfloat16_bits(value)) {}
    // Each by way of a type that holds it exactly.
    __HIP_MEMBER __hip_bfloat16(short value) : __hip_bfloat16(float(value)) {}
    __HIP_MEMBER __hip_bfloat16(unsigned short value) : __hip_bfloat16(float(value)) {}
    __HIP_MEMBER __hip_bfloat16(int value) : __hip_bfloat16(double(value)) {}
    __HIP_MEMBER __hip_bfloat16(unsigned value) : __hip_bfloat16(double(value)) {}
#if __clang_major__ >= 17
    __HIP_MEMBER __hip_bfloat16(__bf16 value) : __x(__builtin_bit_cast(unsigned short, value)) {}
    __HIP_MEMBER explicit operator __bf16() const { return __builtin_bit_cast(__bf16, __x); }
#endif

    __HIP_MEMBER operator float() const { return __uint_as_float(unsigned(__x) << 16); }
    __HIP_MEMBER operator __hip_bfloat16_raw() const { return {__x}; }
    __HIP_MEMBER operator __hip_bfloat16_raw() const volatile { return {__x}; }
    __HIP_MEMBER __hip_bfloat16& operator=(const __hip_bfloat16_raw& raw) { return __x = raw.x, *this; }
    __HIP_MEMBER volatile __hip_bfloat16& operator=(const __hip_bfloat16_raw& raw) volatile { return __x = raw.x, *this; }
    __HIP_MEMBER volatile __hip_bfloat16& operator=(const volatile __hip_bfloat16_raw& raw) volatile { return __x = raw.x, *this; }

protected:
    unsigned short __x;
};

#if __clang_major__ >= 17
using __bf16_2 = __bf16 __attribute__((ext_vector_type(2)));
#endif

struct alignas(4) __hip_bfloat162 {
    __hip_bfloat16 x, y;

    __hip_bfloat162() = default;
    constexpr __hip_bfloat162(__hip_bfloat16 x, __hip_bfloat16 y) : x(x), y(y) {}
    constexpr __hip_bfloat162(__hip_bfloat162_raw raw) : x(__hip_bfloat16_raw{raw.x}), y(__hip_bfloat16_raw{raw.y}) {}
#if __clang_major__ >= 17
    __HIP_MEMBER __hip_bfloat162(__bf16_2 pair) : __hip_bfloat162(__builtin_bit_cast(__hip_bfloat162_raw, pair)) {}
    __HIP_MEMBER operator __bf16_2() const { return __builtin_bit_cast(__bf16_2, *this); }
#endif

    __HIP_MEMBER operator __hip_bfloat162_raw() const { return __builtin_bit_cast(__hip_bfloat162_raw, *this); }
    __HIP_MEMBER operator float2() const { return {x, y}; }
};

#define __HIP_ONE __hip_bfloat16
#define __HIP_TWO __hip_bfloat162

__HIP_INLINE unsigned short __bfloat16_as_ushort(__HIP_ONE x) { return __builtin_bit_cast(unsigned short, x); }
__HIP_INLINE short __bfloat16_as_short(__HIP_ONE x) { return __bfloat16_as_ushort(x); }
__HIP_INLINE __HIP_ONE __ushort_as_bfloat16(unsigned short x) { return __hip_bfloat16_raw{x}; }
__HIP_INLINE __HIP_ONE __short_as_bfloat16(short x) { return __ushort_as_bfloat16(x); }
__HIP_INLINE __HIP_ONE __float2bfloat16(float x) { return x; }
__HIP_INLINE __HIP_ONE __double2bfloat16(double x) { return x; }
__HIP_INLINE __HIP_ONE __int2bfloat16_rn(int x) { return x; }
__HIP_INLINE float __bfloat162float(__HIP_ONE x) { return x; }

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)

__HIP_INLINE __HIP_TWO __halves2bfloat162(__HIP_ONE x, __HIP_ONE y) { return {x, y}; }
__HIP_INLINE __HIP_TWO __bfloat162bfloat162(__HIP_ONE x) { return {x, x}; }
__HIP_INLINE __HIP_TWO __float22bfloat162_rn(float2 a) { return {a.x, a.y}; }
__HIP_INLINE float2 __bfloat1622float2(__HIP_TWO a) { return a; }
__HIP_PAIR_SELECTORS(__HIP_ONE, __HIP_TWO, bfloat16)

// A float has over twice the digits, so rounding its result again gives that of one rounding. Nothing fuses.
#define __HIP_BF16_ARITHMETIC(name, op)                                                                          \
    __HIP_INLINE __HIP_ONE operator op(__HIP_ONE a, __HIP_ONE b) { return float(a) op float(b); }                \
    __HIP_INLINE __HIP_TWO operator op(__HIP_TWO a, __HIP_TWO b) { return {a.x op b.x, a.y op b.y}; }            \
    __HIP_PAIR_ARITHMETIC(__HIP_ONE, __HIP_TWO, name, op)
#define __HIP_BF16_UNFUSED(name, op)                                                                             \
    __HIP_BF16_ARITHMETIC(name, op)                                                                              \
    __HIP_INLINE __HIP_ONE __h##name##_rn(__HIP_ONE a, __HIP_ONE b) { return a op b; }                           \
    __HIP_INLINE __HIP_TWO __h##name##2##_rn(__HIP_TWO a, __HIP_TWO b) { return a op b; }
__HIP_BF16_UNFUSED(add, +)
__HIP_BF16_UNFUSED(sub, -)
__HIP_BF16_UNFUSED(mul, *)
__HIP_BF16_ARITHMETIC(div, /)
__HIP_INLINE __HIP_TWO __h2div(__HIP_TWO a, __HIP_TWO b) { return a / b; }
__HIP_INLINE __HIP_ONE __hfma(__HIP_ONE a, __HIP_ONE b, __HIP_ONE c) { return __ushort_as_bfloat16(__hip::bfloat16_bits_of_fma(a, b, c)); }
__HIP_INLINE __HIP_TWO __hfma2(__HIP_TWO a, __HIP_TWO b, __HIP_TWO c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }

__HIP_INLINE __HIP_ONE __hneg(__HIP_ONE a) { return __ushort_as_bfloat16(__bfloat16_as_ushort(a) ^ 0x8000); }
__HIP_INLINE __HIP_ONE __habs(__HIP_ONE a) { return __ushort_as_bfloat16(__bfloat16_as_ushort(a) & 0x7fff); }
__HIP_INLINE __HIP_TWO __hneg2(__HIP_TWO a) { return {__hneg(a.x), __hneg(a.y)}; }
__HIP_INLINE __HIP_TWO __habs2(__HIP_TWO a) { return {__habs(a.x), __habs(a.y)}; }

#define __HIP_BF16_UNARY_OPERATORS(T, negated, ...)                          \
    __HIP_INLINE T operator+(T a) { return a; }                              \
    __HIP_INLINE T operator-(T a) { return negated(a); }                     \
    __HIP_INLINE T& operator++(T& a) { return a += T(__VA_ARGS__); }         \
    __HIP_INLINE T& operator--(T& a) { return a -= T(__VA_ARGS__); }         \
    __HIP_INLINE T operator++(T& a, int) { T old = a; return ++a, old; }     \
    __HIP_INLINE T operator--(T& a, int) { T old = a; return --a, old; }
__HIP_BF16_UNARY_OPERATORS(__HIP_ONE, __hneg, 1.0f)
__HIP_BF16_UNARY_OPERATORS(__HIP_TWO, __hneg2, 1.0f, 1.0f)

__HIP_INLINE bool __hisnan(__HIP_ONE a) { return __bfloat16_as_ushort(__habs(a)) > 0x7f80; }
__HIP_INLINE int __hisinf(__HIP_ONE a) { return __bfloat16_as_ushort(__habs(a)) == 0x7f80; }
__HIP_INLINE __HIP_TWO __hisnan2(__HIP_TWO a) { return {float(__hisnan(a.x)), float(__hisnan(a.y))}; }

// A name with `u` is also true of a NaN. As in ROCm, `__hbneu2` and `!=` ask whether either half differs.
#define __HIP_BF16_COMPARISON(name, op, join)                                                                    \
    __HIP_INLINE bool operator op(__HIP_ONE a, __HIP_ONE b) { return float(a) op float(b); }                     \
    __HIP_INLINE bool operator op(__HIP_TWO a, __HIP_TWO b) { return a.x op b.x join a.y op b.y; }               \
    __HIP_INLINE bool __h##name##u(__HIP_ONE a, __HIP_ONE b) { return a op b || __hisnan(a) || __hisnan(b); }    \
    __HIP_INLINE bool __hb##name##u2(__HIP_TWO a, __HIP_TWO b) { return __h##name##u(a.x, b.x) join __h##name##u(a.y, b.y); } \
    __HIP_PAIR_COMPARISON(__HIP_ONE, __HIP_TWO, name, op)
__HIP_BF16_COMPARISON(eq, ==, &&)
__HIP_BF16_COMPARISON(lt, <, &&)
__HIP_BF16_COMPARISON(le, <=, &&)
__HIP_BF16_COMPARISON(gt, >, &&)
__HIP_BF16_COMPARISON(ge, >=, &&)
__HIP_BF16_COMPARISON(ne, !=, ||)

// A NaN is passed over, and of equals the second is taken.
#define __HIP_BF16_EXTREME(name, op)                                                                             \
    __HIP_INLINE __HIP_ONE name(__HIP_ONE a, __HIP_ONE b) { return !__hisnan(b) ? (a op b ? a : b) : __hisnan(a) ? HIPRT_NAN_BF16 : a; } \
    __HIP_INLINE __HIP_TWO name##2(__HIP_TWO a, __HIP_TWO b) { return {name(a.x, b.x), name(a.y, b.y)}; }
__HIP_BF16_EXTREME(__hmax, >)
__HIP_BF16_EXTREME(__hmin, <)

__HIP_PAIR_MATHS(__HIP_ONE, __HIP_TWO)

__HIP_INLINE __HIP_TWO unsafeAtomicAdd(__HIP_TWO* address, __HIP_TWO value) {
    return __hip::update<__HIP_MEMORY_SCOPE_AGENT>(address, [value](__HIP_TWO old) { return old + value; });
}
// It reads and writes the aligned pair, all of which must lie within the buffer.
__HIP_INLINE __HIP_ONE unsafeAtomicAdd(__HIP_ONE* address, __HIP_ONE value) {
    bool is_high = uintptr_t(address) & 2;
    __HIP_TWO before = __hip::update<__HIP_MEMORY_SCOPE_AGENT>((__HIP_TWO*)(address - is_high), [=](__HIP_TWO old) {
        return is_high ? __HIP_TWO(old.x, old.y + value) : __HIP_TWO(old.x + value, old.y);
    });
    return is_high ? before.y : before.x;
}

#undef __HIP_ONE
#undef __HIP_TWO
