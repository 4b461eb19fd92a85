// A thread's share of a tile's sums, and how it reaches memory.
#pragma once
#include "../arithmetic.h"

// What is left of a result from a tile's corner on, and the distance between its rows.
struct Bounds {
    u32 rows;
    u32 columns;
    u32 row_step;
};

// They lie in blocks of BlockRows x 4, RowStep and ColumnStep apart.
template <int ThreadRows, int ThreadColumns, int RowStep, int ColumnStep, int BlockRows = 4> struct ThreadSums {
    static constexpr int thread_rows = ThreadRows;
    static constexpr int thread_columns = ThreadColumns;

    f32 sums[ThreadRows][ThreadColumns] = {};

    // Where sums[i][j] lies in the tile.
    DEVICE u32 row(int i) const { return first_row + i / BlockRows * RowStep + i % BlockRows; }
    DEVICE u32 column(int j) const { return first_column + j / 4 * ColumnStep + j % 4; }

    // Four rows of a thread's sums, `Width` columns wide, on their way to memory.
    template <int Width> struct Block {
        int first; // the first index into `sums`
        u32 row;
        u32 column;
        u32 offset;
        Bounds bounds;
        Vector<f32, Width> values[4];

        DEVICE bool has(int i) const { return column < bounds.columns && i32(row) < i32(bounds.rows - i); }
        DEVICE u32 offset_of(int i) const { return offset + i * bounds.row_step; }
    };

    // locate(column) gives an offset in the tile's first row, and finish(block) may change the values.
    template <int Width, class Output, class Locate, class Finish>
    DEVICE void store(Output* base, Bounds bounds, Locate locate, Finish finish) const {
        Global<Output> output(base);
        UNROLL for (int j = 0; j < ThreadColumns; j += Width) {
            u32 offset = locate(column(j));
            UNROLL for (int first = 0; first < ThreadRows; first += 4) {
                // Or LLVM keeps every row's offset and mask from one column to the next.
                u32 top = row(first);
                keep_in_register(top);
                Block<Width> block = {first, top, column(j), offset + top * bounds.row_step, bounds, {}};
                UNROLL for (int i = 0; i < 4; ++i)
                    UNROLL for (int w = 0; w < Width; ++w) block.values[i][w] = sums[first + i][j + w];
                finish(block);
                UNROLL for (int i = 0; i < 4; ++i)
                    output.store(block.offset_of(i), convert<Output>(block.values[i]), block.has(i));
                keep_order();
            }
        }
    }

protected:
    u32 first_row;
    u32 first_column;
};
