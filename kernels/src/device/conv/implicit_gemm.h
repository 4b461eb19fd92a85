// Forward convolution as an implicit GEMM. Layout and index limits: geometry.h.
//
// Tile, workgroup size and LDS (at most 35 KiB) follow from the tile. Grid x counts
// tiles over all groups. Grid y splits the reduction when there are too few tiles to fill the GPU:
// each part then goes to `partials` in f32, and add_partials finishes in a fixed order.
#pragma once
#include "borders.h"
#include "loaders.h"

// Each step is skipped as a whole where it has nothing to do, as for partial sums.
template <class T, class Tile> DEVICE void add_bias(Tile& tile, const T* bias, const ConvGeometry& geometry, Work work) {
    if (!bias) return;
    UNROLL for (int i = 0; i < Tile::thread_rows; ++i) {
        f32 value = geometry.bias_of(bias, work.group, work.first_filter + tile.row(i));
        UNROLL for (f32& sum : tile.sums[i]) keep_in_register(sum += value);
    }
}

template <class T, class Tile> DEVICE void activate(Tile& tile, const Epilogue<T>& epilogue) {
    if (!epilogue.has_floor()) return;
    UNROLL for (auto& row : tile.sums)
        UNROLL for (f32& sum : row) keep_in_register(sum = epilogue.activate(sum));
}

template <int Width, class Output, class T, class Tile>
DEVICE void store_tile(const Tile& tile, Output* base, const Epilogue<T>& epilogue, const ConvGeometry& geometry, Work work) {
    u32 filter_step = geometry.output.filter;
    u32 corner = geometry.group_output(work.group) + work.first_filter * filter_step;
    auto locate = [&](u32 column) INLINE { return geometry.output_offset(work.first_pixel + column); };
    auto add_residual = [&](auto& block) INLINE {
        // Partial sums of f16 are the only outputs of another type, and they get nothing added.
        if (!__is_same(Output, T) || !epilogue.residual) return;
        Global<T> residual(epilogue.residual + corner);
        UNROLL for (int i = 0; i < 4; ++i) {
            block.values[i] += convert<f32>(residual.template load<Width>(block.offset_of(i), block.has(i)));
            UNROLL for (int w = 0; w < Width; ++w) block.values[i][w] = epilogue.activate(block.values[i][w]);
        }
    };
    Bounds bounds = {geometry.group_filters - work.first_filter, geometry.pixels - work.first_pixel, filter_step};
    tile.template store<Width>(base + corner, bounds, locate, add_residual);
}

// With `wide_stores`, each aligned run of four pixels is contiguous and aligned in the destination.
template <class T, class Tile, class Weights, class Input>
DEVICE void implicit_gemm(const T* input, const T* weights, const Tap* taps, const Epilogue<T>& epilogue, T* output,
                          f32* partials, const ConvGeometry& geometry, const Schedule& schedule, bool wide_stores) {
    Work work = geometry.work(Tile::rows, Tile::columns);
    Weights a(weights, geometry.reduction, [&](u32 row) INLINE { return geometry.filter_weights(work.group, work.first_filter + row); });
    Input b(input, taps, geometry, work);
    Tile tile;
    tile.accumulate(a, b, schedule);
    bool needs_mending = Input::meets_padding && may_be_spoilt(tile.sums, geometry);
    add_bias(tile, epilogue.bias, geometry, work);
    if (!epilogue.residual) activate(tile, epilogue);
    schedule.with_destination(output, partials, [&](auto* destination) INLINE {
        if (wide_stores) store_tile<4>(tile, destination, epilogue, geometry, work);
        else store_tile<1>(tile, destination, epilogue, geometry, work);
    });

    if (!needs_mending) return;
    Borders<T> borders(input, weights, epilogue.bias, geometry, work.group);
    Terms terms = {schedule.begin_at_multiple_of(Tile::depth), schedule.end_at_multiple_of(Tile::depth)};
    schedule.with_destination(output, partials, [&](auto* destination) INLINE {
        NO_UNROLL for (int i = 0; i < Tile::thread_rows * Tile::thread_columns; ++i)
            borders.mend(destination, work.first_filter + tile.row(i % Tile::thread_rows), work.first_pixel + tile.column(i / Tile::thread_rows), terms);
    });
}

// Adds up `parts` dense copies of the output, and finishes it. One element per thread.
template <class T, int Threads>
DEVICE void add_partials(const f32* partials, const Epilogue<T>& epilogue, T* output, const ConvGeometry& geometry,
                         u32 length, u32 parts, Divisor filters) {
    u32 index = block_index() * Threads + thread_index();
    if (index >= length) return;
    auto [plane, position] = geometry.output_plane.divide(index);
    auto [image, filter] = filters.divide(plane);
    f32 sum = Global<T>(epilogue.bias).template load<1>(filter, epilogue.bias != nullptr)[0];
    Global<f32> source(partials);
    for (u32 part = 0; part < parts; ++part) sum += source.load<1>(part * length + index)[0];
    epilogue.finish(output, geometry.place(image, position) + filter * geometry.output.filter, sum, true);
}
