// The fastest tile that this target has for operands of type T.
//
// Its threads and its share of the result are the GemmTile's of the same numbers, so a launch is the
// same on every target.
#pragma once
#include "tile.h"
#include "wmma_tile.h"

template <class T, int Rows, int Columns, int Depth, int ThreadRows, int ThreadColumns> DEVICE auto fastest_tile() {
    constexpr int sums = ThreadRows * ThreadColumns;
    constexpr bool is_half = __is_same(T, f16);
    // With fewer sums a wave cannot fill four fragments.
    if constexpr (is_half && has_wmma && sums >= 32) return WmmaTile<Rows, Columns, Rows * Columns / sums>();
    else if constexpr (is_half && has_dot2) return GemmTile<Rows, Columns, Depth, ThreadRows, ThreadColumns, f16>();
    else return GemmTile<Rows, Columns, Depth, ThreadRows, ThreadColumns>();
}

template <class T, int... Sizes> using TileFor = decltype(fastest_tile<T, Sizes...>());
