// Finds the results that Winograd's method cannot vouch for.
//
// The transforms multiply inputs by weights that the definition never pairs them with, and rely on those
// products to cancel. What they leave behind is a few roundings of the largest sum or product, which
// may dwarf the result. The guard estimates that error, and a result is kept if the magnitudes of its
// own terms add up to a thousand times as much. The result's own magnitude nearly always shows that
// they do. Otherwise the kernel starts a plain sum, which stops once its terms have shown it, or else
// runs to the end and replaces the result.
#pragma once
#include "peaks.h"

// What the error of some results is in proportion to: the largest of their sixteen sums, by its weight
// in a result, or the largest product, in case large ones have cancelled.
DEVICE f32 scale_of(const Square<4>& sums, f32 largest_product) {
    auto& at = sums.at;
    f32 corners = largest(at[0][0], at[0][3], at[3][0], at[3][3]);
    return largest(corners, 0.5f * largest_of_sides(sums), 0.25f * largest_of_centre(sums), 0.125f * largest_product);
}

// What the magnitudes of a result's terms must add up to, if the sums took so many roundings of up to
// 2^-24 of `scale`, and the transforms a few more. It is NaN, which nothing reaches, if a result is not
// finite.
template <int N> DEVICE f32 enough_for(const Square<N>& results, f32 scale, f32 roundings) {
    f32 enough = 0x1p-14f * (roundings + 8) * scale;
    UNROLL for (auto& row : results.at)
        UNROLL for (f32 result : row) enough += 0 * result;
    return enough;
}

constexpr f32 outlier_ratio = 0x1p10f;

DEVICE bool holds_outlier(const Shares& line) { return line.highest() > outlier_ratio * line.lowest(); }

// Roundings in both directions mostly cancel. But the equal terms of a flat ground all round the same
// way, so on top of an outlier every addition counts. So does each one that made a sum grow steadily.
DEVICE f32 roundings_of(f32 additions, bool has_outlier, f32 scale, f32 largest_product) {
    f32 unbiased = 2 * additions * reciprocal_root(additions), growth = 4 * scale * reciprocal(largest_product);
    return has_outlier ? additions : least(largest(unbiased, growth), additions);
}

// Whether a plane holds an extreme value: one that is large in itself, or `ratio` times the ground.
//
// Only the weights' gradients of such planes are guarded. Ordinary ones hold many that no term reaches, as where
// a channel fires only on an image's edge, and their plain sums are long. Those keep an error of a few
// roundings of their neighbours.
DEVICE bool has_extreme(const Shares& plane, f32 ratio) {
    return plane.highest() > 0x1p11f || plane.highest() > ratio * plane.ground();
}

// ResNet-18's activations reach 2^11 times their ground, and its slopes over 2^16.
constexpr f32 extreme_input_ratio = 0x1p12f, extreme_slope_ratio = 0x1p17f;

// A plain sum, with the magnitudes of its terms.
struct PlainSum {
    f32 value = 0;
    f32 magnitudes = 0;

    DEVICE void add(f32 a, f32 b) {
        value += a * b;
        magnitudes += magnitude(a) * magnitude(b);
    }
};

// The results of one thread that are too small to vouch for themselves, with a bit for each.
template <class Bits> struct Doubts {
    Bits bits = 0;
    f32 enough = 0; // for all of them

    template <int N> DEVICE static bool any_among(const Square<N>& results, f32 enough) {
        f32 smallest = magnitude(results.at[0][0]);
        UNROLL for (int i = 1; i < N * N; ++i) smallest = __builtin_fminf(smallest, magnitude(results.at[i / N][i % N]));
        return !(smallest >= enough);
    }

    // Adds the doubtful ones of those that have a bit in `candidates`.
    template <int N> DEVICE void add(const Square<N>& results, f32 enough_for_them, u32 candidates, u32 first_bit) {
        UNROLL for (int i = 0; i < N * N; ++i)
            if (magnitude(results.at[i / N][i % N]) >= enough_for_them) candidates &= ~(1 << i);
        bits |= Bits(candidates) << first_bit;
        if (candidates && enough == enough && !(enough_for_them <= enough)) enough = enough_for_them;
    }

    // Settles the doubts of a whole crew. In each round its members form as many equal teams as there are
    // doubters, so that a lone doubt takes few steps and a crew full of them still reads memory in order.
    //
    // terms_of(member, bit) gives that result's terms, which have add_step(sum, k) for each k from `begin`
    // to before `end`. replace(bit, sum) is called by the doubter itself. With `Pools`, a team's members add their
    // magnitudes together, which repays its time where it takes a few hundredths of the terms to vouch for a result.
    template <bool Pools = false, class TermsOf, class Replace> DEVICE void settle(u32 begin, u32 end, TermsOf terms_of, Replace replace) {
        u32 member = thread_index() % 32;
        NO_UNROLL while (u32 doubters = crew_votes(bits != 0)) {
            u32 teams = __builtin_popcount(doubters), shift = __builtin_clz(2 * teams - 1) - 26, team_size = 1 << shift;
            u32 team = member >> shift, team_bits = ~0u >> (32 - team_size) << (team << shift);
            u32 doubter = place_of_set_bit(doubters, least(team, teams - 1));
            u32 own_bit = bits ? __builtin_ctzll(bits) : 0;
            auto terms = terms_of(doubter, from_member(own_bit, doubter));
            f32 needed = from_member(enough, doubter);

            PlainSum sum;
            bool is_vouched_for = false, is_open = team < teams;
            NO_UNROLL for (u32 first = begin; first < end && crew_votes(is_open); first += team_size) {
                u32 k = first + (member & (team_size - 1));
                if (is_open && k < end) terms.add_step(sum, k);
                f32 magnitudes = sum.magnitudes;
                NO_UNROLL for (u32 distance = 1; Pools && distance < team_size; distance *= 2) magnitudes += from_member(magnitudes, member ^ distance);
                is_vouched_for = crew_votes(magnitudes >= needed) & team_bits;
                // No later term can change a NaN.
                bool is_nan = crew_votes(sum.value != sum.value) & team_bits;
                is_open &= !is_vouched_for && !is_nan;
            }

            if (u32 replacers = crew_votes(team < teams && !is_vouched_for)) {
                NO_UNROLL for (u32 distance = 1; distance < team_size; distance *= 2) sum.value += from_member(sum.value, member ^ distance);
                u32 leader = (__builtin_popcount(doubters & ((1u << member) - 1)) << shift) % 32;
                f32 value = from_member(sum.value, leader);
                if (bits && replacers >> leader & 1) replace(own_bit, value);
            }
            bits &= bits - 1;
        }
    }

private:
    // Of the set bit that has `skipped` others below it.
    DEVICE static u32 place_of_set_bit(u32 word, u32 skipped) {
        NO_UNROLL for (; skipped > 0; --skipped) word &= word - 1;
        return __builtin_ctz(word);
    }
};
