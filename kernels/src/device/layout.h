// Where the elements of a dense index space lie in strided operands. Mirrors layout.rs.
#pragma once
#include "quad.h"

// Axes run from the fastest. The slowest needs no division, so it stands apart. Offsets are in
// elements and wrap around, which lets a stride be negative.
template <int Operands, int Axes> struct Layout {
    u32 divided_axes;
    Divisor lengths[Axes - 1];
    u32 strides[Operands][Axes - 1];
    u32 slowest_strides[Operands];

    DEVICE u32 offset(int operand, u32 index) const {
        u32 offset = 0;
        UNROLL for (u32 axis = 0; axis < Axes - 1; ++axis) {
            if (axis >= divided_axes) break;
            auto [rest, position] = lengths[axis].divide(index);
            offset += position * strides[operand][axis];
            index = rest;
        }
        return offset + index * slowest_strides[operand];
    }

    // Along the fastest axis, a wide quad's operand has a stride of 1 or is broadcast.
    template <class T, bool Wide> DEVICE Four<T> load(int operand, const T* base, Quad<Wide> quad) const {
        auto locate = [&](u32 index) INLINE { return offset(operand, index); };
        if constexpr (Wide) {
            u32 start = locate(quad.first);
            u32 fastest = divided_axes ? strides[operand][0] : slowest_strides[operand];
            return fastest ? *(const Four<T>*)(base + start) : Four<T>(base[start]);
        }
        return quad.load(base, locate);
    }
};

template <int Operands> using ElementLayout = Layout<Operands, 8>;
