// Reads indices from data: to fetch the elements that they name, to turn them into places, to
// mark them in rows of zeros, and to count them. Each is checked as indices.h says. No LDS.
#include "indexer.h"
#include "indices.h"

// Operand 0 is the source, whose indexed axis is left out, and operand 1 is the indices.
struct Lookup {
    FIELDS_OF_Lookup

    // A wide quad has one index. An index that names nothing gives zero.
    template <class T, bool Wide> DEVICE Four<T> load(const T* x, const void* indices, Quad<Wide> quad) const {
        constexpr int accesses = Wide ? 1 : 4;
        u32 starts[accesses];
        i64 named[accesses];
        UNROLL for (int i = 0; i < accesses; ++i) {
            starts[i] = origins[0] + indexer.offset(0, quad.position(i));
            named[i] = origins[1] + indexer.offset(1, quad.position(i));
        }
        rules.load(indices, named);
        u32 positions[accesses];
        UNROLL for (int i = 0; i < accesses; ++i) positions[i] = rules.position(named[i], length);
        Four<T> values;
        UNROLL for (int i = 0; i < accesses; ++i) {
            bool exists = positions[i] < length;
            const T* source = x + u32(starts[i] + (exists ? positions[i] : 0) * stride);
            if constexpr (Wide) values = *(const Four<T>*)source & Four<T>(exists ? T(~0ull) : T(0));
            else values[i] = *source & (exists ? T(~0ull) : T(0));
        }
        return values;
    }
};

#define LOOK_UP(bits)                                                                                   \
    KERNEL(PLAIN_THREADS) look_up_b##bits(const u##bits* __restrict x, const void* __restrict indices,    \
                                          u##bits* __restrict y, Lookup lookup) {                       \
        lookup.extent.with_quad([&](auto quad) INLINE { quad.store(y, lookup.load(x, indices, quad)); }); \
    }

FOR_EACH_WIDTH(LOOK_UP)

// Operand 0 gives the place from which a tuple counts, and operand 1 is the tuple's first index.
struct Tuples {
    FIELDS_OF_Tuples
};

// A thread makes one place. A tuple that names nothing gets a place past all others.
KERNEL(PLAIN_THREADS) find_places(const void* __restrict indices, u32* __restrict places, Tuples tuples) {
    u32 tuple = block_index() * PLAIN_THREADS + thread_index();
    if (tuple >= tuples.count) return;
    u32 first = tuples.origin + tuples.indexer.offset(1, tuple), place = 0;
    bool exists = true;
    UNROLL for (u32 axis = 0; axis < MOST_INDEXED_AXES; ++axis) {
        if (axis >= tuples.size) break;
        u32 length = tuples.lengths[axis];
        u32 position = tuples.rules.position(tuples.rules.load(indices, first + axis * tuples.step), length);
        exists &= position < length;
        place = place * length + position;
    }
    places[tuple] = exists ? tuples.indexer.offset(0, tuple) + place * tuples.stride : stray_position;
}

template <class T> DEVICE void one_hot(const void* indices, T* y, T one, Divisor classes, IndexRules rules, Extent extent) {
    extent.with_quad([&](auto quad) INLINE {
        i64 named[4];
        UNROLL for (int i = 0; i < 4; ++i) named[i] = classes.divide(quad.position(i)).quotient;
        rules.load(indices, named);
        Four<T> values;
        UNROLL for (int i = 0; i < 4; ++i)
            values[i] = rules.position(named[i], classes.value) == classes.divide(quad.position(i)).remainder ? one : 0;
        quad.store(y, values);
    });
}

#define ONE_HOT(bits)                                                                                    \
    KERNEL(PLAIN_THREADS) one_hot_b##bits(const void* __restrict indices, u##bits* __restrict y, u64 one, \
                                          Divisor classes, IndexRules rules, Extent extent) {            \
        one_hot(indices, y, u##bits(one), classes, rules, extent);                                       \
    }

FOR_EACH_WIDTH(ONE_HOT)

KERNEL(PLAIN_THREADS) mark_counted(const void* __restrict indices, f32* __restrict marks, IndexRules rules, Extent extent) {
    extent.with_quad([&](auto quad) INLINE {
        i64 named[] = {quad.position(0), quad.position(1), quad.position(2), quad.position(3)};
        rules.load(indices, named);
        Four<f32> values;
        UNROLL for (int i = 0; i < 4; ++i) values[i] = !rules.ignores(named[i]);
        quad.store(marks, values);
    });
}
