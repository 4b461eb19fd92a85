// Winograd's F(2x2, 3x3): 16 products where a 2x2 block of outputs would take 36.
//
// Along one axis, with inputs d, taps g and outputs y:
//   m0 = (d0 - d2) g0   m1 = (d1 + d2)(g0 + g1 + g2)   m2 = (d2 - d1)(g0 - g1 + g2)   m3 = (d3 - d1) g2
//   y0 = m0 + (m1 + m2) / 2   y1 = (m1 - m2) / 2 + m3
// The weights' gradient is its transpose. Halving is exact, and is left until after the sums.
#pragma once
#include "../../arithmetic.h"

template <int N> struct Line {
    f32 at[N];
};

template <int N> struct Square {
    f32 at[N][N];
};

struct FromInput {
    static constexpr int size = 4;
    DEVICE static Line<4> of(const f32 (&d)[4]) { return {d[0] - d[2], d[1] + d[2], d[2] - d[1], d[3] - d[1]}; }
};

struct FromTaps {
    static constexpr int size = 4;
    DEVICE static Line<4> of(const f32 (&g)[3]) {
        f32 ends = g[0] + g[2];
        return {g[0], ends + g[1], ends - g[1], g[2]};
    }
};

struct FromSlopes {
    static constexpr int size = 4;
    DEVICE static Line<4> of(const f32 (&y)[2]) { return {y[0], y[0] + y[1], y[0] - y[1], y[1]}; }
};

struct ToOutputs {
    static constexpr int size = 2;
    DEVICE static Line<2> of(const f32 (&m)[4]) { return {m[0] + 0.5f * (m[1] + m[2]), m[3] + 0.5f * (m[1] - m[2])}; }
};

struct ToTaps {
    static constexpr int size = 3;
    DEVICE static Line<3> of(const f32 (&m)[4]) {
        f32 mean = 0.5f * (m[1] + m[2]);
        return {m[0] + mean, 0.5f * (m[1] - m[2]), m[3] + mean};
    }
};

// Along the rows, then down the columns.
template <class Transform, class T, int N> DEVICE Square<Transform::size> transform(const T (&values)[N][N]) {
    constexpr int size = Transform::size;
    f32 columns[size][N];
    UNROLL for (int i = 0; i < N; ++i) {
        f32 row[N];
        UNROLL for (int j = 0; j < N; ++j) row[j] = values[i][j];
        Line<size> line = Transform::of(row);
        UNROLL for (int j = 0; j < size; ++j) columns[j][i] = line.at[j];
    }
    Square<size> result;
    UNROLL for (int j = 0; j < size; ++j) {
        Line<size> line = Transform::of(columns[j]);
        UNROLL for (int i = 0; i < size; ++i) result.at[i][j] = line.at[i];
    }
    return result;
}
