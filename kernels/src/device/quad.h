// Four elements for one thread, which is the unit of every kernel that is bound by memory.
//
// Positions are below 2^31. A wide quad is four neighbours, aligned in memory, and takes one access.
// A narrow one is spread out, so that neighbouring threads still touch neighbouring elements.
#pragma once
#include "arithmetic.h"

template <class T> using Four = Vector<T, 4>;

struct InOrder {
    DEVICE u32 operator()(u32 position) const { return position; }
};

template <bool Wide> struct Quad {
    u32 first;
    u32 step;
    u32 end; // above `first`

    DEVICE bool has(int i) const { return Wide || first + i * step < end; }
    // Past the end the first position is repeated, so that a load needs no branch.
    DEVICE u32 position(int i) const { return Wide ? first + i : has(i) ? first + i * step : first; }

    // `locate` turns a position into an offset.
    template <class T, class Locate = InOrder> DEVICE Four<T> load(const T* base, Locate locate = {}) const {
        if constexpr (Wide) return *(const Four<T>*)(base + locate(first));
        Four<T> values;
        UNROLL for (int i = 0; i < 4; ++i) values[i] = base[locate(position(i))];
        return values;
    }

    template <class T, class Locate = InOrder> DEVICE Four<f32> load_f32(const T* base, Locate locate = {}) const {
        return convert<f32>(load(base, locate));
    }

    // A value that the four of a wide quad have in common, such as their channel's.
    template <class Function> DEVICE Four<f32> shared_by_neighbours(Function function) const {
        Four<f32> values = function(first);
        if constexpr (!Wide) {
            UNROLL for (int i = 1; i < 4; ++i) values[i] = function(position(i));
        }
        return values;
    }

    template <class T, class From, class Locate = InOrder>
    DEVICE void store(T* base, Four<From> values, Locate locate = {}) const {
        if constexpr (Wide) {
            *(Four<T>*)(base + locate(first)) = convert<T>(values);
        } else {
            UNROLL for (int i = 0; i < 4; ++i)
                if (has(i)) base[locate(position(i))] = narrow<T>(values[i]);
        }
    }
};

// The elements of one launch of `PLAIN_THREADS` a workgroup.
struct Extent {
    FIELDS_OF_Extent

    template <class Body> DEVICE void with_quad(Body body) const {
        u32 start = block_index() * (4 * PLAIN_THREADS);
        u32 first = start + thread_index() * (is_wide ? 4 : 1);
        if (first >= length) return;
        if (is_wide) body(Quad<true>{first, 1, length});
        else body(Quad<false>{first, PLAIN_THREADS, length});
    }
};

template <class Function, int N, class... T> DEVICE auto each(Function function, Vector<T, N>... values) {
    Vector<decltype(function(values[0]...)), N> results;
    UNROLL for (int i = 0; i < N; ++i) results[i] = function(values[i]...);
    return results;
}
