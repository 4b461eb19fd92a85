// The entry points of a forward convolution module. The including file defines ELEMENT.
// conv/variant.rs lists the same ones; a test holds the two lists together.
#pragma once
#include "direct.h"
#include "implicit_gemm.h"

#define JOIN_NAME(type, variant) conv_##type##_##variant
#define EXPAND_NAME(type, variant) JOIN_NAME(type, variant)
#define NAME(variant) EXPAND_NAME(ELEMENT, variant)

#define TILE(rows, columns, depth, thread_rows, thread_columns) \
    using Tile##rows##x##columns##x##depth = GemmTile<rows, columns, depth, thread_rows, thread_columns>;

#define GEMM(loads, size, whole, Input)                                                             \
    KERNEL(Tile##size::threads) NAME(loads##_##size)(                                               \
        const ELEMENT* __restrict input, const ELEMENT* __restrict weights,                         \
        const ELEMENT* __restrict bias, const Tap* __restrict taps, ELEMENT* __restrict output,     \
        f32* __restrict partials, ConvGeometry geometry, GemmSchedule schedule) {                   \
        using Tile = Tile##size;                                                                    \
        implicit_gemm<ELEMENT, Tile, WeightLoader<ELEMENT, Tile, whole>, Input<ELEMENT, Tile>>(     \
            input, weights, bias, taps, output, partials, geometry, schedule);                      \
    }
#define RAGGED(size) GEMM(ragged, size, false, GatherLoader)
#define GATHER(size) GEMM(gather, size, true, GatherLoader)
#define POINTWISE(size) GEMM(pointwise, size, true, PointwiseLoader)

#define DIRECT(filters, pixels)                                                              \
    KERNEL(direct_threads) NAME(direct_##filters##x##pixels)(                                \
        const ELEMENT* __restrict input, const ELEMENT* __restrict weights,                  \
        const ELEMENT* __restrict bias, ELEMENT* __restrict output, ConvGeometry geometry) { \
        direct<ELEMENT, filters, pixels / direct_threads>(input, weights, bias, output, geometry); \
    }

TILE(128, 128, 8, 8, 8)
TILE(64, 128, 8, 8, 8)
TILE(128, 64, 8, 8, 8)
TILE(64, 64, 8, 8, 4)
TILE(32, 128, 8, 8, 4)
TILE(16, 128, 8, 4, 4)

POINTWISE(128x128x8) GATHER(128x128x8)
POINTWISE(64x128x8) GATHER(64x128x8) RAGGED(64x128x8)
POINTWISE(128x64x8) GATHER(128x64x8)
POINTWISE(64x64x8) GATHER(64x64x8) RAGGED(64x64x8)
POINTWISE(32x128x8) RAGGED(32x128x8)
POINTWISE(16x128x8) RAGGED(16x128x8)

DIRECT(1, 64)
DIRECT(1, 256)
DIRECT(4, 64)
DIRECT(4, 256)

KERNEL(256) NAME(add_partials)(const f32* __restrict partials, const ELEMENT* __restrict bias,
                               ELEMENT* __restrict output, u32 length, u32 parts, Divisor plane,
                               Divisor filters) {
    add_partials<ELEMENT, 256>(partials, bias, output, length, parts, plane, filters);
}
