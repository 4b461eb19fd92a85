// Exponentials, logarithms and powers, and the hyperbolic functions.
#pragma once

#include "arithmetic.h"

namespace __hip {

constexpr double log2_e = 1.4426950408889634;

// e^r - 1, for |r| <= ln(2) / 2. The polynomial is (e^r - 1 - r) / r^2.
template <class T> __HIP_INLINE T expm1_near_zero(T r) {
    T rest = is_single<T> ? polynomial(r, 0.500000002, 0.166666667, 0.0416664484, 0.00833330909,
                                       0.00139354518, 0.000198929918)
                          : polynomial(r, 0.5, 0.1666666666666667, 0.04166666666666667, 0.008333333333324906,
                                       0.001388888888888287, 0.00019841269879033045, 2.4801587328555858e-05,
                                       2.755725016302918e-06, 2.7557269903215795e-07, 2.5107353767261877e-08,
                                       2.0916212837493853e-09);
    return fma(r * r, rest, r);
}

// The number (1 + fraction) * 2^twos.
template <class T> struct Power { T fraction; int twos; };

// A NaN is lost here.
template <class T> __HIP_INLINE Power<T> split_exp(Pair<T> x) {
    // Far enough out for zero or infinity.
    T near = fmin(fmax(x.high, T(-1000)), T(1000));
    T twos = rint(near * T(log2_e));
    T r = fma(-twos, ln2<T>().high, near) + fma(-twos, ln2<T>().low, near == x.high ? x.low : 0);
    return {expm1_near_zero(r), int(twos)};
}

// e^x * 2^twos
template <class T> __HIP_INLINE T scaled_exp(Pair<T> x, int twos = 0) {
    Power<T> power = split_exp(x);
    return x.high != x.high ? x.high : ldexp(1 + power.fraction, power.twos + twos);
}

template <class T> __HIP_FUNCTION T exp(T x) { return scaled_exp<T>({x, 0}); }

template <class T> __HIP_FUNCTION T exp2(T x) {
    T near = fmin(fmax(x, T(-1100)), T(1100)), twos = rint(near);
    return x != x ? x : ldexp(1 + expm1_near_zero((near - twos) * ln2<T>().high), int(twos));
}

template <class T> __HIP_FUNCTION T exp10(T x) {
    return scaled_exp(multiply({x, 0}, constant<T>(2.302585092994046, -2.1707562233822494e-16)));
}

template <class T> __HIP_FUNCTION T expm1(T x) {
    Power<T> power = split_exp<T>({x, 0});
    if (power.twos > 60) return ldexp(1 + power.fraction, power.twos);
    T scale = ldexp(T(1), power.twos);
    return x == 0 || x != x ? x : fma(scale, power.fraction, scale - 1);
}

// With the fraction between sqrt(1/2) - 1 and sqrt(2) - 1.
template <class T> __HIP_INLINE Power<T> split_log(T x) {
    bool low = mantissa(x) < T(0.7071067811865476);
    return {ldexp(mantissa(x), low) - 1, exponent(x) - low};
}

// ln(1 + f) = 2 atanh(s) for s = f / (2 + f). This is (2 atanh(s) - 2s - 2s^3 / 3) / s^5, in s^2.
template <class T> __HIP_INLINE T log_tail(T square) {
    return is_single<T> ? polynomial(square, 0.400001222, 0.285507786, 0.233316145)
                        : polynomial(square, 0.4, 0.2857142857142937, 0.22222222221652765,
                                     0.18181818336099848, 0.1538459488700718, 0.1333480879881234,
                                     0.11706126464563398, 0.11724327060846747);
}

template <class T> __HIP_INLINE T log1p_near_zero(T f) {
    T s = f / (2 + f), square = s * s;
    // 2s is f - sf, and f is exact.
    return fma(s, fma(square, fma(square, log_tail(square), T(2.0 / 3)), -f), f);
}

// `result`, unless x is outside the finite positive numbers.
template <class T> __HIP_INLINE T log_or_special(T x, T result) {
    return x == 0 ? -infinity<T> : x < 0 ? not_a_number<T> : is_finite(x) ? result : x;
}

template <class T> __HIP_FUNCTION T log(T x) {
    Power<T> power = split_log(x);
    T twos = power.twos;
    return log_or_special(x, fma(twos, ln2<T>().high, fma(twos, ln2<T>().low, log1p_near_zero(power.fraction))));
}

template <class T> __HIP_FUNCTION T log2(T x) {
    Power<T> power = split_log(x);
    return log_or_special(x, fma(log1p_near_zero(power.fraction), T(log2_e), T(power.twos)));
}

template <class T> __HIP_FUNCTION T log1p(T x) {
    Pair<T> sum = exact_sum(T(1), x);
    return x == 0 ? x : log_or_special(sum.high, log(sum.high) + sum.low / sum.high);
}

// With a dozen bits to spare, which `pow` multiplies away.
template <class T> __HIP_FUNCTION Pair<T> precise_log(T x) {
    Power<T> power = split_log(x);
    T f = power.fraction;
    Pair<T> divisor = exact_sum(T(2), f), s = {f / divisor.high, 0};
    s.low = fma(-s.high, divisor.low, fma(-s.high, divisor.high, f)) / divisor.high;
    Pair<T> square = multiply(s, s);
    Pair<T> series = add(constant<T>(2.0 / 3, 3.700743415417188e-17), {square.high * log_tail(square.high), 0});
    Pair<T> sum = add({2 * s.high, 2 * s.low}, multiply(multiply(square, s), series));
    sum = add(multiply({T(power.twos), 0}, ln2<T>()), sum);
    return exact_sum(sum.high, sum.low);
}

template <class T> __HIP_FUNCTION T log10(T x) {
    Pair<T> result = multiply(precise_log(x), constant<T>(0.4342944819032518, 1.098319650216765e-17));
    return log_or_special(x, result.high + result.low);
}

template <class T> __HIP_FUNCTION T pow(T x, T y) {
    T base = fabs(x);
    if (x == 1 || y == 0 || (base == 1 && fabs(y) == infinity<T>)) return 1;
    bool whole = trunc(y) == y, odd = whole && trunc(y / 2) * 2 != y;
    if (x < 0 && is_finite(x) && !whole) return not_a_number<T>;
    Pair<T> logarithm = precise_log(base);
    logarithm.high = log_or_special(base, logarithm.high);
    T size = scaled_exp(multiply(logarithm, {y, 0}));
    return odd ? copysign(size, x) : size;
}

template <class T> __HIP_FUNCTION T cbrt(T x) {
    T root = copysign(exp(log(fabs(x)) * T(1.0 / 3)), x);
    return x == 0 || !is_finite(x) ? x : fma(x / (root * root) - root, T(1.0 / 3), root);
}

// Past this, e^-x is lost beside e^x, and 1 beside x^2.
constexpr int hyperbolic_limit = 20;
constexpr int square_limit = 1 << 28;

template <class T> __HIP_FUNCTION T sinh(T x) {
    if (fabs(x) > hyperbolic_limit) return copysign(scaled_exp<T>({fabs(x), 0}, -1), x);
    T e = expm1(fabs(x));
    return copysign((e + e / (e + 1)) / 2, x);
}

template <class T> __HIP_FUNCTION T cosh(T x) {
    T half = scaled_exp<T>({fabs(x), 0}, -1);
    return half + T(0.25) / half;
}

template <class T> __HIP_FUNCTION T tanh(T x) {
    T e = expm1(2 * fabs(x));
    return copysign(fabs(x) > hyperbolic_limit ? 1 : e / (e + 2), x);
}

template <class T> __HIP_FUNCTION T asinh(T x) {
    T a = fabs(x);
    if (a > square_limit) return copysign(log(a) + ln2<T>().high, x);
    return copysign(log1p(a + a * a / (1 + sqrt(fma(a, a, T(1))))), x);
}

template <class T> __HIP_FUNCTION T acosh(T x) {
    if (x > square_limit) return log(x) + ln2<T>().high;
    T excess = x - 1;
    return x < 1 ? not_a_number<T> : log1p(excess + sqrt(fma(excess, excess, 2 * excess)));
}

template <class T> __HIP_FUNCTION T atanh(T x) {
    T a = fabs(x);
    return a > 1 ? not_a_number<T> : copysign(log1p(2 * a / (1 - a)) / 2, x);
}

} // namespace __hip
