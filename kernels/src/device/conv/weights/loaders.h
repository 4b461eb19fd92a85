// Bring the output's gradient and the input into a tile's LDS stages, with pixels for terms.
#pragma once
#include "../../gemm/loaders.h"
#include "../geometry.h"

// The place in a window that one column reads.
struct Column {
    u32 offset;
    u32 down;
    u32 across;
};

struct Columns {
    FIELDS_OF_Columns

    DEVICE Column at(const ConvGeometry& geometry, u32 column) const {
        auto [channel, tap] = filter_plane.divide(least(column, geometry.reduction - 1));
        auto [y, x] = filter_width.divide(tap);
        u32 down = y * geometry.vertical.dilation, across = x * geometry.horizontal.dilation;
        return {channel * geometry.input_plane + down * geometry.horizontal.input + across, down, across};
    }
};

// Whole planes, four pixels at a time. A plane is a multiple of four, and the tensor aligned to four.
template <class T, class Side> struct PlanesLoader : DeepLoader<T, Side, true> {
    Divisor plane;
    u32 image_step;

    DEVICE PlanesLoader(const T* base, const ConvGeometry& geometry, u32 first, u32 planes, u32 image_step)
        : DeepLoader<T, Side, true>(base, geometry.pixels, [&](u32 line) INLINE {
              return least(first + line, planes - 1) * geometry.output_plane.value;
          }),
          plane(geometry.output_plane),
          image_step(image_step) {}

    DEVICE void fetch(u32 k) {
        UNROLL for (int run = 0; run < this->runs; ++run)
            UNROLL for (int first = 0; first < this->width; first += 4) {
                u32 pixel = k + this->depth() + first;
                u32 skipped = plane.divide(pixel).quotient * (image_step - plane.value);
                auto terms = this->matrix.template load<4>(this->starts[run] + k + first + skipped, pixel < this->reduction);
                UNROLL for (int i = 0; i < 4; ++i) this->values[run][first + i] = terms[i];
            }
    }
};

template <class T, class Side> struct WideSlopeLoader : PlanesLoader<T, Side> {
    DEVICE WideSlopeLoader(const T* base, const ConvGeometry& geometry, Work work)
        : PlanesLoader<T, Side>(base + geometry.group_output(work.group), geometry, work.first_filter, geometry.group_filters, geometry.output.image) {}
};

// Under a 1x1 filter with no stride or padding.
template <class T, class Side> struct WideInputLoader : PlanesLoader<T, Side> {
    DEVICE WideInputLoader(const T* base, const ConvGeometry& geometry, const Columns&, Work work)
        : PlanesLoader<T, Side>(base + geometry.group_input(work.group), geometry, work.first_pixel, geometry.group_channels, geometry.input_image) {}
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
        // Or LLVM holds an offset for each line, and gfx908 has room for one wave.
        if constexpr (Side::per_thread > 8) keep_in_register(offset);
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
            u32 down = distances[i] >> 16, across = distances[i] & 0xffff;
            // With &&, LLVM branches twice for each element.
            bool is_in_rows = geometry.vertical.inside(window.top + down), is_in_columns = geometry.horizontal.inside(window.left + across);
            bool wanted = (pixel < geometry.pixels) & is_in_rows & is_in_columns;
            this->values[i] = input.template load<1>(window.offset + offsets[i], wanted)[0];
        }
    }
};
