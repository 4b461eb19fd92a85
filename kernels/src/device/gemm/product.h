// One workgroup's tile of a batch of products, c = a * b + bias, with sums in f32.
//
// Each matrix is under 2 GiB, and c is dense. Workgroup size and LDS follow from the tile. Grid x
// counts the tiles of all products. Grid y splits the reduction: each part then goes to `partials`,
// the bias with the first, and a reduction adds them up.
#pragma once
#include "../indexer.h"
#include "loaders.h"
#include "strides.h"

struct GemmShape {
    FIELDS_OF_GemmShape
};

// line_at(line) gives the matrix's line that is to be the tile's `line`.
template <Reading How, class Side, class T, class LineAt>
DEVICE auto loader(const T* base, MatrixStrides strides, u32 reduction, LineAt line_at, u32 lines) {
    u32 last_line = lines - (How == Reading::flat ? 4 : 1);
    auto start = [&](u32 line) INLINE { return least(line_at(line), last_line) * strides.line; };
    if constexpr (How == Reading::deep) return DeepLoader<T, Side, true>(base, reduction, start);
    else if constexpr (How == Reading::flat) return FlatLoader<T, Side>(base, reduction, strides.term, start);
    else return StridedLoader<T, Side>(base, reduction, strides.term, start);
}

// load_b(product, first_column) gives the loader of `b`. The columns are a multiple of `Width`, which
// is how many results one access stores. `IsDealt` says that the loader follows `dealt_column`.
template <class Tile, Reading A, int Width, bool IsDealt = false, class T, class LoadB>
DEVICE void gemm(const T* a, const T* bias, T* c, f32* partials, const GemmShape& shape, LoadB load_b) {
    auto [rest, row_tile] = shape.row_tiles.divide(block_index());
    auto [product, column_tile] = shape.column_tiles.divide(rest);
    u32 first_row = row_tile * Tile::rows, first_column = column_tile * Tile::columns;
    auto row_at = [&](u32 line) INLINE { return first_row + line; };
    auto left = loader<A, typename Tile::A>(a + shape.batch.offset(0, product), shape.a, shape.reduction, row_at, shape.rows);
    auto right = load_b(product, first_column);
    Tile tile;
    tile.accumulate(left, right, shape.schedule);

    u32 start = product * shape.rows * shape.columns;
    auto locate = [&](u32 column) INLINE { return first_row * shape.columns + first_column + column; };
    auto add_bias = [&](auto& block) INLINE {
        if (!bias || block_index_y() > 0) return;
        Global<T> biases(bias);
        auto index = [&](int i) INLINE { return (first_row + block.row(i)) * shape.bias_row + (first_column + block.column) * shape.bias_column; };
        auto one = [&](int i) INLINE { return biases.template load<1>(index(i), block.has(i)); };
        if constexpr (Width == 1 && sizeof(T) == 2) {
            // In `add`, LLVM would copy the sums, and take more registers than GCN has.
            UNROLL for (int i = 0; i < block.rows; ++i) block.values[i] += convert<f32>(one(i));
        } else if (Width == 1 || !shape.bias_column) {
            block.add(one);
        } else {
            block.add([&](int i) INLINE { return biases.template load<Width>(index(i), block.has(i)); });
        }
    };
    shape.schedule.with_destination(c, partials, [&](auto* destination) INLINE {
        tile.template store<Width, IsDealt>(destination + start, {shape.rows - first_row, shape.columns - first_column, shape.columns}, locate, add_bias);
    });
}
