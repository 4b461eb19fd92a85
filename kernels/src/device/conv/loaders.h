// Bring a convolution's input from global memory into a tile's LDS stages.
#pragma once
#include "../gemm/loaders.h"
#include "geometry.h"

// One step of the reduction, worked out on the host (conv/taps.rs), so that the loop divides
// nothing. A tap is skipped where its `bits` meet a window's outside bits.
struct Tap {
    FIELDS_OF_Tap
};

// Input under any filter, gathered element by element. A thread keeps the same pixels throughout,
// and a wave shares its taps.
template <class T, class Tile> struct GatherLoader {
    static constexpr bool meets_padding = true;
    static constexpr bool can_deal = Tile::can_deal;
    static constexpr int threads_across = least(Tile::threads, Tile::columns);
    static constexpr int pixels = Tile::columns / threads_across;
    static constexpr int depth = Tile::depth * threads_across / Tile::threads;
    static_assert(threads_across % 64 == 0 && depth % 2 == 0);

    Global<T> input;
    const Tap* taps;
    u32 first_k;
    u32 first_place;
    u32 offsets[pixels];
    u32 outside[pixels];
    T values[pixels][depth];

    DEVICE GatherLoader(const T* base, const Tap* all_taps, const ConvGeometry& geometry, Work work, bool deals)
        : input(base + geometry.group_input(work.group)),
          taps(all_taps),
          first_k(uniform(thread_index() / threads_across * depth)),
          first_place(deals ? place_of_dealt(column(0)) : column(0)) {
        UNROLL for (int p = 0; p < pixels; ++p) {
            Window window = geometry.window(work.first_pixel + column(p));
            offsets[p] = window.offset;
            outside[p] = outside_bits(geometry, window);
        }
    }

    DEVICE void fetch(u32 k) {
        auto pairs = (const Vector<u32, 4>*)(taps + (first_k + k));
        UNROLL for (int i = 0; i < depth; ++i) {
            Vector<u32, 4> pair = load_constant(pairs + i / 2);
            Tap tap = {pair[i % 2 * 2], pair[i % 2 * 2 + 1]};
            UNROLL for (int p = 0; p < pixels; ++p)
                values[p][i] = input.template load<1>(offsets[p] + tap.offset, !(outside[p] & tap.bits))[0];
        }
    }

    DEVICE void put(typename Tile::Stage& stage) const {
        UNROLL for (int p = 0; p < pixels; ++p) Tile::B::put(stage, first_k, first_place + p * threads_across, values[p]);
    }

private:
    DEVICE static u32 column(int p) { return thread_index() % threads_across + p * threads_across; }

    // Bit 0 is always set, and marks the taps that fill the last step. Then comes one bit for each
    // filter row, then for each filter column, left out for an axis along which no tap misses.
    DEVICE static u32 outside_bits(const ConvGeometry& geometry, Window window) {
        u32 bits = 1;
        u32 bit = 2;
        auto add = [&](const Axis& axis, u32 position) {
            if (!axis.can_miss) return;
            NO_UNROLL for (u32 tap = 0; tap < axis.filter; ++tap, bit <<= 1, position += axis.dilation)
                bits |= axis.inside(position) ? 0 : bit;
        };
        add(geometry.vertical, window.top);
        add(geometry.horizontal, window.left);
        return bits;
    }
};

// Input under a 1x1 filter with no stride or padding, four pixels at a time. The plane is a
// multiple of four, the channels a multiple of eight, and the tensor aligned to four.
template <class T, class Tile> struct PointwiseLoader : FlatLoader<T, typename Tile::B> {
    static constexpr bool meets_padding = false;
    static constexpr bool can_deal = false;

    DEVICE PointwiseLoader(const T* base, const Tap*, const ConvGeometry& geometry, Work work, bool)
        : FlatLoader<T, typename Tile::B>(base + geometry.group_input(work.group), geometry.reduction, geometry.input_plane, [&](u32 column) INLINE {
              auto [image, position] = geometry.output_plane.divide(least(work.first_pixel + column, geometry.pixels - 4));
              return image * geometry.input_image + position;
          }) {}
};
