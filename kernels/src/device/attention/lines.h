// The factors of matrix instructions in LDS: lines of 64 bytes, in blocks of 16 lines.
//
// A lane reads runs of 16 bytes. Each pair of lines holds its four runs in another order, so that eight neighbouring
// lines' runs lie in all the banks, with no padding.
#pragma once
#include "../loaded.h"
#include "../matrix.h"

using Run = Vector<u32, 4>;
constexpr u32 runs_in_line = 4;

// Terms are only moved, and as integers LLVM does no more to them.
template <class Term> struct BitsOf { using Type = u16; };
template <> struct BitsOf<f32> { using Type = u32; };

template <class Term> struct Lines {
    using Wave = WaveMatrix<Term>;
    static constexpr u32 run = sizeof(Run) / sizeof(Term);
    // The terms in a line. They make one or two slices, each of which is the 16 terms of one instruction.
    static constexpr u32 depth = runs_in_line * run, slices = depth / 16;

    Run* runs;

    using Bits = typename BitsOf<Term>::Type;

    template <class T> DEVICE static Vector<Bits, 4> terms_of(const Loaded<T, 4>& quad) {
        if constexpr (__is_same(T, Term)) return __builtin_bit_cast(Vector<Bits, 4>, quad.words);
        else return __builtin_bit_cast(Vector<Bits, 4>, quad.widened());
    }

    // `line` counts from the start of `block`, and may lie beyond it.
    template <int N> DEVICE void write(u32 block, u32 line, u32 place, Vector<Bits, N> terms) const {
        *(Vector<Bits, N>*)((Bits*)&at(block, line, place / run) + place % run) = terms;
    }

    DEVICE typename Wave::Factor factor(u32 block, u32 line, u32 group, u32 slice) const {
        using Factor = typename Wave::Factor;
        if constexpr (Wave::repeats_factors) {
            Run both[] = {at(block, line, 2 * slice), at(block, line, 2 * slice + 1)};
            return __builtin_bit_cast(Factor, both);
        } else {
            Run own = at(block, line, slice / slices_in_run * Wave::groups + group);
            if constexpr (slices_in_run == 1) return __builtin_bit_cast(Factor, own);
            else return __builtin_bit_cast(Factor, slice % 2 ? own.hi : own.lo);
        }
    }

    // Which term belongs at `place`, if the other factor is the sums of an earlier product, left in their lanes.
    DEVICE static u32 term_to_meet_sums(u32 place) {
        u32 slice = place / (run * Wave::groups) * slices_in_run + place % run / Wave::sums;
        return 16 * slice + Wave::row(place / run % Wave::groups, place % Wave::sums);
    }

private:
    static constexpr u32 slices_in_run = run / Wave::sums;

    DEVICE Run& at(u32 block, u32 line, u32 index) const {
        return (runs + 16 * runs_in_line * block)[runs_in_line * line + (index ^ line / 2 % runs_in_line)];
    }
};
