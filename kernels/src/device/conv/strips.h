// Forward convolution without LDS, for depthwise layers and for very few filters, such as the three
// that make an image's gradient. Layout and limits: geometry.h. Filters have 2 to 7 rows, which
// are not dilated.
//
// The geometry's pixels are strips of `Rows` outputs, one above the other. A thread makes one strip
// for each of `Filters`, so an input is loaded once for all the rows of taps that meet it, and
// neighbouring threads still load and store neighbouring elements.
#pragma once
#include "direct.h"

// Calls body<value>(), for a value from First to Last.
template <int First, int Last, class Body> DEVICE void with_constant(u32 value, Body body) {
    if (First == Last || value == First) body.template operator()<First>();
    else if constexpr (First < Last) with_constant<First + 1, Last>(value, body);
}

template <class T, int Filters, int Rows, int Stride>
DEVICE void strips(const T* input_base, const T* weights, const Epilogue<T>& epilogue, T* output,
                   const ConvGeometry& geometry, PlaneSize size) {
    Work work = geometry.work(Filters, DIRECT_THREADS);
    const Axis& vertical = geometry.vertical;
    const Axis& horizontal = geometry.horizontal;
    u32 strip = work.first_pixel + thread_index();
    if (strip >= geometry.pixels) return;
    Window window = geometry.window(strip);
    const T* filters[Filters];
    UNROLL for (int f = 0; f < Filters; ++f)
        filters[f] = weights + geometry.filter_weights(work.group, work.first_filter + f);

    Global<T> input(input_base + geometry.group_input(work.group));
    spare_scalar_registers(work.first_filter);
    spare_scalar_registers(work.group);
    f32 sums[Filters][Rows] = {};
    auto add_columns = [&]<int Taps>() INLINE {
        constexpr int input_rows = (Rows - 1) * Stride + Taps;
        NO_UNROLL for (u32 channel = 0; channel < geometry.group_channels; ++channel)
            NO_UNROLL for (u32 column = 0; column < horizontal.filter; ++column) {
                // Or the rows' masks, held throughout, overflow GCN's scalar registers with the weights.
                if constexpr (Filters * Taps > 12) keep_in_register(window.top);
                else if constexpr (input_rows > 12) spare_scalar_registers(window.top);
                u32 across = column * horizontal.dilation;
                u32 offset = window.offset + (channel * geometry.input_plane + across);
                T values[input_rows];
                UNROLL for (int i = 0; i < input_rows; ++i)
                    values[i] = input.template load<1>(offset + i * horizontal.input, geometry.reads(window, i, across))[0];
                UNROLL for (int tap = 0; tap < Taps; ++tap)
                    UNROLL for (int f = 0; f < Filters; ++f) {
                        f32 weight = load_constant(filters[f] + ((channel * Taps + tap) * horizontal.filter + column));
                        UNROLL for (int row = 0; row < Rows; ++row) sums[f][row] += weight * f32(values[row * Stride + tap]);
                    }
            }
    };
    with_constant<2, MOST_STRIP_TAPS>(vertical.filter, add_columns);

    // A gradient's convolutions have a stride of 1.
    bool needs_mending = Stride == 1 && may_be_spoilt(sums, geometry);
    auto [image, position] = geometry.output_plane.divide(strip);
    auto [y, x] = geometry.output_width.divide(position);
    const Placement& placement = geometry.output;
    u32 top = geometry.group_output(work.group) + placement.of(image, y * Rows, x);
    UNROLL for (int f = 0; f < Filters; ++f) {
        u32 filter = work.first_filter + f;
        if (filter >= geometry.group_filters) break;
        f32 bias = geometry.bias_of(epilogue.bias, work.group, filter);
        u32 offsets[Rows];
        UNROLL for (int row = 0; row < Rows; ++row) offsets[row] = top + filter * placement.filter + row * placement.row, sums[f][row] += bias;
        epilogue.finish(output, offsets, sums[f], (1 << least<u32>(size.height - y * Rows, Rows)) - 1);
    }

    if (!needs_mending) return;
    Borders<T> borders{input_base, weights, epilogue.bias, first_argument_again(geometry), work.group};
    const ConvGeometry& again = borders.geometry;
    NO_UNROLL for (int i = 0; i < Filters * Rows; ++i) {
        u32 row = i / Filters;
        if (y * Rows + row < size.height)
            borders.mend(output, work.first_filter + i % Filters, again.output.of(image, y * Rows + row, x),
                         again.moved(again.window(strip), row, 0), {0, again.reduction});
    }
}
