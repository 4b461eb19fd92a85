// Integer intrinsics, and conversions between integers and floats.
#pragma once

#include "qualifiers.h"

__HIP_INLINE unsigned __popc(unsigned x) { return __builtin_popcount(x); }
__HIP_INLINE unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__HIP_INLINE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
__HIP_INLINE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__HIP_INLINE unsigned __ffs(int x) { return __builtin_ffs(x); }
__HIP_INLINE unsigned __ffsll(long long x) { return __builtin_ffsll(x); }
__HIP_INLINE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__HIP_INLINE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
__HIP_INLINE unsigned __bitextract_u32(unsigned x, unsigned lowest, unsigned width) { return x >> lowest % 32 & ((1u << width % 32) - 1); }

__HIP_INLINE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__HIP_INLINE int __mul24(int a, int b) { return unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8); }
__HIP_INLINE int __mulhi(int a, int b) { return (long long)a * b >> 32; }
__HIP_INLINE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
__HIP_INLINE long long __mul64hi(long long a, long long b) { return (__int128)a * b >> 64; }
__HIP_INLINE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) { return (unsigned __int128)a * b >> 64; }

__HIP_INLINE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__HIP_INLINE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__HIP_INLINE unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__HIP_INLINE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }
__HIP_INLINE unsigned __sad(int a, int b, unsigned sum) { return sum + (a > b ? unsigned(a) - b : unsigned(b) - a); }
__HIP_INLINE unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a > b ? a - b : b - a); }

__HIP_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) {
    return ((unsigned long long)high << 32 | low) << (by & 31) >> 32;
}
__HIP_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
    return ((unsigned long long)high << 32 | low) >> (by & 31);
}
__HIP_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned nibbles) {
    unsigned bytes = (nibbles & 7) | (nibbles & 0x70) << 4 | (nibbles & 0x700) << 8 | (nibbles & 0x7000) << 12;
    return __builtin_amdgcn_perm(high, low, bytes);
}

__HIP_INLINE int abs(int x) { return x < 0 ? -x : x; }
__HIP_INLINE long abs(long x) { return x < 0 ? -x : x; }
__HIP_INLINE long long abs(long long x) { return x < 0 ? -x : x; }
__HIP_INLINE long labs(long x) { return abs(x); }
__HIP_INLINE long long llabs(long long x) { return abs(x); }

// Mixed types convert as they do in arithmetic. Floats have overloads of their own, which skip a NaN.
template <class A, class B, class T = decltype(A() + B())> __HIP_INLINE T min(A a, B b) { return T(b) < T(a) ? b : a; }
template <class A, class B, class T = decltype(A() + B())> __HIP_INLINE T max(A a, B b) { return T(a) < T(b) ? b : a; }

__HIP_INLINE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__HIP_INLINE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__HIP_INLINE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__HIP_INLINE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__HIP_INLINE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
__HIP_INLINE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
__HIP_INLINE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__HIP_INLINE int __double2loint(double x) { return __double_as_longlong(x); }
__HIP_INLINE double __hiloint2double(int high, int low) { return __longlong_as_double((unsigned long long)high << 32 | unsigned(low)); }

#define __HIP_CONVERSIONS(Float, suffix, name, Integer)                                                \
    __HIP_INLINE Integer __##Float##2##name##_rn(Float x) { return __builtin_rint##suffix(x); }        \
    __HIP_INLINE Integer __##Float##2##name##_rz(Float x) { return x; }                                \
    __HIP_INLINE Integer __##Float##2##name##_rd(Float x) { return __builtin_floor##suffix(x); }       \
    __HIP_INLINE Integer __##Float##2##name##_ru(Float x) { return __builtin_ceil##suffix(x); }        \
    __HIP_INLINE Float __##name##2##Float##_rn(Integer x) { return x; }
__HIP_CONVERSIONS(float, f, int, int)
__HIP_CONVERSIONS(float, f, uint, unsigned)
__HIP_CONVERSIONS(float, f, ll, long long)
__HIP_CONVERSIONS(float, f, ull, unsigned long long)
__HIP_CONVERSIONS(double, , int, int)
__HIP_CONVERSIONS(double, , uint, unsigned)
__HIP_CONVERSIONS(double, , ll, long long)
__HIP_CONVERSIONS(double, , ull, unsigned long long)
__HIP_INLINE float __double2float_rn(double x) { return x; }
