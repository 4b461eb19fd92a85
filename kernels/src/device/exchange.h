// Joins values across the threads of a workgroup of `PLAIN_THREADS`, in an order that never varies.
//
// Whole crews (portable.h) must make these calls together, and `join` must be commutative.
#pragma once
#include "quad.h"

constexpr u32 crew_size = 32;

// The thread's index, afresh. LLVM cannot hoist what follows from it out of a loop, and hold that in registers.
DEVICE u32 thread_index_again() {
    u32 thread = thread_index();
    keep_in_register(thread);
    return thread;
}

struct Add {
    DEVICE f32 operator()(f32 a, f32 b) const { return a + b; }
};

// It passes over a NaN.
struct Larger {
    DEVICE f32 operator()(f32 a, f32 b) const { return __builtin_fmaxf(a, b); }
};

// Of the thread whose index differs from this one's in the bit `distance`.
DEVICE f32 from_partner(f32 value, u32 distance) { return from_member(value, thread_index() % crew_size ^ distance); }

template <int N, class Join>
DEVICE Vector<f32, N> join_partners(Vector<f32, N> kept, Vector<f32, N> sent, u32 distance, Join join) {
    UNROLL for (int i = 0; i < N; ++i) kept[i] = join(kept[i], from_partner(sent[i], distance));
    return kept;
}

// Gives each aligned run of `size` threads the join of its values. `size` is a power of two. If it is more
// than a crew, all of the workgroup must call this, and it has the effect of a barrier.
template <int N, class Join> DEVICE Vector<f32, N> join_run(Vector<f32, N> values, u32 size, Join join) {
    NO_UNROLL for (u32 distance = 1; distance < least(size, crew_size); distance *= 2)
        values = join_partners(values, values, distance, join);
    if (size <= crew_size) return values;

    SHARED Vector<f32, N> posted[PLAIN_THREADS / crew_size];
    u32 thread = thread_index(), first = (thread & -size) / crew_size;
    if (thread % crew_size == 0) posted[thread / crew_size] = values;
    barrier();
    values = posted[first];
    NO_UNROLL for (u32 crew = 1; crew < size / crew_size; ++crew) values = each(join, values, posted[first + crew]);
    barrier();
    return values;
}

// Among N threads of a crew that are `Spacing` apart, gives the nth the join of everyone's nth value.
// Each round halves the values that a thread holds, so this takes N - 1 exchanges in all.
template <u32 Spacing, int N, class Join> DEVICE f32 join_transposed(Vector<f32, N> values, Join join) {
    constexpr u32 distance = Spacing * N / 2;
    bool is_upper = thread_index() & distance;
    auto kept = is_upper ? values.hi : values.lo, sent = is_upper ? values.lo : values.hi;
    if constexpr (N == 2) return join(kept, from_partner(sent, distance));
    else return join_transposed<Spacing>(join_partners(kept, sent, distance, join), join);
}
