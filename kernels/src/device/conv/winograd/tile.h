// Sixteen 32x32 matrix products at once, one for each place in a transformed 4x4 square.
//
// Of the 256 threads, 16 work on each product, with 8x8 sums each. The reduction advances 8 at a
// time, and in each step a thread loads and transforms one square of each operand. LDS is exactly
// 32 KiB, so that two workgroups share a GCN compute unit and one multiplies while the other
// transforms. That leaves no room for padding: addresses are skewed by XOR instead.
#pragma once
#include "../../gemm/schedule.h"
#include "guard.h"

// Which squares neighbouring threads load: whichever are close in memory.
enum class Neighbours { lines, terms };

// Of the square that this thread loads. A line is a row of `a` or a column of `b`.
DEVICE u32 line_of(Neighbours kind, u32 thread = thread_index()) { return kind == Neighbours::lines ? thread % 32 : thread / 8; }
DEVICE u32 term_of(Neighbours kind, u32 thread = thread_index()) { return kind == Neighbours::lines ? thread / 32 : thread % 8; }

struct WinogradTile {
    static constexpr int side = 32;
    static constexpr int depth = 8;
    static constexpr int threads = 256;

    // A loader has `neighbours`, fetch(k), and transformed(), which gives the square last fetched and
    // notes its size for the guard.
    template <class LoaderA, class LoaderB> DEVICE void accumulate(LoaderA& a, LoaderB& b, const Schedule& schedule) {
        u32 k = schedule.begin(), end = schedule.end();
        a.fetch(k);
        b.fetch(k);
        NO_UNROLL do {
            put(0, a.neighbours, a.transformed());
            keep_order();
            put(operand_bytes, b.neighbours, b.transformed());
            k += depth;
            if (barrier_waits_for_loads) barrier();
            if (k < end) {
                b.fetch(k);
                a.fetch(k);
            }
            if (!barrier_waits_for_loads) barrier();
            multiply_step({a.neighbours, b.neighbours});
            barrier();
        } while (k < end);
        // Or LLVM holds all that follows from it in registers throughout the loop.
        keep_in_register(thread);
    }

    // The column whose sums this thread finishes.
    DEVICE u32 column() const { return thread % side; }

    // The four rows whose sums it finishes.
    DEVICE u32 row(u32 index) const { return thread / side + index * (threads / side); }

    // Eight threads share the terms of a line. Each posts its `own` magnitudes, with the kind of the
    // loader that they belong to.
    template <int N> DEVICE void post(const f32 (&own)[N], const Neighbours (&kinds)[N]) const {
        UNROLL for (int i = 0; i < N; ++i) at<f32>(posted(line_of(kinds[i], thread), term_of(kinds[i], thread)), 4 * threads * i) = own[i];
        barrier();
    }

    // What the eight threads of line `column()` posted in place `which`. for_each_row overwrites it.
    DEVICE Shares shares(int which) const {
        Shares all;
        UNROLL for (int term = 0; term < depth; ++term)
            all.bits[term] = at<Vector<u32, 4>>(posted(column(), 0), 4 * threads * which + posted(0, term / 4 * 4))[term % 4];
        return all;
    }

    // Brings together the 16 sums of each element, and calls finish(index, square) for each row(index).
    // LDS holds half of the rows at a time.
    template <class Finish> DEVICE void for_each_row(Finish finish) const {
        UNROLL for (int half = 0; half < 2; ++half) {
            barrier();
            UNROLL for (int i = 0; i < 4; ++i)
                UNROLL for (int j = 0; j < 8; j += 4) {
                    const f32* run = &sums[4 * half + i][j];
                    at<Run>(exchanged(place(), first_row() + i, first_column() + 4 * j)) = {run[0], run[1], run[2], run[3]};
                }
            barrier();
            NO_UNROLL for (u32 index = 0; index < 2; ++index) {
                Square<4> square;
                UNROLL for (int p = 0; p < 16; ++p) square.at[p / 4][p % 4] = at<f32>(exchanged(0, row(index), column()), exchanged(p, 0, 0));
                finish(2 * half + index, square);
            }
        }
    }

private:
    using Run = Vector<f32, 4>;
    static constexpr u32 line_bytes = 4 * side;
    static constexpr u32 operand_bytes = 16 * depth * line_bytes;

    // Rows and columns come in two runs of four, 16 apart.
    f32 sums[8][8] = {};
    u32 thread = thread_index();

    // Adjacent lanes share an address in both operands, which LDS serves as a broadcast.
    DEVICE u32 place() const { return thread / 16; }
    DEVICE u32 first_row() const { return 4 * (thread & 1) + 2 * (thread & 4); }
    DEVICE u32 first_column() const { return 2 * (thread & 2) + (thread & 8); }

    DEVICE static u8* memory() {
        SHARED Run runs[2 * operand_bytes / sizeof(Run)];
        return (u8*)runs;
    }

    // `further` is a constant that the instruction can hold.
    template <class T> DEVICE static T& at(u32 byte, u32 further = 0) { return *(T*)(memory() + byte + further); }

    // Where neighbours write different terms, the term turns its line's runs, to spread them over all banks.
    DEVICE static u32 skew(Neighbours kind, u32 term) { return kind == Neighbours::terms ? 16 * term : 0; }

    // Odd places exchange the halves of a line, since two products read together.
    DEVICE static u32 staged(u32 place, u32 line) { return place * depth * line_bytes + (4 * line ^ place % 2 * 64); }

    // Each half of a line's shares is one read.
    DEVICE static u32 posted(u32 line, u32 term) { return 4 * ((term / 4 * side + line) * 4 + term % 4); }

    DEVICE static u32 exchanged(u32 place, u32 row, u32 column) {
        return (place * side / 2 + row) * line_bytes + 4 * (column ^ row / 4 * 8);
    }

    DEVICE static void put(u32 operand, Neighbours kind, const Square<4>& square) {
        u32 start = term_of(kind) * line_bytes + (4 * line_of(kind) ^ skew(kind, term_of(kind)));
        keep_in_register(start);
        UNROLL for (int p = 0; p < 16; ++p) at<f32>(start ^ p % 2 * 64, operand + p * depth * line_bytes) = square.at[p / 4][p % 4];
    }

    DEVICE void multiply_step(const Neighbours (&kinds)[2]) {
        u32 starts[2] = {staged(place(), first_row()), staged(place(), first_column())};
        // Terms four apart share their addresses.
        UNROLL for (int first = 0; first < 4; ++first) {
            // Or LLVM holds all sixteen addresses from step to step.
            UNROLL for (int operand = 0; operand < 2; ++operand)
                if (first == 0 || skew(kinds[operand], first)) keep_in_register(starts[operand]);
            UNROLL for (int term = first; term < depth; term += 4) {
                Run runs[2][2];
                UNROLL for (int run = 0; run < 2; ++run)
                    UNROLL for (int operand = 0; operand < 2; ++operand) {
                        u32 byte = starts[operand] ^ (64 * run ^ skew(kinds[operand], term));
                        runs[operand][run] = at<Run>(byte, operand * operand_bytes + term * line_bytes);
                    }
                add_outer_product(sums, runs[0], runs[1]);
            }
        }
    }

    DEVICE static void add_outer_product(f32 (&sums)[8][8], const Run (&a)[2], const Run (&b)[2]) {
        keep_order();
        UNROLL for (int i = 0; i < 8; ++i)
            UNROLL for (int j = 0; j < 8; ++j) sums[i][j] += a[i / 4][i % 4] * b[j / 4][j % 4];
        UNROLL for (auto& row : sums)
            UNROLL for (f32& sum : row) keep_in_register(sum);
        keep_order();
    }
};
