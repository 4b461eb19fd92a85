// The gradient of a convolution's weights. Layout and index limits: ../conv/geometry.h.
//
// Within one group it is a matrix product: rows are filters, columns are (channel, filter row, filter
// column), and the reduction runs over the output pixels of all images. Grid x counts tiles over all
// groups, with the geometry's pixel tiles standing for column tiles. Grid y splits the reduction.
// Each part is a dense copy of the weights in f32.
#include "conv/weights/direct.h"
#include "conv/weights/loaders.h"
#include "conv/winograd/weight_gradient.h"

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

#define GEMM(name, workgroup, Slopes, Input, ...)                                                  \
    using name = __VA_ARGS__;                                                                      \
    static_assert(name::threads == workgroup);                                                     \
    ENTRY(workgroup, name) {                                                                       \
        weight_gradient<name, Slopes<ELEMENT, name::A>, Input<ELEMENT, name::B>>(                  \
            input, slopes, gradient, partials, geometry, columns, schedule);                       \
    }
#define POINTWISE(name, workgroup, rows, width, ...) \
    GEMM(name, workgroup, WideSlopeLoader, WideInputLoader, TileFor<ELEMENT, rows, width, row_step_words<ELEMENT>, __VA_ARGS__>)
#define GATHER(name, workgroup, rows, width, ...) \
    GEMM(name, workgroup, SlopeLoader, WindowLoader, TileFor<ELEMENT, rows, width, row_step_words<ELEMENT>, __VA_ARGS__>)
#define UNPAIRED_GATHER(name, workgroup, rows, width, ...) \
    GEMM(name, workgroup, SlopeLoader, WindowLoader, UnpairedTileFor<ELEMENT, rows, width, row_step_words<ELEMENT>, __VA_ARGS__>)

#define DIRECT(name, workgroup, rows, taps, ...)                 \
    ENTRY(workgroup, name) {                                     \
        DirectSums<ELEMENT, taps> sums(input, slopes, geometry); \
        sums.__VA_ARGS__;                                        \
        sums.store(gradient, partials, schedule);                \
    }

#define WINOGRAD(name, workgroup, ...)                                                         \
    static_assert(WinogradTile::threads == workgroup);                                         \
    ENTRY(workgroup, name) {                                                                   \
        winograd_weight_gradient(input, slopes, gradient, partials, geometry, schedule, size); \
    }

CONV_WEIGHTS_KERNELS
