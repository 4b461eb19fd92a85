// Transforms the operands of an unfused Winograd convolution into matrices of f32. See layout.h.
//
// For the forward pass each side has one more matrix than it has points. Their product is at most the
// sum of the magnitudes of any one output's terms, which lets the guard vouch for a whole block at once.
#pragma once
#include "peaks.h"

// The taps along an axis that count for that product. Every piece has room for so many.
constexpr int assuring_taps(int points) { return points == 1 ? 1 : 3; }

// Of the block's outputs, the least that the magnitudes under those taps add up to.
template <int Rows, int Columns, class Outputs> DEVICE f32 least_window(const Grid<Rows, Columns>& values, const Outputs& outputs) {
    f32 found = infinity;
    UNROLL for (int x = 0; x < most_outputs(Columns); ++x) {
        f32 rows[Rows] = {};
        UNROLL for (int i = 0; i < Rows; ++i)
            UNROLL for (int tap = 0; tap < assuring_taps(Columns); ++tap) rows[i] += magnitude(values.at[i][x + tap]);
        UNROLL for (int y = 0; y < most_outputs(Rows); ++y) {
            f32 sum = 0;
            UNROLL for (int tap = 0; tap < assuring_taps(Rows); ++tap) sum += rows[y + tap];
            found = outputs.has(y, x) ? __builtin_fminf(found, sum) : found;
        }
    }
    return found;
}

// Rows are strands, and columns are blocks.
template <int Rows, int Columns, class T>
DEVICE void transform_input(const T* input, f32* matrices, f32* peaks, const UnfusedShape& shape, const Cell& cell, PeakRuns runs, bool is_forward) {
    auto values = shape.window<Rows, Columns>(cell.row, cell.column).load(input);
    cell.store(matrices, transformed(values, FromWindow<Rows>(), FromWindow<Columns>()));
    if (!is_forward) return runs.note_in_row(peaks, cell, peak_of(values));
    cell.store(matrices, Rows * Columns, least_window(values, shape.outputs<Rows, Columns>(0, cell.column)));
    runs.note_in_column(peaks, cell, peak_of(values));
}

// Rows are filters, and columns are strands.
template <int Rows, int Columns, class T>
DEVICE void transform_weights(const T* weights, f32* matrices, f32* peaks, const UnfusedShape& shape, const Cell& cell, PeakRuns runs) {
    auto taps = shape.taps<Rows, Columns>(cell.row, cell.column).load(weights);
    cell.store(matrices, transformed(taps, FromCoefficients<Rows>{shape.vertical.taps}, FromCoefficients<Columns>{shape.horizontal.taps}));
    f32 least_tap = infinity;
    UNROLL for (int i = 0; i < assuring_taps(Rows); ++i)
        UNROLL for (int j = 0; j < assuring_taps(Columns); ++j) least_tap = __builtin_fminf(least_tap, magnitude(taps.at[i][j]));
    cell.store(matrices, Rows * Columns, least_tap);
    runs.note_in_row(peaks, cell, peak_of(taps));
}

// Rows are filters, and columns are blocks.
template <int Rows, int Columns, class T>
DEVICE void transform_slopes(const T* slopes, f32* matrices, f32* peaks, const UnfusedShape& shape, const Cell& cell, PeakRuns runs) {
    auto values = shape.outputs<Rows, Columns>(cell.row, cell.column).load(slopes);
    cell.store(matrices, transformed(values, FromCoefficients<Rows>{shape.vertical.outputs}, FromCoefficients<Columns>{shape.horizontal.outputs}));
    runs.note_in_row(peaks, cell, peak_of(values));
}
