// A thread's share of a tile's sums, and how it reaches memory.
#pragma once
#include "../arithmetic.h"

// What is left of a result from a tile's corner on, and the distance between its rows.
struct Bounds {
    u32 rows;
    u32 columns;
    u32 row_step;
};

// A thread has runs of four of a tile's columns. If it must store them one at a time, the columns of each 32 are dealt
// out like cards, so that eight neighbouring threads store neighbouring results. This gives the result's
// column for a tile's, and the next gives the tile's for a result's.
DEVICE u32 dealt_column(u32 column) { return column / 32 * 32 + column % 4 * 8 + column / 4 % 8; }
DEVICE u32 place_of_dealt(u32 column) { return column / 32 * 32 + column % 8 * 4 + column / 8 % 4; }

// They lie in blocks of BlockRows x 4, RowStep and ColumnStep apart.
template <int ThreadRows, int ThreadColumns, int RowStep, int ColumnStep, int BlockRows = 4> struct ThreadSums {
    static constexpr int thread_rows = ThreadRows;
    static constexpr int thread_columns = ThreadColumns;

    f32 sums[ThreadRows][ThreadColumns] = {};

    DEVICE static constexpr u32 below_top(int i) { return i / BlockRows * RowStep + i % BlockRows; }

    // Where sums[i][j] lies in the tile.
    DEVICE u32 row(int i) const { return first_row + below_top(i); }
    DEVICE u32 column(int j) const { return first_column + j / 4 * ColumnStep + j % 4; }

    // Some rows of a thread's sums, `Width` columns wide, on their way to memory.
    template <int Width> struct Block {
        // With more, what is added to them would not fit GCN's registers.
        static constexpr int rows = Width == 1 && ThreadRows % 8 == 0 ? 8 : 4;

        u32 top;
        u32 column;
        u32 offset;
        Bounds bounds;
        Vector<f32, Width> values[rows];

        DEVICE u32 row(int i) const { return top + below_top(i); }
        DEVICE bool has(int i) const { return column < bounds.columns && i32(top) < i32(bounds.rows - below_top(i)); }
        DEVICE u32 offset_of(int i) const { return offset + below_top(i) * bounds.row_step; }

        // Adds load(i) to each row. The loads all come first, so that they are in flight together.
        template <class Load> DEVICE void add(Load load) {
            decltype(load(0)) loaded[rows];
            UNROLL for (int i = 0; i < rows; ++i) loaded[i] = load(i);
            keep_order();
            UNROLL for (int i = 0; i < rows; ++i) {
                auto run = convert<f32>(loaded[i]);
                UNROLL for (int w = 0; w < Width; ++w) values[i][w] += run[w % (sizeof(run) / 4)];
            }
        }
    };

    // locate(column) gives an offset in the tile's first row, and finish(block) may change the values.
    template <int Width, bool IsDealt = false, class Output, class Locate, class Finish>
    DEVICE void store(Output* base, Bounds bounds, Locate locate, Finish finish) const {
        constexpr int rows = Block<Width>::rows;
        Global<Output> output(base);
        UNROLL for (int j = 0; j < ThreadColumns; j += Width) {
            u32 own = IsDealt ? dealt_column(column(j)) : column(j), offset = locate(own);
            UNROLL for (int first = 0; first < ThreadRows; first += rows) {
                // Or LLVM keeps every row's offset and mask from one column to the next.
                u32 top = row(first);
                keep_in_register(top);
                Block<Width> block = {top, own, offset + top * bounds.row_step, bounds, {}};
                UNROLL for (int i = 0; i < rows; ++i)
                    UNROLL for (int w = 0; w < Width; ++w) block.values[i][w] = sums[first + i][j + w];
                finish(block);
                UNROLL for (int i = 0; i < rows; ++i)
                    output.store(block.offset_of(i), convert<Output>(block.values[i]), block.has(i));
                keep_order();
            }
        }
    }

protected:
    u32 first_row;
    u32 first_column;
};
