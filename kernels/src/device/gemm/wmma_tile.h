// GemmTile's product for f16 where there is `wmma`, with the same face to loaders and stores.
//
// Each wave of 32 owns 64 columns and 16 or 32 rows, as 16x16 fragments. A fragment's lanes may read
// any lines, so they read those that leave a thread with blocks of 4x4 neighbours. The reduction
// advances 32 terms at a time, double-buffered from global memory to LDS, with one barrier per step.
#pragma once
#include "schedule.h"
#include "side.h"
#include "sums.h"

template <int Rows, int Columns, int Threads> struct WmmaTile : ThreadSums<Rows * Columns / Threads / 4, 4, 8, 0> {
    using Term = f16;
    static constexpr int run = 8;
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    static constexpr int depth = 32;
    static constexpr int threads = Threads;

    // Lines are dealt to four groups, each followed by two spare slots, and one more ends a run's
    // slots. Eight accesses then cover all banks, whether they are to neighbouring lines, to every
    // fourth line, or to two runs of four lines.
    struct Stage {
        Vector<f16, run> a[depth / run][Rows + 9];
        Vector<f16, run> b[depth / run][Columns + 9];
    };

    DEVICE static u32 slot(u32 line, int lines) { return line % 4 * (lines / 4 + 2) + line / 4; }
    using A = TileSide<WmmaTile, true>;
    using B = TileSide<WmmaTile, false>;

    DEVICE WmmaTile() {
        u32 lane = thread_index() % 16, half = thread_index() / 16 % 2, wave = thread_index() / 32;
        u32 top = wave / waves_across * 16 * fragments_down;
        this->first_row = top + 4 * half;
        this->first_column = wave % waves_across * 64 + 4 * lane;
        // A fragment's row 2 * i + half must be this->row(i).
        factor_row = top + lane / 8 * 8 + lane % 2 * 4 + lane / 2 % 4;
    }

    template <class LoaderA, class LoaderB>
    DEVICE void accumulate(LoaderA& a, LoaderB& b, const Schedule& schedule) {
        u32 begin = schedule.begin_at_multiple_of(depth), end = schedule.end();
        if (begin >= end) return;
        SHARED Stage stages[2];
        a.fetch(begin);
        b.fetch(begin);
        a.put(stages[0]);
        b.put(stages[0]);
        barrier();

        u32 current = 0;
        Fragments fragments = {};
        NO_UNROLL for (u32 next = begin + depth; next < end; next += depth) {
            a.fetch(next);
            b.fetch(next);
            multiply(fragments, stages[current]);
            current ^= 1;
            a.put(stages[current]);
            b.put(stages[current]);
            barrier();
        }
        multiply(fragments, stages[current]);
        UNROLL for (int i = 0; i < this->thread_rows; ++i)
            UNROLL for (int j = 0; j < 4; ++j) this->sums[i][j] = fragments[i / 8][j][i % 8];
    }

private:
    static constexpr int waves_across = Columns / 64;
    static constexpr int fragments_down = Rows * waves_across * 2 / Threads;
    static_assert(Columns % 64 == 0 && fragments_down * Threads == Rows * waves_across * 2);
    using Fragments = Vector<f32, 8>[fragments_down][4];

    u32 factor_row;

    template <class Side> DEVICE static Vector<f16, 16> read(Stage& stage, int term, u32 line) {
        auto low = *(const Vector<f16, run>*)Side::at(stage, term, line);
        auto high = *(const Vector<f16, run>*)Side::at(stage, term + run, line);
        return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    }

    DEVICE void multiply(Fragments& fragments, Stage& stage) const {
        keep_order();
        UNROLL for (int term = 0; term < depth; term += 16) {
            UNROLL for (int i = 0; i < fragments_down; ++i) {
                auto a = read<A>(stage, term, factor_row + 16 * i);
                UNROLL for (int j = 0; j < 4; ++j)
                    fragments[i][j] = wmma(a, read<B>(stage, term, this->column(j)), fragments[i][j]);
            }
            keep_order();
        }
    }
};
