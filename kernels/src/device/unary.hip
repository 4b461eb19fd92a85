// Functions of one element, and their gradients. Dense operands, in quads. Mirrors elementwise.rs.
//
// The function is an argument: these kernels wait for memory, so a uniform branch costs nothing.
#include "functions.h"
#include "quad.h"

enum class Unary : u32 { Abs, Neg, Exp, Log, Sqrt, Relu, Gelu, Sigmoid, Tanh };

#define CASE(name, expression) \
    case Unary::name: return each([]([[maybe_unused]] f32 x, [[maybe_unused]] f32 dy) INLINE -> f32 { return expression; }, x, dy)

DEVICE Four<f32> value(Unary function, Four<f32> x) {
    Four<f32> dy = 0;
    switch (function) {
        CASE(Abs, magnitude(x));
        CASE(Neg, -x);
        CASE(Exp, exponential(x));
        CASE(Log, logarithm(x));
        CASE(Sqrt, square_root(x));
        CASE(Relu, x < 0 ? 0 : x);
        CASE(Gelu, x * Normal(x).cumulative);
        CASE(Sigmoid, sigmoid(x));
        CASE(Tanh, hyperbolic_tangent(x));
    }
    return x;
}

// In this form, it keeps its precision far from zero.
DEVICE f32 sigmoid_slope(f32 x) { return sigmoid(x) * sigmoid(-x); }

DEVICE Four<f32> gradient(Unary function, Four<f32> x, Four<f32> dy) {
    switch (function) {
        CASE(Abs, dy * f32((x > 0) - (x < 0)));
        CASE(Neg, -dy);
        CASE(Exp, dy * exponential(x));
        CASE(Log, dy / x);
        CASE(Sqrt, dy / (2 * square_root(x)));
        CASE(Relu, x <= 0 ? 0 : dy);
        CASE(Gelu, dy * (Normal(x).cumulative + x * Normal(x).density));
        CASE(Sigmoid, dy * sigmoid_slope(x));
        CASE(Tanh, dy * (4 * sigmoid_slope(2 * x)));
    }
    return dy;
}

#define KERNELS(T)                                                                                    \
    KERNEL(quad_threads) unary_##T(const T* __restrict x, T* __restrict y, Unary function, Extent extent) { \
        extent.with_quad([&](auto quad) INLINE { quad.store(y, value(function, quad.load_f32(x))); }); \
    }                                                                                                 \
    KERNEL(quad_threads) unary_gradient_##T(const T* __restrict x, const T* __restrict dy,            \
                                            T* __restrict dx, Unary function, Extent extent) {        \
        extent.with_quad([&](auto quad) INLINE {                                                      \
            quad.store(dx, gradient(function, quad.load_f32(x), quad.load_f32(dy)));                  \
        });                                                                                           \
    }

KERNELS(f32)
KERNELS(f16)
