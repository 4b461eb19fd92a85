// Pooling of dense planes, one thread for each element of the result.
//
// A gradient is gathered from the windows that cover an input, so it needs no atomics.
#include "functions.h"

// Taps or windows, from `first` to before `end`.
struct Span {
    u32 first;
    u32 end;

    DEVICE u32 length() const { return end - first; }
};

// Positions count from the start of the padding, and are below 2^31.
struct PoolAxis {
    FIELDS_OF_PoolAxis

    DEVICE u32 input_position(u32 at, u32 tap) const { return at * stride.value + tap * dilation.value - padding; }

    // Of the window at an output: those in the input, or in the input and its padding.
    DEVICE Span taps(u32 at, bool with_padding = false) const {
        u32 margin = with_padding ? 0 : padding;
        return {taps_before(at, margin), taps_before(at, input + 2 * padding - margin)};
    }

    // Those that reach over an input.
    DEVICE Span windows(u32 at) const {
        u32 position = at + padding, reach = (window - 1) * dilation.value + 1;
        u32 first = position < reach ? 0 : stride.divide(position - reach).quotient + 1;
        return {first, least(stride.divide(position).quotient + 1, output)};
    }

private:
    DEVICE u32 taps_before(u32 at, u32 position) const {
        u32 start = at * stride.value;
        return position <= start ? 0 : least(dilation.divide(position - start - 1).quotient + 1, window);
    }
};

struct PoolShape {
    FIELDS_OF_PoolShape

    DEVICE f32 divisor(u32 y, u32 x) const {
        return f32(vertical.taps(y, counts_padding).length()) * f32(horizontal.taps(x, counts_padding).length());
    }

    // Calls body(index, plane, y, x) for this thread's element, if it has one.
    template <class Body> DEVICE void with_element(Body body) const {
        u32 index = block_index() * PLAIN_THREADS + thread_index();
        if (index >= length) return;
        auto [number, position] = plane.divide(index);
        auto [y, x] = width.divide(position);
        body(index, number, y, x);
    }

    // Calls visit(index) for each input under an output.
    template <class Visit> DEVICE void for_each_input(u32 number, u32 y, u32 x, Visit visit) const {
        Span rows = vertical.taps(y), columns = horizontal.taps(x);
        NO_UNROLL for (u32 row = rows.first; row < rows.end; ++row) {
            u32 line = (number * vertical.input + vertical.input_position(y, row)) * horizontal.input;
            NO_UNROLL for (u32 column = columns.first; column < columns.end; ++column)
                visit(line + horizontal.input_position(x, column));
        }
    }

    // The sum of term(index, y, x) over the outputs that reach over an input.
    template <class Term> DEVICE f32 sum_over_outputs(u32 number, u32 y, u32 x, Term term) const {
        Span rows = vertical.windows(y), columns = horizontal.windows(x);
        f32 sum = 0;
        NO_UNROLL for (u32 row = rows.first; row < rows.end; ++row)
            NO_UNROLL for (u32 column = columns.first; column < columns.end; ++column)
                sum += term((number * vertical.output + row) * horizontal.output + column, row, column);
        return sum;
    }
};

// As in PyTorch, the first of equal maxima wins, or the last NaN. Either result may be null.
template <class T> DEVICE void max_pool(const T* input, T* output, u32* sources, const PoolShape& shape) {
    shape.with_element([&](u32 index, u32 number, u32 y, u32 x) INLINE {
        f32 largest = -infinity;
        u32 source = ~0u;
        shape.for_each_input(number, y, x, [&](u32 at) INLINE {
            f32 value = input[at];
            if (value > largest || value != value || source == ~0u) largest = value, source = at;
        });
        if (output) output[index] = narrow<T>(largest);
        if (sources) sources[index] = source;
    });
}

template <class T> DEVICE void max_pool_gradient(const u32* sources, const T* dy, T* dx, const PoolShape& shape) {
    shape.with_element([&](u32 index, u32 number, u32 y, u32 x) INLINE {
        auto term = [&](u32 at, u32, u32) INLINE { return sources[at] == index ? f32(dy[at]) : 0; };
        dx[index] = narrow<T>(shape.sum_over_outputs(number, y, x, term));
    });
}

template <class T> DEVICE void average_pool(const T* input, T* output, const PoolShape& shape) {
    shape.with_element([&](u32 index, u32 number, u32 y, u32 x) INLINE {
        f32 sum = 0;
        shape.for_each_input(number, y, x, [&](u32 at) INLINE { sum += f32(input[at]); });
        output[index] = narrow<T>(sum / shape.divisor(y, x));
    });
}

// The dilation is 1.
template <class T> DEVICE void average_pool_gradient(const T* dy, T* dx, const PoolShape& shape) {
    shape.with_element([&](u32 index, u32 number, u32 y, u32 x) INLINE {
        auto term = [&](u32 at, u32 row, u32 column) INLINE { return f32(dy[at]) / shape.divisor(row, column); };
        dx[index] = narrow<T>(shape.sum_over_outputs(number, y, x, term));
    });
}

#define KERNELS(T)                                                                                         \
    KERNEL(PLAIN_THREADS) max_pool_##T(const T* __restrict x, T* __restrict y, u32* __restrict sources,     \
                                      PoolShape shape) {                                                   \
        max_pool(x, y, sources, shape);                                                                    \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) max_pool_gradient_##T(const u32* __restrict sources, const T* __restrict dy,      \
                                               T* __restrict dx, PoolShape shape) {                        \
        max_pool_gradient(sources, dy, dx, shape);                                                         \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) average_pool_##T(const T* __restrict x, T* __restrict y, PoolShape shape) {       \
        average_pool(x, y, shape);                                                                         \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) average_pool_gradient_##T(const T* __restrict dy, T* __restrict dx, PoolShape shape) { \
        average_pool_gradient(dy, dx, shape);                                                              \
    }

FOR_EACH_FLOAT(KERNELS)
