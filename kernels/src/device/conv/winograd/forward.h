// Forward convolution by Winograd's method, with every transform fused. Layout and index limits:
// ../geometry.h and blocks.h.
//
// Rows are filters, columns are blocks, and the reduction runs over a group's channels, which are a
// multiple of 8. The grid is that of ../implicit_gemm.h.
#pragma once
#include "loaders.h"

// Of a block whose four central inputs are zero in every channel, the outputs that meet no other input
// either. Sparse gradients have many, and their zeros are exact.
DEVICE u32 outputs_of_nothing(const Square<4>& sums) {
    auto& at = sums.at;
    u32 found = 0;
    UNROLL for (int output = 0; output < 4; ++output) {
        int i = output / 2 * 3, j = output % 2 * 3;
        found |= at[i][j] == 0 && at[i][1] == 0 && at[i][2] == 0 && at[1][j] == 0 && at[2][j] == 0 ? 1 << output : 0;
    }
    return found;
}

// The terms of one output. A step is one row of one channel's taps.
template <class T, Neighbours Loading> struct OutputTerms {
    const ConvGeometry& geometry;
    Global<T> weights;
    Global<T> input;
    u32 filter;
    Patch<3> window;

    DEVICE void add_step(PlainSum& sum, u32 step) const {
        u32 channel = step / 3, row = step % 3;
        u32 start = window.offset + channel * geometry.input_plane + row * geometry.horizontal.input;
        bool has_row = row == 0 ? window.rows[0] : row == 1 ? window.rows[1] : window.rows[2];
        UNROLL for (int j = 0; j < 3; ++j) {
            bool is_inside = has_row && window.columns[j];
            u32 offset = TapLoader<T, Loading>::offset_of(geometry, filter, 3 * step + j);
            sum.add(weights.template load<1>(offset, is_inside || !geometry.skips_padding)[0], input.load_beside(start, j, is_inside));
        }
    }
};

// How many roundings the sums of this thread's results may have gathered.
struct Roundings {
    f32 additions;
    u32 rows_with_outliers;

    DEVICE Roundings(const Schedule& schedule, const Shares& weights, f32 largest_input, const Shares& inputs)
        : additions(schedule.end() - schedule.begin()), rows_with_outliers(crew_votes(holds_outlier(weights))) {
        if (largest_input > outlier_ratio * inputs.lowest()) rows_with_outliers = ~0u;
    }

    DEVICE f32 of(u32 row, f32 scale, f32 largest_product) const {
        return roundings_of(additions, rows_with_outliers >> row & 1, scale, largest_product);
    }
};

template <class T, Neighbours Weights>
DEVICE void winograd(const T* input, const T* weights, const Epilogue<T>& epilogue, T* output, f32* partials,
                     const ConvGeometry& argument, const Schedule& schedule, PlaneSize size) {
    Work work = argument.work(WinogradTile::side, WinogradTile::side);
    TapLoader<T, Weights> a(weights, argument, work);
    BlockLoader<T> b(input, argument, size, work);
    spare_scalar_registers(work.first_pixel);
    WinogradTile tile;
    tile.accumulate(a, b, schedule);

    tile.post({a.peak.size, b.centre_peak.size, b.side_peak.size, a.least_tap(), b.centre_sum()},
              {a.neighbours, b.neighbours, b.neighbours, a.neighbours, b.neighbours});
    Shares weight_peaks = tile.shares(0), side_peaks = tile.shares(2);
    f32 largest_weight = weight_peaks.highest(), largest_centre = tile.shares(1).highest();
    f32 largest_input = largest(largest_centre, side_peaks.highest());
    Roundings roundings(schedule, weight_peaks, largest_input, side_peaks);
    // Or LLVM holds all forty shares at once.
    keep_in_register(largest_weight);
    keep_in_register(largest_input);
    keep_in_register(roundings.rows_with_outliers);
    Shares least_taps = tile.shares(3), centre_sums = tile.shares(4);

    Patch<2> patch = Block(argument, size, work.first_pixel + tile.column()).output;
    u32 existing = 0;
    UNROLL for (int i = 0; i < 4; ++i) existing |= patch.has(i / 2, i % 2) << i;
    auto offset_of = [&](const ConvGeometry& geometry, u32 filter, u32 corner) INLINE {
        const Placement& steps = geometry.output;
        return geometry.group_output(work.group) + filter * steps.filter + patch.offset + corner / 2 * steps.row + corner % 2 * steps.column;
    };

    Doubts<u32> doubts;
    tile.for_each_row([&](u32 index, const Square<4>& sums) INLINE {
        u32 row = tile.row(index), filter = work.first_filter + row;
        u32 wanted = filter < argument.group_filters ? existing : 0;
        // Or LLVM holds the four masks throughout.
        keep_in_register(wanted);
        Square<2> outputs = transform<ToOutputs>(sums.at);
        f32 bias = argument.bias_of(epilogue.bias, work.group, filter), biased[4];
        u32 offsets[4];
        UNROLL for (int i = 0; i < 4; ++i) biased[i] = outputs.at[i / 2][i % 2] + bias, offsets[i] = offset_of(argument, filter, i);
        schedule.with_destination(output, partials, [&](auto* destination) INLINE { epilogue.finish(destination, offsets, biased, wanted); });

        f32 largest_product = from_member(largest_weight, row) * largest_input, scale = scale_of(sums, largest_product);
        f32 enough = enough_for(outputs, scale, roundings.of(row, scale, largest_product));
        if (!crew_votes(doubts.any_among(outputs, enough))) return;
        // All four outputs meet the central inputs, so the last step's operands vouch for most without a load.
        f32 assured = 0;
        UNROLL for (int term = 0; term < tile.depth; ++term) assured += from_member(least_taps.of(term), row) * centre_sums.of(term);
        if (assured >= enough || !doubts.any_among(outputs, enough)) return;
        // Or LLVM does the rest for every result, to save the branch.
        keep_in_register(enough);
        if (largest_centre == 0 && enough == enough) wanted &= ~outputs_of_nothing(sums);
        doubts.add(outputs, enough, wanted, 4 * index);
    });
    if (!crew_votes(doubts.bits)) return;

    ConvGeometry geometry = first_argument_again(argument);
    auto filter_of = [&](u32 bit) INLINE { return work.first_filter + tile.row(bit / 4); };
    auto terms_of = [&](u32 column, u32 bit) INLINE {
        Patch<3> window = Block(geometry, size, work.first_pixel + column).input_patch<3>(geometry, bit / 2 % 2, bit % 2);
        return OutputTerms<T, Weights>{geometry, a.weights, b.input, filter_of(bit), window};
    };
    doubts.settle(3 * schedule.begin(), 3 * schedule.end(), terms_of, [&](u32 bit, f32 sum) INLINE {
        sum += geometry.bias_of(epilogue.bias, work.group, filter_of(bit));
        u32 offset = offset_of(geometry, filter_of(bit), bit % 4);
        schedule.with_destination(output, partials, [&](auto* destination) INLINE { epilogue.finish(destination, offset, sum, true); });
    });
}
