// Maxima of images in windows of 2x2 or 3x3 with a stride of 2, which are those of nearly all networks.
//
// A thread takes one column of a strip of `HALVING_ROWS` rows of outputs, and loads all that it needs before it
// waits for any. The shape's result counts those strips as its rows. The results are those of pool.hip's loops.
#pragma once
#include "shape.h"

// The first of equal maxima wins, or the last NaN.
struct Maximum {
    f32 value;
    u32 source;

    DEVICE void meet(Maximum later) {
        bool is_beaten = (later.value > value) | (later.value != later.value);
        value = is_beaten ? later.value : value;
        source = is_beaten ? later.source : source;
    }
};

// A tap in the padding repeats the nearest input, which is in its window too.
DEVICE u32 nearest_input(const PoolAxis& axis, u32 position) {
    return least(greatest(position, axis.padding) - axis.padding, axis.input - 1);
}

template <int Taps, class T> DEVICE void halve(const T* input, T* output, u32* sources, const PoolShape& shape, const Place& own) {
    const PoolAxis &rows = shape.axes[1], &columns = shape.axes[2];
    constexpr int lines = 2 * HALVING_ROWS + Taps - 2;
    u32 first_row = own.y * HALVING_ROWS, start = own.volume * shape.input_volume();
    auto place = [&](int line, int tap) INLINE {
        return nearest_input(rows, 2 * first_row + line) * columns.input + nearest_input(columns, 2 * own.x + tap);
    };
    T values[lines][Taps];
    UNROLL for (int line = 0; line < lines; ++line)
        UNROLL for (int tap = 0; tap < Taps; ++tap) values[line][tap] = input[start + place(line, tap)];
    keep_order();

    Maximum of_line[lines];
    UNROLL for (int line = 0; line < lines; ++line) {
        of_line[line] = {f32(values[line][0]), place(line, 0)};
        UNROLL for (int tap = 1; tap < Taps; ++tap) of_line[line].meet({f32(values[line][tap]), place(line, tap)});
    }
    UNROLL for (u32 row = 0; row < HALVING_ROWS; ++row) {
        if (first_row + row >= rows.output) break;
        Maximum maximum = of_line[2 * row];
        UNROLL for (int tap = 1; tap < Taps; ++tap) maximum.meet(of_line[2 * row + tap]);
        u32 at = (own.volume * rows.output + first_row + row) * columns.output + own.x;
        if (output) output[at] = narrow<T>(maximum.value);
        if (sources) sources[at] = maximum.source;
    }
}

// A thread has a column of the inputs that lie under a strip. A position before the first wraps around, and so is
// past the last.
template <int Taps, class T>
DEVICE void halving_gradient(const u32* sources, const T* dy, T* dx, const PoolShape& shape, const Place& own) {
    const PoolAxis &rows = shape.axes[1], &columns = shape.axes[2];
    // Along each axis, an even position is also under so many earlier windows.
    constexpr int earlier = Taps - 2, lines = HALVING_ROWS + earlier;
    u32 first_row = own.y * HALVING_ROWS, position = own.x + columns.padding;
    u32 chosen[lines][1 + earlier];
    T slopes[lines][1 + earlier];
    UNROLL for (int line = 0; line < lines; ++line) {
        UNROLL for (int i = 0; i <= earlier; ++i) {
            u32 y = first_row + line - earlier, x = position / 2 + i - earlier;
            bool is_over = (y < rows.output) & (x < columns.output) & (i == earlier || position % 2 == 0);
            u32 at = (own.volume * rows.output + least(y, rows.output - 1)) * columns.output + least(x, columns.output - 1);
            chosen[line][i] = sources[at] | (is_over ? 0 : ~0u);
            slopes[line][i] = dy[at];
        }
    }
    UNROLL for (int row = 0; row < 2 * HALVING_ROWS; ++row) {
        u32 y = 2 * first_row + row - rows.padding, place = y * columns.input + own.x;
        f32 sum = 0;
        UNROLL for (int line = row / 2 + row % 2 * earlier; line <= row / 2 + earlier; ++line)
            UNROLL for (int i = 0; i <= earlier; ++i) sum += chosen[line][i] == place ? f32(slopes[line][i]) : 0;
        keep_in_register(sum); // or its loads move into the branch
        if (y < rows.input) dx[own.volume * shape.input_volume() + place] = narrow<T>(sum);
    }
}
