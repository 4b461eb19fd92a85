// Losses that compare each element with its target, and their gradients. A thread makes four. No LDS.
#include "functions.h"
#include "indexer.h"

enum class PairLoss : u32 { VARIANTS_OF_PairLoss };

// log(1 + e^x), which keeps its precision where it is tiny.
DEVICE f32 softplus_of(f32 x) {
    f32 small = exponential(-magnitude(x)), sum = 1 + small;
    return (x > 0 ? x : 0) + (sum == 1 ? small : logarithm(sum) * small * reciprocal(sum - 1));
}

// `weight` is that of a positive target. Neither term cancels the other, however sure the logit is.
DEVICE f32 loss(PairLoss kind, f32 x, f32 target, f32 weight) {
    if (kind == PairLoss::SquaredError) return (x - target) * (x - target);
    if (x == -infinity) return __builtin_nanf(""); // as in PyTorch, whatever the target
    return weight * target * softplus_of(-x) + (1 - target) * softplus_of(x);
}

DEVICE f32 loss_slope(PairLoss kind, f32 x, f32 target, f32 weight) {
    if (kind == PairLoss::SquaredError) return 2 * (x - target);
    return (1 - target) * sigmoid(x) - weight * target * sigmoid(-x);
}

// Calls body(quad, function(x, target, weight)). Null `weights` are all 1.
template <class T, class Function, class Body>
DEVICE void compare(const T* x, const T* targets, const T* weights, const Walk<3>& walk, Function function, Body body) {
    walk.extent.with_quad([&](auto quad) INLINE {
        auto load = [&](int operand, const T* base) INLINE { return convert<f32>(walk.load(operand, base, quad)); };
        body(quad, each(function, load(0, x), load(1, targets), weights ? load(2, weights) : Four<f32>(1)));
    });
}

// `slopes` has one value for each element, or with a stride of 0 one for all.
#define KERNELS(T)                                                                                           \
    KERNEL(PLAIN_THREADS) pair_loss_##T(const T* __restrict x, const T* __restrict targets,                   \
                                        const T* __restrict weights, f32* __restrict losses, PairLoss kind,  \
                                        Walk<3> walk) {                                                      \
        compare(x, targets, weights, walk, [&](auto... values) INLINE { return loss(kind, values...); },     \
                [&](auto quad, Four<f32> values) INLINE { quad.store(losses, values); });                    \
    }                                                                                                        \
    KERNEL(PLAIN_THREADS) pair_loss_gradient_##T(const T* __restrict x, const T* __restrict targets,          \
                                                 const T* __restrict weights, const f32* __restrict slopes,  \
                                                 T* __restrict dx, u32 slope_stride, f32 scale,              \
                                                 PairLoss kind, Walk<3> walk) {                              \
        compare(x, targets, weights, walk, [&](auto... values) INLINE { return loss_slope(kind, values...); }, \
                [&](auto quad, Four<f32> values) INLINE {                                                    \
                    quad.store(dx, values * ((slope_stride ? quad.load(slopes) : Four<f32>(*slopes)) * scale)); \
                });                                                                                          \
    }

FOR_EACH_FLOAT(KERNELS)
