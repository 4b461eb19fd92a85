// The fastest tile that this target has for operands of type T.
//
// Its threads and its share of the result are the GemmTile's of the same numbers, so a launch is the
// same on every target.
#pragma once
#include "matrix_tile.h"
#include "tile.h"

template <class T, bool CanPair, int Rows, int Columns, int Depth, int ThreadRows, int ThreadColumns> DEVICE auto fastest_tile() {
    constexpr int sums = ThreadRows * ThreadColumns;
    // With fewer sums or columns, a wave cannot fill four fragments side by side.
    if constexpr (WaveMatrix<T>::exists && sums >= 32 && Columns >= 64) return MatrixTile<T, Rows, Columns, Rows * Columns / sums>();
    else if constexpr (__is_same(T, f16) && has_dot2 && CanPair) return GemmTile<Rows, Columns, Depth, ThreadRows, ThreadColumns, f16>();
    else return GemmTile<Rows, Columns, Depth, ThreadRows, ThreadColumns>();
}

// The words of a step, for a tile that reads an operand along its terms. A word of a tile of pairs already holds two.
template <class T> constexpr int row_step_words = __is_same(T, f16) && has_dot2 ? 8 : row_step_terms;

template <class T, int... Sizes> using TileFor = decltype(fastest_tile<T, true, Sizes...>());
// The same without dot2, for loaders whose longer step GCN's registers cannot hold.
template <class T, int... Sizes> using UnpairedTileFor = decltype(fastest_tile<T, false, Sizes...>());
