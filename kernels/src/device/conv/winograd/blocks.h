// A 3x3 convolution of stride 1, whose geometry has 2x2 blocks of outputs for pixels.
#pragma once
#include "../geometry.h"
#include "tile.h"

// Which rows and columns of a square exist, and where it starts.
template <int N> struct Patch {
    u32 offset;
    bool rows[N];
    bool columns[N];

    DEVICE bool has(int i, int j) const { return rows[i] && columns[j]; }

    template <class T> DEVICE void load(T (&values)[N][N], Global<T> tensor, u32 start, u32 row_step) const {
        UNROLL for (int i = 0; i < N; ++i)
            UNROLL for (int j = 0; j < N; ++j)
                values[i][j] = tensor.load_beside(start + offset + i * row_step, j, has(i, j));
    }
};

// A block past the last has no rows.
struct Block {
    Window window;
    Patch<2> output;

    DEVICE Block(const ConvGeometry& geometry, PlaneSize size, u32 index) {
        bool exists = index < geometry.pixels;
        auto [image, position] = geometry.output_plane.divide(index);
        auto [y, x] = geometry.output_width.divide(position);
        u32 top = 2 * y - geometry.vertical.padding, left = 2 * x - geometry.horizontal.padding;
        window = {top, left, image * geometry.input_image + top * geometry.horizontal.input + left};
        output = {geometry.output.of(image, 2 * y, 2 * x), {exists, exists && 2 * y + 1 < size.height}, {true, 2 * x + 1 < size.width}};
    }

    // All of its 4x4 inputs, or a smaller square of them.
    template <int N> DEVICE Patch<N> input_patch(const ConvGeometry& geometry, u32 down = 0, u32 across = 0) const {
        Window corner = geometry.moved(window, down, across);
        Patch<N> patch = {corner.offset, {}, {}};
        UNROLL for (int i = 0; i < N; ++i) {
            patch.rows[i] = output.rows[0] && geometry.vertical.inside(corner.top + i);
            patch.columns[i] = geometry.horizontal.inside(corner.left + i);
        }
        return patch;
    }
};
