// The gradient of a convolution's weights. The including file defines ELEMENT. Layout and index
// limits: ../geometry.h. conv/weight_variant.rs lists the same kernels.
//
// Within one group it is a matrix product: rows are filters, columns are (channel, filter row, filter
// column), and the reduction runs over the output pixels of all images. Grid x counts tiles over all
// groups, with the geometry's pixel tiles standing for column tiles. Grid y splits the reduction.
// Each part is a dense copy of the weights in f32.
#pragma once
#include "../winograd/weight_gradient.h"
#include "direct.h"
#include "loaders.h"

template <class Tile, class Slopes, class Input, class T>
DEVICE void weight_gradient(const T* input, const T* slopes, T* gradient, f32* partials, const ConvGeometry& geometry,
                            const Columns& columns, const Schedule& schedule) {
    Work work = geometry.work(Tile::rows, Tile::columns);
    Slopes a(slopes, geometry, work);
    Input b(input, geometry, columns, work);
    Tile tile;
    tile.accumulate(a, b, schedule);
    u32 corner = geometry.filter_weights(work.group, work.first_filter) + work.first_pixel;
    Bounds bounds = {geometry.group_filters - work.first_filter, geometry.reduction - work.first_pixel, geometry.reduction};
    schedule.with_destination(gradient, partials, [&](auto* destination) INLINE {
        auto locate = [](u32 column) INLINE { return column; };
        if (geometry.reduction % 4 == 0) tile.template store<4>(destination + corner, bounds, locate, [](auto&) INLINE {});
        else tile.template store<1>(destination + corner, bounds, locate, [](auto&) INLINE {});
    });
}

#define ENTRY(threads, name)                                                                       \
    KERNEL(threads) KERNEL_NAME(conv_weights, name)(                                               \
        const ELEMENT* __restrict input, const ELEMENT* __restrict slopes, ELEMENT* __restrict gradient, \
        f32* __restrict partials, ConvGeometry geometry, Schedule schedule,                        \
        [[maybe_unused]] Columns columns, [[maybe_unused]] PlaneSize size)

#define GEMM(name, Slopes, Input, ...)                                                             \
    using name = __VA_ARGS__;                                                                      \
    ENTRY(name::threads, name) {                                                                   \
        weight_gradient<name, Slopes<ELEMENT, name::A>, Input<ELEMENT, name::B>>(                  \
            input, slopes, gradient, partials, geometry, columns, schedule);                       \
    }
#define POINTWISE(size, ...) GEMM(pointwise_##size, WideSlopeLoader, WideInputLoader, __VA_ARGS__)
#define GATHER(size, ...) GEMM(gather_##size, SlopeLoader, WindowLoader, __VA_ARGS__)

#define DIRECT(name, ...)                                  \
    ENTRY(direct_threads, name) {                          \
        DirectSums<ELEMENT> sums(input, slopes, geometry); \
        sums.__VA_ARGS__;                                  \
        sums.store(gradient, partials, schedule);          \
    }

POINTWISE(128x128, TileFor<ELEMENT, 128, 128, 8, 8, 8>)
POINTWISE(64x64, TileFor<ELEMENT, 64, 64, 8, 8, 4>)
// Packed, it would gather twice as many terms in a step, which GCN's registers cannot hold.
GATHER(128x128, GemmTile<128, 128, 8, 8, 8>)
GATHER(64x64, TileFor<ELEMENT, 64, 64, 8, 8, 4>)
GATHER(32x32, TileFor<ELEMENT, 32, 32, 8, 4, 4>)

DIRECT(direct_1x9, add_pixels(columns, schedule))
DIRECT(strips_by_1, add_strips<4, 1>(schedule, size))
DIRECT(strips_by_2, add_strips<4, 2>(schedule, size))

ENTRY(WinogradTile::threads, winograd_32x32) {
    winograd_weight_gradient(input, slopes, gradient, partials, geometry, schedule, size);
}
