// The tiled matrix product under GEMM and convolution: sums[m][n] += a[m][k] * b[k][n], in f32.
//
// A workgroup owns a Rows x Columns tile and each thread ThreadRows x ThreadColumns of it, as 4x4
// blocks spread over the tile so that neighbouring threads read neighbouring LDS words. The
// reduction advances Depth at a time. Both levels are double-buffered: global memory to LDS, and
// LDS to registers. There is one barrier per step.
#pragma once
#include "../arithmetic.h"

// How grid y splits a reduction. Mirrors schedule.rs.
struct Schedule {
    u32 padded_reduction; // a multiple of the tile's depth, as is `part_length`
    u32 part_length;
    u32 result_length;

    DEVICE u32 begin() const { return block_index_y() * part_length; }
    DEVICE u32 end() const { return least(begin() + part_length, padded_reduction); }
    DEVICE f32* part(f32* partials) const { return partials + block_index_y() * result_length; }

    // Calls store(pointer) with the result, or if the reduction is split with this part's copy of it.
    template <class T, class Store> DEVICE void with_destination(T* result, f32* partials, Store store) const {
        bool is_split = part_length < padded_reduction;
        if constexpr (__is_same(T, f32)) store(is_split ? part(partials) : result);
        else if (is_split) store(part(partials));
        else store(result);
    }
};

// What is left of a result from a tile's corner on, and the distance between its rows.
struct Bounds {
    u32 rows;
    u32 columns;
    u32 row_step;
};

template <int Rows, int Columns, int Depth, int ThreadRows, int ThreadColumns> struct GemmTile {
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    static constexpr int depth = Depth;
    static constexpr int thread_rows = ThreadRows;
    static constexpr int thread_columns = ThreadColumns;
    static constexpr int threads_down = Rows / ThreadRows;
    static constexpr int threads_across = Columns / ThreadColumns;
    static constexpr int threads = threads_down * threads_across;
    static_assert(threads_down % 4 == 0 && threads_across % 8 == 0 && Depth % 8 == 0);

    // Where an operand is transposed on its way in, four spare words spread the writes over all banks.
    struct alignas(16) Stage {
        f32 a[Depth][Rows + 4];
        f32 b[Depth][Columns + 4];
    };

    // One operand's half of a stage, as a loader sees it.
    template <bool IsA> struct Side {
        using Stage = GemmTile::Stage;
        static constexpr int lines = IsA ? Rows : Columns;
        static constexpr int depth = Depth;
        static constexpr int threads = GemmTile::threads;
        static constexpr int per_thread = lines * Depth / threads;

        DEVICE static auto& of(Stage& stage) {
            if constexpr (IsA) return stage.a;
            else return stage.b;
        }
    };
    using A = Side<true>;
    using B = Side<false>;

    f32 sums[ThreadRows][ThreadColumns] = {};

    // Each 32 threads cover 4 by 8 blocks, and adjacent lanes share an address in both operands,
    // which LDS serves as a broadcast.
    DEVICE GemmTile() {
        u32 lane = thread_index() % 32;
        u32 patch = thread_index() / 32;
        constexpr u32 patches_across = threads_across / 8;
        first_row = 4 * (patch / patches_across * 4 + lane / 16 * 2 + lane % 2);
        first_column = 4 * (patch % patches_across * 8 + lane / 2 % 8);
    }

    // Where sums[i][j] lies in the tile.
    DEVICE u32 row(int i) const { return first_row + i / 4 * 4 * threads_down + i % 4; }
    DEVICE u32 column(int j) const { return first_column + j / 4 * 4 * threads_across + j % 4; }

    // Adds this part of the reduction, a non-empty whole number of steps. A loader has
    // fetch(k), from global memory to its registers, and put(stage), from there to LDS.
    template <class LoaderA, class LoaderB>
    DEVICE void accumulate(LoaderA& a, LoaderB& b, const Schedule& schedule) {
        u32 begin = schedule.begin(), end = schedule.end();
        SHARED Stage stages[2];
        a.fetch(begin);
        b.fetch(begin);
        a.put(stages[0]);
        b.put(stages[0]);
        barrier();

        u32 current = 0;
        Operands operands[2];
        read(operands[0], stages[0], 0);
        NO_UNROLL for (u32 next = begin + Depth; next < end; next += Depth) {
            a.fetch(next);
            b.fetch(next);
            multiply_all_but_last(operands, stages[current]);
            current ^= 1;
            a.put(stages[current]);
            b.put(stages[current]);
            barrier();
            // The last product of this step hides the first read of the next.
            read(operands[0], stages[current], 0);
            multiply(operands[1]);
        }
        multiply_all_but_last(operands, stages[current]);
        multiply(operands[1]);
    }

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

private:
    struct Operands {
        Vector<f32, 4> a[ThreadRows / 4];
        Vector<f32, 4> b[ThreadColumns / 4];
    };

    u32 first_row;
    u32 first_column;

    DEVICE void read(Operands& operands, const Stage& stage, int k) const {
        UNROLL for (int i = 0; i < ThreadRows; i += 4)
            operands.a[i / 4] = *(const Vector<f32, 4>*)&stage.a[k][row(i)];
        UNROLL for (int j = 0; j < ThreadColumns; j += 4)
            operands.b[j / 4] = *(const Vector<f32, 4>*)&stage.b[k][column(j)];
    }

    DEVICE void multiply(const Operands& operands) {
        keep_order();
        UNROLL for (int i = 0; i < ThreadRows; ++i)
            UNROLL for (int j = 0; j < ThreadColumns; ++j)
                sums[i][j] += operands.a[i / 4][i % 4] * operands.b[j / 4][j % 4];
        UNROLL for (auto& row_of_sums : sums)
            UNROLL for (f32& sum : row_of_sums) keep_in_register(sum);
        keep_order();
    }

    DEVICE void multiply_all_but_last(Operands (&operands)[2], const Stage& stage) {
        UNROLL for (int k = 0; k < Depth - 1; ++k) {
            read(operands[(k + 1) % 2], stage, k + 1);
            multiply(operands[k % 2]);
        }
    }
};
