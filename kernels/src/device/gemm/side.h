// One operand's half of a tile's LDS stage, as a loader sees it.
//
// A line is a row of `a` or a column of `b`. The stage holds `run` consecutive terms of a line
// together, at [term / run][slot of the line]. Terms are f32, or 16 bits if the tile is packed.
#pragma once
#include "../arithmetic.h"

// A loader's `fetch` may take this too. Only the reduction's last step needs masks.
template <bool MayBeLast> struct Step {};

template <class Tile, bool IsA> struct TileSide {
    using Stage = typename Tile::Stage;
    using Term = typename Tile::Term;
    static constexpr int lines = IsA ? Tile::rows : Tile::columns;
    static constexpr int depth = Tile::depth;
    static constexpr int threads = Tile::threads;
    static constexpr int per_thread = lines * depth / threads;
    static constexpr int run = Tile::run;
    static constexpr int terms_per_word = 4 / sizeof(Term);
    static constexpr bool is_packed = terms_per_word > 1;
    // A last step of over eight terms may pass the end of the reduction. Both sides must hold zeros
    // there, since zero times whatever follows in memory may be NaN.
    static constexpr bool may_overrun = depth > 8;

    DEVICE static auto& of(Stage& stage) {
        if constexpr (IsA) return stage.a;
        else return stage.b;
    }

    DEVICE static Term* at(Stage& stage, u32 term, u32 line) {
        return (Term*)&of(stage)[term / run][Tile::slot(term / run, line, lines)] + term % run;
    }

    // Puts consecutive terms of one line. `term` is a multiple of their number, or of `run`.
    template <class T, int Count> DEVICE static void put(Stage& stage, u32 term, u32 line, const T (&values)[Count]) {
        constexpr int together = least(Count, run);
        UNROLL for (int first = 0; first < Count; first += together) {
            Vector<Term, together> terms;
            UNROLL for (int i = 0; i < together; ++i) terms[i] = values[first + i];
            if constexpr (together == 1) *at(stage, term + first, line) = terms[0];
            else *(Vector<Term, together>*)at(stage, term + first, line) = terms;
        }
    }
};
