// Chooses a block's scale and offset, and then its codes.
#pragma once
#include "codes.h"

using Block = Vector<f32, QUANTIZED_BLOCK>;

// The weights that a block can hold, as code * scale + offset.
struct Grid {
    f32 scale;
    f32 offset;
};

DEVICE f32 nearest_code(f32 place, f32 last) { return __builtin_fminf(__builtin_fmaxf(__builtin_rintf(place), 0), last); }

DEVICE f32 as_stored(f32 value) { return f32(narrow<bf16>(value)); }

// A step too small to invert leaves every weight at the offset.
DEVICE f32 inverse_of_step(f32 step) { return step >= 0x1p-126f ? 1 / step : 0; }

// The largest magnitude is at most 127 steps from 0, which is exact.
DEVICE Grid symmetric_grid(f32 low, f32 high) {
    f32 step = __builtin_fmaxf(high, -low) * (1.f / 127);
    f32 scale = __builtin_bit_cast(f32, (__builtin_bit_cast(u32, step) + 0xffff) & 0xffff0000);
    return {scale, -128 * scale};
}

// Tries nine grids of 16 levels, whose ends lie a little outside or inside the extremes. Each gives
// codes, to which a line is fitted by least squares. The line that leaves the least error wins.
DEVICE Grid searched_grid(const Block& weights, f32 low, f32 high) {
    // In steps from the lowest, no sum overflows or vanishes.
    f32 step = high * (1.f / 15) - low * (1.f / 15), inverse = inverse_of_step(step), mean = 0;
    Block places;
    UNROLL for (int i = 0; i < QUANTIZED_BLOCK; ++i) {
        places[i] = (weights[i] - low) * inverse;
        mean += places[i] * (1.f / QUANTIZED_BLOCK);
    }

    Grid best = {1, 0};
    f32 most_explained = 0;
    NO_UNROLL for (u32 attempt = 0; attempt < 9; ++attempt) {
        f32 low_cut = 0.35f * f32(attempt / 3) - 0.2f, high_cut = 0.35f * f32(attempt % 3) - 0.2f;
        f32 stretch = 15 * reciprocal(15 - low_cut - high_cut), shift = -low_cut * stretch;
        f32 total = 0, squares = 0, products = 0;
        UNROLL for (int i = 0; i < QUANTIZED_BLOCK; ++i) {
            f32 code = nearest_code(places[i] * stretch + shift, 15);
            total += code;
            squares += code * code;
            products += code * places[i];
        }
        f32 mean_code = total * (1.f / QUANTIZED_BLOCK), covariance = products - total * mean;
        // Where all codes are equal this is NaN, which wins nothing.
        f32 slope = covariance * reciprocal(squares - total * mean_code);
        if (slope * covariance > most_explained) {
            most_explained = slope * covariance;
            best = {slope, mean - slope * mean_code};
        }
    }
    // The offset keeps the grid's middle where it was before the scale was rounded.
    f32 exact = best.scale * step, scale = as_stored(exact);
    return {scale, as_stored(low + best.offset * step + 7.5f * (exact - scale))};
}

// Writes block number `block`. If any of its weights is not finite, all become NaN.
template <int Bits> DEVICE void quantize(const Block& weights, u32 block, u32* codes, bf16* scales) {
    f32 low = weights[0], high = weights[0];
    bool is_finite = true;
    UNROLL for (int i = 0; i < QUANTIZED_BLOCK; ++i) {
        low = __builtin_fminf(low, weights[i]);
        high = __builtin_fmaxf(high, weights[i]);
        is_finite &= magnitude(weights[i]) < infinity;
    }
    Grid grid = Bits == 4 ? searched_grid(weights, low, high) : symmetric_grid(low, high);
    bf16 scale = narrow<bf16>(is_finite ? grid.scale : __builtin_nanf(""));
    if constexpr (Bits == 4) ((Vector<bf16, 2>*)scales)[block] = {scale, narrow<bf16>(grid.offset)};
    else scales[block] = scale;

    constexpr int per_word = 32 / Bits, per_store = 4 * per_word;
    f32 inverse = inverse_of_step(grid.scale);
    UNROLL for (int first = 0; first < QUANTIZED_BLOCK; first += per_store) {
        Vector<u32, 4> words = 0;
        UNROLL for (int i = 0; i < per_store; ++i) {
            u32 code = u32(nearest_code((weights[first + i] - grid.offset) * inverse, (1 << Bits) - 1));
            if constexpr (__is_same(ELEMENT, f16)) {
                // The level nearest to one of the largest f16 may be past them all.
                f32 level = code * grid.scale + grid.offset;
                code += (level < -65504.f && code < (1 << Bits) - 1) - (level > 65504.f && code > 0);
            }
            words[i / per_word] |= code << i % per_word * Bits;
        }
        ((Vector<u32, 4>*)codes)[(block * QUANTIZED_BLOCK + first) / per_store] = words;
    }
}
