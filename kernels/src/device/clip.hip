// The Euclidean norm of several tensors together, and scaling them down by it.
//
// A launch for each tensor writes a sum of squares for each of its workgroups, and one workgroup then
// adds all of those. The order follows from the lengths alone. LDS: 1 KiB.
#include "functions.h"
#include "quad.h"

// All threads must call this, and thread 0 gets the sum.
DEVICE f32 sum_in_workgroup(f32 own) {
    SHARED f32 posted[PLAIN_THREADS];
    u32 thread = thread_index();
    NO_UNROLL for (u32 half = PLAIN_THREADS / 2; half > 0; half /= 2) {
        if (thread >= half && thread < 2 * half) posted[thread] = own;
        barrier();
        if (thread < half) own += posted[thread + half];
    }
    return own;
}

// `x` is aligned. The workgroups take turns at its quads, and the first also takes what is left over.
template <class T> DEVICE void sum_squares(const T* x, f32* sums, u32 length, u32 workgroups) {
    u32 thread = block_index() * PLAIN_THREADS + thread_index(), step = workgroups * PLAIN_THREADS, quads = length / 4;
    Four<f32> squares = 0;
    NO_UNROLL for (u32 first = thread; first < quads; first += CLIP_QUADS * step) {
        Four<T> loaded[CLIP_QUADS];
        UNROLL for (u32 i = 0; i < CLIP_QUADS; ++i) loaded[i] = ((const Four<T>*)x)[least(first + i * step, quads - 1)];
        UNROLL for (u32 i = 0; i < CLIP_QUADS; ++i) {
            Four<f32> values = first + i * step < quads ? convert<f32>(loaded[i]) : Four<f32>(0);
            squares += values * values;
        }
    }
    f32 last = thread < length % 4 ? f32(x[4 * quads + thread]) : 0;
    f32 sum = sum_in_workgroup((squares[0] + squares[1]) + (squares[2] + squares[3]) + last * last);
    if (thread_index() == 0) sums[block_index()] = sum;
}

KERNEL(PLAIN_THREADS) root_of_sum(const f32* __restrict sums, f32* __restrict norm, u32 count) {
    f32 own = 0;
    for (u32 at = thread_index(); at < count; at += PLAIN_THREADS) own += sums[at];
    f32 sum = sum_in_workgroup(own);
    if (thread_index() == 0) *norm = square_root(sum);
}

// PyTorch's factor. A norm that is NaN makes every element NaN.
template <class T> DEVICE void clip(T* x, const f32* norm, f32 most, Extent extent) {
    f32 factor = most / (*norm + 1e-6f);
    if (factor >= 1) return;
    extent.with_quad([&](auto quad) INLINE { quad.store(x, quad.load_f32(x) * factor); });
}

#define KERNELS(T)                                                                                              \
    KERNEL(PLAIN_THREADS) sum_squares_##T(const T* __restrict x, f32* __restrict sums, u32 length, u32 workgroups) { \
        sum_squares(x, sums, length, workgroups);                                                               \
    }                                                                                                           \
    KERNEL(PLAIN_THREADS) clip_##T(T* __restrict x, const f32* __restrict norm, f32 most, Extent extent) {       \
        clip(x, norm, most, extent);                                                                            \
    }

FOR_EACH_FLOAT(KERNELS)
