// Bring the weights and the input of a forward convolution to a WinogradTile, and note their sizes.
#pragma once
#include "blocks.h"

// Reads KCRS weights in place, or with `Neighbours::lines` a copy in which filters vary fastest.
template <class T, Neighbours Loading> struct TapLoader {
    static constexpr Neighbours neighbours = Loading;
    const ConvGeometry& geometry;
    Global<T> weights;
    u32 offset;
    T taps[3][3];
    Peak peak;

    DEVICE TapLoader(const T* base, const ConvGeometry& geometry, Work work)
        : geometry(geometry), weights(base + geometry.filter_weights(work.group, 0)) {
        offset = offset_of(geometry, least(work.first_filter + line_of(Loading), geometry.group_filters - 1), 9 * term_of(Loading));
    }

    DEVICE static u32 offset_of(const ConvGeometry& geometry, u32 filter, u32 tap) {
        return Loading == Neighbours::lines ? tap * geometry.group_filters + filter : filter * geometry.reduction + tap;
    }

    DEVICE void fetch(u32 k) {
        keep_in_register(offset);
        u32 next = offset + 9 * k * geometry.group_filters;
        UNROLL for (int tap = 0; tap < 9; ++tap, next += geometry.group_filters) {
            if constexpr (Loading == Neighbours::terms) {
                taps[tap / 3][tap % 3] = weights.load_beside(offset + 9 * k, tap);
            } else {
                spare_scalar_registers(next);
                taps[tap / 3][tap % 3] = weights.template load<1>(next)[0];
            }
        }
    }

    DEVICE Square<4> transformed() {
        Square<4> square = transform<FromTaps>(taps);
        peak.note(largest(largest_of_sides(square), largest_of_centre(square)));
        return square;
    }

    // The least magnitude among the taps last fetched.
    DEVICE f32 least_tap() const {
        f32 found = magnitude(taps[0][0]);
        UNROLL for (int tap = 1; tap < 9; ++tap) found = __builtin_fminf(found, magnitude(taps[tap / 3][tap % 3]));
        return found;
    }
};

template <class T> struct BlockLoader {
    static constexpr Neighbours neighbours = Neighbours::lines;
    const ConvGeometry& geometry;
    Global<T> input;
    Patch<4> patch;
    u32 rows = 0; // a bit for each of the patch's
    T values[4][4];
    Peak centre_peak;
    Peak side_peak;

    DEVICE BlockLoader(const T* base, const ConvGeometry& geometry, PlaneSize size, Work work)
        : geometry(geometry),
          input(base + geometry.group_input(work.group)),
          patch(Block(geometry, size, work.first_pixel + line_of(neighbours)).input_patch<4>(geometry)) {
        patch.offset += term_of(neighbours) * geometry.input_plane;
        UNROLL for (int i = 0; i < 4; ++i) rows |= patch.rows[i] << i;
    }

    DEVICE void fetch(u32 k) {
        keep_in_register(patch.offset);
        spare_scalar_registers(rows);
        UNROLL for (int i = 0; i < 4; ++i) patch.rows[i] = rows >> i & 1;
        patch.load(values, input, k * geometry.input_plane, geometry.horizontal.input);
    }

    DEVICE Square<4> transformed() {
        Square<4> square = transform<FromInput>(values);
        centre_peak.note(largest_of_centre(square));
        side_peak.note(largest_of_sides(square));
        return square;
    }

    // The magnitudes of the four central inputs last fetched, added up.
    DEVICE f32 centre_sum() const {
        return magnitude(values[1][1]) + magnitude(values[1][2]) + magnitude(values[2][1]) + magnitude(values[2][2]);
    }
};
