// Pooling of dense volumes, one thread for each element of the result but in pool/halving.h. An image is a
// volume of depth 1.
//
// A gradient is gathered from the windows that cover an input, so it needs no atomics. No LDS.
#include "functions.h"
#include "pool/halving.h"

// As in PyTorch, the first of equal maxima wins, or the last NaN. Either result may be null.
template <class T> DEVICE void max_pool(const T* input, T* output, u32* sources, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        f32 largest = -infinity;
        u32 source = ~0u, start = own.volume * shape.input_volume();
        shape.for_each_input(own, [&](u32 at) INLINE {
            f32 value = input[start + at];
            if (value > largest || value != value || source == ~0u) largest = value, source = at;
        });
        if (output) output[own.index] = narrow<T>(largest);
        if (sources) sources[own.index] = source;
    });
}

template <class T> DEVICE void max_pool_gradient(const u32* sources, const T* dy, T* dx, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        auto term = [&](u32 at, u32, u32, u32) INLINE { return sources[at] == own.in_volume ? f32(dy[at]) : 0; };
        dx[own.index] = narrow<T>(shape.sum_over_outputs(own, term));
    });
}

template <class T> DEVICE void average_pool(const T* input, T* output, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        f32 sum = 0;
        u32 start = own.volume * shape.input_volume();
        shape.for_each_input(own, [&](u32 at) INLINE { sum += f32(input[start + at]); });
        output[own.index] = narrow<T>(sum / (shape.count(0, own.z) * shape.count(1, own.y) * shape.count(2, own.x)));
    });
}

template <class T> DEVICE void average_pool_gradient(const T* dy, T* dx, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        auto term = [&](u32 at, u32 z, u32 y, u32 x) INLINE {
            return f32(dy[at]) / (shape.count(0, z) * shape.count(1, y) * shape.count(2, x));
        };
        dx[own.index] = narrow<T>(shape.sum_over_outputs(own, term));
    });
}

#define KERNELS(T)                                                                                         \
    KERNEL(PLAIN_THREADS) max_pool_##T(const T* __restrict x, T* __restrict y, u32* __restrict sources,     \
                                      PoolShape shape) {                                                   \
        max_pool(x, y, sources, shape);                                                                    \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) max_pool_gradient_##T(const u32* __restrict sources, const T* __restrict dy,      \
                                               T* __restrict dx, PoolShape shape) {                        \
        max_pool_gradient(sources, dy, dx, shape);                                                         \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) halving_pool_##T(const T* __restrict x, T* __restrict y, u32* __restrict sources, \
                                          PoolShape shape) {                                               \
        shape.with_element([&](const Place& own) INLINE {                                                  \
            if (shape.axes[2].window == 2) halve<2>(x, y, sources, shape, own);                            \
            else halve<3>(x, y, sources, shape, own);                                                      \
        });                                                                                                \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) halving_pool_gradient_##T(const u32* __restrict sources, const T* __restrict dy,  \
                                                   T* __restrict dx, PoolShape shape) {                    \
        shape.with_element([&](const Place& own) INLINE {                                                  \
            if (shape.axes[2].window == 2) halving_gradient<2>(sources, dy, dx, shape, own);               \
            else halving_gradient<3>(sources, dy, dx, shape, own);                                         \
        });                                                                                                \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) average_pool_##T(const T* __restrict x, T* __restrict y, PoolShape shape) {       \
        average_pool(x, y, shape);                                                                         \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) average_pool_gradient_##T(const T* __restrict dy, T* __restrict dx, PoolShape shape) { \
        average_pool_gradient(dy, dx, shape);                                                              \
    }

FOR_EACH_FLOAT(KERNELS)
