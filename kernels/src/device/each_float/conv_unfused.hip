// The transforms of Winograd convolutions whose products are left to gemm.hip. Layout and limits:
// ../conv/unfused/layout.h. Each kernel has a form for the points along both axes, and along only one.
#include "conv/unfused/operands.h"
#include "conv/unfused/results.h"

// The shape is first, for `first_argument_again`.
#define ENTRY(stage, Rows, Columns, ...) \
    KERNEL(PLAIN_THREADS) KERNEL_NAME(conv_unfused, stage##_##Rows##x##Columns)(UnfusedShape shape, PointMatrices layout, __VA_ARGS__)
#define OPERAND const ELEMENT* __restrict operand, f32* __restrict matrices, f32* __restrict peaks, PeakRuns runs
#define SUMS                                                                                               \
    const ELEMENT* __restrict input, const ELEMENT* __restrict other, const f32* __restrict sums,          \
        const f32* __restrict row_peaks, PeakRuns row_runs, const f32* __restrict column_peaks, PeakRuns column_runs
#define READ_PEAKS [&]() INLINE { return OperandPeaks{row_runs.of_row(row_peaks, cell), column_runs.of_column(column_peaks, cell)}; }

#define KERNELS(Rows, Columns)                                                                             \
    ENTRY(input, Rows, Columns, OPERAND, u32 is_forward) {                                                 \
        transform_input<Rows, Columns>(operand, matrices, peaks, shape, layout.cell(), runs, is_forward);  \
    }                                                                                                      \
    ENTRY(weights, Rows, Columns, OPERAND) {                                                               \
        transform_weights<Rows, Columns>(operand, matrices, peaks, shape, layout.cell(), runs);            \
    }                                                                                                      \
    ENTRY(slopes, Rows, Columns, OPERAND) {                                                                \
        transform_slopes<Rows, Columns>(operand, matrices, peaks, shape, layout.cell(), runs);             \
    }                                                                                                      \
    ENTRY(output, Rows, Columns, SUMS, const ELEMENT* __restrict bias, const ELEMENT* __restrict residual, \
          f32 floor, ELEMENT* __restrict output, u32 wide_stores) {                                        \
        Cell cell = layout.cell();                                                                         \
        finish_outputs<Rows, Columns, ELEMENT>(input, other, sums, {bias, residual, floor}, output, shape, cell, READ_PEAKS, wide_stores); \
    }                                                                                                      \
    ENTRY(gradient, Rows, Columns, SUMS, ELEMENT* __restrict gradient, f32* __restrict partials) {         \
        Cell cell = layout.cell();                                                                         \
        finish_weights<Rows, Columns>(input, other, sums, gradient, partials, shape, cell, READ_PEAKS);    \
    }

KERNELS(6, 6)
KERNELS(1, 6)
KERNELS(6, 1)
