// The tiled matrix product under GEMM and convolution: sums[m][n] += a[m][k] * b[k][n], in f32.
//
// A workgroup owns a Rows x Columns tile and each thread ThreadRows x ThreadColumns of it, as 4x4
// blocks spread over the tile so that neighbouring threads read neighbouring LDS words. A word is one
// term in f32, or two in f16 for `dot2`. The reduction advances Depth words at a time. Both levels are
// double-buffered: global memory to LDS, and LDS to registers. There is one barrier per step.
#pragma once
#include "schedule.h"
#include "side.h"
#include "sums.h"

template <int Rows, int Columns, int Depth, int ThreadRows, int ThreadColumns, class Staged = f32>
struct GemmTile : ThreadSums<ThreadRows, ThreadColumns, 4 * Rows / ThreadRows, 4 * Columns / ThreadColumns> {
    using Term = Staged;
    static constexpr int run = 4 / sizeof(Term);
    // Whether `dealt_column` suits it. A packed tile has no register to spare on GCN.
    static constexpr bool can_deal = run == 1;
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    static constexpr int depth = Depth * run;
    static constexpr int threads_down = Rows / ThreadRows;
    static constexpr int threads_across = Columns / ThreadColumns;
    static constexpr int threads = threads_down * threads_across;
    static_assert(threads_down % 4 == 0 && threads_across % 8 == 0 && depth % 8 == 0);

    // Where an operand is transposed on its way in, four spare words spread the writes over all banks.
    struct alignas(16) Stage {
        f32 a[Depth][Rows + 4];
        f32 b[Depth][Columns + 4];
    };

    DEVICE static u32 slot(u32, u32 line, int) { return line; }
    using A = TileSide<GemmTile, true>;
    using B = TileSide<GemmTile, false>;

    // Each 32 threads cover 4 by 8 blocks, and adjacent lanes share an address in both operands,
    // which LDS serves as a broadcast.
    DEVICE GemmTile() {
        u32 lane = thread_index() % 32;
        u32 patch = thread_index() / 32;
        constexpr u32 patches_across = threads_across / 8;
        this->first_row = 4 * (patch / patches_across * 4 + lane / 16 * 2 + lane % 2);
        this->first_column = 4 * (patch % patches_across * 8 + lane / 2 % 8);
    }

    // Adds this part of the reduction. A loader has fetch(k), from global memory to its registers,
    // and put(stage), from there to LDS.
    template <class LoaderA, class LoaderB>
    DEVICE void accumulate(LoaderA& a, LoaderB& b, const Schedule& schedule) {
        u32 begin = A::may_overrun ? schedule.begin_at_multiple_of(depth) : schedule.begin(), end = schedule.end();
        if (A::may_overrun && begin >= end) return;
        SHARED Stage stages[2];
        a.fetch(begin);
        b.fetch(begin);
        a.put(stages[0]);
        b.put(stages[0]);
        barrier();

        u32 current = 0;
        Operands operands;
        read(operands, stages[0], 0);
        NO_UNROLL for (u32 next = begin + depth; next < end; next += depth) {
            a.fetch(next);
            b.fetch(next);
            multiply_all_but_last(operands, stages[current]);
            current ^= 1;
            a.put(stages[current]);
            b.put(stages[current]);
            barrier();
            // The last product of this step hides the first read of the next.
            read(operands, stages[current], 0);
            multiply(operands, products - 1);
        }
        multiply_all_but_last(operands, stages[current]);
        multiply(operands, products - 1);
    }

private:
    // A product is one word of some of a thread's rows with all of its columns. A packed tile takes
    // four rows at a time, which leaves its loaders the registers for twice as many terms.
    static constexpr int product_rows = A::is_packed ? 4 : ThreadRows;
    static constexpr int products_per_word = ThreadRows / product_rows;
    static constexpr int products = Depth * products_per_word;

    struct Operands {
        Vector<f32, 4> a[2][product_rows / 4];
        Vector<f32, 4> b[2][ThreadColumns / 4];
    };

    DEVICE static f32 multiply_add(f32 a, f32 b, f32 sum) {
        using Pair = Vector<Term, run>;
        if constexpr (run == 2) return dot2(__builtin_bit_cast(Pair, a), __builtin_bit_cast(Pair, b), sum);
        else return sum + a * b;
    }

    DEVICE void read(Operands& operands, const Stage& stage, int product) const {
        int word = product / products_per_word, first = product % products_per_word * product_rows;
        UNROLL for (int i = 0; i < product_rows; i += 4)
            operands.a[product % 2][i / 4] = *(const Vector<f32, 4>*)&stage.a[word][this->row(first + i)];
        if (first > 0) return;
        UNROLL for (int j = 0; j < ThreadColumns; j += 4)
            operands.b[word % 2][j / 4] = *(const Vector<f32, 4>*)&stage.b[word][this->column(j)];
    }

    DEVICE void multiply(const Operands& operands, int product) {
        auto& a = operands.a[product % 2];
        auto& b = operands.b[product / products_per_word % 2];
        auto sums = this->sums + product % products_per_word * product_rows;
        keep_order();
        UNROLL for (int i = 0; i < product_rows; ++i)
            UNROLL for (int step = 0; step < ThreadColumns; ++step) {
                // Back and forth, so that each product shares a factor with the one before.
                int j = i % 2 ? ThreadColumns - 1 - step : step;
                sums[i][j] = multiply_add(a[i / 4][i % 4], b[j / 4][j % 4], sums[i][j]);
            }
        UNROLL for (int i = 0; i < product_rows; ++i)
            UNROLL for (f32& sum : sums[i]) keep_in_register(sum);
        keep_order();
    }

    DEVICE void multiply_all_but_last(Operands& operands, const Stage& stage) {
        UNROLL for (int product = 0; product < products - 1; ++product) {
            read(operands, stage, product + 1);
            multiply(operands, product);
        }
    }
};
