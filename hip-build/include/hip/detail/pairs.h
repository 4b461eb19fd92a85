// What the two 16-bit floats have in common. `One` is such a float, and `Two` is a pair of them.
#pragma once

#include "math.h"

#define __HIP_PAIR_SELECTORS(One, Two, name)                                       \
    __HIP_INLINE One __low2##name(Two a) { return a.x; }                           \
    __HIP_INLINE One __high2##name(Two a) { return a.y; }                          \
    __HIP_INLINE float __low2float(Two a) { return a.x; }                          \
    __HIP_INLINE float __high2float(Two a) { return a.y; }                         \
    __HIP_INLINE Two __low2##name##2(Two a) { return {a.x, a.x}; }                 \
    __HIP_INLINE Two __high2##name##2(Two a) { return {a.y, a.y}; }                \
    __HIP_INLINE Two __lowhigh2highlow(Two a) { return {a.y, a.x}; }               \
    __HIP_INLINE Two __lows2##name##2(Two a, Two b) { return {a.x, b.x}; }         \
    __HIP_INLINE Two __highs2##name##2(Two a, Two b) { return {a.y, b.y}; }

// These follow from the operator `op` of both types.
#define __HIP_PAIR_ARITHMETIC(One, Two, name, op)                                  \
    __HIP_INLINE One& operator op##=(One& a, One b) { return a = a op b; }         \
    __HIP_INLINE Two& operator op##=(Two& a, Two b) { return a = a op b; }         \
    __HIP_INLINE One __h##name(One a, One b) { return a op b; }                    \
    __HIP_INLINE Two __h##name##2(Two a, Two b) { return a op b; }

// These follow from the operator `op` of `One`.
#define __HIP_PAIR_COMPARISON(One, Two, name, op)                                                   \
    __HIP_INLINE bool __h##name(One a, One b) { return a op b; }                                    \
    __HIP_INLINE Two __h##name##2(Two a, Two b) { return {float(a.x op b.x), float(a.y op b.y)}; }  \
    __HIP_INLINE bool __hb##name##2(Two a, Two b) { return a.x op b.x && a.y op b.y; }

#define __HIP_PAIR_FUNCTION(One, Two, name, of_float)                              \
    __HIP_INLINE One h##name(One a) { return of_float(float(a)); }                 \
    __HIP_INLINE Two h2##name(Two a) { return {h##name(a.x), h##name(a.y)}; }
#define __HIP_PAIR_MATHS(...)                                                                              \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, floor, floorf) __HIP_PAIR_FUNCTION(__VA_ARGS__, ceil, ceilf)          \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, trunc, truncf) __HIP_PAIR_FUNCTION(__VA_ARGS__, rint, rintf)          \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, sqrt, sqrtf) __HIP_PAIR_FUNCTION(__VA_ARGS__, rsqrt, rsqrtf)          \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, sin, sinf) __HIP_PAIR_FUNCTION(__VA_ARGS__, cos, cosf)                \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, exp, expf) __HIP_PAIR_FUNCTION(__VA_ARGS__, log, logf)                \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, exp2, exp2f) __HIP_PAIR_FUNCTION(__VA_ARGS__, log2, log2f)            \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, exp10, exp10f) __HIP_PAIR_FUNCTION(__VA_ARGS__, log10, log10f)        \
    __HIP_PAIR_FUNCTION(__VA_ARGS__, rcp, 1 /)
