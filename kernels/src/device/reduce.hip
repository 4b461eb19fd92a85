// Sums, maxima and minima of floats along axes, in f32. Shapes and limits: team.h.
//
// The parts of a split reduction are written as f32, and the same kernels then reduce those.
#include "functions.h"
#include "team.h"
#include "types.h"

// Of x, or with centres of (x - centre)^2.
template <Access A, class In>
DEVICE void sum(const Team<A>& team, const In* x, const f32* centres, void* sums, Type type, f32 divisor) {
    constexpr int results = Team<A>::results;
    f32 centre[results] = {};
    if (centres && team.has_result()) {
        UNROLL for (int i = 0; i < results; ++i) centre[i] = centres[team.result + i];
    }
    auto totals = team.sum([&](const Batch<A>& batch) INLINE {
        auto values = batch.load(x);
        if (!centres) return values;
        UNROLL for (int i = 0; i < batch.size; ++i) values[i] -= centre[i % results];
        return values * values;
    });
    if (!team.writes_result()) return;
    UNROLL for (int i = 0; i < results; ++i) store_as(type, sums, team.result_offset(i), totals[i] / divisor);
}

// For each of N results.
template <int N> struct Largest {
    Vector<f32, N> values;
    Vector<u32, N> positions;

    // A NaN beats every number, and of equals the first wins.
    DEVICE Largest joined_with(Largest other) const {
        UNROLL for (int i = 0; i < N; ++i) {
            f32 a = values[i], b = other.values[i];
            bool tie = (a == b) | ((a != a) & (b != b));
            bool a_wins = tie ? positions[i] < other.positions[i] : (a != a) | (a > b);
            other.values[i] = a_wins ? a : b;
            other.positions[i] = a_wins ? positions[i] : other.positions[i];
        }
        return other;
    }

    // Cheaper, for a position that comes after all the others so far.
    DEVICE void meet(int i, f32 value, u32 position) {
        bool stays = (value <= values[i]) | (values[i] != values[i]);
        values[i] = stays ? values[i] : value;
        positions[i] = stays ? positions[i] : position;
    }
};

// If x holds the maxima of parts, `sources` has their positions. Either result may be null.
// With a `sign` of -1 it finds the minima.
template <Access A, class In>
DEVICE void maximum(const Team<A>& team, const In* x, const u32* sources, void* maxima, Type type, u32* positions, f32 sign) {
    constexpr int results = Team<A>::results;
    Largest<results> best = {Vector<f32, results>(-infinity), Vector<u32, results>(team.first_position())};
    team.for_each([&](const Batch<A>& batch) INLINE {
        auto values = sign * batch.load(x);
        // Only the winners' positions are worked out.
        Largest<results> winners = {Vector<f32, results>(-infinity), Vector<u32, results>(0)};
        UNROLL for (int i = 0; i < batch.size; ++i) winners.meet(i % results, values[i], i);
        UNROLL for (int i = 0; i < results; ++i) best.meet(i, winners.values[i], batch.position(winners.positions[i]));
    });
    best = team.combine(best, [](auto a, auto b) INLINE { return a.joined_with(b); });
    if (!team.writes_result()) return;
    UNROLL for (int i = 0; i < results; ++i) {
        u32 position = best.positions[i];
        if (maxima) store_as(type, maxima, team.result_offset(i), sign * best.values[i]);
        if (positions) positions[team.result_offset(i)] = sources ? sources[team.start + position] : position;
    }
}

#define KERNELS(In)                                                                                                    \
    LEAN_KERNEL(PLAIN_THREADS) sum_##In(const In* __restrict x, const f32* __restrict centres, void* __restrict sums,       \
                                   Type type, f32 divisor, ReduceShape shape) {                                        \
        with_team<Access::Across>(shape, [&](auto team) INLINE { sum(team, x, centres, sums, type, divisor); });       \
    }                                                                                                                  \
    LEAN_KERNEL(PLAIN_THREADS) max_##In(const In* __restrict x, const u32* __restrict sources, void* __restrict maxima,      \
                                   Type type, u32* __restrict positions, f32 sign, ReduceShape shape) {                \
        with_team<Access::Across>(shape, [&](auto team) INLINE { maximum(team, x, sources, maxima, type, positions, sign); }); \
    }

FOR_EACH_FLOAT(KERNELS)
