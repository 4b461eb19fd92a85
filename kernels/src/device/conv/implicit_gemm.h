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
    // Eight loads are in flight together.
    constexpr int together = least(Tile::thread_rows, 8);
    UNROLL for (int first = 0; first < Tile::thread_rows; first += together) {
        T values[together];
        UNROLL for (int i = 0; i < together; ++i) values[i] = geometry.stored_bias_of(bias, work.group, work.first_filter + tile.row(first + i));
        keep_order();
        UNROLL for (int i = 0; i < together; ++i)
            UNROLL for (f32& sum : tile.sums[first + i]) keep_in_register(sum += f32(values[i]));
    }
}

template <class T, class Tile> DEVICE void activate(Tile& tile, const Epilogue<T>& epilogue) {
    if (!epilogue.has_floor()) return;
    UNROLL for (auto& row : tile.sums)
        UNROLL for (f32& sum : row) keep_in_register(sum = epilogue.activate(sum));
}

template <int Width, bool IsDealt, class Output, class T, class Tile>
DEVICE void store_tile(const Tile& tile, Output* base, const Epilogue<T>& epilogue, const ConvGeometry& geometry, Work work) {
    u32 filter_step = geometry.output.filter;
    u32 corner = geometry.group_output(work.group) + work.first_filter * filter_step;
    auto locate = [&](u32 column) INLINE { return geometry.output_offset(work.first_pixel + column); };
    auto add_residual = [&](auto& block) INLINE {
        // Partial sums of f16 are the only outputs of another type, and they get nothing added.
        if (!__is_same(Output, T) || !epilogue.residual) return;
        Global<T> residual(epilogue.residual + corner);
        block.add([&](int i) INLINE { return residual.template load<Width>(block.offset_of(i), block.has(i)); });
        UNROLL for (auto& run : block.values)
            UNROLL for (int w = 0; w < Width; ++w) run[w] = epilogue.activate(run[w]);
    };
    Bounds bounds = {geometry.group_filters - work.first_filter, geometry.pixels - work.first_pixel, filter_step};
    tile.template store<Width, IsDealt>(base + corner, bounds, locate, add_residual);
}

// With `wide_stores`, each aligned run of four pixels is contiguous and aligned in the destination.
// again() reads the geometry afresh, for a rare path.
template <class T, class Tile, class Weights, class Input, class Again>
DEVICE void implicit_gemm(const T* input, const T* weights, const Tap* taps, const Epilogue<T>& epilogue, T* output,
                          f32* partials, const ConvGeometry& geometry, const Schedule& schedule, bool wide_stores,
                          u32 tile_index, Again again) {
    Work work = geometry.work(Tile::rows, Tile::columns, tile_index);
    Weights a(weights, geometry.reduction, [&](u32 row) INLINE { return geometry.filter_weights(work.group, work.first_filter + row); });
    bool deals = Input::can_deal && !wide_stores;
    Input b(input, taps, geometry, work, deals);
    Tile tile;
    tile.accumulate(a, b, schedule);
    bool needs_mending = Input::meets_padding && may_be_spoilt(tile.sums, geometry);
    add_bias(tile, epilogue.bias, geometry, work);
    if (!epilogue.residual) activate(tile, epilogue);
    schedule.with_destination(output, partials, [&](auto* destination) INLINE {
        if (wide_stores) store_tile<4, false>(tile, destination, epilogue, geometry, work);
        else store_tile<1, Input::can_deal>(tile, destination, epilogue, geometry, work);
    });

    if (!needs_mending) return;
    Borders<T> borders{input, weights, epilogue.bias, again(), work.group};
    Terms terms = {schedule.begin_at_multiple_of(Tile::depth), schedule.end_at_multiple_of(Tile::depth)};
    schedule.with_destination(output, partials, [&](auto* destination) INLINE {
        NO_UNROLL for (int i = 0; i < Tile::thread_rows * Tile::thread_columns; ++i) {
            u32 column = tile.column(i / Tile::thread_rows);
            borders.mend(destination, work.first_filter + tile.row(i % Tile::thread_rows), work.first_pixel + (deals ? dealt_column(column) : column), terms);
        }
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
    constexpr u32 together = 8;
    NO_UNROLL for (u32 first = 0; first < parts; first += together) {
        f32 loaded[together];
        UNROLL for (u32 i = 0; i < together; ++i) loaded[i] = source.load<1>((first + i) * length + index, first + i < parts)[0];
        keep_order();
        UNROLL for (f32 part : loaded) sum += part;
    }
    epilogue.finish(output, geometry.place(image, position) + filter * geometry.output.filter, sum, true);
}
