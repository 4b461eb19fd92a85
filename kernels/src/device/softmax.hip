// Softmax and cross-entropy along one axis, and their gradients.
//
// One team (team.h) makes every pass over its row. In the `held` kernels each thread has one batch of the row,
// which is loaded once and stays in registers. The others read it again, from the cache.
#include "functions.h"
#include "indices.h"
#include "math/special.h"
#include "team.h"

template <bool IsHeld, class Body> DEVICE void with_row(ReduceShape shape, Body body) {
    shape.reduced.divided_axes = 0; // as it is for one axis; now the compiler knows
    if constexpr (IsHeld) {
        // Narrow accesses past a row's end cost as many instructions as the others, so their batch is the least that fits.
        u32 quads = ((shape.length - 1) >> shape.team_bits) / 4 + 1;
        if (Access(shape.access) == Access::Along) body(Team<Access::Along, 16>(shape));
        else if (quads == 1) body(Team<Access::Narrow, 4>(shape));
        else if (quads == 2) body(Team<Access::Narrow, 8>(shape));
        else if (quads == 3) body(Team<Access::Narrow, 12>(shape));
        else body(Team<Access::Narrow, 16>(shape));
    } else {
        with_team<Access::Along>(shape, body);
    }
}

template <class Values> DEVICE Values exponentials(Values x) {
    return each([](f32 value) INLINE { return exponential(value); }, x);
}

// Turns a row's values into probabilities.
template <Access A, int Held, class T> struct Normaliser {
    const Team<A, Held>& team;
    const T* x;
    f32 largest = -infinity;
    // Of the weights, or its logarithm if logarithms are what the caller wants.
    f32 total;
    // Of the last batch: its weights, or their logarithms.
    typename Team<A, Held>::Values held = 0;
    bool is_log;

    DEVICE Normaliser(const Team<A, Held>& team, const T* x, bool is_log = false) : team(team), x(x), is_log(is_log) {
        auto larger = [](f32 a, f32 b) INLINE { return __builtin_fmaxf(a, b); };
        team.for_each([&](const auto& batch) INLINE {
            held = batch.load(x);
            UNROLL for (int i = 0; i < batch.size; ++i) largest = larger(largest, held[i]);
        });
        largest = team.combine(largest, larger);
        // Beside the largest value's weight of 1, small ones would be rounded away, and they are all of the logarithm.
        f32 ones = 0;
        total = team.sum([&](const auto& batch) INLINE {
            if (!Held) held = batch.load(x);
            auto weights = weigh();
            if (!is_log) return weights;
            UNROLL for (int i = 0; i < batch.size; ++i) {
                // One at a time, or all their masks are held at once.
                f32 logarithm = held[i], weight = weights[i];
                keep_in_register(logarithm);
                ones += logarithm == 0 && batch.afresh().has(i);
                weight = logarithm == 0 ? 0 : weight;
                keep_in_register(weight);
                keep_in_register(ones);
                weights[i] = weight;
            }
            return weights;
        })[0];
        if (is_log) total = logarithm_of_one_plus(total + (team.combine(ones, [](f32 a, f32 b) INLINE { return a + b; }) - 1));
    }

    // Calls body(batch, probabilities), or gives it their logarithms.
    template <class Body> DEVICE void for_each(Body body) {
        f32 scale = is_log ? 1 : 1 / total, shift = is_log ? total : 0;
        team.for_each([&](const auto& batch) INLINE {
            if (!Held) {
                held = batch.load(x);
                weigh();
            }
            body(batch, held * scale - shift);
        });
    }

private:
    DEVICE auto weigh() {
        auto weights = exponentials(held - largest);
        held = is_log ? held - largest : weights;
        return weights;
    }
};

template <Access A, int Held, class T> DEVICE void softmax(const Team<A, Held>& team, const T* x, T* y, bool is_log) {
    Normaliser(team, x, is_log).for_each([&](const auto& batch, auto values) INLINE { batch.store(y, values); });
}

template <Access A, int Held, class T>
DEVICE void softmax_gradient(const Team<A, Held>& team, const T* y, const T* dy, T* dx, bool is_log) {
    typename Team<A, Held>::Values values = 0, slopes = 0;
    auto load = [&](const auto& batch) INLINE { values = batch.load(y), slopes = batch.load(dy); };
    f32 total = team.sum([&](const auto& batch) INLINE {
        load(batch);
        return is_log ? slopes : slopes * values;
    })[0];
    team.for_each([&](const auto& batch) INLINE {
        if (!Held) load(batch);
        batch.store(dx, is_log ? slopes - exponentials(values) * total : values * (slopes - total));
    });
}

// The distribution that each row should have: `smoothing` spread evenly, and the rest on its label.
struct Targets {
    FIELDS_OF_Targets

    template <class Team> DEVICE u32 label(const Team& team, const void* labels) const {
        return rules.position(rules.load(labels, team.result), team.shape.length);
    }
};

// A label outside its row gives NaN, and reads nothing there.
template <Access A, int Held, class T>
DEVICE void cross_entropy(const Team<A, Held>& team, const T* x, const void* labels, f32* losses, const Targets& targets) {
    Normaliser row(team, x, true);
    f32 spread = 0;
    if (targets.smoothing > 0)
        spread = team.sum([&](const auto& batch) INLINE { return (batch.load(x) - row.largest) * targets.share; })[0];
    if (!team.writes_result()) return;
    const ReduceShape& shape = team.shape;
    u32 label = targets.label(team, labels);
    f32 chosen = label < shape.length ? f32(x[team.start + shape.reduced.offset(0, label)]) : __builtin_nanf("");
    f32 loss = row.total - ((1 - targets.smoothing) * (chosen - row.largest) + spread);
    losses[team.result] = label == ignored_position ? 0 : loss;
}

// `slopes` has one value for each row, or with a stride of 0 one for all.
template <Access A, int Held, class T>
DEVICE void cross_entropy_gradient(const Team<A, Held>& team, const T* x, const void* labels, const f32* slopes, T* dx,
                                   u32 slope_stride, f32 divisor, const Targets& targets) {
    Normaliser row(team, x);
    if (!team.has_result()) return;
    u32 label = targets.label(team, labels);
    f32 slope = slopes[team.result * slope_stride] / divisor;
    if (label >= team.shape.length) slope = label == ignored_position ? 0 : __builtin_nanf("");
    f32 own = 1 - targets.smoothing + targets.share;
    row.for_each([&](const auto& batch, auto values) INLINE {
        UNROLL for (int i = 0; i < batch.size; ++i) values[i] -= batch.position(i) == label ? own : targets.share;
        batch.afresh().store(dx, values * slope);
    });
}

#define ROW_KERNELS(ENTRY, suffix, is_held, T)                                                                   \
    ENTRY(PLAIN_THREADS) softmax_##suffix(const T* __restrict x, T* __restrict y, u32 is_log, ReduceShape shape) { \
        with_row<is_held>(shape, [&](auto team) INLINE { softmax(team, x, y, is_log); });                        \
    }                                                                                                            \
    ENTRY(PLAIN_THREADS) softmax_gradient_##suffix(const T* __restrict y, const T* __restrict dy,                \
                                                   T* __restrict dx, u32 is_log, ReduceShape shape) {            \
        with_row<is_held>(shape, [&](auto team) INLINE { softmax_gradient(team, y, dy, dx, is_log); });          \
    }                                                                                                            \
    ENTRY(PLAIN_THREADS) cross_entropy_##suffix(const T* __restrict x, const void* __restrict labels,            \
                                                f32* __restrict losses, Targets targets, ReduceShape shape) {    \
        with_row<is_held>(shape, [&](auto team) INLINE { cross_entropy(team, x, labels, losses, targets); });    \
    }                                                                                                            \
    ENTRY(PLAIN_THREADS) cross_entropy_gradient_##suffix(const T* __restrict x, const void* __restrict labels,   \
                                                         const f32* __restrict slopes, T* __restrict dx,         \
                                                         u32 slope_stride, f32 divisor, Targets targets,         \
                                                         ReduceShape shape) {                                    \
        with_row<is_held>(shape, [&](auto team) INLINE {                                                         \
            cross_entropy_gradient(team, x, labels, slopes, dx, slope_stride, divisor, targets);                 \
        });                                                                                                      \
    }
#define KERNELS(T) ROW_KERNELS(LEAN_KERNEL, held_##T, true, T) ROW_KERNELS(KERNEL, T, false, T)

FOR_EACH_FLOAT(KERNELS)
