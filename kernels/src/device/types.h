// Element types that a kernel learns from an argument.
//
// Such a kernel computes in one wide type, f32 for the floats and i64 for the others, and only its loads
// and stores branch on the type. It waits for memory anyway, and its arithmetic is compiled just once.
#pragma once
#include "arithmetic.h"

enum class Type : u32 {
#define NAME(T) T##_type,
    FOR_EACH_ELEMENT(NAME)
#undef NAME
};

template <class T> struct Tag { using Is = T; };

#define CASE(T) case Type::T##_type: return body(Tag<T>());

// Calls body(Tag<T>()) for the type, which must be one that widens to `Wide`.
template <class Wide, class Body> DEVICE void with_type(Type type, Body body) {
    if constexpr (is_integer<Wide>) {
        switch (type) {
            FOR_EACH_INTEGER(CASE)
            CASE(Bool)
            default: __builtin_unreachable();
        }
    } else {
        switch (type) {
            FOR_EACH_FLOAT(CASE)
            default: __builtin_unreachable();
        }
    }
}

#undef CASE

DEVICE bool is_float(Type type) {
#define IS(T) || type == Type::T##_type
    return false FOR_EACH_FLOAT(IS);
#undef IS
}

// By its bits, since a comparison may take a subnormal for 0.
DEVICE bool is_nonzero(f32 x) { return __builtin_bit_cast(u32, x) << 1; }
DEVICE bool is_nonzero(i64 x) { return x; }

template <class T> DEVICE auto widen(T value) {
    if constexpr (__is_same(T, Bool)) return i64(value != 0);
    else if constexpr (is_integer<T>) return i64(value);
    else return f32(value);
}

// An integer wraps around, and so a boolean keeps its lowest bit.
template <class T, class Wide> DEVICE T unwiden(Wide value) {
    if constexpr (__is_same(T, Bool)) return T(value & 1);
    else return narrow<T>(value);
}

template <class Wide> DEVICE void store_as(Type type, void* base, u32 index, Wide value) {
    with_type<Wide>(type, [&]<class T>(Tag<T>) INLINE { ((T*)base)[index] = unwiden<T>(value); });
}
