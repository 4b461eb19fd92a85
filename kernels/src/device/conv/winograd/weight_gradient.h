// The gradient of a 3x3 convolution's weights by Winograd's method. Layout and index limits:
// ../geometry.h and blocks.h.
//
// Rows are filters, columns are channels, and the reduction runs over blocks. The grid is that of
// each_float/conv_weights.hip.
#pragma once
#include "blocks.h"

// One plane of the input (N = 4) or of the output's gradient (N = 2). Past the last it repeats that.
template <class T, int N> struct PlaneLoader {
    static constexpr Neighbours neighbours = Neighbours::terms;
    const ConvGeometry& geometry;
    PlaneSize size;
    Global<T> tensor;
    u32 start;
    T values[N][N];
    Peak peak;

    DEVICE PlaneLoader(const T* base, const ConvGeometry& geometry, PlaneSize size, u32 first, u32 planes, u32 plane)
        : geometry(geometry), size(size), tensor(base), start(least(first + line_of(neighbours), planes - 1) * plane) {}

    DEVICE void fetch(u32 k) {
        Block block(geometry, size, k + term_of(neighbours));
        if constexpr (N == 4) block.input_patch<4>(geometry).load(values, tensor, start, geometry.horizontal.input);
        else block.output.load(values, tensor, start, size.width);
    }

    DEVICE Square<4> transformed() {
        using Transform = __type_pack_element<N == 4, FromSlopes, FromInput>;
        Square<4> square = transform<Transform>(values);
        // The slopes' largest is always in the centre.
        f32 centre = largest_of_centre(square);
        peak.note(N == 4 ? largest(centre, largest_of_sides(square)) : centre);
        return square;
    }
};

// The terms of one weight's gradient. A step is one block.
template <class T> struct GradientTerms {
    const ConvGeometry& geometry;
    PlaneSize size;
    Global<T> input;
    Global<T> slopes;
    u32 input_start;
    u32 slope_start;
    u32 tap;

    DEVICE void add_step(PlainSum& sum, u32 step) const {
        Block block(geometry, size, step);
        Patch<2> outputs = block.output, inputs = block.input_patch<2>(geometry, tap / 3, tap % 3);
        // An output that overhangs has no terms, whatever inputs it would meet.
        inputs.rows[1] &= outputs.rows[1];
        inputs.columns[1] &= outputs.columns[1];
        T values[2][2], factors[2][2];
        inputs.load(values, input, input_start, geometry.horizontal.input);
        outputs.load(factors, slopes, slope_start, size.width);
        UNROLL for (int i = 0; i < 4; ++i) sum.add(values[i / 2][i % 2], factors[i / 2][i % 2]);
    }
};

template <class T>
DEVICE void winograd_weight_gradient(const T* input, const T* slopes, T* gradient, f32* partials,
                                     const ConvGeometry& geometry, const Schedule& schedule, PlaneSize size) {
    Work work = geometry.work(WinogradTile::side, WinogradTile::side);
    PlaneLoader<T, 2> a(slopes + geometry.group_output(work.group), geometry, size, work.first_filter,
                        geometry.group_filters, geometry.output.filter);
    PlaneLoader<T, 4> b(input + geometry.group_input(work.group), geometry, size, work.first_pixel,
                        geometry.group_channels, geometry.input_plane);
    WinogradTile tile;
    tile.accumulate(a, b, schedule);

    tile.post({a.peak.size, b.peak.size}, {a.neighbours, b.neighbours});
    Shares slope_peaks = tile.shares(0), input_peaks = tile.shares(1);
    f32 largest_slope = slope_peaks.highest(), largest_input = input_peaks.highest();
    u32 blocks = schedule.end() - schedule.begin();
    u32 guarded_rows = crew_votes(has_extreme(slope_peaks, extreme_slope_ratio));
    // In a single step, one extreme value may be in every thread's block.
    if (has_extreme(input_peaks, extreme_input_ratio) || blocks <= WinogradTile::depth) guarded_rows = ~0u;

    u32 channel = work.first_pixel + tile.column();
    auto with_taps = [&](u32 filter, auto store) INLINE {
        schedule.with_destination(gradient, partials, [&](auto* destination) INLINE {
            store(destination + (geometry.filter_weights(work.group, filter) + 9 * channel));
        });
    };
    Doubts<u64> doubts;
    tile.for_each_row([&](u32 index, const Square<4>& sums) INLINE {
        u32 row = tile.row(index), filter = work.first_filter + row;
        f32 largest_product = from_member(largest_slope, row) * largest_input;
        if (filter >= geometry.group_filters || channel >= geometry.group_channels) return;
        Square<3> taps = transform<ToTaps>(sums.at);
        with_taps(filter, [&]<class Output>(Output* first) INLINE {
            UNROLL for (int tap = 0; tap < 9; ++tap) first[tap] = narrow<Output>(taps.at[tap / 3][tap % 3]);
        });
        // A NaN passes the peaks by.
        f32 zero = enough_for(taps, 0, 0);
        if (zero == 0 && !(guarded_rows >> row & 1)) return;
        keep_in_register(zero); // or the rest runs unasked
        doubts.add(taps, enough_for(taps, scale_of(sums, largest_product) + zero, blocks), 0x1ff, 16 * index);
    });

    auto filter_of = [&](u32 bit) INLINE { return work.first_filter + tile.row(bit / 16); };
    auto terms_of = [&](u32 column, u32 bit) INLINE {
        u32 plane = (work.first_pixel + column) * geometry.input_plane, slope_plane = filter_of(bit) * geometry.output.filter;
        return GradientTerms<T>{geometry, size, b.tensor, a.tensor, plane, slope_plane, bit % 16};
    };
    doubts.settle(schedule.begin(), schedule.end(), terms_of, [&](u32 bit, f32 sum) INLINE {
        with_taps(filter_of(bit), [&]<class Output>(Output* first) INLINE { first[bit % 16] = narrow<Output>(sum); });
    });
}
