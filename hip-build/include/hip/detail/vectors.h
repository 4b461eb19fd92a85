// float4 and its kin, with HIP's layout and its arithmetic on each element.
#pragma once

#include "qualifiers.h"

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

template <class T, unsigned N> struct HIP_vector_type;
template <class T> struct HIP_vector_type<T, 1> { T x; };
template <class T> struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> { T x, y; };
template <class T> struct HIP_vector_type<T, 3> { T x, y, z; };
template <class T> struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> { T x, y, z, w; };

namespace __hip {

// Keeps a parameter out of deduction, so that it converts.
template <class T> struct Identity { using Type = T; };
template <class T> using Exactly = typename Identity<T>::Type;

template <class T, unsigned N, class F>
__HIP_INLINE HIP_vector_type<T, N> zip(HIP_vector_type<T, N> a, HIP_vector_type<T, N> b, F f) {
    a.x = f(a.x, b.x);
    if constexpr (N > 1) a.y = f(a.y, b.y);
    if constexpr (N > 2) a.z = f(a.z, b.z);
    if constexpr (N > 3) a.w = f(a.w, b.w);
    return a;
}

} // namespace __hip

#define __HIP_VECTOR HIP_vector_type<T, N>
#define __HIP_GENERIC template <class T, unsigned N> __HIP_INLINE
#define __HIP_VECTOR_OPERATOR(op)                                                                   \
    __HIP_GENERIC __HIP_VECTOR operator op(__HIP_VECTOR a, __HIP_VECTOR b) {                        \
        return __hip::zip(a, b, [](T x, T y) { return x op y; });                                   \
    }                                                                                               \
    __HIP_GENERIC __HIP_VECTOR operator op(__HIP_VECTOR a, __hip::Exactly<T> b) {                   \
        return __hip::zip(a, a, [b](T x, T) { return x op b; });                                    \
    }                                                                                               \
    __HIP_GENERIC __HIP_VECTOR operator op(__hip::Exactly<T> a, __HIP_VECTOR b) {                   \
        return __hip::zip(b, b, [a](T x, T) { return a op x; });                                    \
    }                                                                                               \
    __HIP_GENERIC __HIP_VECTOR& operator op##=(__HIP_VECTOR& a, __HIP_VECTOR b) { return a = a op b; } \
    __HIP_GENERIC __HIP_VECTOR& operator op##=(__HIP_VECTOR& a, __hip::Exactly<T> b) { return a = a op b; }

__HIP_VECTOR_OPERATOR(+)
__HIP_VECTOR_OPERATOR(-)
__HIP_VECTOR_OPERATOR(*)
__HIP_VECTOR_OPERATOR(/)

__HIP_GENERIC __HIP_VECTOR operator-(__HIP_VECTOR a) { return __hip::zip(a, a, [](T x, T) { return -x; }); }
__HIP_GENERIC bool operator==(__HIP_VECTOR a, __HIP_VECTOR b) {
    bool equal = true;
    __hip::zip(a, b, [&equal](T x, T y) { return equal &= x == y; });
    return equal;
}
__HIP_GENERIC bool operator!=(__HIP_VECTOR a, __HIP_VECTOR b) { return !(a == b); }

#define __HIP_VECTORS(name, T)                                                                \
    using name##1 = HIP_vector_type<T, 1>;                                                    \
    using name##2 = HIP_vector_type<T, 2>;                                                    \
    using name##3 = HIP_vector_type<T, 3>;                                                    \
    using name##4 = HIP_vector_type<T, 4>;                                                    \
    constexpr name##1 make_##name##1(T x) { return {x}; }                                     \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                             \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                     \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

__HIP_VECTORS(char, char)
__HIP_VECTORS(uchar, unsigned char)
__HIP_VECTORS(short, short)
__HIP_VECTORS(ushort, unsigned short)
__HIP_VECTORS(int, int)
__HIP_VECTORS(uint, unsigned)
__HIP_VECTORS(long, long)
__HIP_VECTORS(ulong, unsigned long)
__HIP_VECTORS(longlong, long long)
__HIP_VECTORS(ulonglong, unsigned long long)
__HIP_VECTORS(float, float)
__HIP_VECTORS(double, double)
