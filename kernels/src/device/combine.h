// The four ways in which folds, scans and scatters join numbers.
#pragma once
#include "arithmetic.h"

enum class Combine : u32 { VARIANTS_OF_Combine };

// What a T is held in meanwhile. A narrow integer wraps around only when it is stored, to the same end.
template <class T> struct Running { using Type = f32; };
template <> struct Running<i32> { using Type = i32; };
template <> struct Running<i64> { using Type = i64; };
template <> struct Running<u32> { using Type = u32; };
template <> struct Running<u8> { using Type = u32; };

// The value that leaves any other as it is.
template <class A> DEVICE A neutral(Combine how) {
    A highest, lowest;
    if constexpr (!is_integer<A>) highest = infinity, lowest = -infinity;
    else highest = A(~0ull >> (64 - 8 * sizeof(A) + (A(-1) < 0))), lowest = ~highest;
    return how == Combine::Min ? highest : how == Combine::Max ? lowest : A(how == Combine::Product);
}

// Integers wrap around. A NaN is both the least and the greatest, and of equals the later is taken.
template <class A> DEVICE A combined(Combine how, A earlier, A later) {
    if (how == Combine::Sum) {
        if constexpr (is_integer<A>) return A(u64(earlier) + u64(later));
        else return earlier + later;
    }
    if (how == Combine::Product) {
        if constexpr (is_integer<A>) return A(u64(earlier) * u64(later));
        else return earlier * later;
    }
    bool stays = (how == Combine::Min ? earlier < later : earlier > later) | (earlier != earlier);
    return stays ? earlier : later;
}
