// The gradient of a convolution's weights. The including file defines ELEMENT. Layout and index
// limits: geometry.h. Mirrors conv/weight_gradient.rs.
//
// Within one group it is a matrix product: rows are filters, columns are (channel, filter row, filter
// column), and the reduction runs over the output pixels of all images. Grid x counts tiles over all
// groups, with the geometry's pixel tiles standing for column tiles. Grid y splits the reduction.
// Each part is a dense copy of the weights in f32.
#pragma once
#include "../gemm/loaders.h"
#include "geometry.h"

// The place in a window that one column reads.
struct Column {
    u32 offset;
    u32 down;
    u32 across;
};

struct Columns {
    Divisor filter_plane;
    Divisor filter_width;

    DEVICE Column at(const ConvGeometry& geometry, u32 column) const {
        auto [channel, tap] = filter_plane.divide(least(column, geometry.reduction - 1));
        auto [y, x] = filter_width.divide(tap);
        u32 down = y * geometry.vertical.dilation, across = x * geometry.horizontal.dilation;
        return {channel * geometry.input_plane + down * geometry.horizontal.input + across, down, across};
    }
};

template <class T, class Side> struct SlopeLoader : ElementLoader<T, Side> {
    const ConvGeometry& geometry;
    Global<T> slopes;
    u32 filters;

    DEVICE SlopeLoader(const T* base, const ConvGeometry& geometry, Work work)
        : geometry(geometry),
          slopes(base + geometry.group_output(work.group) + work.first_filter * geometry.output.filter),
          filters(geometry.group_filters - work.first_filter) {}

    DEVICE void fetch(u32 k) {
        u32 pixel = k + this->depth;
        auto [image, position] = geometry.output_plane.divide(least(pixel, geometry.pixels - 1));
        u32 offset = image * geometry.output.image + position + this->first_line * geometry.output.filter;
        UNROLL for (int i = 0; i < this->count; ++i) {
            u32 line = i * this->line_step;
            bool wanted = pixel < geometry.pixels && i32(this->first_line) < i32(filters - line);
            this->values[i] = slopes.template load<1>(offset + line * geometry.output.filter, wanted)[0];
        }
    }
};

// A filter's reach is below 2^16, so that one register holds a column's two distances.
template <class T, class Side> struct WindowLoader : ElementLoader<T, Side> {
    const ConvGeometry& geometry;
    Global<T> input;
    u32 offsets[Side::per_thread];
    u32 distances[Side::per_thread];

    DEVICE WindowLoader(const T* base, const ConvGeometry& geometry, const Columns& columns, Work work)
        : geometry(geometry), input(base + geometry.group_input(work.group)) {
        UNROLL for (int i = 0; i < this->count; ++i) {
            Column column = columns.at(geometry, work.first_pixel + this->line(i));
            offsets[i] = column.offset;
            distances[i] = column.down << 16 | column.across;
        }
    }

    DEVICE void fetch(u32 k) {
        u32 pixel = k + this->depth;
        Window window = geometry.window(pixel);
        UNROLL for (int i = 0; i < this->count; ++i) {
            keep_in_register(distances[i]);
            bool wanted = pixel < geometry.pixels && geometry.reads(window, distances[i] >> 16, distances[i] & 0xffff);
            this->values[i] = input.template load<1>(window.offset + offsets[i], wanted)[0];
        }
    }
};

template <class Tile, class T>
DEVICE void weight_gradient(const T* input, const T* slopes, f32* parts, const ConvGeometry& geometry,
                            const Columns& columns, const Schedule& schedule) {
    Work work = geometry.work(Tile::rows, Tile::columns);
    SlopeLoader<T, typename Tile::A> a(slopes, geometry, work);
    WindowLoader<T, typename Tile::B> b(input, geometry, columns, work);
    Tile tile;
    tile.accumulate(a, b, schedule);
    f32* corner = schedule.part(parts) + geometry.filter_weights(work.group, work.first_filter) + work.first_pixel;
    Bounds bounds = {geometry.group_filters - work.first_filter, geometry.reduction - work.first_pixel, geometry.reduction};
    tile.template store<1>(corner, bounds, [](u32 column) INLINE { return column; }, [](auto&) INLINE {});
}

// For groups with too few filters to fill a tile, and for any reach. Each thread sums one filter's
// `Count` columns over its share of the pixels.
template <int Threads, int Count, class T>
DEVICE void direct_weight_gradient(const T* input_base, const T* slope_base, f32* parts, const ConvGeometry& geometry,
                                   const Columns& columns, const Schedule& schedule) {
    Work work = geometry.work(1, Count);
    Global<T> input(input_base + geometry.group_input(work.group));
    Global<T> slopes(slope_base + geometry.group_output(work.group) + work.first_filter * geometry.output.filter);
    Column own[Count];
    UNROLL for (int i = 0; i < Count; ++i) own[i] = columns.at(geometry, work.first_pixel + i);

    f32 sums[Count] = {};
    NO_UNROLL for (u32 pixel = schedule.begin() + thread_index(); pixel < schedule.end(); pixel += Threads) {
        Window window = geometry.window(pixel);
        f32 slope = slopes.template load<1>(geometry.output_offset(pixel))[0];
        UNROLL for (int i = 0; i < Count; ++i) {
            bool wanted = geometry.reads(window, own[i].down, own[i].across);
            sums[i] += slope * f32(input.template load<1>(window.offset + own[i].offset, wanted)[0]);
        }
    }

    SHARED f32 posted[Count][Threads + 1];
    UNROLL for (int i = 0; i < Count; ++i) posted[i][thread_index()] = sums[i];
    barrier();
    u32 column = work.first_pixel + thread_index();
    if (thread_index() >= Count || column >= geometry.reduction) return;
    f32 sum = 0;
    for (int thread = 0; thread < Threads; ++thread) sum += posted[thread_index()][thread];
    schedule.part(parts)[geometry.filter_weights(work.group, work.first_filter) + column] = sum;
}

#define ENTRY(threads, name, ...)                                                                  \
    KERNEL(threads) KERNEL_NAME(conv_weights, name)(                                               \
        const ELEMENT* __restrict input, const ELEMENT* __restrict slopes, f32* __restrict parts,  \
        ConvGeometry geometry, Columns columns, Schedule schedule) {                               \
        __VA_ARGS__(input, slopes, parts, geometry, columns, schedule);                            \
    }
#define GEMM(name, ...)                 \
    using name = GemmTile<__VA_ARGS__>; \
    ENTRY(name::threads, name, weight_gradient<name>)

GEMM(gemm_64x64, 64, 64, 8, 8, 4)
GEMM(gemm_32x32, 32, 32, 8, 4, 4)
ENTRY(64, direct_1x9, direct_weight_gradient<64, 9>)
