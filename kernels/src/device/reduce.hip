// Sums and maxima along axes, in f32. Shapes and limits: team.h. Mirrors reduce/mod.rs.
//
// The parts of a split reduction are written as f32, and the same kernels then reduce those.
#include "functions.h"
#include "team.h"

// Of x; with centres, of (x - centre)^2; and with weights too, of (x - centre) * weight.
template <class In, class Out>
DEVICE void sum(const In* x, const f32* centres, const In* weights, Out* sums, f32 divisor, const ReduceShape& shape) {
    Team team(shape);
    f32 centre = centres && team.has_result() ? centres[team.result] : 0;
    f32 total = team.sum([&](auto quad, auto locate) INLINE {
        Four<f32> values = quad.load_f32(x, locate);
        if (!centres) return values;
        values -= centre;
        return values * (weights ? quad.load_f32(weights, locate) : values);
    });
    if (team.writes_result()) sums[team.result_offset()] = Out(total / divisor);
}

struct Largest {
    f32 value;
    u32 position;
};

// A NaN beats every number, and of equals the first wins.
DEVICE Largest larger(Largest a, Largest b) {
    bool a_is_nan = a.value != a.value, b_is_nan = b.value != b.value;
    bool tie = a.value == b.value || (a_is_nan && b_is_nan);
    bool a_wins = tie ? a.position < b.position : a_is_nan || a.value > b.value;
    return {a_wins ? a.value : b.value, a_wins ? a.position : b.position};
}

// If x holds the maxima of parts, `sources` has their positions. Either result may be null.
template <class In, class Out>
DEVICE void maximum(const In* x, const u32* sources, Out* maxima, u32* positions, const ReduceShape& shape) {
    Team team(shape);
    Largest best = {-infinity, ~0u};
    team.for_each([&](auto quad, auto locate) INLINE {
        Four<f32> values = quad.load_f32(x, locate);
        UNROLL for (int i = 0; i < 4; ++i) best = larger(best, {values[i], quad.position(i)});
    });
    best = team.combine(best, [](Largest a, Largest b) INLINE { return larger(a, b); });
    if (!team.writes_result()) return;
    if (maxima) maxima[team.result_offset()] = Out(best.value);
    if (positions) positions[team.result_offset()] = sources ? sources[team.start + best.position] : best.position;
}

#define KERNELS(In, Out)                                                                                 \
    KERNEL(team_threads) sum_##In##_##Out(const In* __restrict x, const f32* __restrict centres,         \
                                          const In* __restrict weights, Out* __restrict sums, f32 divisor, \
                                          ReduceShape shape) {                                           \
        sum(x, centres, weights, sums, divisor, shape);                                                  \
    }                                                                                                    \
    KERNEL(team_threads) max_##In##_##Out(const In* __restrict x, const u32* __restrict sources,         \
                                          Out* __restrict maxima, u32* __restrict positions,             \
                                          ReduceShape shape) {                                           \
        maximum(x, sources, maxima, positions, shape);                                                   \
    }

KERNELS(f32, f32)
KERNELS(f32, f16)
KERNELS(f16, f32)
KERNELS(f16, f16)
