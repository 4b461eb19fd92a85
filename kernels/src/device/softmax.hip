// Softmax and cross-entropy along one axis, and their gradients. Mirrors softmax.rs.
//
// One team (team.h) makes every pass over its row, so the later ones read from the cache.
#include "functions.h"
#include "team.h"

// What turns a row's values into probabilities.
struct Normaliser {
    f32 largest = -infinity;
    f32 total;

    template <class T> DEVICE Normaliser(const Team& team, const T* x) {
        auto larger = [](f32 a, f32 b) INLINE { return __builtin_fmaxf(a, b); };
        team.for_each([&](auto quad, auto locate) INLINE {
            Four<f32> values = quad.load_f32(x, locate);
            UNROLL for (int i = 0; i < 4; ++i) largest = larger(largest, values[i]);
        });
        largest = team.combine(largest, larger);
        total = team.sum([&](auto quad, auto locate) INLINE { return weights(quad.load_f32(x, locate)); });
    }

    DEVICE Four<f32> weights(Four<f32> x) const {
        return each([&](f32 value) INLINE { return exponential(value - largest); }, x);
    }
};

template <class T> DEVICE void softmax(const T* x, T* y, bool is_log, const ReduceShape& shape) {
    Team team(shape);
    Normaliser row(team, x);
    f32 shift = logarithm(row.total), scale = 1 / row.total;
    team.for_each([&](auto quad, auto locate) INLINE {
        Four<f32> values = quad.load_f32(x, locate);
        quad.store(y, is_log ? (values - row.largest) - shift : row.weights(values) * scale, locate);
    });
}

template <class T> DEVICE void softmax_gradient(const T* y, const T* dy, T* dx, bool is_log, const ReduceShape& shape) {
    Team team(shape);
    f32 total = team.sum([&](auto quad, auto locate) INLINE {
        Four<f32> slopes = quad.load_f32(dy, locate);
        return is_log ? slopes : slopes * quad.load_f32(y, locate);
    });
    team.for_each([&](auto quad, auto locate) INLINE {
        Four<f32> values = quad.load_f32(y, locate), slopes = quad.load_f32(dy, locate);
        auto probability = [](f32 value) INLINE { return exponential(value); };
        quad.store(dx, is_log ? slopes - each(probability, values) * total : values * (slopes - total), locate);
    });
}

// A label outside its row gives NaN, and reads nothing there.
template <class T> DEVICE void cross_entropy(const T* x, const u32* labels, f32* losses, const ReduceShape& shape) {
    Team team(shape);
    Normaliser row(team, x);
    if (!team.writes_result()) return;
    u32 label = labels[team.result];
    f32 chosen = label < shape.length ? f32(x[team.start + shape.reduced.offset(0, label)]) : __builtin_nanf("");
    losses[team.result] = logarithm(row.total) - (chosen - row.largest);
}

// `slopes` has one value for each row, or with a stride of 0 one for all.
template <class T>
DEVICE void cross_entropy_gradient(const T* x, const u32* labels, const f32* slopes, T* dx, u32 slope_stride,
                                   f32 divisor, const ReduceShape& shape) {
    Team team(shape);
    Normaliser row(team, x);
    if (!team.has_result()) return;
    u32 label = labels[team.result];
    f32 slope = slopes[team.result * slope_stride] / divisor, scale = 1 / row.total;
    team.for_each([&](auto quad, auto locate) INLINE {
        Four<f32> values = row.weights(quad.load_f32(x, locate)) * scale;
        UNROLL for (int i = 0; i < 4; ++i) values[i] -= quad.position(i) == label ? 1 : 0;
        quad.store(dx, values * slope, locate);
    });
}

#define KERNELS(T)                                                                                       \
    KERNEL(team_threads) softmax_##T(const T* __restrict x, T* __restrict y, u32 is_log, ReduceShape shape) { \
        softmax(x, y, is_log, shape);                                                                    \
    }                                                                                                    \
    KERNEL(team_threads) softmax_gradient_##T(const T* __restrict y, const T* __restrict dy,             \
                                              T* __restrict dx, u32 is_log, ReduceShape shape) {         \
        softmax_gradient(y, dy, dx, is_log, shape);                                                      \
    }                                                                                                    \
    KERNEL(team_threads) cross_entropy_##T(const T* __restrict x, const u32* __restrict labels,          \
                                           f32* __restrict losses, ReduceShape shape) {                  \
        cross_entropy(x, labels, losses, shape);                                                         \
    }                                                                                                    \
    KERNEL(team_threads) cross_entropy_gradient_##T(const T* __restrict x, const u32* __restrict labels, \
                                                    const f32* __restrict slopes, T* __restrict dx,      \
                                                    u32 slope_stride, f32 divisor, ReduceShape shape) {  \
        cross_entropy_gradient(x, labels, slopes, dx, slope_stride, divisor, shape);                     \
    }

KERNELS(f32)
KERNELS(f16)
