// Two ways to make all phases of a strided layer's input gradient in one product. Layout and limits: geometry.h.
#pragma once
#include "geometry.h"

// The forward convolution that makes one phase. Those of a launch are in a table.
struct PhasePlan {
    FIELDS_OF_PhasePlan

    DEVICE static PhasePlan read(const PhasePlan* plan) {
        u32 words[sizeof(PhasePlan) / 4];
        UNROLL for (u32 i = 0; i < sizeof(PhasePlan) / 4; ++i) words[i] = load_constant((const u32*)plan + i);
        return __builtin_bit_cast(PhasePlan, words);
    }

    // As `first_argument_again`.
    DEVICE static ConvGeometry geometry_again(const PhasePlan* plan) {
        Global<u32> table((const u32*)plan);
        u32 words[sizeof(ConvGeometry) / 4];
        UNROLL for (u32 i = 0; i < sizeof(ConvGeometry) / 4; ++i) words[i] = table.load<1>(i)[0];
        return __builtin_bit_cast(ConvGeometry, words);
    }
};

// This workgroup's tile, and its phase. A tile's phases run together, so that their interleaved results meet in
// the cache. Their lengths differ, so their order turns from tile to tile, and no part of the GPU gets only long ones.
DEVICE Division tile_and_phase(Divisor phases) {
    auto [tile, turn] = phases.divide(block_index());
    return {tile, phases.divide(tile + turn).remainder};
}

// Where one tap of every filter goes among the phases' weights.
struct TapPlace {
    FIELDS_OF_TapPlace
};

// A thread moves the taps that one filter has for one channel. Filters and channels are exchanged.
template <class T>
DEVICE void sort_taps(const T* weights, T* sorted, const TapPlace* places, u32 taps, u32 pairs, Divisor filters, Divisor channels) {
    u32 pair = block_index() * PLAIN_THREADS + thread_index();
    if (pair >= pairs) return;
    auto [rest, filter] = filters.divide(pair);
    auto [group, channel] = channels.divide(rest);
    u32 source = ((group * filters.value + filter) * channels.value + channel) * taps;
    constexpr u32 together = 9;
    NO_UNROLL for (u32 first = 0; first < taps; first += together) {
        Vector<T, 1> values[together];
        UNROLL for (u32 i = 0; i < together; ++i) values[i] = Global<T>(weights).template load<1>(source + first + i, first + i < taps);
        UNROLL for (u32 i = 0; i < together; ++i) {
            const TapPlace* place = places + least(first + i, taps - 1);
            u32 step = load_constant(&place->step);
            Global<T>(sorted).store(load_constant(&place->start) + pair * step, values[i], first + i < taps && step > 0);
        }
    }
}

// Each output's contribution to each input of its window, at [part][image][channel][tap][output].
struct Contributions {
    FIELDS_OF_Contributions

    // A thread adds up what one pixel gets in four planes. `geometry` is the layer's own, which has no dilation.
    template <class T> DEVICE void add_up(const f32* all, const T* bias, T* gradient, const ConvGeometry& geometry) const {
        auto [quad, position] = input_plane.divide(block_index() * PLAIN_THREADS + thread_index());
        if (4 * quad >= planes) return;
        auto [y, x] = input_width.divide(position);
        Division down = last_window(y, geometry.vertical, vertical_stride, output_height);
        Division across = last_window(x, geometry.horizontal, horizontal_stride, geometry.output_width.value);
        u32 tap_step = geometry.output_plane.value, width = geometry.horizontal.filter, plane_step = geometry.vertical.filter * width * tap_step;

        f32 sums[4];
        UNROLL for (u32 i = 0; i < 4; ++i) sums[i] = Global<T>(bias).template load<1>(channels.divide(4 * quad + i).remainder, bias != nullptr)[0];
        NO_UNROLL for (u32 part = 0; part < parts; ++part)
            NO_UNROLL for (u32 row = down.quotient, r = down.remainder; i32(row) >= 0 && r < geometry.vertical.filter; --row, r += vertical_stride.value)
                NO_UNROLL for (u32 column = across.quotient, s = across.remainder; i32(column) >= 0 && s < width; --column, s += horizontal_stride.value) {
                    u32 offset = (part * planes + 4 * quad) * plane_step + (r * width + s) * tap_step + row * geometry.output_width.value + column;
                    UNROLL for (u32 i = 0; i < 4; ++i) sums[i] += Global<f32>(all).load<1>(offset + i * plane_step, 4 * quad + i < planes)[0];
                }
        UNROLL for (u32 i = 0; i < 4; ++i)
            Global<T>(gradient).template store<1>((4 * quad + i) * input_plane.value + position, narrow<T>(sums[i]), 4 * quad + i < planes);
    }

private:
    // The last output whose window starts no later than `input`, and the tap of it that would be there.
    DEVICE static Division last_window(u32 input, const Axis& axis, Divisor stride, u32 outputs) {
        u32 output = least(stride.divide(input + axis.padding).quotient, outputs - 1);
        return {output, input + axis.padding - output * stride.value};
    }
};
