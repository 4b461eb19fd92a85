// The C and C++ names of the maths functions, and HIP's fast approximations.
// docs/custom-kernels.md states the accuracy of each.
#pragma once

#include "bits.h"
#include "math/error_function.h"
#include "math/exponential.h"
#include "math/trigonometric.h"

// A later <math.h> redefines these, silently, to the same values.
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VALF __builtin_inff()
#define HUGE_VAL __builtin_inf()
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

namespace __hip {
// The type in which a function works, given that of its arguments' sum.
template <class T> struct Working {};
template <> struct Working<float> { using Type = float; };
#define __HIP_IN_DOUBLE(T) template <> struct Working<T> { using Type = double; };
__HIP_IN_DOUBLE(double) __HIP_IN_DOUBLE(int) __HIP_IN_DOUBLE(unsigned) __HIP_IN_DOUBLE(long)
__HIP_IN_DOUBLE(unsigned long) __HIP_IN_DOUBLE(long long) __HIP_IN_DOUBLE(unsigned long long)
template <class A, class B = A> using Real = typename Working<decltype(+A() + +B())>::Type;
} // namespace __hip

// Being in `std` before <cmath> is read, these win there over its constexpr ones, which would
// otherwise compile to the hardware's rough approximations.
#define __HIP_UNARY(name)                                                                       \
    __HIP_INLINE float name##f(float x) { return __hip::name(x); }                              \
    __HIP_INLINE float name(float x) { return __hip::name(x); }                                 \
    __HIP_INLINE double name(double x) { return __hip::name(x); }                               \
    template <class A, class T = __hip::Real<A>> __HIP_INLINE T name(A x) { return __hip::name<T>(x); } \
    namespace std { using ::name; using ::name##f; }
#define __HIP_BINARY(name)                                                                      \
    __HIP_INLINE float name##f(float x, float y) { return __hip::name(x, y); }                  \
    __HIP_INLINE float name(float x, float y) { return __hip::name(x, y); }                     \
    __HIP_INLINE double name(double x, double y) { return __hip::name(x, y); }                  \
    template <class A, class B, class T = __hip::Real<A, B>>                                    \
    __HIP_INLINE T name(A x, B y) { return __hip::name<T>(x, y); }                              \
    namespace std { using ::name; using ::name##f; }

__HIP_UNARY(fabs) __HIP_UNARY(floor) __HIP_UNARY(ceil) __HIP_UNARY(trunc) __HIP_UNARY(round)
__HIP_UNARY(rint) __HIP_UNARY(nearbyint)
__HIP_UNARY(sqrt) __HIP_UNARY(rsqrt) __HIP_UNARY(cbrt)
__HIP_UNARY(exp) __HIP_UNARY(exp2) __HIP_UNARY(exp10) __HIP_UNARY(expm1)
__HIP_UNARY(log) __HIP_UNARY(log2) __HIP_UNARY(log10) __HIP_UNARY(log1p)
__HIP_UNARY(sin) __HIP_UNARY(cos) __HIP_UNARY(tan) __HIP_UNARY(asin) __HIP_UNARY(acos) __HIP_UNARY(atan)
__HIP_UNARY(sinh) __HIP_UNARY(cosh) __HIP_UNARY(tanh) __HIP_UNARY(asinh) __HIP_UNARY(acosh) __HIP_UNARY(atanh)
__HIP_UNARY(erf) __HIP_UNARY(erfc) __HIP_UNARY(normcdf)
__HIP_BINARY(fmin) __HIP_BINARY(fmax) __HIP_BINARY(fdim) __HIP_BINARY(copysign) __HIP_BINARY(fmod)
__HIP_BINARY(pow) __HIP_BINARY(hypot) __HIP_BINARY(atan2)

// Those with other signatures. Each is declared as `name` for both types, and as `namef`.
#define __HIP_OTHERS(T, f)                                                                      \
    __HIP_INLINE T fma##f(T x, T y, T z) { return __hip::fma(x, y, z); }                        \
    __HIP_INLINE T ldexp##f(T x, int exponent) { return __hip::ldexp(x, exponent); }            \
    __HIP_INLINE T scalbn##f(T x, int exponent) { return __hip::ldexp(x, exponent); }           \
    __HIP_INLINE T frexp##f(T x, int* exponent) { return *exponent = __hip::exponent(x), __hip::mantissa(x); } \
    __HIP_INLINE T modf##f(T x, T* whole) { return *whole = trunc(x), copysign(x == *whole ? T(0) : x - *whole, x); } \
    __HIP_INLINE void sincos##f(T x, T* sine, T* cosine) { __hip::sincos(x, sine, cosine); }    \
    __HIP_INLINE long lrint##f(T x) { return rint(x); }                                         \
    __HIP_INLINE long lround##f(T x) { return round(x); }                                       \
    __HIP_INLINE long long llrint##f(T x) { return rint(x); }                                   \
    __HIP_INLINE long long llround##f(T x) { return round(x); }
__HIP_OTHERS(float, f)
__HIP_OTHERS(float, )
__HIP_OTHERS(double, )

#define __HIP_OVERLOADS(T)                                                \
    __HIP_INLINE T abs(T x) { return fabs(x); }                           \
    __HIP_INLINE T min(T x, T y) { return fmin(x, y); }                   \
    __HIP_INLINE T max(T x, T y) { return fmax(x, y); }                   \
    __HIP_INLINE bool isnan(T x) { return __builtin_isnan(x); }           \
    __HIP_INLINE bool isinf(T x) { return __builtin_isinf(x); }           \
    __HIP_INLINE bool isfinite(T x) { return __builtin_isfinite(x); }     \
    __HIP_INLINE bool signbit(T x) { return __hip::is_negative(x); }
__HIP_OVERLOADS(float)
__HIP_OVERLOADS(double)

namespace std {
using ::abs, ::fma, ::frexp, ::isfinite, ::isinf, ::isnan, ::ldexp, ::llrint, ::llround, ::lrint, ::lround, ::modf,
    ::scalbn, ::signbit;
}

// Each is rounded once, and never fused with its neighbours.
#define __HIP_ROUNDED(T, prefix)                                                       \
    __HIP_INLINE T prefix##add_rn(T x, T y) { __HIP_AS_WRITTEN return x + y; }         \
    __HIP_INLINE T prefix##sub_rn(T x, T y) { __HIP_AS_WRITTEN return x - y; }         \
    __HIP_INLINE T prefix##mul_rn(T x, T y) { __HIP_AS_WRITTEN return x * y; }         \
    __HIP_INLINE T prefix##div_rn(T x, T y) { return x / y; }                          \
    __HIP_INLINE T prefix##rcp_rn(T x) { return 1 / x; }                               \
    __HIP_INLINE T prefix##sqrt_rn(T x) { return sqrt(x); }
__HIP_ROUNDED(float, __f)
__HIP_ROUNDED(double, __d)
__HIP_INLINE float __fmaf_rn(float x, float y, float z) { return fma(x, y, z); }
__HIP_INLINE double __fma_rn(double x, double y, double z) { return fma(x, y, z); }
__HIP_INLINE float __saturatef(float x) { return fmin(fmax(x, 0.0f), 1.0f); }

// The hardware's approximations.
__HIP_INLINE float __fdividef(float x, float y) { return x * __builtin_amdgcn_rcpf(y); }
__HIP_INLINE float __frsqrt_rn(float x) { return __builtin_amdgcn_rsqf(x); }
__HIP_INLINE float __expf(float x) { return __builtin_exp2f(x * float(M_LOG2E)); }
__HIP_INLINE float __exp10f(float x) { return __builtin_exp2f(x * float(M_LN10 / M_LN2)); }
__HIP_INLINE float __log2f(float x) { return __builtin_log2f(x); }
__HIP_INLINE float __logf(float x) { return __log2f(x) * float(M_LN2); }
__HIP_INLINE float __log10f(float x) { return __log2f(x) * float(M_LN2 / M_LN10); }
__HIP_INLINE float __powf(float x, float y) { return __builtin_exp2f(y * __log2f(x)); }
__HIP_INLINE float __sinf(float x) { return __builtin_sinf(x); }
__HIP_INLINE float __cosf(float x) { return __builtin_cosf(x); }
__HIP_INLINE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
__HIP_INLINE void __sincosf(float x, float* sine, float* cosine) { *sine = __sinf(x), *cosine = __cosf(x); }
