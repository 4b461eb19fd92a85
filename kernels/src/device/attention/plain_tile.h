// The tile of scores whose products are plain multiply-adds in f32.
//
// The 256 threads are 16 by 16, and each holds Rows x Columns elements. The 16 that share a row are in
// one crew. Both products pass through LDS 16 terms at a time, in two stages with one barrier for each
// step, and load the next step's terms meanwhile. So a head of any size takes the same LDS and registers.
#pragma once
#include "block.h"
#include "problem.h"

template <int Rows, int Columns> struct PlainTile {
    static constexpr u32 side = 16;
    static constexpr u32 rows = side * Rows;
    static constexpr u32 columns = side * Columns;
    static_assert(side * side == PLAIN_THREADS);

    // A thread's scores, and its sums for a tile of a result.
    using Block = ThreadBlock<Rows, Columns>;
    using Sums = Block;
    using EachRow = Vector<f32, Rows>;

    u32 thread, down, across;

    DEVICE PlainTile() { find_place(); }

    // Moves to vector registers what the gradients' kernels would have no scalar ones for.
    DEVICE static void make_room(AttentionShape&) {}

    // Where a thread's scores lie in the tile.
    DEVICE u32 row(int i) const { return down + side * i; }
    DEVICE u32 column(int j) const { return across + side * j; }

    // A figure for each row is kept by one of the row's threads: this is the row whose figure this thread has.
    DEVICE u32 own_row() const { return row(across % Rows); }
    DEVICE bool is_first_owner() const { return across < Rows; }

    // Joins term(i, j) along each row, and gives the figure of this thread's own row.
    template <class Term, class Join> DEVICE f32 join_rows(Term term, Join join) const {
        EachRow parts;
        Block::for_each([&](int i, int j) INLINE { parts[i] = j ? join(parts[i], term(i, j)) : term(i, j); });
        f32 own = join_transposed<2>(parts, join);
        UNROLL for (u32 distance = 2 * Rows; distance < crew_size; distance *= 2) own = join(own, from_partner(own, distance));
        return own;
    }

    // The figures of all this thread's rows, from their owners.
    DEVICE EachRow spread(f32 own) const {
        EachRow all;
        UNROLL for (int i = 0; i < Rows; ++i) all[i] = from_member(own, 2 * i + down % 2);
        return all;
    }

    // The product of each of the tile's rows of `a` with each of its rows of `b`.
    template <class T> DEVICE Block products(const Matrix<T>& a, u32 first_row, const Matrix<T>& b, u32 first_column) {
        find_place();
        // Eight neighbouring threads write two lines that are four apart, and so to all the banks.
        u32 quad = thread % 4, line = thread / 32 * 8 + thread / 8 % 4 + (thread & 4);
        constexpr u32 lines = PLAIN_THREADS / 4;
        Loaded<T, 4> left[rows / lines], right[columns / lines];
        auto fetch = [&](u32 term) INLINE {
            a.load(left, first_row + line, lines, term + 4 * quad);
            b.load(right, first_column + line, lines, term + 4 * quad);
        };
        Block sums;
        fetch(0);
        NO_UNROLL for (u32 term = 0; term < a.columns; term += side) {
            Stage& stage = next_stage();
            UNROLL for (u32 n = 0; n < rows / lines; ++n) stage.left[(line + n * lines) * pitch + quad] = left[n].widened();
            UNROLL for (u32 n = 0; n < columns / lines; ++n) stage.right[(line + n * lines) * pitch + quad] = right[n].widened();
            barrier();
            if (term + side < a.columns) fetch(term + side);
            multiply<true>(sums, stage);
        }
        return sums;
    }

    // The weights that `add_weighted` takes, from numbers between 0 and 1 or from any numbers.
    DEVICE Block& from_probabilities(Block& block) const { return block; }
    DEVICE Block& from_gradients(Block& block) const { return block; }

    // Adds to `sums` the product of `weights` with the rows of `b` from `first_row` on. Weights at or past
    // the row `end` must be zero. The sums' columns are runs of four, as `store` knows.
    template <class T>
    DEVICE void add_weighted(Sums& sums, Block weights, const Matrix<T>& b, u32 first_row, u32 end, u32 first_column) {
        constexpr u32 quads = columns / 4, lines = PLAIN_THREADS / quads;
        find_place();
        Loaded<T, 4> right[side / lines];
        auto fetch = [&](u32 term) INLINE { b.load(right, term + thread / quads, lines, first_column + thread % quads * 4); };
        end = least(end, first_row + columns);
        fetch(first_row);
        NO_UNROLL for (u32 term = first_row; term < end; term += side) {
            Stage& stage = next_stage();
            // Registers cannot be indexed, so each step takes the first column and moves the others up.
            Block::for_each([&](int i, int j) INLINE {
                if (j == 0) ((f32*)&stage.left[row(i) * pitch])[across] = weights(i, 0);
                else weights(i, j - 1) = weights(i, j);
            });
            UNROLL for (u32 n = 0; n < side / lines; ++n) stage.right[thread + n * PLAIN_THREADS] = right[n].widened();
            barrier();
            if (term + side < end) fetch(term + side);
            multiply<false>(sums, stage);
        }
    }

    // Stores what `add_weighted` has summed, each row times its factor.
    template <class T>
    DEVICE void store(Sums& sums, EachRow factors, const Matrix<T>& result, u32 first_row, u32 first_column) const {
        Block::for_each([&](int i, int j) INLINE {
            if (j % 4) return;
            Four<f32> quad = {sums(i, j), sums(i, j + 1), sums(i, j + 2), sums(i, j + 3)};
            result.store(first_row + row(i), first_column + 4 * column(j / 4), quad * factors[i]);
        });
    }

    // Turns products into scores. `pair(row, column)` says whose they are.
    template <class T, class Pair> DEVICE void score(Block& block, const Sample<T>& sample, Pair pair) const {
        sample.template score<Rows * Columns>(block.at, down, across, [&](int n, u32 row, u32 column) INLINE {
            return pair(row + side * (n / Columns), column + side * (n % Columns));
        });
    }

private:
    // Quads in a line of 16 terms. The spare one spreads neighbouring lines over the banks.
    static constexpr u32 pitch = side / 4 + 1;

    struct Stage {
        Four<f32> left[rows * pitch];
        Four<f32> right[columns * pitch];
    };
    u32 turn = 0;

    // Each product calls it again, so that it holds no addresses of the other.
    DEVICE void find_place() {
        thread = thread_index_again();
        // Lanes one apart share their columns, and lanes two apart their rows, which LDS serves as broadcasts.
        down = thread / crew_size * 2 + thread % 2;
        across = thread / 2 % side;
    }

    // Nobody still reads it: all have passed the barrier of the step in between.
    DEVICE Stage& next_stage() {
        SHARED Stage stages[2];
        return stages[turn ^= 1];
    }

    // `right` holds a line for each column if `ByColumn`, and otherwise all columns for each term. For each
    // four terms, a thread holds the four quads of one side, and the other side's pass by.
    template <bool ByColumn> DEVICE void multiply(Block& sums, const Stage& stage) const {
        constexpr bool holds_left = Rows <= Columns;
        constexpr int passing = holds_left ? Columns : Rows;
        static_assert(Rows * Columns == 4 * passing);
        UNROLL for (u32 quad = 0; quad < side / 4; ++quad) {
            auto read = [&](bool is_left, int n) INLINE {
                if (is_left) return stage.left[row(n) * pitch + quad];
                return stage.right[ByColumn ? column(n) * pitch + quad : (4 * quad + n % 4) * (columns / 4) + column(n / 4)];
            };
            Four<f32> held[4], next = read(!holds_left, 0);
            UNROLL for (int h = 0; h < 4; ++h) held[h] = read(holds_left, h);
            UNROLL for (int p = 0; p < passing; ++p) {
                Four<f32> present = next;
                if (p + 1 < passing) next = read(!holds_left, p + 1);
                keep_order();
                UNROLL for (int n = 0; n < 16; ++n) {
                    // Neighbouring products go to different sums.
                    int h = ByColumn ? n % 4 : n / 4, e = ByColumn ? n / 4 : n % 4;
                    int i = holds_left ? h : p, j = holds_left ? p : h;
                    Four<f32> a = holds_left ? held[h] : present, b = holds_left ? present : held[h];
                    f32& sum = sums(i, ByColumn ? j : j / 4 * 4 + e);
                    sum += a[ByColumn ? e : j % 4] * b[e];
                    keep_in_register(sum);
                }
                keep_order();
            }
        }
    }
};
