// Reduces along some axes of a tensor.
//
// The 256 threads of a workgroup form teams of a power of two, one for each result or for each four.
// Grid y splits long reductions into parts. The order of operations follows from the shapes alone, so
// a result has the same bits on every run. LDS: 40 bytes a thread at most.
#pragma once
#include "exchange.h"
#include "indexer.h"

static_assert(PLAIN_THREADS == 1 << 8 && BATCH_ELEMENTS == 16);

enum class Access : u32 { VARIANTS_OF_Access };

struct ReduceShape {
    FIELDS_OF_ReduceShape
};

// The elements that a thread loads before it waits for any. One load in flight for each thread is too
// little to keep the memory busy.
template <Access A, int Size = BATCH_ELEMENTS> struct Batch {
    static constexpr int size = Size;
    static constexpr int width = A == Access::Narrow ? 1 : 4;
    static constexpr int accesses = size / width;
    static constexpr int positions_per_access = A == Access::Along ? 4 : 1;
    using Values = Vector<f32, size>;

    u32 first;
    u32 step; // a power of two
    u32 later; // how many more accesses come before the end, in this batch or after it
    u32 offsets[accesses];

    // `end` is above `first`.
    DEVICE Batch(const Indexer<1, 3>& layout, u32 start, u32 first, u32 step, u32 end)
        : first(first), step(step), later((end - first - 1) >> __builtin_ctz(step)) {
        // Or its multiples are hoisted out of the caller's loop, and held in registers.
        keep_in_register(this->step);
        // Each axis only corrects the offsets of the faster ones, so that an access takes few instructions.
        u32 stride = layout.fastest_stride(0), rest[accesses];
        UNROLL for (int i = 0; i < accesses; ++i) {
            rest[i] = i ? rest[i - 1] + this->step : first;
            offsets[i] = i ? offsets[i - 1] + this->step * stride : start + first * stride;
        }
        UNROLL for (u32 axis = 0; axis < 3; ++axis) {
            if (axis >= layout.divided_axes) break;
            u32 next = axis + 1 < least(layout.divided_axes, 3u) ? layout.strides[0][axis + 1] : layout.slowest_strides[0];
            u32 jump = next - layout.lengths[axis].value * layout.strides[0][axis];
            UNROLL for (int i = 0; i < accesses; ++i) {
                rest[i] = layout.lengths[axis].divide(rest[i]).quotient;
                offsets[i] += rest[i] * jump;
            }
        }
        if (is_whole()) return;
        Batch masks = afresh();
        UNROLL for (int i = 1; i < accesses; ++i) offsets[i] = masks.has(i * width) ? offsets[i] : offsets[0];
    }

    // The same, but its masks are made anew. To hold earlier ones takes more scalar registers than GCN has.
    DEVICE Batch afresh() const {
        Batch same = *this;
        keep_in_register(same.later);
        return same;
    }

    DEVICE bool is_whole() const { return has(size - 1); }
    DEVICE bool has(int i) const { return u32(i / width) <= later; }
    // Past the end the first access is repeated, so that a load needs no branch.
    DEVICE u32 position(int i) const { return (has(i) ? first + i / width * step : first) + i % positions_per_access; }

    template <class T> DEVICE Values load(const T* base) const {
        Vector<T, width> runs[accesses];
        UNROLL for (int i = 0; i < accesses; ++i) runs[i] = *(const Vector<T, width>*)(base + offsets[i]);
        keep_order();
        Values values;
        UNROLL for (int i = 0; i < size; ++i) values[i] = f32(runs[i / width][i % width]);
        return values;
    }

    template <class T> DEVICE void store(T* base, Values values) const {
        UNROLL for (int i = 0; i < accesses; ++i) {
            Vector<T, width> run;
            UNROLL for (int j = 0; j < width; ++j) run[j] = narrow<T>(values[i * width + j]);
            if (has(i * width)) *(Vector<T, width>*)(base + offsets[i]) = run;
        }
    }
};

template <class T> DEVICE T from_partner(T value, u32 distance) {
    struct Words {
        f32 at[sizeof(T) / 4];
    } words = __builtin_bit_cast(Words, value);
    UNROLL for (f32& word : words.at) word = from_partner(word, distance);
    return __builtin_bit_cast(T, words);
}

template <class T> DEVICE T* value_for_each_thread() {
    SHARED T values[PLAIN_THREADS];
    return values;
}

// Unless `Held` is 0, no thread has more than one batch of so many elements, which it may keep between passes.
template <Access A, int Held = 0> struct Team {
    // Element i of a batch belongs to the result `result + i % results`.
    static constexpr int results = A == Access::Across ? 4 : 1;
    using Share = Batch<A, Held ? Held : BATCH_ELEMENTS>;
    using Values = typename Share::Values;
    using Results = Vector<f32, results>;

    const ReduceShape& shape;
    u32 member;
    u32 spacing;
    u32 result;
    u32 start;

    DEVICE explicit Team(const ReduceShape& shape) : shape(shape) {
        u32 bits = shape.team_bits, thread = thread_index();
        u32 teams = PLAIN_THREADS >> bits;
        member = shape.is_adjacent ? thread & (size() - 1) : thread >> (8 - bits);
        spacing = shape.is_adjacent ? 1 : teams;
        result = results * (block_index() * teams + (shape.is_adjacent ? thread >> bits : thread & (teams - 1)));
        start = shape.kept.offset(0, result);
    }

    DEVICE u32 size() const { return 1 << shape.team_bits; }
    DEVICE bool has_result() const { return result < shape.results; }
    DEVICE bool writes_result() const { return has_result() && member == 0; }
    // Among the results of all parts.
    DEVICE u32 result_offset(int i) const { return (result + i) * shape.parts + block_index_y(); }
    // Past the part's end, if this member has no share.
    DEVICE u32 first_position() const { return block_index_y() * shape.part_length + member * Share::positions_per_access; }
    DEVICE u32 step() const { return size() * Share::positions_per_access; }

    // Calls body(batch) for this thread's share of the reduction, in order.
    template <class Body> DEVICE void for_each(Body body) const {
        u32 end = has_result() ? least((block_index_y() + 1) * shape.part_length, shape.length) : 0;
        NO_UNROLL for (u32 first = first_position(); first < end; first += Share::accesses * step()) {
            body(Share(shape.reduced, start, first, step(), end));
            if (Held) break;
        }
    }

    // Gives every member the team's value. `join` is commutative, and all threads must call this.
    template <class T, class Join> DEVICE T combine(T value, Join join) const {
        u32 distance = spacing, span = spacing * size();
        NO_UNROLL for (; distance < least(span, crew_size); distance *= 2) value = join(value, from_partner(value, distance));
        if (distance >= span) return value;

        T* posted = value_for_each_thread<T>();
        posted[thread_index()] = value;
        barrier();
        u32 first = thread_index() & ~(span - distance);
        value = posted[first];
        NO_UNROLL for (u32 other = distance; other < span; other += distance) value = join(value, posted[first + other]);
        barrier();
        return value;
    }

    // Of the values that terms(batch) gives.
    template <class Terms> DEVICE Results sum(Terms terms) const {
        Four<f32> sums = 0;
        for_each([&](const Share& batch) INLINE {
            Values values = terms(batch);
            if (!batch.is_whole()) {
                Share masks = batch.afresh();
                UNROLL for (int i = 0; i < Share::size; ++i) values[i] = masks.has(i) ? values[i] : 0;
            }
            Four<f32> quads[4] = {};
            UNROLL for (int i = 0; i < Share::size; ++i) quads[i / 4][i % 4] = values[i];
            sums += (quads[0] + quads[1]) + (quads[2] + quads[3]);
        });
        auto add = [](auto a, auto b) INLINE { return a + b; };
        if constexpr (results == 4) return combine(sums, add);
        else return combine((sums[0] + sums[1]) + (sums[2] + sums[3]), add);
    }
};

// Calls body(team) for the shape's access, which is at most `Widest`.
template <Access Widest, class Body> DEVICE void with_team(ReduceShape shape, Body body) {
    if constexpr (Widest == Access::Across) {
        if (Access(shape.access) == Access::Across) return body(Team<Access::Across>(shape));
    }
    if (Access(shape.access) == Access::Along) body(Team<Access::Along>(shape));
    else body(Team<Access::Narrow>(shape));
}
