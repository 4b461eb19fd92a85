// Resizing of dense planes along up to three axes.
//
// `resize_tables` finds, for each axis, every output's window of inputs and their weights, and every
// input's window of outputs. Both directions are then weighted sums over those windows, so the gradient
// needs no atomics. A thread makes one position of RESIZED_PLANES planes. Indices are below 2^31. No LDS.
#include "math/trigonometry.h"
#include "span.h"

enum class ResizeFilter : u32 { VARIANTS_OF_ResizeFilter };

// Where one axis's tables are. It has a span for each output, and then one for each input.
struct ResizeTable {
    FIELDS_OF_ResizeTable
};

// Positions in the input have 32 bits of fraction.
struct ResizeAxis {
    FIELDS_OF_ResizeAxis

    DEVICE i64 position(u32 at) const {
        if (rounded_step > 0) return i64(u32((f32(at) + rounded_shift) * rounded_step)) << 32;
        // Only 24 bits of the fraction are kept, so that a position that should be whole is.
        i64 exact = (start + at * step + i64(u64(at) * step_rest >> 32) + 128) & ~255ll;
        return stays_inside ? greatest(exact, 0ll) : exact;
    }

    // The first and the last tap of an output, which may lie beyond the input.
    DEVICE i64 first_tap(i64 centre) const { return least(((centre - support) >> 32) + 1, last_tap(centre)); }
    DEVICE i64 last_tap(i64 centre) const { return (centre + support) >> 32; }
    DEVICE u32 nearest_input(i64 tap) const { return least(greatest(tap, 0ll), i64(input - 1)); }

    DEVICE Span inputs(u32 at) const {
        i64 centre = position(at);
        return {nearest_input(first_tap(centre)), nearest_input(last_tap(centre)) + 1};
    }

    // Windows never move backwards, so each end is found by bisection.
    template <class Test> DEVICE u32 first_output_where(Test holds) const {
        u32 low = 0, high = output;
        while (low < high) {
            u32 middle = (low + high) / 2;
            if (holds(inputs(middle))) high = middle;
            else low = middle + 1;
        }
        return low;
    }

    DEVICE f32 weight(i64 distance) const {
        constexpr f32 pi = 3.14159265f;
        f32 x = magnitude(f32(distance) * 0x1p-32f * sharpness), a = cubic_coefficient;
        auto sinc = [](f32 angle) INLINE { return angle == 0 ? 1 : Angle(angle).sine() / angle; };
        switch (ResizeFilter(filter)) {
            case ResizeFilter::Nearest: return 1;
            case ResizeFilter::Linear: return greatest(1 - x, 0.f);
            case ResizeFilter::Cubic: return x < 1 ? ((a + 2) * x * x - x - 1) * (x - 1) : x < 2 ? a * (x - 1) * (x - 2) * (x - 2) : 0;
            default: return x < 3 ? sinc(pi * x) * sinc(pi / 3 * x) : 0;
        }
    }

    // A tap beyond the input is left out, or else adds its weight to that of the input's end.
    DEVICE void write_weights(u32 at, Span window, f32* weights) const {
        i64 centre = position(at);
        auto for_each_tap = [&](auto visit) INLINE {
            i64 first = excludes_outside ? window.first : first_tap(centre);
            i64 last = excludes_outside ? window.end - 1 : last_tap(centre);
            NO_UNROLL for (i64 tap = first; tap <= last; ++tap) visit(tap, weight(tap * (1ll << 32) - centre));
        };
        f32 total = 0, sum = 0;
        for_each_tap([&](i64, f32 value) INLINE { total += value; });
        for_each_tap([&](i64 tap, f32 value) INLINE {
            sum = (tap > 0 && tap < input ? 0 : sum) + value;
            weights[nearest_input(tap) - window.first] = total == 0 ? 1.f / window.length() : sum / total;
        });
    }
};

struct ResizeTables {
    FIELDS_OF_ResizeTables
};

// The grid's second index is the axis.
KERNEL(PLAIN_THREADS) resize_tables(Span* __restrict spans, f32* __restrict weights, ResizeTables all) {
    u32 at = block_index() * PLAIN_THREADS + thread_index(), which = block_index_y();
    ResizeAxis axis = which == 0 ? all.axes[0] : which == 1 ? all.axes[1] : all.axes[2];
    ResizeTable table = axis.table;
    Span* own = spans + table.first_span + at;
    if (at < axis.output) {
        Span window = *own = axis.inputs(at);
        axis.write_weights(at, window, weights + table.first_weight + at * table.taps);
    } else if (u32 place = at - axis.output; place < axis.input) {
        *own = {axis.first_output_where([&](Span window) INLINE { return window.end > place; }),
                axis.first_output_where([&](Span window) INLINE { return window.first > place; })};
    }
}

// The kernel's source is the input, or for the gradient the output's gradient.
struct ResizeShape {
    FIELDS_OF_ResizeShape
};

template <bool IsGradient, class T>
DEVICE void resize(const T* source, T* result, const Span* spans, const f32* weights, const ResizeShape& shape) {
    u32 index = block_index() * PLAIN_THREADS + thread_index();
    if (index >= shape.threads) return;
    auto [group, position] = shape.volume.divide(index);
    auto [line, x] = shape.width.divide(position);
    auto [z, y] = shape.height.divide(line);
    u32 own[3] = {z, y, x}, first_plane = group * RESIZED_PLANES;

    Span windows[3];
    UNROLL for (int axis = 0; axis < 3; ++axis)
        windows[axis] = spans[shape.tables[axis].first_span + (IsGradient ? shape.source[axis] : 0) + own[axis]];
    auto weight = [&](int axis, u32 other) INLINE {
        const ResizeTable& table = shape.tables[axis];
        u32 tap = IsGradient ? own[axis] - spans[table.first_span + other].first : other - windows[axis].first;
        return weights[table.first_weight + (IsGradient ? other : own[axis]) * table.taps + tap];
    };
    // Past the last plane that one is read again, so that a load needs no branch.
    u32 starts[RESIZED_PLANES], volume = shape.source[0] * shape.source[1] * shape.source[2];
    UNROLL for (u32 i = 0; i < RESIZED_PLANES; ++i) starts[i] = least(first_plane + i, shape.planes - 1) * volume;

    // A copy of -0 must not become 0.
    Vector<f32, RESIZED_PLANES> sums = IsGradient ? 0.f : -0.f;
    NO_UNROLL for (u32 slice = windows[0].first; slice < windows[0].end; ++slice) {
        f32 of_slice = weight(0, slice);
        NO_UNROLL for (u32 row = windows[1].first; row < windows[1].end; ++row) {
            f32 of_row = of_slice * weight(1, row);
            u32 start = (slice * shape.source[1] + row) * shape.source[2];
            NO_UNROLL for (u32 column = windows[2].first; column < windows[2].end; ++column) {
                f32 factor = of_row * weight(2, column);
                UNROLL for (u32 i = 0; i < RESIZED_PLANES; ++i) sums[i] += factor * f32(source[starts[i] + start + column]);
            }
        }
    }
    UNROLL for (u32 i = 0; i < RESIZED_PLANES; ++i)
        if (first_plane + i < shape.planes) result[(first_plane + i) * shape.volume.value + position] = narrow<T>(sums[i]);
}

#define DIRECTION(name, is_gradient, T)                                                                        \
    KERNEL(PLAIN_THREADS) name##_##T(const T* __restrict source, T* __restrict result,                         \
                                     const Span* __restrict spans, const f32* __restrict weights, ResizeShape shape) { \
        resize<is_gradient>(source, result, spans, weights, shape);                                            \
    }
#define KERNELS(T) DIRECTION(resize, false, T) DIRECTION(resize_gradient, true, T)

FOR_EACH_FLOAT(KERNELS)
