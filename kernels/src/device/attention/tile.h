// A tile of scores in registers, and the two matrix products on either side of it.
//
// The kernels are written against the members of `PlainTile`. `MatrixTile` has the same ones, and covers the same
// scores with the same workgroup, so the host does not know which a build has.
#pragma once
#include "../matrix.h"
#include "plain_tile.h"

template <class T, u32 Rows, u32 Columns> struct TileFor { using Type = PlainTile<Rows / 16, Columns / 16>; };

#if defined(__AMDGCN__)
#include "matrix_tile.h"

template <class T, u32 Rows, u32 Columns>
    requires WaveMatrix<T>::exists
struct TileFor<T, Rows, Columns> { using Type = MatrixTile<T, Rows, Columns>; };
#endif

template <class T, u32 Rows, u32 Columns> using ScoreTile = typename TileFor<T, Rows, Columns>::Type;

// Turns scores into weights, and gives the factor by which this thread's own row's earlier weights shrink.
template <class Tile, class Block> DEVICE f32 weigh(Tile& tile, Block& block, Peak& peak) {
    f32 factor = peak.raise(tile.join_rows([&](int i, int j) INLINE { return block(i, j); }, Larger{}));
    auto shifts = tile.spread(peak.shift());
    Block::for_each([&](int i, int j) INLINE { block(i, j) = weight_of(block(i, j), shifts[i]); });
    return factor;
}
