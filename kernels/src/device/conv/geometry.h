// The parameters of a convolution launch, and its index arithmetic.
//
// The input is dense NCHW, the weights dense KCRS and the output strided, each under 2 GiB. Within a
// group the convolution is a matrix product: rows are filters, columns are the output pixels of all
// images, and the reduction runs over (channel, filter row, filter column). Offsets are in elements and
// wrap around: a window may start in the padding, and only taps inside the image are read.
#pragma once
#include "../arithmetic.h"

struct Axis {
    FIELDS_OF_Axis

    DEVICE u32 window_start(u32 output) const { return output * stride - padding; }
    // Positions in the leading padding have wrapped around, so one comparison covers both ends.
    DEVICE bool inside(u32 position) const { return position < input; }
};

// The input under one output pixel.
struct Window {
    u32 top;
    u32 left;
    u32 offset; // of (top, left) in the group's first channel
};

// What one workgroup computes.
struct Work {
    u32 group;
    u32 first_filter;
    u32 first_pixel;
};

// Where outputs go. A gradient of a strided convolution is made as several interleaved outputs.
struct Placement {
    FIELDS_OF_Placement

    DEVICE u32 of(u32 index, u32 y, u32 x) const { return origin + index * image + y * row + x * column; }
};

// Of the output, for kernels whose "pixels" are blocks of outputs. The last may overhang. Their
// geometry has the stride from block to block, and the placement of single outputs.
struct PlaneSize {
    FIELDS_OF_PlaneSize
};

// What is done to a sum before it is stored. Either pointer may be null.
template <class T> struct Epilogue {
    const T* bias;
    const T* residual; // laid out as the output
    f32 floor;         // 0 for a ReLU, or minus infinity

    DEVICE bool has_floor() const { return __builtin_bit_cast(u32, floor) == 0; }
    DEVICE f32 activate(f32 sum) const { return sum < floor ? floor : sum; }

    // For a sum that has its bias.
    template <class Output> DEVICE void finish(Output* output, u32 offset, f32 sum, bool wanted) const {
        if (residual) sum += f32(Global<T>(residual).template load<1>(offset, wanted)[0]);
        Global<Output>(output).template store<1>(offset, narrow<Output>(activate(sum)), wanted);
    }

    // The same for those of several sums that have a bit in `wanted`, whose loads are in flight together.
    template <class Output, int N> DEVICE void finish(Output* output, const u32 (&offsets)[N], f32 (&sums)[N], u32 wanted) const {
        if (residual) {
            T loaded[N];
            UNROLL for (int i = 0; i < N; ++i) loaded[i] = Global<T>(residual).template load<1>(offsets[i], wanted >> i & 1)[0];
            keep_order();
            UNROLL for (int i = 0; i < N; ++i) sums[i] += f32(loaded[i]);
        }
        if (has_floor()) {
            UNROLL for (f32& sum : sums) keep_in_register(sum = activate(sum));
        }
        UNROLL for (int i = 0; i < N; ++i) Global<Output>(output).template store<1>(offsets[i], narrow<Output>(sums[i]), wanted >> i & 1);
    }
};

struct ConvGeometry {
    FIELDS_OF_ConvGeometry

    // Filter tiles vary fastest, so that workgroups which run together share their input.
    DEVICE Work work(u32 tile_filters, u32 tile_pixels, u32 index = block_index()) const {
        auto [rest, filter_tile] = filter_tiles.divide(index);
        auto [group, pixel_tile] = pixel_tiles.divide(rest);
        return {group, filter_tile * tile_filters, pixel_tile * tile_pixels};
    }

    DEVICE u32 group_input(u32 group) const { return group * group_channels * input_plane; }
    DEVICE u32 group_output(u32 group) const { return group * group_filters * output.filter; }

    // A tile's overhang repeats the last filter or pixel, so that its loads need no mask.
    DEVICE u32 filter_weights(u32 group, u32 filter) const {
        return (group * group_filters + least(filter, group_filters - 1)) * reduction;
    }

    DEVICE Window window(u32 pixel) const {
        auto [image, position] = output_plane.divide(least(pixel, pixels - 1));
        auto [y, x] = output_width.divide(position);
        u32 top = vertical.window_start(y);
        u32 left = horizontal.window_start(x);
        return {top, left, image * input_image + top * horizontal.input + left};
    }

    DEVICE Window moved(Window window, u32 down, u32 across) const {
        return {window.top + down, window.left + across, window.offset + down * horizontal.input + across};
    }

    DEVICE bool reads(Window window, u32 down, u32 across) const {
        return vertical.inside(window.top + down) && horizontal.inside(window.left + across);
    }

    // In the group's first output channel.
    DEVICE u32 place(u32 image, u32 position) const {
        auto [y, x] = output_width.divide(position);
        return output.of(image, y, x);
    }

    DEVICE u32 output_offset(u32 pixel) const {
        auto [image, position] = output_plane.divide(pixel);
        return place(image, position);
    }

    template <class T> DEVICE T stored_bias_of(const T* bias, u32 group, u32 filter) const {
        bool wanted = bias != nullptr && filter < group_filters;
        return Global<T>(bias).template load<1>(group * group_filters + filter, wanted)[0];
    }

    template <class T> DEVICE f32 bias_of(const T* bias, u32 group, u32 filter) const { return stored_bias_of(bias, group, filter); }
};
