// Keeps the elements whose mask is not zero, or their positions, in order.
//
// A workgroup of 256 threads covers 2,048 elements. One kernel counts each workgroup's, one sums the
// counts before each, and one copies. LDS: 1 KiB.
#include "arithmetic.h"

struct Counts {
    u32 before; // of the threads before this one
    u32 total;
};

DEVICE Counts add_up(u32 own) {
    SHARED u32 sums[PLAIN_THREADS];
    u32 thread = thread_index(), sum = own;
    NO_UNROLL for (u32 distance = 1; distance < PLAIN_THREADS; distance *= 2) {
        sums[thread] = sum;
        barrier();
        if (thread >= distance) sum += sums[thread - distance];
        barrier();
    }
    sums[thread] = sum;
    barrier();
    u32 total = sums[PLAIN_THREADS - 1];
    barrier();
    return {sum - own, total};
}

// This thread's elements, with a bit for each that is kept.
struct Run {
    u32 first = (block_index() * PLAIN_THREADS + thread_index()) * SELECT_RUN;
    u32 kept = 0;

    DEVICE Run(const u8* mask, u32 length) {
        UNROLL for (int i = 0; i < SELECT_RUN; ++i)
            kept |= u32(mask[least(first + i, length - 1)] != 0 && first + i < length) << i;
    }

    DEVICE Counts counts() const { return add_up(__builtin_popcount(kept)); }

    // Calls body(place among the kept, place among all). All threads must call this.
    template <class Body> DEVICE void for_each_kept(const u32* starts, Body body) const {
        u32 next = starts[block_index()] + counts().before;
        UNROLL for (int i = 0; i < SELECT_RUN; ++i)
            if (kept >> i & 1) body(next++, first + i);
    }
};

KERNEL(PLAIN_THREADS) select_count(const u8* __restrict mask, u32* __restrict counts, u32 length) {
    u32 total = Run(mask, length).counts().total;
    if (thread_index() == 0) counts[block_index()] = total;
}

// One workgroup. `starts` has one more element than `counts`, for the total.
KERNEL(PLAIN_THREADS) select_starts(const u32* __restrict counts, u32* __restrict starts, u32 length) {
    u32 start = 0;
    for (u32 first = 0; first <= length; first += PLAIN_THREADS) {
        u32 index = first + thread_index();
        Counts sums = add_up(index < length ? counts[index] : 0);
        if (index <= length) starts[index] = start + sums.before;
        start += sums.total;
    }
}

#define SELECT(bits)                                                                                 \
    KERNEL(PLAIN_THREADS) select_b##bits(const u##bits* __restrict x, const u8* __restrict mask,    \
                                          const u32* __restrict starts, u##bits* __restrict y, u32 length) { \
        Run(mask, length).for_each_kept(starts, [&](u32 to, u32 from) INLINE { y[to] = x[from]; });  \
    }

FOR_EACH_WIDTH(SELECT)

// Writes one column of `positions`, which has a row of `rank` for each kept element.
KERNEL(PLAIN_THREADS) select_positions(const u8* __restrict mask, const u32* __restrict starts, u32* __restrict positions,
                                       u32 length, u32 rank, u32 axis, Divisor inner, Divisor axis_length) {
    Run(mask, length).for_each_kept(starts, [&](u32 to, u32 from) INLINE {
        positions[to * rank + axis] = axis_length.divide(inner.divide(from).quotient).remainder;
    });
}
