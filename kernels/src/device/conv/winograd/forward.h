// Forward convolution by Winograd's method, with every transform fused. Layout and index limits:
// ../geometry.h and blocks.h.
//
// Rows are filters, columns are blocks, and the reduction runs over a group's channels, which are a
// multiple of 8. The grid is that of ../implicit_gemm.h.
#pragma once
#include "blocks.h"

// Reads KCRS weights in place, or with `Neighbours::lines` a copy in which filters vary fastest.
template <class T, Neighbours Loading> struct TapLoader {
    static constexpr Neighbours neighbours = Loading;
    Global<T> weights;
    u32 filters;
    u32 offset;
    T taps[3][3];

    DEVICE TapLoader(const T* base, const ConvGeometry& geometry, Work work)
        : weights(base + geometry.filter_weights(work.group, 0)), filters(geometry.group_filters) {
        u32 filter = least(work.first_filter + line_of(Loading), filters - 1), channel = 9 * term_of(Loading);
        offset = Loading == Neighbours::lines ? channel * filters + filter : filter * geometry.reduction + channel;
    }

    DEVICE void fetch(u32 k) {
        keep_in_register(offset);
        UNROLL for (int tap = 0; tap < 9; ++tap) {
            if constexpr (Loading == Neighbours::terms) taps[tap / 3][tap % 3] = weights.load_beside(offset + 9 * k, tap);
            else taps[tap / 3][tap % 3] = weights.template load<1>(offset + (9 * k + tap) * filters)[0];
        }
    }

    DEVICE Square<4> transformed() const { return transform<FromTaps>(taps); }
};

template <class T> struct BlockLoader {
    static constexpr Neighbours neighbours = Neighbours::lines;
    const ConvGeometry& geometry;
    Global<T> input;
    Patch<4> patch;
    T values[4][4];

    DEVICE BlockLoader(const T* base, const ConvGeometry& geometry, PlaneSize size, Work work)
        : geometry(geometry),
          input(base + geometry.group_input(work.group)),
          patch(Block(geometry, size, work.first_pixel + line_of(neighbours)).input) {
        patch.offset += term_of(neighbours) * geometry.input_plane;
    }

    DEVICE void fetch(u32 k) {
        keep_in_register(patch.offset);
        patch.load(values, input, k * geometry.input_plane, geometry.horizontal.input);
    }

    DEVICE Square<4> transformed() const { return transform<FromInput>(values); }
};

template <class T, Neighbours Weights>
DEVICE void winograd(const T* input, const T* weights, const Epilogue<T>& epilogue, T* output, f32* partials,
                     const ConvGeometry& geometry, const Schedule& schedule, PlaneSize size) {
    Work work = geometry.work(WinogradTile::side, WinogradTile::side);
    TapLoader<T, Weights> a(weights, geometry, work);
    BlockLoader<T> b(input, geometry, size, work);
    WinogradTile tile;
    tile.accumulate(a, b, schedule);

    u32 column = tile.column();
    // Or LLVM holds the block's position in registers throughout.
    keep_in_register(column);
    Patch<2> patch = Block(geometry, size, work.first_pixel + column).output;
    tile.for_each_row([&](u32 row, const f32(&sums)[4][4]) INLINE {
        u32 filter = work.first_filter + row;
        f32 bias = geometry.bias_of(epilogue.bias, work.group, filter);
        Square<2> outputs = transform<ToOutputs>(sums);
        u32 corner = geometry.group_output(work.group) + filter * geometry.output.filter + patch.offset;
        schedule.with_destination(output, partials, [&](auto* destination) INLINE {
            UNROLL for (int i = 0; i < 2; ++i)
                UNROLL for (int j = 0; j < 2; ++j) {
                    u32 offset = corner + i * geometry.output.row + j * geometry.output.column;
                    epilogue.finish(destination, offset, outputs.at[i][j] + bias, patch.has(i, j) && filter < geometry.group_filters);
                }
        });
    });
}
