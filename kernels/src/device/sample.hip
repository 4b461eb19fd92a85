// Reads dense f32 planes between their pixels, for grid sampling and deformable convolution.
//
// The input is [samples, channels, pixels], and the output [samples, channels, points]. A first kernel
// gives each point its taps, which all channels share. A tap has a place, which counts the pixels of all
// samples, and four coefficients: its weight, and that weight's slopes along the height, the width and the
// mask. Tables are [taps, all points]. The input's gradient takes the taps sorted by place, so it needs no
// atomics. A thread makes one element or one point. Indices are below 2^31. No LDS.
#include "arithmetic.h"

enum class GridFilter : u32 { VARIANTS_OF_GridFilter };
enum class GridEdge : u32 { VARIANTS_OF_GridEdge };

constexpr u32 outside = ~0u;

DEVICE u32 own_index() { return block_index() * PLAIN_THREADS + thread_index(); }

// A point's taps along one axis.
struct Line {
    f32 positions[4];
    f32 weights[4];
    f32 slopes[4];

    DEVICE static Line linear(f32 at, f32 slope) {
        f32 first = __builtin_floorf(at), t = at - first;
        return {{first, first + 1}, {1 - t, t}, {-slope, slope}};
    }

    DEVICE static Line cubic(f32 at, f32 slope) {
        constexpr f32 a = -0.75f;
        f32 second = __builtin_floorf(at), t = at - second, u = 1 - t;
        auto near = [](f32 x) INLINE { return ((a + 2) * x - (a + 3)) * x * x + 1; };
        auto near_slope = [](f32 x) INLINE { return (3 * (a + 2) * x - 2 * (a + 3)) * x; };
        return {{second - 1, second, second + 1, second + 2},
                {a * t * u * u, near(t), near(u), a * u * t * t},
                {slope * a * u * (u - 2 * t), slope * near_slope(t), -slope * near_slope(u), slope * a * t * (2 * u - t)}};
    }
};

struct SampleShape {
    FIELDS_OF_SampleShape

    DEVICE u32 taps() const { return side * side; }

    // A place is always within its sample or `outside`, whatever the data.
    DEVICE void write_taps(u32 point, const Line& down, const Line& across, f32 mask, u32* places, f32* coefficients) const {
        auto inside = [](f32 at, u32 length) INLINE { return at >= 0 && at < f32(length); };
        u32 start = points.divide(point).quotient * pixels.value, set = taps() * all_points.value;
        UNROLL for (u32 i = 0; i < 4; ++i) {
            UNROLL for (u32 j = 0; j < 4; ++j) {
                if (i >= side || j >= side) continue;
                f32 y = down.positions[i], x = across.positions[j], weight = down.weights[i] * across.weights[j];
                u32 at = (i * side + j) * all_points.value + point;
                places[at] = inside(y, size[0]) && inside(x, size[1]) ? start + u32(y) * size[1] + u32(x) : outside;
                coefficients[at] = mask * weight;
                if (!has_slopes) continue;
                coefficients[at + set] = mask * down.slopes[i] * across.weights[j];
                coefficients[at + 2 * set] = mask * down.weights[i] * across.slopes[j];
                coefficients[at + 3 * set] = weight;
            }
        }
    }

    // From a place to its pixel in one channel of the input.
    DEVICE u32 shift(u32 sample, u32 channel) const { return (sample * (channels.value - 1) + channel) * pixels.value; }
};

struct GridRules {
    FIELDS_OF_GridRules

    // Moves a position into the axis, and changes `slope` to match. A NaN becomes 0.
    DEVICE f32 fold(f32 at, f32 length, f32& slope) const {
        if (GridEdge(edge) == GridEdge::Zeros) return at;
        if (GridEdge(edge) == GridEdge::Reflection) {
            f32 low = aligns_corners ? 0 : -0.5f, period = 2 * (aligns_corners ? length - 1 : length);
            f32 phase = at - low - period * __builtin_rintf((at - low) / period);
            at = low + magnitude(phase);
            slope = phase < 0 ? -slope : slope;
        }
        if (!(at > 0 && at < length - 1)) slope = 0;
        return least(greatest(at, 0.f), length - 1);
    }

    // For a coordinate from -1 to 1.
    DEVICE Line line(f32 coordinate, f32 length) const {
        f32 slope = (aligns_corners ? length - 1 : length) / 2, at = (coordinate + 1) * slope;
        // A multiply-add would round ties otherwise on some cards.
        keep_in_register(at);
        at -= aligns_corners ? 0 : 0.5f;
        if (GridFilter(filter) == GridFilter::Cubic) {
            Line line = Line::cubic(at, slope);
            UNROLL for (f32& position : line.positions) position = __builtin_rintf(fold(position, length, slope));
            return line;
        }
        at = fold(at, length, slope);
        return GridFilter(filter) == GridFilter::Linear ? Line::linear(at, slope) : Line{{__builtin_rintf(at)}, {1}, {}};
    }
};

KERNEL(PLAIN_THREADS) grid_taps(const f32* __restrict grid, u32* __restrict places, f32* __restrict coefficients,
                                GridRules rules, SampleShape shape) {
    u32 point = own_index();
    if (point >= shape.all_points.value) return;
    Line down = rules.line(grid[2 * point + 1], shape.size[0]), across = rules.line(grid[2 * point], shape.size[1]);
    shape.write_taps(point, down, across, 1, places, coefficients);
}

// A sample is an offset group of an image, and its points are [filter taps, output pixels].
struct Deformation {
    FIELDS_OF_Deformation
};

KERNEL(PLAIN_THREADS) deformed_taps(const f32* __restrict offsets, const f32* __restrict mask, u32* __restrict places,
                                    f32* __restrict coefficients, Deformation conv, SampleShape shape) {
    u32 point = own_index();
    if (point >= shape.all_points.value) return;
    auto [plane, pixel] = conv.output_plane.divide(point);
    Division window = conv.output_width.divide(pixel), tap = conv.filter_width.divide(conv.filter_taps.divide(plane).remainder);
    const f32* pair = offsets + (2 * plane * conv.output_plane.value + pixel);
    auto line = [&](int axis, u32 window, u32 tap, f32 offset) INLINE {
        f32 at = f32(i32(window * conv.stride[axis] + tap * conv.dilation[axis] - conv.padding[axis])) + offset;
        // An infinite offset reads zeros.
        return Line::linear(magnitude(at) == infinity ? -2 : at, 1);
    };
    Line down = line(0, window.quotient, tap.quotient, pair[0]);
    Line across = line(1, window.remainder, tap.remainder, pair[conv.output_plane.value]);
    shape.write_taps(point, down, across, mask ? mask[point] : 1, places, coefficients);
}

KERNEL(PLAIN_THREADS) sample(const f32* __restrict x, const u32* __restrict places, const f32* __restrict weights,
                             f32* __restrict y, SampleShape shape) {
    u32 index = own_index();
    auto [plane, point] = shape.points.divide(index);
    auto [sample, channel] = shape.channels.divide(plane);
    if (sample >= shape.samples) return;
    f32 sum = 0;
    u32 at = sample * shape.points.value + point;
    NO_UNROLL for (u32 tap = 0; tap < shape.taps(); ++tap, at += shape.all_points.value)
        sum += weights[at] * (places[at] == outside ? 0 : x[places[at] + shape.shift(sample, channel)]);
    y[index] = sum;
}

struct SortedTap {
    u32 place;
    u32 tap;
};

// Finds where the taps of each place start, and where those of the last end.
KERNEL(PLAIN_THREADS) first_taps(const SortedTap* __restrict sorted, u32* __restrict firsts, SampleShape shape) {
    u32 place = own_index(), low = 0, high = shape.taps() * shape.all_points.value;
    if (place > shape.samples * shape.pixels.value) return;
    while (low < high) {
        u32 middle = (low + high) / 2;
        if (sorted[middle].place < place) low = middle + 1;
        else high = middle;
    }
    firsts[place] = low;
}

KERNEL(PLAIN_THREADS) sample_input_gradient(const f32* __restrict dy, const SortedTap* __restrict sorted,
                                            const u32* __restrict firsts, const f32* __restrict weights,
                                            f32* __restrict dx, SampleShape shape) {
    u32 index = own_index();
    auto [plane, pixel] = shape.pixels.divide(index);
    u32 sample = shape.channels.divide(plane).quotient, place = sample * shape.pixels.value + pixel;
    if (sample >= shape.samples) return;
    f32 sum = 0;
    NO_UNROLL for (u32 entry = firsts[place]; entry < firsts[place + 1]; ++entry) {
        u32 tap = sorted[entry].tap;
        sum += weights[tap] * dy[plane * shape.points.value + shape.points.divide(tap).remainder];
    }
    dx[index] = sum;
}

// Writes [3, all points]: the gradients of the positions along the height and the width, and of the mask.
KERNEL(PLAIN_THREADS) sample_point_gradient(const f32* __restrict x, const f32* __restrict dy, const u32* __restrict places,
                                            const f32* __restrict coefficients, f32* __restrict gradients, SampleShape shape) {
    u32 index = own_index(), count = shape.all_points.value, set = shape.taps() * count;
    if (index >= count) return;
    auto [sample, point] = shape.points.divide(index);
    f32 sums[3] = {};
    NO_UNROLL for (u32 at = index; at < set; at += count) {
        u32 place = places[at], channels = place == outside ? 0 : shape.channels.value;
        f32 product = 0;
        for (u32 channel = 0; channel < channels; ++channel)
            product += x[place + shape.shift(sample, channel)] * dy[(sample * channels + channel) * shape.points.value + point];
        UNROLL for (u32 i = 0; i < 3; ++i) sums[i] += coefficients[at + (i + 1) * set] * product;
    }
    UNROLL for (u32 i = 0; i < 3; ++i) gradients[i * count + index] = sums[i];
}
