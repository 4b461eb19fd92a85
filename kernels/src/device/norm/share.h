// One thread's share of a row: it measures its elements, joins the team's moments, and writes its results.
#pragma once
#include "../loaded.h"
#include "moments.h"

// Pointers that a launch does not need are null.
template <class T> struct Operands {
    const T* x;
    const T* dy;
    const T* weight;
    const T* bias;
    const f32* measured; // the moments of each part, from the first of two launches
    f32* measuring;      // where that launch writes them
    T* result;
    Standardiser* standardisers;
};

// An access is N elements, which belong to `Channels` channels: 1 or N. The thread holds `Held` accesses.
template <int N, int Channels, int Held, bool IsGradient, class T> struct Share {
    // A gradient holds two values for each element.
    static constexpr int accesses = Held / (IsGradient ? 2 : 1);
    // The accesses whose parameters are loaded together.
    static constexpr int together = N == 1 && !IsGradient ? NORM_NARROW_PARAMETERS : NORM_PARAMETERS;
    using Run = Vector<f32, N>;
    using Parameter = Loaded<T, Channels>;
    using Sums = Moments<IsGradient>;

    const NormShape& shape;
    const Operands<T>& operands;
    u32 member, row, step, begin, end;
    u32 first; // of the accesses in hand
    Loaded<T, N> x[accesses], dy[accesses];

    DEVICE Share(const NormShape& shape, const Operands<T>& operands) : shape(shape), operands(operands) {
        member = thread_index() & ((1 << shape.team_bits) - 1);
        row = block_index() * (PLAIN_THREADS >> shape.team_bits) + (thread_index() >> shape.team_bits);
        step = N << shape.team_bits;
        begin = block_index_y() * shape.part_length;
        end = row < shape.rows ? least(begin + shape.part_length, shape.length) : 0;
    }

    DEVICE void run() {
        bool is_whole = !operands.measuring, leads = member == 0 && row < shape.rows;
        Sums all = measure().joined(shape, is_whole ? shape.length : end - begin);
        if (is_whole) return finish(all, leads && begin == 0);
        if (leads) ((Sums*)operands.measuring)[row * shape.parts + block_index_y()] = all;
    }

private:
    DEVICE u32 start() const { return begin + member * N; }
    DEVICE u32 turn() const { return accesses * step; }
    static_assert(__builtin_popcount(accesses) == 1);
    DEVICE u32 last_turn() const { return start() + ((end - 1 - start()) & -turn()); }
    DEVICE bool has(int i) const { return i == 0 || first + i * step < end; }
    // Past the end the last access is repeated, so that a load needs no branch.
    DEVICE u32 position(int i) const { return least(first + i * step, end - N); }

    DEVICE Vector<T, N>& at(const T* base, int i) const { return *(Vector<T, N>*)(base + (row * shape.length + position(i))); }

    DEVICE void load() {
        UNROLL for (int i = 0; i < accesses; ++i) {
            x[i] = at(operands.x, i);
            if constexpr (IsGradient) dy[i] = at(operands.dy, i);
        }
        keep_order();
    }

    // Calls body(i, weight, bias) for each access in hand. A null parameter changes nothing.
    template <class Body> DEVICE void for_each(const T* weight, const T* bias, Body body) const {
        u32 first_channel = shape.groups.divide(row).remainder * shape.group_channels;
        Parameter weights[together], biases[together];
        auto fetch = [&](auto& runs, const T* base, f32 missing, int first_access) INLINE {
            UNROLL for (auto& run : runs) run = Vector<T, Channels>(narrow<T>(missing));
            if (!base) return;
            UNROLL for (int n = 0; n < together; ++n) {
                u32 place = position(first_access + n), channel = Channels > 1 ? place : shape.plane.divide(place).quotient;
                runs[n] = *(const Vector<T, Channels>*)(base + (first_channel + channel));
            }
        };
        UNROLL for (int i = 0; i < accesses; i += together) {
            if (!has(i)) break;
            fetch(weights, weight, 1, i), fetch(biases, bias, -0.f, i);
            UNROLL for (int n = 0; n < together; ++n)
                if (has(i + n)) body(i + n, weights[n], biases[n]);
        }
    }

    DEVICE static Run spread(Parameter& parameter) {
        if constexpr (Channels == 1) return parameter.widened_here()[0];
        else return parameter.widened_here();
    }

    template <class Values> DEVICE static f32 total(Values terms) {
        if constexpr (sizeof terms == 4) return terms[0];
        else if constexpr (sizeof terms == 8) return terms.x + terms.y;
        else return total(terms.lo + terms.hi);
    }

    DEVICE static f32 dot(Run a, Run b) {
        f32 sum = a[0] * b[0];
        UNROLL for (int j = 1; j < N; ++j) sum += a[j] * b[j];
        return sum;
    }

    // The moments of this thread's share. It goes backwards, so that the turn which stays in hand is a full one.
    DEVICE Sums measure() {
        Sums own;
        if (operands.measured && member < shape.parts) own = ((const Sums*)operands.measured)[row * shape.parts + member];
        if (start() >= end) return own;
        NO_UNROLL for (first = operands.measured ? start() : last_turn();; first -= turn()) {
            keep_in_register(first);
            load();
            if (!operands.measured) own.add(of_turn(), shape.is_centred);
            if (first == start()) return own;
        }
    }

    DEVICE Sums of_turn() const {
        Sums own;
        if (shape.is_centred) own.centre = total(x[0].widened()) * (1.f / N);
        for_each(IsGradient ? operands.weight : nullptr, nullptr, [&](int i, Parameter& weight, Parameter&) INLINE {
            Run deviations = x[i].widened() - own.centre;
            own.count += N;
            own.sums.xy += Vector<f32, 2>{total(deviations), dot(deviations, deviations)};
            if constexpr (IsGradient) {
                Run slopes = dy[i].widened() * spread(weight);
                own.sums.zw += Vector<f32, 2>{total(slopes), dot(slopes, deviations)};
            }
        });
        return own;
    }

    DEVICE void finish(Sums all, bool speaks_for_row) {
        auto means = all.sums * reciprocal(all.count);
        f32 rest = shape.is_centred ? means[0] : 0, variance = means[1] - rest * rest;
        Standardiser standardise{all.centre, rest, reciprocal_root((variance < 0 ? 0 : variance) + shape.epsilon)};
        if (IsGradient && speaks_for_row) operands.standardisers[row] = standardise;
        if (start() >= end) return;
        NO_UNROLL for (;; first += turn(), load()) {
            keep_in_register(first);
            for_each(operands.weight, operands.bias, [&](int i, Parameter& weight, Parameter& bias) INLINE {
                Run values = x[i].widened_here(), result;
                if constexpr (IsGradient) {
                    f32 common = shape.is_centred ? means[2] : 0;
                    f32 along = (means[3] - rest * means[2]) * standardise.inverse_deviation;
                    Run slopes = dy[i].widened_here() * spread(weight);
                    result = (slopes - common - standardise(values) * along) * standardise.inverse_deviation;
                } else if constexpr (Channels < N) {
                    f32 scale = standardise.inverse_deviation * spread(weight)[0];
                    result = (values - all.centre) * scale + (spread(bias)[0] - rest * scale);
                } else {
                    result = standardise(values) * spread(weight) + spread(bias);
                }
                at(operands.result, i) = convert<T>(result);
            });
            if (first + turn() >= end) return;
        }
    }
};
