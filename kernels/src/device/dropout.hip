// Dropout of a dense tensor. Thread t has elements 4t to 4t + 3, and their random words are those that
// `random.hip` gives them. No LDS.
#include "philox.h"

// A dropped element is multiplied by 0, so that a NaN stays one.
template <class T> DEVICE void dropout(const T* x, T* y, u64 seed, u32 threshold, f32 scale, u32 length) {
    with_random_quad(seed, length, [&](auto quad, Four<u32> words) INLINE {
        auto factor = [&](u32 word) INLINE { return word >> 8 < threshold ? 0 : scale; };
        quad.store(y, quad.load_f32(x) * each(factor, words));
    });
}

#define KERNELS(T)                                                                                            \
    KERNEL(PLAIN_THREADS) dropout_##T(const T* __restrict x, T* __restrict y, u64 seed, u32 threshold, f32 scale, \
                                      u32 length) {                                                           \
        dropout(x, y, seed, threshold, scale, length);                                                        \
    }

FOR_EACH_FLOAT(KERNELS)
