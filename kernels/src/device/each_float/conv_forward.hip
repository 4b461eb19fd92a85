// The entry points of forward convolutions. Layout and index limits: ../conv/geometry.h.
#include "conv/direct.h"
#include "conv/implicit_gemm.h"
#include "conv/strips.h"
#include "conv/winograd/forward.h"

#define NAME(variant) KERNEL_NAME(conv, variant)
// What every kernel's parameters start with. The geometry is first, for `first_argument_again`.
#define RESULT                                                                                    \
    ConvGeometry geometry, const ELEMENT* __restrict bias, const ELEMENT* __restrict residual,    \
        f32 floor, ELEMENT* __restrict output

// Loading both sides by element, this dot2 tile has GCN's registers for only half a step.
template <class Tile, bool Whole> struct Fitted { using Type = Tile; };
template <> struct Fitted<GemmTile<64, 128, 8, 8, 8, f16>, false> { using Type = GemmTile<64, 128, 4, 8, 8, f16>; };

#define GEMM(whole, Input, name, workgroup, ...)                                                    \
    KERNEL(workgroup) NAME(name)(                                                                   \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights,                 \
        const Tap* __restrict taps, f32* __restrict partials, Schedule schedule, u32 wide_stores) { \
        using Tile = Fitted<TileFor<ELEMENT, __VA_ARGS__>, whole>::Type;                            \
        static_assert(Tile::threads == workgroup);                                                  \
        implicit_gemm<ELEMENT, Tile, DeepLoader<ELEMENT, Tile::A, whole>, Input<ELEMENT, Tile>>(    \
            input, weights, taps, {bias, residual, floor}, output, partials, geometry, schedule,    \
            wide_stores);                                                                           \
    }
#define RAGGED(...) GEMM(false, GatherLoader, __VA_ARGS__)
#define GATHER(...) GEMM(true, GatherLoader, __VA_ARGS__)
#define POINTWISE(...) GEMM(true, PointwiseLoader, __VA_ARGS__)

#define DIRECT(name, filters, pixels)                                                                \
    KERNEL(DIRECT_THREADS) NAME(name)(                                                               \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights) {                \
        direct<ELEMENT, filters, pixels>(input, weights, {bias, residual, floor}, output, geometry); \
    }

#define STRIPS(name, filters, rows, stride)                                                      \
    KERNEL(DIRECT_THREADS) NAME(name)(                                                           \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights, PlaneSize size) { \
        strips<ELEMENT, filters, rows, stride>(input, weights, {bias, residual, floor}, output, geometry, size); \
    }

#define WINOGRAD(name, workgroup, neighbours)                                                    \
    static_assert(WinogradTile::threads == workgroup);                                           \
    KERNEL(workgroup) NAME(name)(                                                                \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights,              \
        f32* __restrict partials, Schedule schedule, PlaneSize size) {                           \
        winograd<ELEMENT, Neighbours::neighbours>(                                               \
            input, weights, {bias, residual, floor}, output, partials, geometry, schedule, size); \
    }

CONV_FORWARD_KERNELS

KERNEL(PLAIN_THREADS) NAME(add_partials)(RESULT, const f32* __restrict partials, u32 length, u32 parts, Divisor filters) {
    add_partials<ELEMENT, PLAIN_THREADS>(partials, {bias, residual, floor}, output, geometry, length, parts, filters);
}
