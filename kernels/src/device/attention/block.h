// A thread's share of a tile.
#pragma once
#include "../portable.h"

template <int Rows, int Columns> struct ThreadBlock {
    static constexpr int rows = Rows, columns = Columns;
    f32 at[Rows * Columns] = {};

    DEVICE f32& operator()(int i, int j) { return at[i * Columns + j]; }

    template <class Body> DEVICE static void for_each(Body body) {
        UNROLL for (int i = 0; i < Rows; ++i)
            UNROLL for (int j = 0; j < Columns; ++j) body(i, j);
    }
};
