// The circular functions and their inverses.
#pragma once

#include "arithmetic.h"

namespace __hip {

// The angle quarters * pi / 2 + rest, where |rest| <= pi / 4.
template <class T> struct Angle { T rest; int quarters; };

// Payne and Hanek's reduction: multiplies by just the bits of 2 / pi that matter modulo 4.
__HIP_FUNCTION Angle<double> reduce_large(double x) {
    using Word = unsigned long long;
    using Wide = unsigned __int128;
    // The binary point follows the first word.
    static constexpr Word two_over_pi[] = {0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
        0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f,
        0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
        0x56033046fc7b6bab};
    Word digits = __builtin_bit_cast(Word, x) << 12 >> 12 | Word(1) << 52;
    int first = exponent(x) - 53 + 62, shift = first & 63;
    auto times_word = [=](int index) {
        const Word* at = two_over_pi + (first >> 6) + index;
        return Wide(digits) * (at[0] << shift | at[1] >> 1 >> (63 - shift));
    };
    // Two bits before the point, and 126 after.
    Wide product = (times_word(0) << 64) + times_word(1) + (times_word(2) >> 64);
    bool rounded_up = product >> 125 & 1;
    Wide distance = rounded_up ? -(product << 2) : product << 2;
    Pair<double> quarter = {double(Word(distance >> 75)) * 0x1p-53, double(Word(distance >> 11)) * 0x1p-117};
    Pair<double> rest = multiply(quarter, half_pi<double>());
    return {(rounded_up ? -1 : 1) * (rest.high + rest.low), int(product >> 126) + rounded_up};
}

// For a finite x >= 0.
template <class T> __HIP_INLINE Angle<T> reduce(T x) {
    if (x > (is_single<T> ? T(0x1p15) : T(0x1p30))) {
        Angle<double> angle = reduce_large(x);
        return {T(angle.rest), angle.quarters};
    }
    constexpr T third_part = is_single<T> ? -1.7151245100058819e-15 : -1.4973849048591698e-33;
    T quarters = rint(x * T(0.6366197723675814));
    T rest = fma(-quarters, half_pi<T>().low, fma(-quarters, half_pi<T>().high, x));
    return {fma(-quarters, third_part, rest), int(quarters)};
}

template <class T> __HIP_FUNCTION void sincos(T x, T* sine, T* cosine) {
    Angle<T> angle = reduce(is_finite(x) ? fabs(x) : 0);
    T r = is_finite(x) ? angle.rest : not_a_number<T>, square = r * r;
    // (sin(r) - r) / r^3 and (cos(r) - 1 + r^2 / 2) / r^4
    T odd = is_single<T> ? polynomial(square, -0.166666667, 0.00833333179, -0.000198400389, 2.72437814e-06)
                         : polynomial(square, -0.16666666666666666, 0.008333333333333331,
                                      -0.00019841269841264567, 2.7557319218954762e-06, -2.505210610025599e-08,
                                      1.6058510875319195e-10, -7.585486485235938e-13);
    T even = is_single<T> ? polynomial(square, 0.0416666645, -0.00138882793, 2.45428711e-05)
                          : polynomial(square, 0.041666666666666664, -0.0013888888888887241,
                                       2.480158729853226e-05, -2.7557317151858866e-07, 2.0876121534608454e-09,
                                       -1.1380868171449914e-11);
    T s = fma(r * square, odd, r), c = fma(square, fma(square, even, T(-0.5)), T(1));
    T up = angle.quarters & 1 ? c : s, across = angle.quarters & 1 ? -s : c;
    bool opposite = angle.quarters & 2;
    *sine = opposite != is_negative(x) ? -up : up;
    *cosine = opposite ? -across : across;
}

template <class T> __HIP_INLINE T sin(T x) { T sine, cosine; sincos(x, &sine, &cosine); return sine; }
template <class T> __HIP_INLINE T cos(T x) { T sine, cosine; sincos(x, &sine, &cosine); return cosine; }
template <class T> __HIP_INLINE T tan(T x) { T sine, cosine; sincos(x, &sine, &cosine); return sine / cosine; }

template <class T> __HIP_FUNCTION T atan2(T y, T x) {
    bool steep = fabs(y) > fabs(x);
    T slope = (steep ? fabs(x) : fabs(y)) / (steep ? fabs(y) : fabs(x));
    // Both may be zero, or infinite.
    if (fabs(x) == fabs(y)) slope = y != 0;
    T square = slope * slope;
    // (atan(s) - s) / s^3
    T odd = is_single<T> ? polynomial(square, -0.333333317, 0.199997393, -0.142785687, 0.110337641,
                                      -0.0865688043, 0.0625016944, -0.035871539, 0.0135077714, -0.00238699732)
                         : polynomial(square, -0.3333333333333333, 0.19999999999999554, -0.14285714285648404,
                                      0.11111111107234799, -0.09090908969557403, 0.07692305354678655,
                                      -0.06666636435777692, 0.05882074956371294, -0.05261265735709454,
                                      0.04752086773576656, -0.04308119655330471, 0.03872640214042632,
                                      -0.033750132001619734, 0.027567942297344678, -0.020238706986393514,
                                      0.012756172907694298, -0.006575683344151699, 0.002622977891906089,
                                      -0.0007518472526973822, 0.0001368724853148122, -1.1832505417555692e-05);
    T angle = fma(slope * square, odd, slope);
    T quarters = steep ? 1 : is_negative(x) ? 2 : 0;
    if (steep != is_negative(x)) angle = -angle;
    return copysign(fma(quarters, half_pi<T>().high, fma(quarters, half_pi<T>().low, angle)), y);
}

template <class T> __HIP_INLINE T atan(T x) { return atan2(x, T(1)); }
template <class T> __HIP_INLINE T asin(T x) { return atan2(x, sqrt(fma(-x, x, T(1)))); }
template <class T> __HIP_INLINE T acos(T x) { return atan2(sqrt(fma(-x, x, T(1))), x); }

} // namespace __hip
