// Batched matrix products, c = a * b + bias, with sums in f32.
//
// Each matrix is under 2 GiB, and c is dense. Workgroup size and LDS follow from the tile. Grid x
// counts the tiles of all products. Grid y splits the reduction: each part then goes to `partials`,
// the bias with the first, and a reduction adds them up.
#include "indexer.h"
#include "gemm/loaders.h"

struct MatrixStrides {
    FIELDS_OF_MatrixStrides
};

struct GemmShape {
    FIELDS_OF_GemmShape
};

enum class Reading { deep, flat, strided };

template <Reading How, class Side, class T>
DEVICE auto loader(const T* base, MatrixStrides strides, u32 reduction, u32 first_line, u32 lines) {
    u32 last_line = lines - (How == Reading::flat ? 4 : 1);
    auto start = [&](u32 line) INLINE { return least(first_line + line, last_line) * strides.line; };
    if constexpr (How == Reading::deep) return DeepLoader<T, Side, true>(base, reduction, start);
    else if constexpr (How == Reading::flat) return FlatLoader<T, Side>(base, reduction, strides.term, start);
    else return StridedLoader<T, Side>(base, reduction, strides.term, start);
}

template <class Tile, Reading A, Reading B, class T>
DEVICE void gemm(const T* a, const T* b, const T* bias, T* c, f32* partials, const GemmShape& shape) {
    auto [rest, row_tile] = shape.row_tiles.divide(block_index());
    auto [product, column_tile] = shape.column_tiles.divide(rest);
    u32 first_row = row_tile * Tile::rows, first_column = column_tile * Tile::columns;
    auto left = loader<A, typename Tile::A>(a + shape.batch.offset(0, product), shape.a, shape.reduction, first_row, shape.rows);
    auto right = loader<B, typename Tile::B>(b + shape.batch.offset(1, product), shape.b, shape.reduction, first_column, shape.columns);
    Tile tile;
    tile.accumulate(left, right, shape.schedule);

    // Where the loads are wide, the columns are a multiple of four too.
    constexpr int width = A == Reading::strided ? 1 : 4;
    u32 start = product * shape.rows * shape.columns;
    auto locate = [&](u32 column) INLINE { return first_row * shape.columns + first_column + column; };
    auto add_bias = [&](auto& block) INLINE {
        if (!bias || block_index_y() > 0) return;
        Global<T> biases(bias);
        UNROLL for (int i = 0; i < 4; ++i) {
            u32 index = (first_row + block.row + i) * shape.bias_row + (first_column + block.column) * shape.bias_column;
            if (width == 1 || shape.bias_column) block.values[i] += convert<f32>(biases.template load<width>(index, block.has(i)));
            else block.values[i] += f32(biases.template load<1>(index, block.has(i))[0]);
        }
    };
    shape.schedule.with_destination(c, partials, [&](auto* destination) INLINE {
        tile.template store<width>(destination + start, {shape.rows - first_row, shape.columns - first_column, shape.columns}, locate, add_bias);
    });
}

#define GEMM(name, workgroup, rows, columns, thread_rows, thread_columns, a_reading, b_reading)     \
    using name = TileFor<ELEMENT, rows, columns, 8, thread_rows, thread_columns>;                   \
    static_assert(name::threads == workgroup);                                                      \
    KERNEL(workgroup) KERNEL_NAME(gemm, name)(                                                      \
        const ELEMENT* __restrict a, const ELEMENT* __restrict b, const ELEMENT* __restrict bias,   \
        ELEMENT* __restrict c, f32* __restrict partials, GemmShape shape) {                         \
        gemm<name, Reading::a_reading, Reading::b_reading>(a, b, bias, c, partials, shape);         \
    }

GEMM_KERNELS
