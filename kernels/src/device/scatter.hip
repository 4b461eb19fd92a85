// Writes the rows of a dense [outer, count, inner] into rows of a dense [outer, rows, inner].
//
// Each source row has an entry: the row that it goes to, and its own number. The entries are sorted
// stably, so those with one destination form a segment, in the source's order. A thread has one entry
// and one element of its row, or four. Only one entry's threads act for a segment, so nothing races
// and no atomic is needed. No LDS.
//
// A long segment would be slow for one thread. So a first launch joins each aligned block of entries
// that lies within a segment, and the second takes such a block in one step.
#include "combine.h"

struct Routing {
    u32 destination;
    u32 source;
};

struct ScatterShape {
    FIELDS_OF_ScatterShape

    DEVICE u32 blocks() const { return count >> block_bits; }
};

// What one thread does. An item is an entry, or in the first launch a block.
struct Task {
    bool exists;
    u32 outer;
    u32 item;
    u32 column;
    u32 columns;

    DEVICE explicit Task(const ScatterShape& shape) : columns(shape.columns.value) {
        u32 thread = block_index() * PLAIN_THREADS + thread_index();
        exists = thread < shape.threads;
        Division across = shape.columns.divide(thread), down = shape.items.divide(across.quotient);
        column = across.remainder, item = down.remainder, outer = down.quotient;
    }

    // This thread's N elements in a row of a tensor that has `rows`.
    template <int N, class T> DEVICE Vector<T, N>& in(const T* base, u32 rows, u32 row) const {
        return ((Vector<T, N>*)base)[(outer * rows + row) * columns + column];
    }
};

template <int N, class T> DEVICE void replace(const T* source, const Routing* entries, T* y, ScatterShape shape) {
    Task task(shape);
    if (!task.exists) return;
    Routing own = entries[task.item];
    bool is_last = task.item + 1 == shape.count || entries[task.item + 1].destination != own.destination;
    if (is_last && own.destination < shape.rows)
        task.in<N>(y, shape.rows, own.destination) = task.in<N>(source, shape.count, own.source);
}

#define REPLACE(bits)                                                                                       \
    KERNEL(PLAIN_THREADS) scatter_b##bits(const u##bits* __restrict source, const Routing* __restrict entries, \
                                          u##bits* __restrict y, ScatterShape shape) {                      \
        if (shape.is_wide) replace<4>(source, entries, y, shape);                                           \
        else replace<1>(source, entries, y, shape);                                                         \
    }

FOR_EACH_WIDTH(REPLACE)

// Gallops and then bisects, so that a short segment takes few loads.
DEVICE u32 end_of_segment(const Routing* entries, u32 count, u32 first, u32 destination) {
    u32 inside = first, step = 1;
    for (; step < count - inside && entries[inside + step].destination == destination; step *= 2) inside += step;
    for (step /= 2; step > 0; step /= 2)
        if (step < count - inside && entries[inside + step].destination == destination) inside += step;
    return inside + 1;
}

template <class A, int N> struct Total {
    Combine how;
    Vector<A, N> values;

    DEVICE void join(Vector<A, N> later) {
        UNROLL for (int i = 0; i < N; ++i) values[i] = combined<A>(how, values[i], later[i]);
    }

    // Joins load(0) to load(count - 1), with four loads in flight while there are so many.
    template <class Load> DEVICE void join_all(u32 count, Load load) {
        u32 done = 0;
        NO_UNROLL for (; count - done >= 4; done += 4) {
            decltype(load(0)) loaded[4];
            UNROLL for (int i = 0; i < 4; ++i) loaded[i] = load(done + i);
            UNROLL for (int i = 0; i < 4; ++i) join(convert<A>(loaded[i]));
        }
        NO_UNROLL for (; done < count; ++done) join(convert<A>(load(done)));
    }
};

// With `y` null this is the first launch, which writes `of_blocks`.
template <int N, class T, class A>
DEVICE void join(const T* source, const Routing* entries, A* of_blocks, T* y, Combine how, ScatterShape shape) {
    Task task(shape);
    if (!task.exists) return;
    u32 bits = shape.block_bits, first = y ? task.item : task.item << bits, end = first + (1u << bits);
    u32 destination = entries[first].destination, first_block = 0, blocks = 0;
    if (destination >= shape.rows) return;
    if (y) {
        if (first > 0 && entries[first - 1].destination == destination) return;
        end = end_of_segment(entries, shape.count, first, destination);
        first_block = (first + (1u << bits) - 1) >> bits;
        blocks = greatest(end >> bits, first_block) - first_block;
    } else if (entries[end - 1].destination != destination) {
        return;
    }

    Total<A, N> total{how, y ? convert<A>(task.in<N>(y, shape.rows, destination)) : Vector<A, N>(neutral<A>(how))};
    total.join_all(end - first - (blocks << bits), [&](u32 i) INLINE {
        u32 entry = first + i + (first + i >= first_block << bits ? blocks << bits : 0);
        return task.in<N>(source, shape.count, entries[entry].source);
    });
    total.join_all(blocks, [&](u32 i) INLINE { return task.in<N>(of_blocks, shape.blocks(), first_block + i); });
    if (y) task.in<N>(y, shape.rows, destination) = convert<T>(total.values);
    else task.in<N>(of_blocks, shape.blocks(), task.item) = total.values;
}

#define JOIN(T)                                                                                           \
    KERNEL(PLAIN_THREADS) scatter_join_##T(const T* __restrict source, const Routing* __restrict entries,  \
                                           Running<T>::Type* __restrict of_blocks, T* __restrict y,       \
                                           Combine how, ScatterShape shape) {                             \
        if (shape.is_wide) join<4>(source, entries, of_blocks, y, how, shape);                            \
        else join<1>(source, entries, of_blocks, y, how, shape);                                          \
    }

FOR_EACH_NUMBER(JOIN)
