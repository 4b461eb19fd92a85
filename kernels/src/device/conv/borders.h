// Keeps a weight that is not finite from spoiling the borders of an input's gradient.
//
// The kernels multiply a tap that falls outside their input by zero. That is the definition of a
// padded convolution, but in a gradient such a tap is no term at all, and infinity times zero is NaN.
// So a thread that meets such a weight makes its NaNs again, without those taps.
#pragma once
#include "geometry.h"

// Such a weight leaves no sum of its filter finite, so one sum of each tells.
template <int Filters, int Pixels> DEVICE bool may_be_spoilt(const f32 (&sums)[Filters][Pixels], const ConvGeometry& geometry) {
    f32 zero = 0;
    UNROLL for (auto& row : sums) zero += row[0];
    // In other forms LLVM gives the sums registers that gfx11 cannot pair for dual issue.
    keep_in_register(zero *= 0);
    return geometry.skips_padding && zero != 0;
}

// A range of the reduction.
struct Terms {
    u32 begin;
    u32 end;
};

template <class T> struct Borders {
    const T* input;
    const T* weights;
    const T* bias;
    ConvGeometry geometry;
    u32 group;

    // For an output that this thread has stored, unless it does not exist.
    template <class Output> DEVICE void mend(Output* output, u32 filter, u32 pixel, Terms terms) const {
        if (pixel < geometry.pixels) mend(output, filter, geometry.output_offset(pixel), geometry.window(pixel), terms);
    }

    // `offset` is the pixel's, in the group's first channel.
    template <class Output> DEVICE void mend(Output* output, u32 filter, u32 offset, Window window, Terms terms) const {
        const Axis& vertical = geometry.vertical;
        const Axis& horizontal = geometry.horizontal;
        u32 down = (vertical.filter - 1) * vertical.dilation, across = (horizontal.filter - 1) * horizontal.dilation;
        if (filter >= geometry.group_filters || (geometry.reads(window, 0, 0) && geometry.reads(window, down, across))) return;
        Output& result = output[geometry.group_output(group) + filter * geometry.output.filter + offset];
        if (f32(result) == f32(result)) return;

        const T* taps = weights + geometry.filter_weights(group, filter);
        f32 sum = geometry.bias_of(bias, group, filter);
        u32 rows = terms.begin / horizontal.filter;
        u32 channel = rows / vertical.filter, row = rows % vertical.filter, column = terms.begin % horizontal.filter;
        NO_UNROLL for (u32 k = terms.begin; k < least(terms.end, geometry.reduction) && sum == sum; ++k) {
            Window tap = geometry.moved(window, row * vertical.dilation, column * horizontal.dilation);
            if (geometry.reads(tap, 0, 0))
                sum += f32(taps[k]) * f32(input[geometry.group_input(group) + channel * geometry.input_plane + tap.offset]);
            if (++column == horizontal.filter) column = 0, ++row;
            if (row == vertical.filter) row = 0, ++channel;
        }
        result = narrow<Output>(sum);
    }
};
