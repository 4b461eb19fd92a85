// What the loaders note of their operands' sizes, for guard.h.
#pragma once
#include "transforms.h"

// The largest magnitude, passing over NaN. Of values that arithmetic made, AMD takes three at a time.
DEVICE f32 largest(f32 value) { return magnitude(value); }
template <class... Rest> DEVICE f32 largest(f32 a, f32 b, Rest... rest) {
    return largest(__builtin_fmaxf(magnitude(a), magnitude(b)), rest...);
}

// A corner of a transformed square needs no watching, since it meets only the result that it belongs to.
DEVICE f32 largest_of_centre(const Square<4>& square) {
    auto& at = square.at;
    return largest(at[1][1], at[1][2], at[2][1], at[2][2]);
}

DEVICE f32 largest_of_sides(const Square<4>& square) {
    auto& at = square.at;
    return largest(at[0][1], at[0][2], at[1][0], at[2][0], at[1][3], at[2][3], at[3][1], at[3][2]);
}

// The largest magnitude that one thread has met.
struct Peak {
    f32 size = 0;

    DEVICE void note(f32 other) { keep_in_register(size = __builtin_fmaxf(size, other)); }
};

// A magnitude, such as its peak, from each of the eight threads that load the terms of one line. Their bits
// are in the same order, and take fewer instructions to compare.
struct Shares {
    u32 bits[8];

    DEVICE f32 of(int term) const { return __builtin_bit_cast(f32, bits[term]); }

    DEVICE f32 highest() const {
        u32 found = 0;
        UNROLL for (u32 peak : bits) found = greatest(found, peak);
        return __builtin_bit_cast(f32, found);
    }

    DEVICE f32 lowest() const {
        u32 found = ~0u;
        UNROLL for (u32 peak : bits) found = least(found, peak);
        return __builtin_bit_cast(f32, found);
    }

    // The second lowest that is not zero, since a sparse line may hold one stray small value. NaN if
    // there is none.
    DEVICE f32 ground() const {
        u32 first = ~0u, second = ~0u;
        UNROLL for (u32 peak : bits) {
            second = least(second, greatest(first, peak - 1));
            first = least(first, peak - 1);
        }
        return __builtin_bit_cast(f32, second);
    }
};
