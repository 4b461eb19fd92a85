// GemmTile's product by matrix instructions, with the same face to loaders and stores.
//
// Each wave owns 64 columns and 16 to 64 rows, as 16x16 fragments. A fragment's lanes may read any
// lines, so they read those that leave a thread with blocks of 4x4 neighbours. The reduction advances
// 64 bytes of each line at a time, and the next step waits in registers. LDS holds only one: a second
// would save a barrier, but leave each of CDNA's SIMDs a single wave, with none to run while it waits.
#pragma once
#include "../matrix.h"
#include "schedule.h"
#include "side.h"
#include "sums.h"

// A thread has the rows that the instruction gives it, if those are neighbours.
template <class M> constexpr int adjacent_rows = M::repeats_factors ? 4 : M::sums;

template <class T, int Rows, int Columns, int Threads, class M = WaveMatrix<T>>
struct MatrixTile : ThreadSums<Rows * Columns / Threads / 4, 4, adjacent_rows<M> * M::groups, 0, adjacent_rows<M>> {
    using Term = T;
    static constexpr int run = 16 / sizeof(T);
    static constexpr bool can_deal = false;
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    static constexpr int depth = 4 * run;
    static constexpr int threads = Threads;

    // Eight slots cover all banks. Lines are dealt to four groups that start 2 slots apart in that cycle,
    // and the runs start at 0, 4, 1 and 5. Eight accesses then meet no bank twice, whether they are to
    // neighbouring lines, to every fourth line, or to all runs of two lines.
    struct Stage {
        Vector<T, run> a[4][Rows + 12];
        Vector<T, run> b[4][Columns + 12];
    };

    DEVICE static u32 slot(u32 run_index, u32 line, int lines) { return line % 4 * (lines / 4 + 2) + line / 4 + run_index / 2; }
    using A = TileSide<MatrixTile, true>;
    using B = TileSide<MatrixTile, false>;

    DEVICE MatrixTile() {
        constexpr int adjacent = adjacent_rows<M>;
        u32 line = M::line(), wave = thread_index() / M::lanes;
        u32 top = wave / waves_across * 16 * fragments_down;
        this->first_row = top + adjacent * M::group();
        // LDS serves four lanes of one group with the next four of another, which read another run. The
        // first four take even slots and the others odd ones, so that they cannot meet.
        this->first_column = wave % waves_across * 64 + 4 * (line / 8 * 8 + line % 4 * 2 + line / 4 % 2);
        u32 sum = M::sum_of(line);
        factor_row = top + (sum / adjacent * M::groups + M::group_of(line)) * adjacent + sum % adjacent;
    }

    template <class LoaderA, class LoaderB>
    DEVICE void accumulate(LoaderA& a, LoaderB& b, const Schedule& schedule) {
        u32 begin = schedule.begin_at_multiple_of(depth), end = schedule.end();
        if (begin >= end) return;
        SHARED Stage stage;
        // The last step goes first, so that the loop's loads need no masks.
        u32 last = (end - 1) / depth * depth;
        a.fetch(last);
        b.fetch(last);
        a.put(stage);
        b.put(stage);
        barrier();

        Fragments fragments = {};
        NO_UNROLL for (u32 next = begin; next < last; next += depth) {
            fetch_whole_step(a, next);
            fetch_whole_step(b, next);
            multiply(fragments, stage);
            barrier();
            a.put(stage);
            b.put(stage);
            barrier();
        }
        multiply(fragments, stage);
        UNROLL for (int i = 0; i < this->thread_rows; ++i)
            UNROLL for (int j = 0; j < 4; ++j) this->sums[i][j] = fragments[i / M::sums][j][i % M::sums] / excess();
    }

private:
    static constexpr int waves_across = Columns / 64;
    static constexpr int fragments_down = Rows * Columns / Threads / (4 * M::sums);
    static_assert(Columns % 64 == 0 && 16 * fragments_down * (Threads / M::lanes) == Rows * waves_across);
    using Fragments = typename M::Sums[fragments_down][4];

    // A lane reads whole runs, for one factor or two. The groups together read a slice of the step.
    static constexpr int lane_terms = greatest(run, M::terms);
    static constexpr int factors = lane_terms / M::terms;
    static constexpr int slice = 16 * factors;
    using Factor = typename M::Factor;
    struct Line {
        Factor of[factors];
    };
    struct Slice {
        Line a[fragments_down];
        Line b[4];
    };

    using Lifted = LiftedMatrix<T>;
    // The fragments hold the sums times this.
    DEVICE static constexpr f32 excess() {
        if constexpr (Lifted::exists) return Lifted::lift * Lifted::lift;
        else return 1;
    }

    u32 factor_row;

    template <class Loader> DEVICE static void fetch_whole_step(Loader& loader, u32 k) {
        if constexpr (requires { loader.fetch(k, Step<false>()); }) loader.fetch(k, Step<false>());
        else loader.fetch(k);
    }

    template <class Side> DEVICE static Line read_line(Stage& stage, u32 term, u32 line) {
        Vector<u32, 4> runs[lane_terms / run];
        UNROLL for (int i = 0; i < lane_terms / run; ++i) runs[i] = *(const Vector<u32, 4>*)Side::at(stage, term + i * run, line);
        return __builtin_bit_cast(Line, runs);
    }

    DEVICE Slice read(Stage& stage, u32 term) const {
        Slice lines;
        UNROLL for (int i = 0; i < fragments_down; ++i) lines.a[i] = read_line<A>(stage, term, factor_row + 16 * i);
        UNROLL for (int j = 0; j < 4; ++j) lines.b[j] = read_line<B>(stage, term, this->column(j));
        return lines;
    }

    template <class MultiplyAdd> DEVICE static void add(Fragments& fragments, const Slice& lines, MultiplyAdd multiply_add) {
        UNROLL for (int k = 0; k < factors; ++k)
            UNROLL for (int i = 0; i < fragments_down; ++i)
                UNROLL for (int j = 0; j < 4; ++j) fragments[i][j] = multiply_add(lines.a[i].of[k], lines.b[j].of[k], fragments[i][j]);
    }

    // A slice with a value that is too large to lift is widened to f32 instead. Both ways are exact.
    DEVICE void add_lifted(Fragments& fragments, Stage& stage, u32 term) const {
        Slice lines = read(stage, term);
        f32 witness = 0;
        UNROLL for (int k = 0; k < factors; ++k) {
            UNROLL for (Line& line : lines.a) line.of[k] *= T(Lifted::lift);
            UNROLL for (Line& line : lines.b) line.of[k] *= T(Lifted::lift);
            UNROLL for (int j = 0; j < 4; ++j) Lifted::show(witness, lines.a[j % fragments_down].of[k], lines.b[j].of[k]);
        }
        if (Lifted::is_finite_in_every_lane(witness)) add(fragments, lines, Lifted::multiply_add);
        // Or LLVM makes an `else` of this with a second copy of the sums, and keeps the first reading.
        keep_in_register(witness);
        keep_in_register(term);
        if (Lifted::is_finite_in_every_lane(witness)) return;
        add(fragments, read(stage, term), [](Factor a, Factor b, typename M::Sums sums) INLINE {
            return Lifted::Wide::multiply_add(convert<f32>(a) * excess(), convert<f32>(b), sums);
        });
    }

    DEVICE void multiply(Fragments& fragments, Stage& stage) const {
        keep_order();
        UNROLL for (int first = 0; first < depth; first += slice) {
            u32 term = first + M::first_term(M::group()) * factors;
            if constexpr (Lifted::exists) add_lifted(fragments, stage, term);
            else add(fragments, read(stage, term), M::multiply_add);
            keep_order();
        }
    }
};
