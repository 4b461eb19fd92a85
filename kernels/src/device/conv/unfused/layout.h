// How an unfused Winograd convolution is cut up, and where its matrices lie.
//
// The outputs are cut into blocks, and a long filter into pieces. A strand is one piece of one channel.
// Each point has a matrix for each group. A workgroup takes 8 rows by 32 columns of them all, so a crew
// is a row. Grid x counts those, and grid y the groups. Every buffer is under 2 GiB.
#pragma once
#include "../geometry.h"
#include "points.h"

// One spatial direction.
struct Cut {
    FIELDS_OF_Cut

    // With dilation, a block's outputs are that far apart.
    DEVICE u32 first_output(u32 block) const {
        auto [run, phase] = dilation.divide(block);
        return run * outputs * dilation.value + phase;
    }

    DEVICE u32 input_under(u32 output, u32 tap) const { return output + tap * dilation.value - padding; }
};

// A place in one plane of a tensor.
struct Spot {
    u32 plane;
    u32 y;
    u32 x;
};

// Which of a line's first N elements exist.
template <int N> struct Existing {
    bool has[N];

    // Positions before 0 have wrapped around.
    DEVICE Existing(u32 first, u32 step, u32 end, u32 most, bool any = true) {
        UNROLL for (u32 i = 0; i < N; ++i) has[i] = any && i < most && first + i * step < end;
    }
};

// Some elements of a plane, which are evenly spaced.
template <int Rows, int Columns> struct Lattice {
    u32 offset;
    u32 row_step;
    u32 column_step;
    Existing<Rows> rows;
    Existing<Columns> columns;

    DEVICE bool has(int i, int j) const { return rows.has[i] && columns.has[j]; }
    DEVICE u32 offset_of(u32 i, u32 j) const { return offset + i * row_step + j * column_step; }

    template <class T> DEVICE Grid<Rows, Columns> load(const T* base) const {
        Global<T> tensor(base);
        T stored[Rows][Columns];
        UNROLL for (int i = 0; i < Rows; ++i)
            UNROLL for (int j = 0; j < Columns; ++j) stored[i][j] = tensor.template load<1>(offset_of(i, j), has(i, j))[0];
        keep_order();
        Grid<Rows, Columns> values;
        UNROLL for (int i = 0; i < Rows * Columns; ++i) values.at[i / Columns][i % Columns] = stored[i / Columns][i % Columns];
        return values;
    }

    // A bit for each element that exists, row by row.
    DEVICE u32 bits() const {
        u32 row = 0, all = 0;
        UNROLL for (int j = 0; j < Columns; ++j) row |= columns.has[j] << j;
        UNROLL for (int i = 0; i < Rows; ++i) all |= rows.has[i] ? row << i * Columns : 0;
        return all;
    }
};

constexpr int most_outputs(int points) { return points == 1 ? 1 : 4; }
constexpr int most_taps(int points) { return points == 1 ? 1 : 5; }

struct WeightSteps {
    FIELDS_OF_WeightSteps
};

struct UnfusedShape {
    FIELDS_OF_UnfusedShape

    DEVICE static u32 group() { return block_index_y(); }

    // The image and the first output of this launch's block `index`.
    DEVICE Spot block(u32 index) const {
        auto [rest, across] = horizontal.blocks.divide(first_block + index);
        auto [image, down] = vertical.blocks.divide(rest);
        return {image, vertical.first_output(down), horizontal.first_output(across)};
    }

    // The channel and the first tap.
    DEVICE Spot strand(u32 index) const {
        auto [rest, across] = horizontal.pieces.divide(index);
        auto [channel, down] = vertical.pieces.divide(rest);
        return {channel, down * vertical.taps, across * horizontal.taps};
    }

    // Of the input that a tap meets at an output, which may be outside the image.
    DEVICE Spot source(Spot output, Spot tap) const {
        u32 plane = output.plane * channels + group() * group_channels + tap.plane;
        return {plane, vertical.input_under(output.y, tap.y), horizontal.input_under(output.x, tap.x)};
    }

    DEVICE bool is_inside(Spot input) const { return input.y < vertical.input && input.x < horizontal.input; }
    DEVICE u32 input_offset(Spot input) const { return (input.plane * vertical.input + input.y) * horizontal.input + input.x; }

    DEVICE u32 output_offset(u32 filter, Spot at) const {
        return output.of(at.plane, at.y, at.x) + (group() * group_filters + filter) * output.filter;
    }

    DEVICE u32 weight_offset(u32 filter, Spot tap) const {
        return weights.origin + group() * weights.group + filter * weights.filter + tap.plane * weights.channel + tap.y * weights.row + tap.x * weights.column;
    }

    // Each of these has no elements if its strand or block is past the last.
    template <int Rows, int Columns> DEVICE Lattice<Rows, Columns> window(u32 strand_index, u32 block_index) const {
        Spot first = source(block(block_index), strand(strand_index));
        u32 down = vertical.dilation.value, across = horizontal.dilation.value;
        bool exists = strand_index < strands && block_index < blocks;
        return {input_offset(first), down * horizontal.input, across, {first.y, down, vertical.input, Rows, exists}, {first.x, across, horizontal.input, Columns}};
    }

    template <int Rows, int Columns> DEVICE auto outputs(u32 filter, u32 block_index) const {
        Spot first = block(block_index);
        u32 down = vertical.dilation.value, across = horizontal.dilation.value;
        return Lattice<most_outputs(Rows), most_outputs(Columns)>{
            output_offset(filter, first), down * output.row, across * output.column,
            {first.y, down, vertical.output, vertical.outputs, filter < group_filters && block_index < blocks},
            {first.x, across, horizontal.output, horizontal.outputs}};
    }

    template <int Rows, int Columns> DEVICE auto taps(u32 filter, u32 strand_index) const {
        Spot first = strand(strand_index);
        return Lattice<most_taps(Rows), most_taps(Columns)>{
            weight_offset(filter, first), weights.row, weights.column,
            {first.y, 1, vertical.filter, vertical.taps, filter < group_filters && strand_index < strands},
            {first.x, 1, horizontal.filter, horizontal.taps}};
    }
};

// One thread's element of each point's matrix.
struct Cell {
    u32 row;
    u32 column;
    u32 offset;
    u32 point_step;
    bool exists;

    template <int Rows, int Columns> DEVICE void store(f32* base, const Grid<Rows, Columns>& values) const {
        UNROLL for (int point = 0; point < Rows * Columns; ++point) store(base, point, values.at[point / Columns][point % Columns]);
    }

    template <int Rows, int Columns> DEVICE Grid<Rows, Columns> load(const f32* base) const {
        Grid<Rows, Columns> values;
        UNROLL for (int point = 0; point < Rows * Columns; ++point) values.at[point / Columns][point % Columns] = load(base, point);
        return values;
    }

    DEVICE void store(f32* base, int point, f32 value) const { Global<f32>(base).store<1>(offset + point * point_step, value, exists); }
    DEVICE f32 load(const f32* base, int point) const { return Global<f32>(base).load<1>(offset + point * point_step, exists)[0]; }
};

struct PointMatrices {
    FIELDS_OF_PointMatrices

    DEVICE Cell cell() const {
        auto [down, across] = column_tiles.divide(block_index());
        u32 row = down * UNFUSED_ROWS + thread_index() / 32, column = across * 32 + thread_index() % 32;
        u32 offset = (UnfusedShape::group() * rows + row) * columns + column;
        return {row, column, offset, point_step, row < rows && column < columns};
    }
};
