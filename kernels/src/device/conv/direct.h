// Forward convolution without LDS, for groups with too few filters to fill a GEMM tile (depthwise
// layers above all) and for padded filters too large for a Tap's bits. Layout and limits: geometry.h.
//
// A workgroup of 64 threads computes Filters x (64 * Pixels) outputs of one group.
#pragma once
#include "borders.h"

template <class T, int Filters, int Pixels>
DEVICE void direct(const T* input_base, const T* weights, const Epilogue<T>& epilogue, T* output,
                   const ConvGeometry& geometry) {
    Work work = geometry.work(Filters, DIRECT_THREADS * Pixels);
    auto pixel = [&](int p) { return work.first_pixel + p * DIRECT_THREADS + thread_index(); };
    const Axis& vertical = geometry.vertical;
    const Axis& horizontal = geometry.horizontal;

    Window windows[Pixels];
    UNROLL for (int p = 0; p < Pixels; ++p) windows[p] = geometry.window(pixel(p));
    const T* filters[Filters];
    UNROLL for (int f = 0; f < Filters; ++f)
        filters[f] = weights + geometry.filter_weights(work.group, work.first_filter + f);

    Global<T> input(input_base + geometry.group_input(work.group));
    f32 sums[Filters][Pixels] = {};
    u32 channel = 0, row = 0, column = 0;
    // Adds `Count` taps. Their loads all come first, so that they are in flight together.
    auto add_taps = [&]<int Count>(u32 k) INLINE {
        T values[Count][Pixels];
        UNROLL for (int i = 0; i < Count; ++i) {
            u32 down = row * vertical.dilation;
            u32 across = column * horizontal.dilation;
            u32 offset = channel * geometry.input_plane + down * horizontal.input + across;
            UNROLL for (int p = 0; p < Pixels; ++p) {
                const Window& window = windows[p];
                bool wanted = geometry.reads(window, down, across);
                values[i][p] = input.template load<1>(window.offset + offset, wanted)[0];
            }
            if (++column == horizontal.filter) column = 0, ++row;
            if (row == vertical.filter) row = 0, ++channel;
        }
        UNROLL for (int i = 0; i < Count; ++i)
            UNROLL for (int f = 0; f < Filters; ++f) {
                f32 weight = load_constant(filters[f] + k + i);
                UNROLL for (int p = 0; p < Pixels; ++p) sums[f][p] += weight * f32(values[i][p]);
            }
    };
    // With more, the largest tile's weights and masks overflow GCN's scalar registers.
    constexpr int together = Filters * Pixels < 16 ? 3 : 2;
    u32 k = 0;
    NO_UNROLL for (; k + together <= geometry.reduction; k += together) add_taps.template operator()<together>(k);
    NO_UNROLL for (; k < geometry.reduction; ++k) add_taps.template operator()<1>(k);

    bool needs_mending = may_be_spoilt(sums, geometry);
    f32 biases[Filters];
    UNROLL for (int f = 0; f < Filters; ++f) biases[f] = geometry.bias_of(epilogue.bias, work.group, work.first_filter + f);
    UNROLL for (int f = 0; f < Filters; ++f) {
        u32 filter = work.first_filter + f, offsets[Pixels], wanted = 0;
        UNROLL for (int p = 0; p < Pixels; ++p) {
            offsets[p] = geometry.group_output(work.group) + geometry.output_offset(pixel(p)) + filter * geometry.output.filter;
            wanted |= (pixel(p) < geometry.pixels && filter < geometry.group_filters) << p;
            sums[f][p] += biases[f];
        }
        epilogue.finish(output, offsets, sums[f], wanted);
    }

    if (!needs_mending) return;
    Borders<T> borders{input_base, weights, epilogue.bias, first_argument_again(geometry), work.group};
    NO_UNROLL for (int i = 0; i < Filters * Pixels; ++i)
        borders.mend(output, work.first_filter + i % Filters, pixel(i / Filters), {0, geometry.reduction});
}
