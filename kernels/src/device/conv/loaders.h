// Bring a convolution's operands from global memory into a GemmTile's LDS stages, as f32.
#pragma once
#include "../gemm_tile.h"
#include "geometry.h"

// Weights, whose reduction index is contiguous. With Whole, the reduction is a multiple of the
// tile's depth and the tensor is aligned to four elements, which allows wide, unmasked loads.
template <class T, class Tile, bool Whole> struct WeightLoader {
    static constexpr int per_thread = Tile::rows * Tile::depth / Tile::threads;
    static constexpr int width = least(per_thread, 4);
    static constexpr int runs = per_thread / width;
    static constexpr int threads_per_row = 8 / width;
    static constexpr int rows_per_pass = Tile::threads / threads_per_row;

    Global<T> weights;
    u32 reduction;
    u32 starts[runs];
    Vector<T, width> values[runs];

    DEVICE WeightLoader(const T* base, const ConvGeometry& geometry, Work work)
        : weights(base), reduction(geometry.reduction) {
        UNROLL for (int run = 0; run < runs; ++run)
            starts[run] = geometry.filter_weights(work.group, work.first_filter + row(run)) + depth(run);
    }

    DEVICE void fetch(u32 k) {
        UNROLL for (int run = 0; run < runs; ++run) {
            if constexpr (Whole) {
                values[run] = weights.template load<width>(starts[run] + k);
            } else {
                UNROLL for (int i = 0; i < width; ++i) {
                    bool wanted = k + depth(run) + i < reduction;
                    values[run][i] = weights.template load<1>(starts[run] + k + i, wanted)[0];
                }
            }
        }
    }

    DEVICE void put(typename Tile::Stage& stage) const {
        UNROLL for (int run = 0; run < runs; ++run)
            UNROLL for (int i = 0; i < width; ++i) stage.a[depth(run) + i][row(run)] = values[run][i];
    }

private:
    // The tile is walked in slabs eight deep, in which the transposing writes meet no bank twice.
    DEVICE static u32 slot(int run) { return thread_index() / threads_per_row + run * rows_per_pass; }
    DEVICE static u32 row(int run) { return slot(run) % Tile::rows; }
    DEVICE static u32 depth(int run) {
        return slot(run) / Tile::rows * 8 + thread_index() % threads_per_row * width;
    }
};

// One step of the reduction, worked out on the host (conv/taps.rs), so that the loop divides
// nothing. A tap is skipped where its `bits` meet a window's outside bits.
struct Tap {
    u32 offset;
    u32 bits;
};

// Input under any filter, gathered element by element. A thread keeps the same pixels throughout,
// and a wave shares its taps.
template <class T, class Tile> struct GatherLoader {
    static constexpr int threads_across = least(Tile::threads, Tile::columns);
    static constexpr int pixels = Tile::columns / threads_across;
    static constexpr int depth = Tile::depth * threads_across / Tile::threads;
    static_assert(threads_across % 64 == 0 && depth % 2 == 0);

    Global<T> input;
    const Tap* taps;
    u32 first_k;
    u32 offsets[pixels];
    u32 outside[pixels];
    T values[depth][pixels];

    DEVICE GatherLoader(const T* base, const Tap* all_taps, const ConvGeometry& geometry, Work work)
        : input(base + geometry.group_input(work.group)),
          taps(all_taps),
          first_k(uniform(thread_index() / threads_across * depth)) {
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
                values[i][p] = input.template load<1>(offsets[p] + tap.offset, !(outside[p] & tap.bits))[0];
        }
    }

    DEVICE void put(typename Tile::Stage& stage) const {
        UNROLL for (int i = 0; i < depth; ++i)
            UNROLL for (int p = 0; p < pixels; ++p) stage.b[first_k + i][column(p)] = values[i][p];
    }

private:
    DEVICE static u32 column(int p) { return thread_index() % threads_across + p * threads_across; }

    // Bit 0 is always set, and marks the taps that fill the last step. Then comes one bit for each
    // filter row, then for each filter column, left out for an axis that has no padding.
    DEVICE static u32 outside_bits(const ConvGeometry& geometry, Window window) {
        u32 bits = 1;
        u32 bit = 2;
        auto add = [&](const Axis& axis, u32 position) {
            if (axis.padding == 0) return;
            NO_UNROLL for (u32 tap = 0; tap < axis.filter; ++tap, bit <<= 1, position += axis.dilation)
                bits |= axis.inside(position) ? 0 : bit;
        };
        add(geometry.vertical, window.top);
        add(geometry.horizontal, window.left);
        return bits;
    }
};

// Input under a 1x1 filter with no stride or padding, four pixels at a time. The plane is a
// multiple of four, the channels a multiple of the tile's depth, and the tensor aligned to four.
template <class T, class Tile> struct PointwiseLoader {
    static constexpr int threads_across = Tile::columns / 4;
    static constexpr int depth_per_pass = Tile::threads / threads_across;
    static constexpr int passes = Tile::depth / depth_per_pass;
    static_assert(passes >= 1);

    Global<T> input;
    u32 plane;
    u32 offset;
    Vector<T, 4> values[passes];

    DEVICE PointwiseLoader(const T* base, const Tap*, const ConvGeometry& geometry, Work work)
        : input(base + geometry.group_input(work.group)), plane(geometry.input_plane) {
        u32 pixel = least(work.first_pixel + column(), geometry.pixels - 4);
        auto [image, position] = geometry.output_plane.divide(pixel);
        offset = image * geometry.input_image + position + depth(0) * plane;
    }

    DEVICE void fetch(u32 k) {
        UNROLL for (int pass = 0; pass < passes; ++pass)
            values[pass] = input.template load<4>(offset + (k + pass * depth_per_pass) * plane);
    }

    DEVICE void put(typename Tile::Stage& stage) const {
        UNROLL for (int pass = 0; pass < passes; ++pass)
            *(Vector<f32, 4>*)&stage.b[depth(pass)][column()] = convert<f32>(values[pass]);
    }

private:
    DEVICE static u32 column() { return thread_index() % threads_across * 4; }
    DEVICE static u32 depth(int pass) { return thread_index() / threads_across + pass * depth_per_pass; }
};
