// The sums over each channel that a batch normalisation needs, in one pass over memory.
//
// A first launch reduces parts of the channels, as team.h describes. In a second, a run of threads joins each
// channel's parts. LDS: 2 KiB.
#include "team.h"

using Pair = Vector<f32, 2>;

// Of some values. Its sums are about their own mean, so that a large mean does not swamp a small variance.
struct alignas(16) Spread {
    f32 count = 0;
    f32 total = 0;
    // Of the deviations, which rounding keeps from being zero, and of their squares.
    Pair sums = 0;

    DEVICE f32 mean() const { return total / greatest(count, 1.f); }

    DEVICE void add(Spread more) {
        Spread all = {count + more.count, total + more.total};
        all.sums = about(all.mean()) + more.about(all.mean());
        *this = all;
    }

    // Of the values of all the threads whose pairs `add_up` adds.
    template <class AddUp> DEVICE Spread joined(AddUp add_up) const {
        Pair both = add_up(Pair{count, total});
        Spread all = {both[0], both[1]};
        all.sums = add_up(about(all.mean()));
        return all;
    }

private:
    DEVICE Pair about(f32 centre) const {
        f32 distance = mean() - centre, shift = count * distance;
        // Squares that have overflowed must not become NaN.
        return {sums[0] + shift, sums[1] == infinity ? infinity : sums[1] + distance * (2 * sums[0] + shift)};
    }
};

// The sums of what terms(i) gives for each element of a batch.
template <Access A, class Terms> DEVICE Pair add_terms(const Batch<A>& batch, Terms terms) {
    Pair sums[4] = {};
    UNROLL for (int i = 0; i < batch.size; ++i) sums[i % 4] += batch.has(i) ? terms(i) : Pair(0);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

template <Access A> DEVICE Pair add_members(const Team<A>& team, Pair own) {
    return team.combine(own, [](Pair a, Pair b) INLINE { return a + b; });
}

template <Access A, class T> DEVICE void measure(const Team<A>& team, const T* x, Spread* parts) {
    Spread own;
    team.for_each([&](const Batch<A>& batch) INLINE {
        auto values = batch.load(x);
        Pair both = add_terms(batch, [&](int i) INLINE { return Pair{1, values[i]}; });
        Spread more = {both[0], both[1]};
        values -= more.mean();
        more.sums = add_terms(batch, [&](int i) INLINE { return Pair{values[i], values[i] * values[i]}; });
        own.add(more);
    });
    Spread all = own.joined([&](Pair pair) INLINE { return add_members(team, pair); });
    if (team.writes_result()) parts[team.result_offset(0)] = all;
}

// Of dy * (x - mean), and of dy.
template <Access A, class T> DEVICE void sum_slopes(const Team<A>& team, const T* x, const T* dy, const f32* means, Pair* parts) {
    f32 mean = team.has_result() ? means[team.result] : 0;
    Pair own = 0;
    team.for_each([&](const Batch<A>& batch) INLINE {
        auto values = batch.load(x), slopes = batch.load(dy);
        own += add_terms(batch, [&](int i) INLINE { return Pair{slopes[i] * (values[i] - mean), slopes[i]}; });
    });
    Pair all = add_members(team, own);
    if (team.writes_result()) parts[team.result_offset(0)] = all;
}

#define KERNELS(T)                                                                                              \
    LEAN_KERNEL(PLAIN_THREADS) channel_spreads_##T(const T* __restrict x, Spread* __restrict parts, ReduceShape shape) { \
        with_team<Access::Along>(shape, [&](auto team) INLINE { measure(team, x, parts); });                    \
    }                                                                                                           \
    LEAN_KERNEL(PLAIN_THREADS) channel_slopes_##T(const T* __restrict x, const T* __restrict dy,                      \
                                            const f32* __restrict means, Pair* __restrict parts, ReduceShape shape) { \
        with_team<Access::Along>(shape, [&](auto team) INLINE { sum_slopes(team, x, dy, means, parts); });      \
    }

FOR_EACH_FLOAT(KERNELS)

struct ChannelParts {
    FIELDS_OF_ChannelParts

    DEVICE u32 channel() const { return block_index() * (PLAIN_THREADS >> run_bits) + (thread_index() >> run_bits); }
    DEVICE u32 member() const { return thread_index() & ((1 << run_bits) - 1); }
    DEVICE bool writes_result() const { return channel() < channels && member() == 0; }
    DEVICE Pair add_up(Pair own) const { return join_run(own, 1 << run_bits, Add{}); }

    // Calls body(offset) for this thread's share of its channel's parts.
    template <class Body> DEVICE void for_each(Body body) const {
        u32 end = channel() < channels ? parts : 0;
        NO_UNROLL for (u32 part = member(); part < end; part += 1 << run_bits) body(channel() * parts + part);
    }
};

struct Tracking {
    FIELDS_OF_Tracking
};

// Both running averages may be null.
KERNEL(PLAIN_THREADS) channel_statistics(const Spread* __restrict spreads, f32* __restrict means, f32* __restrict variances,
                                        f32* __restrict running_means, f32* __restrict running_variances, Tracking tracking,
                                        ChannelParts parts) {
    Spread own;
    parts.for_each([&](u32 at) INLINE { own.add(spreads[at]); });
    Spread all = own.joined([&](Pair pair) INLINE { return parts.add_up(pair); });
    if (!parts.writes_result()) return;
    u32 channel = parts.channel();
    f32 mean = all.mean(), variance = all.sums[1] < 0 ? 0 : all.sums[1] / all.count;
    means[channel] = mean;
    variances[channel] = variance;
    if (!running_means) return;
    running_means[channel] = running_means[channel] * tracking.kept + mean * tracking.of_mean;
    running_variances[channel] = running_variances[channel] * tracking.kept + variance * tracking.of_variance;
}

KERNEL(PLAIN_THREADS) channel_gradients(const Pair* __restrict slopes, const f32* __restrict variances, f32* __restrict of_scale,
                                       f32* __restrict of_shift, f32 epsilon, ChannelParts parts) {
    Pair own = 0;
    parts.for_each([&](u32 at) INLINE { own += slopes[at]; });
    Pair all = parts.add_up(own);
    if (!parts.writes_result()) return;
    of_scale[parts.channel()] = all[0] * reciprocal_root(variances[parts.channel()] + epsilon);
    of_shift[parts.channel()] = all[1];
}
