// One head of a strided tensor, which spans less than 2 GiB.
#pragma once
#include "../heads.h"
#include "../loaded.h"

// Its accesses are four neighbouring columns, from a multiple of four. Outside the matrix a load gives
// zeros and a store does nothing.
template <class T> struct Matrix {
    Global<T> memory;
    u32 row_stride;
    u32 column_stride;
    u32 rows;
    u32 columns;
    bool is_wide;

    // From N rows that are `step` apart.
    template <int N> DEVICE void load(Loaded<T, 4> (&quads)[N], u32 first_row, u32 step, u32 column) const {
        // Or every offset and mask of both paths is hoisted out of the caller's loops, and held in registers.
        keep_in_register(first_row);
        keep_in_register(column);
        u32 start = first_row * row_stride, distance = step * row_stride;
        if (is_wide) {
            UNROLL for (int n = 0; n < N; ++n)
                quads[n] = memory.template load<4>(start + n * distance + column, has(first_row + n * step, column));
            return;
        }
        UNROLL for (int n = 0; n < N; ++n) {
            Four<T> quad;
            UNROLL for (int i = 0; i < 4; ++i) {
                u32 offset = start + n * distance + (column + i) * column_stride;
                quad[i] = memory.template load<1>(offset, has(first_row + n * step, column + i))[0];
            }
            quads[n] = quad;
        }
    }

    // A result's columns are neighbours in memory.
    DEVICE void store(u32 row, u32 column, Four<f32> values) const {
        keep_in_register(column);
        Four<T> quad = convert<T>(values);
        u32 start = row * row_stride + column;
        if (is_wide) return memory.template store<4>(start, quad, has(row, column));
        UNROLL for (int i = 0; i < 4; ++i) memory.template store<1>(start + i, Vector<T, 1>(quad[i]), has(row, column + i));
    }

private:
    DEVICE bool has(u32 row, u32 column) const { return (row < rows) & (column < columns); }
};
