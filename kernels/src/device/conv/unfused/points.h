// Winograd's method with six points along an axis: 0, ±11/16, ±3/2 and infinity.
//
// It makes F(4, 3), F(3, 4) and F(2, 5), and their transposes for the weights' gradient. All transform
// their windows alike. These points leave a quarter of the error of the usual ±1 and ±2, and their powers
// are exact. An axis of one point is left as it is.
#pragma once
#include "../winograd/transforms.h"

namespace points {
constexpr f32 near = 0.6875f, far = 1.5f;
constexpr f32 near2 = near * near, far2 = far * far;
} // namespace points

template <int Rows, int Columns> struct Grid {
    f32 at[Rows][Columns];
};

// Of six inputs, for each point the product of all the other points' factors.
template <int Points> struct FromWindow {
    static constexpr int size = Points;

    DEVICE Line<size> of(const f32 (&d)[Points]) const {
        using namespace points;
        if constexpr (Points == 1) return {d[0]};
        else {
            auto end = [&](int i) INLINE { return near2 * far2 * d[i] - (near2 + far2) * d[i + 2] + d[i + 4]; };
            f32 even[] = {d[4] - far2 * d[2], d[4] - near2 * d[2]}, odd[] = {d[3] - far2 * d[1], d[3] - near2 * d[1]};
            return {end(0), even[0] + near * odd[0], even[0] - near * odd[0], even[1] + far * odd[1], even[1] - far * odd[1], end(1)};
        }
    }
};

// The polynomial with `count` coefficients, at each point. Those after them are zero.
template <int Points> struct FromCoefficients {
    static constexpr int size = Points;
    u32 count;

    template <int Most> DEVICE Line<size> of(const f32 (&g)[Most]) const {
        using namespace points;
        if constexpr (Points == 1) return {g[0]};
        else {
            auto half = [&](int first, f32 square) INLINE {
                f32 sum = g[first + (Most - 1 - first) / 2 * 2];
                UNROLL for (int i = (Most - 1 - first) / 2 - 1; i >= 0; --i) sum = sum * square + g[first + 2 * i];
                return sum;
            };
            f32 even[] = {half(0, near2), half(0, far2)}, odd[] = {half(1, near2), half(1, far2)}, last = g[1];
            UNROLL for (u32 i = 2; i < Most; ++i) last = count > i ? g[i] : last;
            constexpr f32 at_zero = 1 / (near2 * far2), at_near = 0.5f / (near2 * (near2 - far2)), at_far = 0.5f / (far2 * (far2 - near2));
            return {at_zero * g[0],
                    at_near * (even[0] + near * odd[0]),
                    at_near * (even[0] - near * odd[0]),
                    at_far * (even[1] + far * odd[1]),
                    at_far * (even[1] - far * odd[1]),
                    last};
        }
    }
};

// From the sums at the points to `count` results, of at most `Most`.
template <int Points, int Most> struct ToResults {
    static constexpr int size = Points == 1 ? 1 : Most;
    u32 count;

    DEVICE Line<size> of(const f32 (&m)[Points]) const {
        if constexpr (Points == 1) return {m[0]};
        else {
            f32 nears[] = {m[1] + m[2], m[1] - m[2]}, fars[] = {m[3] + m[4], m[3] - m[4]}, near = 1, far = 1;
            Line<size> results;
            UNROLL for (u32 i = 0; i < size; ++i, near *= points::near, far *= points::far)
                results.at[i] = near * nears[i % 2] + far * fars[i % 2] + (i == 0 ? m[0] : count == i + 1 ? m[5] : 0);
            return results;
        }
    }

    // The most that a sum counts for in any result.
    DEVICE f32 weight_of(int point) const {
        using namespace points;
        if (point != 3 && point != 4) return 1;
        return count == 2 ? far : count == 3 ? far2 : count == 4 ? far2 * far : far2 * far2;
    }
};

// Along the rows, then down the columns.
template <class Down, class Across, int Rows, int Columns>
DEVICE Grid<Down::size, Across::size> transformed(const Grid<Rows, Columns>& values, Down down, Across across) {
    f32 columns[Across::size][Rows];
    UNROLL for (int i = 0; i < Rows; ++i) {
        auto line = across.of(values.at[i]);
        UNROLL for (int j = 0; j < Across::size; ++j) columns[j][i] = line.at[j];
    }
    Grid<Down::size, Across::size> result;
    UNROLL for (int j = 0; j < Across::size; ++j) {
        auto line = down.of(columns[j]);
        UNROLL for (int i = 0; i < Down::size; ++i) result.at[i][j] = line.at[i];
    }
    return result;
}
