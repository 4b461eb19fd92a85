// The statistics of a row, and how the threads that share it join theirs.
#pragma once
#include "../exchange.h"

struct NormShape {
    FIELDS_OF_NormShape
};

// Sums about a centre that is near the mean, so that a large mean does not swamp a small variance.
template <bool IsGradient> struct Moments {
    f32 count = 0;
    f32 centre = 0;
    // With d = x - centre: of d and d^2. For a gradient also of g and g * d, where g = dy * weight.
    Vector<f32, IsGradient ? 4 : 2> sums = 0;

    // Takes in the moments of further values. The centre moves to the mean of all.
    DEVICE void add(Moments more, bool is_centred) {
        if (count == 0) return void(*this = more);
        if (is_centred) {
            f32 towards = more.centre - centre;
            move_to(centre + (sums[0] + more.sums[0] + more.count * towards) * reciprocal(count + more.count));
            more.move_to(centre);
        }
        count += more.count;
        sums += more.sums;
    }

    // Those of all the team's values. `all` is their number.
    DEVICE Moments joined(const NormShape& shape, f32 all) {
        u32 team = 1 << shape.team_bits;
        if (shape.is_centred) move_to(join_run(Vector<f32, 1>(count * centre + sums[0]), team, Add{})[0] * reciprocal(all));
        return {all, centre, join_run(sums, team, Add{})};
    }

private:
    DEVICE void move_to(f32 new_centre) {
        // Or the product that made it is fused with this subtraction, which then sees another centre.
        keep_in_register(new_centre);
        f32 distance = centre - new_centre, shift = count * distance;
        sums[1] += distance * (2 * sums[0] + shift);
        sums[0] += shift;
        if constexpr (IsGradient) sums[3] += distance * sums[2];
        centre = new_centre;
    }
};
static_assert(sizeof(Moments<true>) <= 4 * NORM_MOMENT_WORDS);

// The mean is `centre + rest`, which f32 could not hold to the precision that a small variance needs.
struct alignas(16) Standardiser {
    f32 centre;
    f32 rest;
    f32 inverse_deviation;

    template <class Values> DEVICE Values operator()(Values x) const {
        return (x - centre) * inverse_deviation - rest * inverse_deviation;
    }
};
