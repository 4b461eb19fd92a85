// Bring a matrix from global memory into one side of a tile's LDS stages.
//
// A line is a row of `a` or a column of `b`. Each loader is given start(line), the offset of that
// line's first term, which repeats the last line where the tile overhangs.
#pragma once
#include "tile_for.h"

// Loads 8 or 16 bytes from `index + shift`. All lanes share `shift`, and a buffer instruction adds it by itself.
template <int N, class T> DEVICE Vector<T, N> load_shifted(const Global<T>& matrix, u32 index, u32 shift) {
#if defined(HAS_BUFFER_ACCESS)
    u32 own = index * sizeof(T), shared = shift * sizeof(T);
    if constexpr (N * sizeof(T) == 8) return __builtin_bit_cast(Vector<T, N>, buffer::load_v2i32(matrix.descriptor, own, shared, 0));
    else return __builtin_bit_cast(Vector<T, N>, buffer::load_v4i32(matrix.descriptor, own, shared, 0));
#else
    return matrix.template load<N>(index + shift);
#endif
}

// For a matrix whose reduction index is contiguous. With Whole, the reduction and the distance between
// lines are multiples of eight, which allows wide loads.
template <class T, class Side, bool Whole> struct DeepLoader {
    static constexpr int width = least(Side::per_thread, least(Side::depth / 2, 4 * Side::terms_per_word));
    static constexpr int runs = Side::per_thread / width;
    static constexpr int threads_per_line = Side::depth / width;
    static constexpr int lines_per_pass = Side::threads / threads_per_line;

    Global<T> matrix;
    u32 reduction;
    u32 starts[runs];
    T values[runs][width];

    template <class Start> DEVICE DeepLoader(const T* base, u32 reduction, Start start) : matrix(base), reduction(reduction) {
        UNROLL for (int run = 0; run < runs; ++run) starts[run] = start(line(run)) + depth();
    }

    template <bool MayBeLast = true> DEVICE void fetch(u32 k, Step<MayBeLast> = {}) {
        UNROLL for (int run = 0; run < runs; ++run) {
            if constexpr (Whole) {
                Vector<T, width> terms;
                if constexpr (MayBeLast) terms = matrix.template load<width>(starts[run] + k, !Side::may_overrun || depth() < reduction - k);
                else terms = load_shifted<width>(matrix, starts[run], k);
                UNROLL for (int i = 0; i < width; ++i) values[run][i] = terms[i];
            } else if (!MayBeLast || (sizeof(T) == 4 && k + Side::depth <= reduction)) {
                // Only the last step needs masks. Without them, words load together at any alignment.
                UNROLL for (int i = 0; i < width; ++i) values[run][i] = matrix.load_beside(starts[run] + k, i);
            } else {
                UNROLL for (int i = 0; i < width; ++i) {
                    bool wanted = i32(depth()) < i32(reduction - k - i);
                    values[run][i] = matrix.load_beside(starts[run] + k, i, wanted);
                }
            }
        }
    }

    DEVICE void put(typename Side::Stage& stage) const {
        UNROLL for (int run = 0; run < runs; ++run) Side::put(stage, depth(), line(run), values[run]);
    }

protected:
    // Neighbours share a line's step, and their writes meet no bank twice.
    DEVICE static u32 line(int run) { return thread_index() / threads_per_line + run * lines_per_pass; }
    DEVICE static u32 depth() { return thread_index() % threads_per_line * width; }
};

// For a matrix whose lines are contiguous in aligned runs of four. The reduction is a multiple of
// eight, and its terms are `step` apart. A thread transposes `terms` of its four lines in registers.
template <class T, class Side> struct FlatLoader {
    static constexpr int terms = least(Side::per_thread / 4, Side::run);
    static constexpr int threads_per_run = Side::run / terms;
    static constexpr int threads_across = Side::lines / 4;
    static constexpr int depth_per_pass = Side::threads / threads_across * terms;
    static constexpr int passes = Side::per_thread / 4 / terms;

    Global<T> matrix;
    u32 reduction;
    u32 step;
    u32 offset;
    Vector<T, 4> values[passes][terms];

    template <class Start>
    DEVICE FlatLoader(const T* base, u32 reduction, u32 step, Start start)
        : matrix(base), reduction(reduction), step(step), offset(start(line()) + depth(0) * step) {}

    DEVICE void fetch(u32 k, Step<false>) {
        UNROLL for (int pass = 0; pass < passes; ++pass)
            UNROLL for (int i = 0; i < terms; ++i) values[pass][i] = load_shifted<4>(matrix, offset + (pass * depth_per_pass + i) * step, k * step);
    }

    DEVICE void fetch(u32 k) {
        UNROLL for (int pass = 0; pass < passes; ++pass) {
            bool wanted = !Side::may_overrun || depth(pass) < reduction - k;
            UNROLL for (int i = 0; i < terms; ++i)
                values[pass][i] = matrix.template load<4>(offset + (k + pass * depth_per_pass + i) * step, wanted);
        }
    }

    DEVICE void put(typename Side::Stage& stage) const {
        // Where a run is one word, the four lines are neighbours.
        constexpr int together = Side::run == Side::terms_per_word ? 4 : 1;
        using Terms = Vector<typename Side::Term, together * terms>;
        UNROLL for (int pass = 0; pass < passes; ++pass)
            UNROLL for (int first = 0; first < 4; first += together) {
                Terms transposed;
                UNROLL for (int i = 0; i < together * terms; ++i) transposed[i] = values[pass][i % terms][first + i / terms];
                *(Terms*)Side::at(stage, depth(pass), line() + first) = transposed;
            }
    }

private:
    // Threads that share a run are eight apart, so that sixteen neighbours fill all banks.
    DEVICE static u32 slot() {
        if constexpr (threads_per_run == 1) return thread_index();
        else return thread_index() / (8 * threads_per_run) * 8 + thread_index() % 8;
    }
    DEVICE static u32 line() { return slot() % threads_across * 4; }
    DEVICE static u32 depth(int pass) {
        return slot() / threads_across * Side::run + thread_index() / 8 % threads_per_run * terms + pass * depth_per_pass;
    }
};

// For loaders that take one element at a time. A thread keeps one depth, and has lines `line_step`
// apart. Neighbours then read along the reduction, and write to different banks.
template <class T, class Side> struct ElementLoader {
    static constexpr int count = Side::per_thread;
    static constexpr int line_step = Side::threads / Side::depth;

    u32 depth = thread_index() % Side::depth;
    u32 first_line = thread_index() / Side::depth;
    T values[count];

    DEVICE u32 line(int i) const { return first_line + i * line_step; }

    DEVICE void put(typename Side::Stage& stage) const {
        UNROLL for (int i = 0; i < count; ++i) *Side::at(stage, depth, line(i)) = values[i];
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

    template <bool MayBeLast = true> DEVICE void fetch(u32 k, Step<MayBeLast> = {}) {
        UNROLL for (int i = 0; i < Base::count; ++i)
            this->values[i] = matrix.template load<1>(starts[i] + k * step, !MayBeLast || k + this->depth < reduction)[0];
    }
};
