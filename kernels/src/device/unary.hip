// Functions of one element, and their gradients. elementwise/functions.rs has the formulas.
//
// The function is an argument: these kernels wait for memory, so a uniform branch costs nothing.
#include "functions.h"
#include "indexer.h"

#define VALUE(code, value, gradient) \
    case code: return each([](f32 x) INLINE -> f32 { return value; }, x);

DEVICE Four<f32> value(u32 function, Four<f32> x) {
    switch (function) { FOR_EACH_UNARY(VALUE) }
    return x;
}

#define GRADIENT(code, value, gradient) \
    case code: return each([]([[maybe_unused]] f32 x, [[maybe_unused]] f32 dy) INLINE -> f32 { return gradient; }, x, dy);

DEVICE Four<f32> gradient(u32 function, Four<f32> x, Four<f32> dy) {
    switch (function) { FOR_EACH_UNARY(GRADIENT) }
    return dy;
}

#define KERNELS(T)                                                                                          \
    KERNEL(PLAIN_THREADS) unary_##T(const T* __restrict x, T* __restrict y, u32 function, Walk<1> walk) {   \
        walk.map(y, [&](Four<T> x) INLINE { return value(function, convert<f32>(x)); }, x);                 \
    }                                                                                                       \
    KERNEL(PLAIN_THREADS) unary_gradient_##T(const T* __restrict x, const T* __restrict dy,                 \
                                             T* __restrict dx, u32 function, Walk<2> walk) {                \
        auto slope = [&](Four<T> x, Four<T> dy) INLINE { return gradient(function, convert<f32>(x), convert<f32>(dy)); }; \
        walk.map(dx, slope, x, dy);                                                                         \
    }

FOR_EACH_FLOAT(KERNELS)
