// The entry points of a forward convolution module. The including file defines ELEMENT.
// conv/variant.rs lists the same ones; a test holds the two lists together.
#pragma once
#include "direct.h"
#include "implicit_gemm.h"
#include "strips.h"
#include "winograd/forward.h"

#define NAME(variant) KERNEL_NAME(conv, variant)
// What every kernel's parameters start with. The geometry is first, for `first_argument_again`.
#define RESULT                                                                                    \
    ConvGeometry geometry, const ELEMENT* __restrict bias, const ELEMENT* __restrict residual,    \
        f32 floor, ELEMENT* __restrict output

#define TILE(rows, columns, depth, thread_rows, thread_columns) \
    using Tile##rows##x##columns##x##depth = TileFor<ELEMENT, rows, columns, depth, thread_rows, thread_columns>;

// Loading both sides by element, this dot2 tile has GCN's registers for only half a step.
template <class Tile, bool Whole> struct Fitted { using Type = Tile; };
template <> struct Fitted<GemmTile<64, 128, 8, 8, 8, f16>, false> { using Type = GemmTile<64, 128, 4, 8, 8, f16>; };

#define GEMM(loads, size, whole, Input)                                                             \
    KERNEL(Tile##size::threads) NAME(loads##_##size)(                                               \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights,                 \
        const Tap* __restrict taps, f32* __restrict partials, Schedule schedule, u32 wide_stores) { \
        using Tile = Fitted<Tile##size, whole>::Type;                                               \
        implicit_gemm<ELEMENT, Tile, DeepLoader<ELEMENT, Tile::A, whole>, Input<ELEMENT, Tile>>(    \
            input, weights, taps, {bias, residual, floor}, output, partials, geometry, schedule,    \
            wide_stores);                                                                           \
    }
#define RAGGED(size) GEMM(ragged, size, false, GatherLoader)
#define GATHER(size) GEMM(gather, size, true, GatherLoader)
#define POINTWISE(size) GEMM(pointwise, size, true, PointwiseLoader)

#define DIRECT(filters, pixels)                                                        \
    KERNEL(direct_threads) NAME(direct_##filters##x##pixels)(                          \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights) {  \
        direct<ELEMENT, filters, pixels / direct_threads>(                             \
            input, weights, {bias, residual, floor}, output, geometry);                \
    }

#define STRIPS(filters, rows, stride)                                                            \
    KERNEL(direct_threads) NAME(strips_##filters##x##rows##_by_##stride)(                        \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights, PlaneSize size) { \
        strips<ELEMENT, filters, rows, stride>(input, weights, {bias, residual, floor}, output, geometry, size); \
    }

#define WINOGRAD(name, neighbours)                                                               \
    KERNEL(WinogradTile::threads) NAME(name)(                                                    \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights,              \
        f32* __restrict partials, Schedule schedule, PlaneSize size) {                           \
        winograd<ELEMENT, Neighbours::neighbours>(                                               \
            input, weights, {bias, residual, floor}, output, partials, geometry, schedule, size); \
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

STRIPS(1, 8, 1)
STRIPS(1, 4, 2)
STRIPS(3, 8, 1)

WINOGRAD(winograd_32x32x8, terms)
WINOGRAD(winograd_copied_32x32x8, lines)

KERNEL(256) NAME(add_partials)(RESULT, const f32* __restrict partials, u32 length, u32 parts, Divisor filters) {
    add_partials<ELEMENT, 256>(partials, {bias, residual, floor}, output, geometry, length, parts, filters);
}
