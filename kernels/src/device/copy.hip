// Copies that change the order of the elements.
//
// A transposition goes through LDS in tiles of 64 by 64, so that both its reads and its writes are of
// neighbours. That takes 17 KiB, or 33 for elements of 8 bytes.
#include "indexer.h"

// The source's columns are neighbours, and so are the destination's rows.
struct Transposition {
    FIELDS_OF_Transposition
};

template <bool Wide, class Bits, class Word>
DEVICE void transpose(const Bits* x, Bits* y, const Transposition& shape, Word (&tile)[TRANSPOSED_SIDE][TRANSPOSED_SIDE + 1]) {
    constexpr u32 side = TRANSPOSED_SIDE, line_threads = side / 4, lines = PLAIN_THREADS / line_threads, passes = side / lines;
    auto [rest, column_tile] = shape.column_tiles.divide(block_index());
    auto [matrix, row_tile] = shape.row_tiles.divide(rest);
    u32 first_row = row_tile * side, first_column = column_tile * side;
    u32 rows = least(shape.rows - first_row, side), columns = least(shape.columns - first_column, side);
    u32 source = shape.origin + shape.batch.offset(0, matrix) + first_row * shape.row_stride + first_column;
    u32 destination = shape.batch.offset(1, matrix) + first_column * shape.column_stride + first_row;
    u32 line = thread_index() / line_threads, first = thread_index() % line_threads * (Wide ? 4 : 1);

    if (first < columns) {
        Quad<Wide> quad = {first, line_threads, columns};
        Four<Bits> values[passes];
        UNROLL for (u32 pass = 0; pass < passes; ++pass) {
            // Past the last row it is repeated, so that a load needs no branch.
            u32 start = source + least(line + pass * lines, rows - 1) * shape.row_stride;
            values[pass] = quad.load(x, [&](u32 column) INLINE { return start + column; });
        }
        UNROLL for (u32 pass = 0; pass < passes; ++pass)
            UNROLL for (int i = 0; i < 4; ++i) tile[line + pass * lines][quad.position(i)] = values[pass][i];
    }
    barrier();
    Quad<Wide> quad = {first, line_threads, rows};
    UNROLL for (u32 pass = 0; pass < passes; ++pass) {
        u32 column = line + pass * lines;
        if (first >= rows || column >= columns) return;
        Four<Bits> values;
        UNROLL for (int i = 0; i < 4; ++i) values[i] = tile[quad.position(i)][column];
        quad.store(y + (destination + column * shape.column_stride), values);
    }
}

#define TRANSPOSE(bits)                                                                                              \
    KERNEL(PLAIN_THREADS) transpose_b##bits(const u##bits* __restrict x, u##bits* __restrict y, Transposition shape) { \
        SHARED decltype(u##bits() + 0u) tile[TRANSPOSED_SIDE][TRANSPOSED_SIDE + 1];                                   \
        if (shape.is_wide) transpose<true>(x, y, shape, tile);                                                        \
        else transpose<false>(x, y, shape, tile);                                                                     \
    }

struct CopiedRows {
    FIELDS_OF_CopiedRows
};

template <class Bits> DEVICE void copy_rows(const Bits* x, Bits* y, const CopiedRows& rows) {
    u32 thread = block_index() * PLAIN_THREADS + thread_index();
    if (thread >= rows.threads) return;
    auto [row, first] = rows.row_threads.divide(thread);
    u32 source = rows.origins[0] + rows.starts.offset(0, row), destination = rows.origins[1] + rows.starts.offset(1, row);
    Bits values[ROW_SHARE];
    // Past the end the last element is repeated, so that a load needs no branch.
    UNROLL for (u32 i = 0; i < ROW_SHARE; ++i)
        values[i] = x[source + least(first + i * rows.row_threads.value, rows.length - 1) * rows.steps[0]];
    UNROLL for (u32 i = 0; i < ROW_SHARE; ++i)
        if (u32 at = first + i * rows.row_threads.value; at < rows.length) y[destination + at * rows.steps[1]] = values[i];
}

#define ROWS(bits)                                                                                              \
    KERNEL(PLAIN_THREADS) rows_b##bits(const u##bits* __restrict x, u##bits* __restrict y, CopiedRows rows) { \
        copy_rows(x, y, rows);                                                                                  \
    }

#define GATHER(bits)                                                                                         \
    KERNEL(PLAIN_THREADS) gather_b##bits(const u##bits* __restrict x, u##bits* __restrict y, Walk<1> walk) { \
        walk.map(y, [](Four<u##bits> x) INLINE { return x; }, x);                                            \
    }

// The walk's second operand is the destination.
#define PLACE(bits)                                                                                         \
    KERNEL(PLAIN_THREADS) place_b##bits(const u##bits* __restrict x, u##bits* __restrict y, Walk<2> walk) { \
        auto locate = [&](u32 index) INLINE { return walk.place(1, index); };                               \
        walk.extent.with_quad([&](auto quad) INLINE { quad.store(y, walk.load(0, x, quad), locate); });     \
    }

FOR_EACH_WIDTH(TRANSPOSE)
FOR_EACH_WIDTH(ROWS)
FOR_EACH_WIDTH(GATHER)
FOR_EACH_WIDTH(PLACE)
