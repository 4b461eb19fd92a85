// The weights' gradient for groups with too few filters to fill a tile. A workgroup's 64 threads share
// the pixels, and each sums the same `Count` weights of one filter. LDS: 260 bytes for each weight.
#pragma once
#include "loaders.h"

template <class T, int Count> struct DirectSums {
    const ConvGeometry& geometry;
    Work work;
    Global<T> input;
    Global<T> slopes;
    f32 sums[Count] = {};

    DEVICE DirectSums(const T* input_base, const T* slope_base, const ConvGeometry& geometry)
        : geometry(geometry),
          work(geometry.work(1, Count)),
          input(input_base + geometry.group_input(work.group)),
          slopes(slope_base + geometry.group_output(work.group) + work.first_filter * geometry.output.filter) {}

    // For any filter.
    DEVICE void add_pixels(const Columns& columns, const Schedule& schedule) {
        Column own[Count];
        UNROLL for (int i = 0; i < Count; ++i) own[i] = columns.at(geometry, work.first_pixel + i);
        NO_UNROLL for (u32 pixel = schedule.begin() + thread_index(); pixel < schedule.end(); pixel += DIRECT_THREADS) {
            Window window = geometry.window(pixel);
            f32 slope = slopes.template load<1>(geometry.output_offset(pixel))[0];
            UNROLL for (int i = 0; i < Count; ++i) {
                bool wanted = geometry.reads(window, own[i].down, own[i].across);
                sums[i] += slope * f32(input.template load<1>(window.offset + own[i].offset, wanted)[0]);
            }
        }
    }

    // For a 3x3 filter with no dilation, whose geometry has strips of `Rows` outputs for pixels.
    template <int Rows, int Stride> DEVICE void add_strips(const Schedule& schedule, PlaneSize size) {
        constexpr int input_rows = (Rows - 1) * Stride + 3;
        u32 channel = work.first_pixel / Count * geometry.input_plane;
        NO_UNROLL for (u32 strip = schedule.begin() + thread_index(); strip < schedule.end(); strip += DIRECT_THREADS) {
            Window window = geometry.window(strip);
            auto [image, position] = geometry.output_plane.divide(strip);
            auto [y, x] = geometry.output_width.divide(position);
            T values[input_rows][3];
            UNROLL for (int i = 0; i < input_rows; ++i)
                UNROLL for (int j = 0; j < 3; ++j)
                    values[i][j] = input.load_beside(window.offset + channel + i * geometry.horizontal.input, j, geometry.reads(window, i, j));
            u32 top = geometry.output.of(image, y * Rows, x);
            T own[Rows];
            UNROLL for (int row = 0; row < Rows; ++row)
                own[row] = slopes.template load<1>(top + row * size.width, y * Rows + row < size.height)[0];
            UNROLL for (int row = 0; row < Rows; ++row) {
                // A row that overhangs still meets inputs, and zero times one of them may be NaN.
                if (row > 0 && y * Rows + row >= size.height) break;
                UNROLL for (int tap = 0; tap < 9; ++tap) sums[tap] += f32(own[row]) * f32(values[row * Stride + tap / 3][tap % 3]);
            }
        }
    }

    // The same for a larger square filter, whose inputs are loaded a column at a time.
    template <int Side, int Rows, int Stride> DEVICE void add_columns(const Schedule& schedule, PlaneSize size) {
        static_assert(Side * Side == Count);
        constexpr int input_rows = (Rows - 1) * Stride + Side;
        u32 channel = work.first_pixel / Count * geometry.input_plane;
        NO_UNROLL for (u32 strip = schedule.begin() + thread_index(); strip < schedule.end(); strip += DIRECT_THREADS) {
            Window window = geometry.window(strip);
            auto [image, position] = geometry.output_plane.divide(strip);
            auto [y, x] = geometry.output_width.divide(position);
            u32 top = geometry.output.of(image, y * Rows, x), rows = size.height - y * Rows;
            T own[Rows], values[2][input_rows];
            UNROLL for (u32 row = 0; row < Rows; ++row) own[row] = slopes.template load<1>(top + row * size.width, row < rows)[0];
            auto fetch = [&](int j) INLINE {
                // Or LLVM holds a mask and an offset for every input.
                keep_in_register(window.offset);
                spare_scalar_registers(window.top);
                UNROLL for (int i = 0; i < input_rows; ++i)
                    values[j % 2][i] = input.load_beside(window.offset + channel + i * geometry.horizontal.input, j, geometry.reads(window, i, j));
            };
            fetch(0);
            UNROLL for (int j = 0; j < Side; ++j) {
                if (j + 1 < Side) fetch(j + 1);
                keep_order();
                UNROLL for (u32 row = 0; row < Rows; ++row) {
                    if (row > 0 && row >= rows) break;
                    UNROLL for (int i = 0; i < Side; ++i) sums[i * Side + j] += f32(own[row]) * f32(values[j % 2][row * Stride + i]);
                }
                keep_order();
            }
        }
    }

    DEVICE void store(T* gradient, f32* partials, const Schedule& schedule) const {
        SHARED f32 posted[Count][DIRECT_THREADS + 1];
        UNROLL for (int i = 0; i < Count; ++i) posted[i][thread_index()] = sums[i];
        barrier();
        u32 column = work.first_pixel + thread_index();
        if (thread_index() >= Count || column >= geometry.reduction) return;
        f32 sum = 0;
        for (int thread = 0; thread < DIRECT_THREADS; ++thread) sum += posted[thread_index()][thread];
        schedule.with_destination(gradient, partials, [&]<class Output>(Output* destination) INLINE {
            destination[geometry.filter_weights(work.group, work.first_filter) + column] = narrow<Output>(sum);
        });
    }
};
