// The tiled matrix product under the convolution: sums[m][n] += a[m][k] * b[k][n], in f32.
//
// A workgroup owns a Rows x Columns tile and each thread ThreadRows x ThreadColumns of it, as 4x4
// blocks spread over the tile so that neighbouring threads read neighbouring LDS words. The
// reduction advances Depth at a time. Both levels are double-buffered: global memory to LDS, and
// LDS to registers. There is one barrier per step.
#pragma once
#include "arithmetic.h"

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

    struct alignas(16) Stage {
        // `a` is transposed on its way in; four spare words spread those writes over all banks.
        f32 a[Depth][Rows + 4];
        f32 b[Depth][Columns];
    };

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

    // Adds reduction indices [begin, end), a non-empty whole number of steps. A loader has
    // fetch(k), from global memory to its registers, and put(stage), from there to LDS.
    template <class LoaderA, class LoaderB>
    DEVICE void accumulate(LoaderA& a, LoaderB& b, u32 begin, u32 end) {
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
