// Turns the sums of an unfused Winograd convolution into its results, under ../winograd/guard.h.
#pragma once
#include "../winograd/guard.h"
#include "peaks.h"

// The peaks of the two operands' lines that meet in one thread's sums.
struct OperandPeaks {
    Shares row;
    Shares column;

    DEVICE f32 product() const { return row.highest() * column.highest(); }
};

// What the error of a result is in proportion to, given the largest of its sums and the product of the peaks. It has up
// to 25 sums in it, and the transforms make a product up to a few times larger.
DEVICE f32 cautious_scale(f32 sum, f32 product) { return 3 * largest(sum, 4 * product); }

// The same with no outlier. Trained layers have peaks that seldom meet, so those count in full only where
// the sums are so much smaller that large products may have cancelled.
DEVICE f32 usual_scale(f32 sum, f32 product) {
    return 1.5f * largest(sum, product * __builtin_fminf(largest(0.25f * product * reciprocal(sum), 1.0f), 8));
}

// The results of one thread, with the largest of their sums by its weight in a result.
template <int Rows, int Columns, int Most> struct Results {
    using Down = ToResults<Rows, Most>;
    using Across = ToResults<Columns, Most>;
    static constexpr int count = Down::size * Across::size;

    Grid<Down::size, Across::size> grid;
    f32 largest_sum = 0;

    DEVICE Results(const Grid<Rows, Columns>& sums, Down down, Across across) : grid(transformed(sums, down, across)) {
        UNROLL for (int i = 0; i < Rows; ++i) {
            f32 in_row = 0;
            UNROLL for (int j = 0; j < Columns; ++j) in_row = largest(in_row, across.weight_of(j) * sums.at[i][j]);
            largest_sum = largest(largest_sum, down.weight_of(i) * in_row);
        }
    }

    DEVICE f32 at(int index) const { return grid.at[index / Across::size][index % Across::size]; }

    DEVICE bool are_finite() const {
        f32 zero = 0;
        UNROLL for (int i = 0; i < count; ++i) zero += 0 * at(i);
        return zero == 0;
    }

    // As `enough_for`.
    DEVICE f32 enough(f32 roundings, f32 scale) const { return are_finite() ? 0x1p-14f * (roundings + 8) * scale : __builtin_nanf(""); }

    DEVICE Doubts<u32> doubts(u32 candidates, f32 enough) const {
        UNROLL for (int i = 0; i < count; ++i) candidates &= magnitude(at(i)) >= enough ? ~(1 << i) : ~0;
        return {candidates, enough};
    }
};

// The terms of one output. A step is one channel, of which up to 3x3 taps are loaded together.
template <int Rows, int Columns, class T> struct UnfusedOutputTerms {
    const UnfusedShape& shape;
    const T* input;
    const T* weights;
    u32 filter;
    Spot output;

    DEVICE void add_step(PlainSum& sum, u32 step) const {
        constexpr u32 height = least(Rows, 3), width = least(Columns, 3);
        const Cut &vertical = shape.vertical, &horizontal = shape.horizontal;
        NO_UNROLL for (Spot tap = {step, 0, 0}; tap.y < vertical.filter; tap.y += height)
            NO_UNROLL for (tap.x = 0; tap.x < horizontal.filter; tap.x += width) {
                Spot source = shape.source(output, tap);
                u32 down = vertical.dilation.value, across = horizontal.dilation.value;
                Lattice<height, width> taps = {shape.weight_offset(filter, tap), shape.weights.row, shape.weights.column,
                                               {tap.y, 1, vertical.filter, height}, {tap.x, 1, horizontal.filter, width}};
                Lattice<height, width> window = {shape.input_offset(source), down * horizontal.input, across,
                                                 {source.y, down, vertical.input, height}, {source.x, across, horizontal.input, width}};
                u32 inside = taps.bits() & window.bits(), terms = shape.skips_padding ? inside : taps.bits();
                T factors[height * width][2];
                UNROLL for (u32 i = 0; i < height * width; ++i) {
                    // Or LLVM holds every mask and offset at once.
                    keep_in_register(inside), keep_in_register(terms), keep_in_register(taps.row_step), keep_in_register(window.row_step);
                    factors[i][0] = Global<T>(weights).template load<1>(taps.offset_of(i / width, i % width), terms >> i & 1)[0];
                    factors[i][1] = Global<T>(input).template load<1>(window.offset_of(i / width, i % width), inside >> i & 1)[0];
                }
                UNROLL for (auto& pair : factors) sum.add(pair[0], pair[1]);
            }
    }
};

// Rows are filters, and columns are blocks. With `wide_stores`, a block's rows are whole, aligned runs of four.
template <int Rows, int Columns, class T>
DEVICE void finish_outputs(const T* input, const T* weights, const f32* sums, const Epilogue<T>& epilogue, T* output,
                           const UnfusedShape& argument, const Cell& cell, auto read_peaks, bool wide_stores) {
    auto loaded = cell.load<Rows, Columns>(sums);
    f32 assured = cell.load(sums, Rows * Columns);
    u32 filter = argument.group() * argument.group_filters + cell.row;
    f32 bias = Global<T>(epilogue.bias).template load<1>(filter, epilogue.bias != nullptr && cell.exists)[0];
    OperandPeaks peaks = read_peaks();
    f32 product = peaks.product();
    u32 has_outlier = holds_outlier(peaks.row) || holds_outlier(peaks.column);
    // Or LLVM holds all sixteen shares until the end.
    keep_in_register(product);
    keep_in_register(has_outlier);
    Results<Rows, Columns, 4> results(loaded, {argument.vertical.outputs}, {argument.horizontal.outputs});
    f32 sum = results.largest_sum, roundings = roundings_of(argument.strands, has_outlier, sum, 4 * product);
    f32 enough = results.enough(roundings, has_outlier ? cautious_scale(sum, product) : usual_scale(sum, product));

    constexpr int width = most_outputs(Columns);
    auto places = argument.outputs<Rows, Columns>(cell.row, cell.column);
    u32 existing = places.bits(), offsets[results.count];
    Doubts<u32> doubts;
    if (!(assured >= enough)) doubts = results.doubts(existing, enough);
    keep_in_register(doubts.bits);
    keep_in_register(existing);

    f32 values[results.count];
    UNROLL for (int i = 0; i < results.count; ++i) values[i] = results.at(i) + bias, offsets[i] = places.offset_of(i / width, i % width);
    if (width == 4 && wide_stores) {
        Vector<f32, width> rows[results.count / width];
        UNROLL for (int i = 0; i < results.count; ++i) rows[i / width][i % width] = values[i];
        if (epilogue.residual) {
            UNROLL for (int i = 0; i < results.count; i += width)
                rows[i / width] += convert<f32>(Global<T>(epilogue.residual).template load<width>(offsets[i], existing >> i & 1));
        }
        UNROLL for (int i = 0; i < results.count; ++i) rows[i / width][i % width] = epilogue.activate(rows[i / width][i % width]);
        UNROLL for (int i = 0; i < results.count; i += width) Global<T>(output).store(offsets[i], convert<T>(rows[i / width]), existing >> i & 1);
    } else {
        epilogue.finish(output, offsets, values, existing);
    }

    if (!crew_votes(doubts.bits)) return;
    UnfusedShape shape = first_argument_again(argument);
    auto output_of = [&](u32 member, u32 bit) INLINE {
        Spot first = shape.block(cell.column / 32 * 32 + member);
        return Spot{first.plane, first.y + bit / width * shape.vertical.dilation.value, first.x + bit % width * shape.horizontal.dilation.value};
    };
    auto terms_of = [&](u32 member, u32 bit) INLINE { return UnfusedOutputTerms<Rows, Columns, T>{shape, input, weights, cell.row, output_of(member, bit)}; };
    doubts.settle<true>(0, shape.group_channels, terms_of, [&](u32 bit, f32 plain) INLINE {
        epilogue.finish(output, shape.output_offset(cell.row, output_of(cell.column % 32, bit)), plain + bias, true);
    });
}

// The terms of one weight's gradient. A step is one block.
template <class T> struct UnfusedGradientTerms {
    const UnfusedShape& shape;
    const T* input;
    const T* slopes;
    u32 filter;
    Spot tap;

    DEVICE void add_step(PlainSum& sum, u32 step) const {
        const Cut &vertical = shape.vertical, &horizontal = shape.horizontal;
        Spot first = shape.block(step), at = first;
        NO_UNROLL for (u32 i = 0; i < vertical.outputs && at.y < vertical.output; ++i, at.y += vertical.dilation.value) {
            at.x = first.x;
            NO_UNROLL for (u32 j = 0; j < horizontal.outputs && at.x < horizontal.output; ++j, at.x += horizontal.dilation.value) {
                Spot source = shape.source(at, tap);
                sum.add(Global<T>(slopes).template load<1>(shape.output_offset(filter, at))[0],
                        Global<T>(input).template load<1>(shape.input_offset(source), shape.is_inside(source))[0]);
            }
        }
    }
};

// Rows are filters, and columns are strands. If there are `partials`, the gradient goes there in f32.
template <int Rows, int Columns, class T>
DEVICE void finish_weights(const T* input, const T* slopes, const f32* sums, T* gradient, f32* partials,
                           const UnfusedShape& argument, const Cell& cell, auto read_peaks) {
    OperandPeaks peaks = read_peaks();
    Results<Rows, Columns, 5> results(cell.load<Rows, Columns>(sums), {argument.vertical.taps}, {argument.horizontal.taps});
    auto with_destination = [&](auto store) INLINE {
        if constexpr (__is_same(T, f32)) store(partials ? partials : gradient);
        else if (partials) store(partials);
        else store(gradient);
    };

    constexpr int width = most_taps(Columns);
    auto places = argument.taps<Rows, Columns>(cell.row, cell.column);
    u32 existing = places.bits();
    with_destination([&]<class Output>(Output* destination) INLINE {
        UNROLL for (int i = 0; i < results.count; ++i) {
            keep_in_register(existing);
            Global<Output>(destination).template store<1>(places.offset_of(i / width, i % width), narrow<Output>(results.at(i)), existing >> i & 1);
        }
    });

    bool is_guarded = !results.are_finite() || has_extreme(peaks.row, extreme_slope_ratio) || has_extreme(peaks.column, extreme_input_ratio);
    if (!crew_votes(existing && is_guarded)) return;
    Doubts<u32> doubts = results.doubts(is_guarded ? existing : 0, results.enough(argument.blocks, cautious_scale(results.largest_sum, peaks.product())));

    UnfusedShape shape = first_argument_again(argument);
    auto tap_of = [&](u32 member, u32 bit) INLINE {
        Spot first = shape.strand(cell.column / 32 * 32 + member);
        return Spot{first.plane, first.y + bit / width, first.x + bit % width};
    };
    auto terms_of = [&](u32 member, u32 bit) INLINE { return UnfusedGradientTerms<T>{shape, input, slopes, cell.row, tap_of(member, bit)}; };
    doubts.settle<true>(0, shape.blocks, terms_of, [&](u32 bit, f32 sum) INLINE {
        with_destination([&]<class Output>(Output* destination) INLINE {
            destination[shape.weight_offset(cell.row, tap_of(cell.column % 32, bit))] = narrow<Output>(sum);
        });
    });
}
