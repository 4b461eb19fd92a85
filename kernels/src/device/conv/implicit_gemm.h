// Forward convolution as an implicit GEMM. Layout and index limits: geometry.h.
//
// Tile, workgroup size and LDS (two stages, at most 32 KiB) follow from the GemmTile. Grid x counts
// tiles over all groups. Grid y splits the reduction when there are too few tiles to fill the GPU:
// each part then goes to `partials` in f32, and add_partials finishes in a fixed order.
#pragma once
#include "loaders.h"

// Mirrors conv/geometry.rs.
struct GemmSchedule {
    u32 padded_reduction; // a multiple of the tile's depth, as is `part_length`
    u32 part_length;
    u32 output_length;
    u32 wide_stores; // the plane is a multiple of four and the destination is aligned to four
};

template <int Width, class Output, class T, class Tile>
DEVICE void store_tile(const Tile& tile, Output* base, const T* bias, const ConvGeometry& geometry, Work work) {
    Global<Output> output(base + geometry.group_output(work.group));
    f32 biases[Tile::thread_rows];
    UNROLL for (int i = 0; i < Tile::thread_rows; ++i)
        biases[i] = geometry.bias_of(bias, work.group, work.first_filter + tile.row(i));

    UNROLL for (int j = 0; j < Tile::thread_columns; j += Width) {
        u32 pixel = work.first_pixel + tile.column(j);
        u32 offset = geometry.output_offset(pixel);
        UNROLL for (int i = 0; i < Tile::thread_rows; ++i) {
            u32 filter = work.first_filter + tile.row(i);
            Vector<f32, Width> values;
            UNROLL for (int w = 0; w < Width; ++w) values[w] = tile.sums[i][j + w] + biases[i];
            bool wanted = pixel < geometry.pixels && filter < geometry.group_filters;
            output.store(offset + filter * geometry.output_plane.value, convert<Output>(values), wanted);
        }
        keep_order();
    }
}

template <class T, class Tile, class Weights, class Input>
DEVICE void implicit_gemm(const T* input, const T* weights, const T* bias, const Tap* taps, T* output,
                          f32* partials, const ConvGeometry& geometry, const GemmSchedule& schedule) {
    Work work = geometry.work(Tile::rows, Tile::columns);
    Weights a(weights, geometry, work);
    Input b(input, taps, geometry, work);
    Tile tile;
    u32 begin = block_index_y() * schedule.part_length;
    tile.accumulate(a, b, begin, least(begin + schedule.part_length, schedule.padded_reduction));

    auto store = [&](auto* destination) __attribute__((always_inline)) {
        if (schedule.wide_stores) store_tile<4>(tile, destination, bias, geometry, work);
        else store_tile<1>(tile, destination, bias, geometry, work);
    };
    f32* part = partials + block_index_y() * schedule.output_length;
    bool split = schedule.part_length < schedule.padded_reduction;
    if constexpr (__is_same(T, f32)) store(split ? part : output);
    else if (split) store(part);
    else store(output);
}

// Adds up `parts` copies of the output, and the bias. One element per thread.
template <class T, int Threads>
DEVICE void add_partials(const f32* partials, const T* bias, T* output, u32 length, u32 parts,
                         Divisor plane, Divisor filters) {
    u32 index = block_index() * Threads + thread_index();
    if (index >= length) return;
    u32 filter = filters.divide(plane.divide(index).quotient).remainder;
    f32 sum = Global<T>(bias).template load<1>(filter, bias != nullptr)[0];
    Global<f32> source(partials);
    for (u32 part = 0; part < parts; ++part) sum += source.load<1>(part * length + index)[0];
    Global<T>(output).template store<1>(index, T(sum));
}
