// erf, erfc and the normal distribution.
#pragma once

#include "exponential.h"

namespace __hip {

// For |x| <= 1. The polynomial is erf(x) / x - 1.
template <class T> __HIP_INLINE T erf_near_zero(T x) {
    T rest = is_single<T> ? polynomial(x * x, 0.128379166, -0.376126267, 0.112835947, -0.026854212,
                                       0.00518908742, -0.000801686429, 7.87587506e-05)
                          : polynomial(x * x, 0.1283791670955126, -0.3761263890318375, 0.11283791670954879,
                                       -0.026866170645076792, 0.0052239776248180145, -0.000854832698083379,
                                       0.0001205533111164271, -1.4925595266831182e-05, 1.6461000484121368e-06,
                                       -1.6350312701054695e-07, 1.4659775274047436e-08,
                                       -1.1372848856791674e-09, 5.957176147748911e-11);
    return fma(x, rest, x);
}

// erfc(x) for x >= 1/2, given x^2, whose every rounding error would be magnified.
template <class T> __HIP_INLINE T erfc_tail(T x, Pair<T> square) {
    T u = (x - 3) / (x + 3);
    // (1 + 2x) erfc(x) e^(x^2), in u
    T rest = is_single<T> ? polynomial(u, 1.25300805, -0.135621048, -0.0475619381, 0.12964314, -0.11927934,
                                       0.0683281695, -0.0237391088, 0.00244494682, 0.00181756775,
                                       -0.000618397611, -4.6492353e-05)
                          : polynomial(u, 1.2530080582697296, -0.1356211061245812, -0.04756229435345118,
                                       0.12964515870276433, -0.11927366341527448, 0.06830802734384117,
                                       -0.023770514919635968, 0.0025293918185309633, 0.0018886903729948006,
                                       -0.0007798322980940364, -0.00010515990609119143,
                                       0.00012509952877477615, 4.949972267340568e-06, -2.0101371185303014e-05,
                                       -7.328774860581693e-07, 3.474890090970947e-06, 3.590890593285482e-07,
                                       -6.21734213389584e-07, -1.4333344090136454e-07, 1.0852235416006315e-07,
                                       4.141629394910201e-08, -1.8332842225374786e-08,
                                       -6.8020840394910274e-09, 2.6362354186342022e-09);
    return x > 28 ? 0 : rest / fma(T(2), x, T(1)) * scaled_exp<T>({-square.high, -square.low});
}

template <class T> __HIP_INLINE T erfc_with_square(T x, Pair<T> square) {
    if (fabs(x) < T(0.5)) return 1 - erf_near_zero(x);
    T tail = erfc_tail(fabs(x), square);
    return x < 0 ? 2 - tail : tail;
}

template <class T> __HIP_FUNCTION T erf(T x) {
    return fabs(x) < 1 ? erf_near_zero(x) : copysign(1 - erfc_tail(fabs(x), exact_product(x, x)), x);
}

template <class T> __HIP_FUNCTION T erfc(T x) { return erfc_with_square(x, exact_product(x, x)); }

template <class T> __HIP_FUNCTION T normcdf(T x) {
    return erfc_with_square(x * T(-0.7071067811865476), exact_product(x, x / 2)) / 2;
}

} // namespace __hip
