// Where the elements of a dense index space lie in strided operands.
#pragma once
#include "quad.h"

template <int OPERANDS, int DIVIDED> struct Indexer {
    FIELDS_OF_Indexer

    DEVICE u32 offset(int operand, u32 index) const {
        u32 offset = 0;
        UNROLL for (u32 axis = 0; axis < DIVIDED; ++axis) {
            if (axis >= divided_axes) break;
            auto [rest, position] = lengths[axis].divide(index);
            offset += position * strides[operand][axis];
            index = rest;
        }
        return offset + index * slowest_strides[operand];
    }

    DEVICE u32 fastest_stride(int operand) const { return divided_axes ? strides[operand][0] : slowest_strides[operand]; }
};

// Where the elements of a quad lie in one operand.
template <bool Wide> struct Places {
    u32 offsets[Wide ? 1 : 4];
    bool is_repeated;

    template <class T> DEVICE Four<T> load(const T* base) const {
        if constexpr (Wide) {
            return is_repeated ? Four<T>(base[offsets[0]]) : *(const Four<T>*)(base + offsets[0]);
        } else {
            return {base[offsets[0]], base[offsets[1]], base[offsets[2]], base[offsets[3]]};
        }
    }
};

// A launch in which each thread makes a quad of a dense result from strided operands.
template <int OPERANDS> struct Walk {
    FIELDS_OF_Walk

    DEVICE u32 place(int operand, u32 index) const { return origins[operand] + indexer.offset(operand, index); }

    // Along the fastest axis, a wide quad's operand has a stride of 1 or is broadcast.
    template <bool Wide> DEVICE Places<Wide> places(int operand, Quad<Wide> quad) const {
        if (Wide && is_flat) return {{quad.first}, false};
        Places<Wide> found;
        UNROLL for (int i = 0; i < (Wide ? 1 : 4); ++i) found.offsets[i] = place(operand, quad.position(i));
        found.is_repeated = indexer.fastest_stride(operand) == 0;
        return found;
    }

    template <class T, bool Wide> DEVICE Four<T> load(int operand, const T* base, Quad<Wide> quad) const {
        return places(operand, quad).load(base);
    }

    // Stores function(operands...), which takes and gives four elements at a time.
    template <class Result, class Function, class... T>
    DEVICE void map(Result* result, Function function, const T*... bases) const {
        extent.with_quad([&](auto quad) INLINE {
            quad.store(result, apply(function, quad, __make_integer_seq<Numbers, int, OPERANDS>(), bases...));
        });
    }

private:
    template <class, int...> struct Numbers {};

    template <class Function, class Quad, int... Operand, class... T>
    DEVICE auto apply(Function function, Quad quad, Numbers<int, Operand...>, const T*... bases) const {
        return function(load(Operand, bases, quad)...);
    }
};
