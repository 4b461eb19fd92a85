// Bring a matrix from global memory into one side of a GemmTile's LDS stages, as f32.
//
// A line is a row of `a` or a column of `b`. Each loader is given start(line), the offset of that
// line's first term, which repeats the last line where the tile overhangs.
#pragma once
#include "tile.h"

// For a matrix whose reduction index is contiguous. With Whole, the reduction is a multiple of the
// tile's depth and lines are aligned to four elements, which allows wide, unmasked loads.
template <class T, class Side, bool Whole> struct DeepLoader {
    static constexpr int width = least(Side::per_thread, 4);
    static constexpr int runs = Side::per_thread / width;
    static constexpr int threads_per_line = 8 / width;
    static constexpr int lines_per_pass = Side::threads / threads_per_line;

    Global<T> matrix;
    u32 reduction;
    u32 starts[runs];
    Vector<T, width> values[runs];

    template <class Start> DEVICE DeepLoader(const T* base, u32 reduction, Start start) : matrix(base), reduction(reduction) {
        UNROLL for (int run = 0; run < runs; ++run) starts[run] = start(line(run)) + depth(run);
    }

    DEVICE void fetch(u32 k) {
        UNROLL for (int run = 0; run < runs; ++run) {
            if constexpr (Whole) {
                values[run] = matrix.template load<width>(starts[run] + k);
            } else {
                UNROLL for (int i = 0; i < width; ++i) {
                    bool wanted = k + depth(run) + i < reduction;
                    values[run][i] = matrix.template load<1>(starts[run] + k + i, wanted)[0];
                }
            }
        }
    }

    DEVICE void put(typename Side::Stage& stage) const {
        UNROLL for (int run = 0; run < runs; ++run)
            UNROLL for (int i = 0; i < width; ++i) Side::of(stage)[depth(run) + i][line(run)] = values[run][i];
    }

private:
    // The tile is walked in slabs eight deep, in which the transposing writes meet no bank twice.
    DEVICE static u32 slot(int run) { return thread_index() / threads_per_line + run * lines_per_pass; }
    DEVICE static u32 line(int run) { return slot(run) % Side::lines; }
    DEVICE static u32 depth(int run) {
        return slot(run) / Side::lines * 8 + thread_index() % threads_per_line * width;
    }
};

// For a matrix whose lines are contiguous in aligned runs of four. The reduction is a multiple of the
// tile's depth, and its terms are `step` apart.
template <class T, class Side> struct FlatLoader {
    static constexpr int threads_across = Side::lines / 4;
    static constexpr int depth_per_pass = Side::threads / threads_across;
    static constexpr int passes = Side::per_thread / 4;
    static_assert(passes >= 1);

    Global<T> matrix;
    u32 step;
    u32 offset;
    Vector<T, 4> values[passes];

    template <class Start>
    DEVICE FlatLoader(const T* base, u32 step, Start start) : matrix(base), step(step), offset(start(line()) + depth(0) * step) {}

    DEVICE void fetch(u32 k) {
        UNROLL for (int pass = 0; pass < passes; ++pass)
            values[pass] = matrix.template load<4>(offset + (k + pass * depth_per_pass) * step);
    }

    DEVICE void put(typename Side::Stage& stage) const {
        UNROLL for (int pass = 0; pass < passes; ++pass)
            *(Vector<f32, 4>*)&Side::of(stage)[depth(pass)][line()] = convert<f32>(values[pass]);
    }

private:
    DEVICE static u32 line() { return thread_index() % threads_across * 4; }
    DEVICE static u32 depth(int pass) { return thread_index() / threads_across + pass * depth_per_pass; }
};

// For loaders that take one element at a time. A thread keeps one depth, and has lines `line_step`
// apart. Eight neighbours then read along the reduction, and write to eight different banks.
template <class T, class Side> struct ElementLoader {
    static constexpr int count = Side::per_thread;
    static constexpr int line_step = Side::threads / Side::depth;

    u32 depth = thread_index() % Side::depth;
    u32 first_line = thread_index() / Side::depth;
    T values[count];

    DEVICE u32 line(int i) const { return first_line + i * line_step; }

    DEVICE void put(typename Side::Stage& stage) const {
        UNROLL for (int i = 0; i < count; ++i) Side::of(stage)[depth][line(i)] = values[i];
    }
};

// For a matrix of any strides and lengths.
template <class T, class Side> struct StridedLoader : ElementLoader<T, Side> {
    using Base = ElementLoader<T, Side>;

    Global<T> matrix;
    u32 reduction;
    u32 step;
    u32 starts[Base::count];

    template <class Start>
    DEVICE StridedLoader(const T* base, u32 reduction, u32 step, Start start) : matrix(base), reduction(reduction), step(step) {
        if (step != 1) {
            // The lines are contiguous, so neighbours read across them.
            this->depth = thread_index() / Base::line_step;
            this->first_line = thread_index() % Base::line_step;
        }
        UNROLL for (int i = 0; i < Base::count; ++i) starts[i] = start(this->line(i)) + this->depth * step;
    }

    DEVICE void fetch(u32 k) {
        UNROLL for (int i = 0; i < Base::count; ++i)
            this->values[i] = matrix.template load<1>(starts[i] + k * step, k + this->depth < reduction)[0];
    }
};
