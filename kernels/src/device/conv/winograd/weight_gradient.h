// The gradient of a 3x3 convolution's weights by Winograd's method. Layout and index limits:
// ../geometry.h and blocks.h.
//
// Rows are filters, columns are channels, and the reduction runs over blocks. The grid is that of
// ../weights/entries.h.
#pragma once
#include "blocks.h"

// One plane of the input (N = 4) or of the output's gradient (N = 2). Past the last it repeats that.
template <class T, int N> struct PlaneLoader {
    static constexpr Neighbours neighbours = Neighbours::terms;
    const ConvGeometry& geometry;
    PlaneSize size;
    Global<T> tensor;
    u32 start;
    T values[N][N];

    DEVICE PlaneLoader(const T* base, const ConvGeometry& geometry, PlaneSize size, u32 first, u32 planes, u32 plane)
        : geometry(geometry), size(size), tensor(base), start(least(first + line_of(neighbours), planes - 1) * plane) {}

    DEVICE void fetch(u32 k) {
        Block block(geometry, size, k + term_of(neighbours));
        if constexpr (N == 4) block.input.load(values, tensor, start, geometry.horizontal.input);
        else block.output.load(values, tensor, start, size.width);
    }

    DEVICE Square<4> transformed() const {
        if constexpr (N == 4) return transform<FromInput>(values);
        else return transform<FromSlopes>(values);
    }
};

template <class T>
DEVICE void winograd_weight_gradient(const T* input, const T* slopes, T* gradient, f32* partials,
                                     const ConvGeometry& geometry, const Schedule& schedule, PlaneSize size) {
    Work work = geometry.work(WinogradTile::side, WinogradTile::side);
    PlaneLoader<T, 2> a(slopes + geometry.group_output(work.group), geometry, size, work.first_filter,
                        geometry.group_filters, geometry.output.filter);
    PlaneLoader<T, 4> b(input + geometry.group_input(work.group), geometry, size, work.first_pixel,
                        geometry.group_channels, geometry.input_plane);
    WinogradTile tile;
    tile.accumulate(a, b, schedule);

    u32 channel = work.first_pixel + tile.column();
    tile.for_each_row([&](u32 row, const f32(&sums)[4][4]) INLINE {
        u32 filter = work.first_filter + row;
        if (filter >= geometry.group_filters || channel >= geometry.group_channels) return;
        Square<3> taps = transform<ToTaps>(sums);
        schedule.with_destination(gradient, partials, [&](auto* destination) INLINE {
            auto* first = destination + (geometry.filter_weights(work.group, filter) + 9 * channel);
            UNROLL for (int tap = 0; tap < 9; ++tap) first[tap] = taps.at[tap / 3][tap % 3];
        });
    });
}
