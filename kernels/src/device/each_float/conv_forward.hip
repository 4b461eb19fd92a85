// The entry points of forward convolutions. Layout and index limits: ../conv/geometry.h.
#include "conv/direct.h"
#include "conv/implicit_gemm.h"
#include "conv/strided_gradient.h"
#include "conv/strips.h"
#include "conv/winograd/forward.h"
#include "gemm/builds.h"

#define NAME(variant) KERNEL_NAME(conv, variant)
// What every kernel's parameters start with. The geometry is first, for `first_argument_again`.
#define RESULT                                                                                    \
    ConvGeometry geometry, const ELEMENT* __restrict bias, const ELEMENT* __restrict residual,    \
        f32 floor, ELEMENT* __restrict output

// A reduction that is not whole steps is mostly a short one.
template <bool Whole> constexpr int step_words = Whole ? row_step_words<ELEMENT> : 8;

// Loading both sides by element, this dot2 tile has GCN's registers for only half a step.
template <class Tile, bool Whole> struct Fitted { using Type = Tile; };
template <> struct Fitted<GemmTile<64, 128, 8, 8, 8, f16>, false> { using Type = GemmTile<64, 128, 4, 8, 8, f16>; };
#if defined(__AMDGCN__) && !defined(__GFX8__) && !defined(__GFX9__)
// In a long step the weights' writes meet each bank of LDS twice, and this tile has the most weights for its products.
template <> struct Fitted<GemmTile<128, 64, 16, 8, 8>, true> { using Type = GemmTile<128, 64, 8, 8, 8>; };
#endif

#define GEMM(Kernel, whole, Input, name, workgroup, rows, columns, ...)                                      \
    Kernel(workgroup) NAME(name)(                                                                   \
        RESULT, const ELEMENT* __restrict input, const ELEMENT* __restrict weights,                 \
        const Tap* __restrict taps, f32* __restrict partials, Schedule schedule, u32 wide_stores) { \
        using Tile = Fitted<TileFor<ELEMENT, rows, columns, step_words<whole>, __VA_ARGS__>, whole>::Type; \
        static_assert(Tile::threads == workgroup);                                                  \
        implicit_gemm<ELEMENT, Tile, DeepLoader<ELEMENT, Tile::A, whole>, Input<ELEMENT, Tile>>(    \
            input, weights, taps, {bias, residual, floor}, output, partials, geometry, schedule,    \
            wide_stores, block_index(), [&]() INLINE { return first_argument_again(geometry); });   \
    }
#define RAGGED(...) GEMM(KERNEL, false, GatherLoader, __VA_ARGS__)
#define GATHER(...) GEMM(KERNEL, true, GatherLoader, __VA_ARGS__)
#define POINTWISE(...) GEMM(KERNEL, true, PointwiseLoader, __VA_ARGS__)
#define ROOMY_GATHER(...) IF_ROOMY(GEMM(ROOMY_KERNEL, true, GatherLoader, __VA_ARGS__))
#define ROOMY_POINTWISE(...) IF_ROOMY(GEMM(ROOMY_KERNEL, true, PointwiseLoader, __VA_ARGS__))

// Grid x counts the tiles of the largest phase, once for each phase.
#define PHASES(name, workgroup, rows, columns, ...)                                                     \
    KERNEL(workgroup) NAME(name)(                                                                       \
        const PhasePlan* __restrict plans, Divisor phases, const ELEMENT* __restrict bias,              \
        ELEMENT* __restrict output, const ELEMENT* __restrict input, const ELEMENT* __restrict weights, \
        const Tap* __restrict taps) {                                                                   \
        using Tile = TileFor<ELEMENT, rows, columns, step_words<true>, __VA_ARGS__>;                    \
        Division place = tile_and_phase(phases);                                                        \
        PhasePlan plan = PhasePlan::read(plans + place.remainder);                                      \
        if (place.quotient >= plan.tiles) return;                                                       \
        u32 terms = plan.geometry.reduction;                                                            \
        implicit_gemm<ELEMENT, Tile, DeepLoader<ELEMENT, Tile::A, true>, GatherLoader<ELEMENT, Tile>>(  \
            input, weights + plan.first_weight, taps + plan.first_tap, {bias, nullptr, -infinity},      \
            output, nullptr, plan.geometry, {terms, terms, 0}, false, place.quotient,                   \
            [&]() INLINE { return PhasePlan::geometry_again(plans + place.remainder); });               \
    }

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

KERNEL(PLAIN_THREADS) NAME(sort_taps)(const ELEMENT* __restrict weights, ELEMENT* __restrict sorted, const TapPlace* __restrict places,
                                      u32 taps, u32 pairs, Divisor filters, Divisor channels) {
    sort_taps(weights, sorted, places, taps, pairs, filters, channels);
}

KERNEL(PLAIN_THREADS) NAME(add_contributions)(ConvGeometry geometry, Contributions layout, const f32* __restrict all,
                                              const ELEMENT* __restrict bias, ELEMENT* __restrict gradient) {
    layout.add_up(all, bias, gradient, geometry);
}
