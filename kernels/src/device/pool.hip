// Pooling of dense volumes, one thread for each element of the result. An image is a volume of depth 1.
//
// A gradient is gathered from the windows that cover an input, so it needs no atomics. No LDS.
#include "functions.h"
#include "span.h"

// Positions count from the start of the padding, and are below 2^31. An adaptive axis has no padding or
// dilation, and `stride` inputs for every `outputs_a_stride` outputs.
struct PoolAxis {
    FIELDS_OF_PoolAxis

    DEVICE bool is_adaptive() const { return outputs_a_stride.value > 1; }

    // Those under an output, a dilation apart.
    DEVICE Span inputs(u32 at) const {
        if (is_adaptive()) return covered(at, stride.value, outputs_a_stride);
        u32 start = at * stride.value - padding;
        return {start + taps_before(at, padding) * dilation.value, start + taps_before(at, padding + input) * dilation.value};
    }

    // What an average, which has no dilation, divides by.
    DEVICE u32 count(u32 at, bool with_padding) const {
        return with_padding && !is_adaptive() ? least(padded - at * stride.value, window) : inputs(at).length();
    }

    // Those that reach over an input.
    DEVICE Span outputs(u32 at) const {
        if (is_adaptive()) return covered(at, outputs_a_stride.value, stride);
        u32 position = at + padding, reach = (window - 1) * dilation.value + 1;
        u32 first = position < reach ? 0 : stride.divide(position - reach).quotient + 1;
        return {first, least(stride.divide(position).quotient + 1, output)};
    }

private:
    DEVICE static Span covered(u32 at, u32 numerator, const Divisor& denominator) {
        return {denominator.divide(at * numerator).quotient, denominator.divide((at + 1) * numerator - 1).quotient + 1};
    }

    DEVICE u32 taps_before(u32 at, u32 position) const {
        u32 start = at * stride.value;
        return position <= start ? 0 : least(dilation.divide(position - start - 1).quotient + 1, window);
    }
};

// An element of the kernel's result.
struct Place {
    u32 index;
    u32 volume;
    u32 in_volume;
    u32 z, y, x;
};

struct PoolShape {
    FIELDS_OF_PoolShape

    DEVICE u32 input_volume() const { return axes[0].input * axes[1].input * axes[2].input; }

    DEVICE f32 count(int axis, u32 at) const { return axis == 0 && is_flat ? 1 : axes[axis].count(at, counts_padding); }

    // Calls body(place) for this thread's element, if it has one.
    template <class Body> DEVICE void with_element(Body body) const {
        u32 index = block_index() * PLAIN_THREADS + thread_index();
        if (index >= length) return;
        auto [number, position] = volume.divide(index);
        auto [line, x] = width.divide(position);
        auto [z, y] = is_flat ? Division{0, line} : height.divide(line);
        body(Place{index, number, position, z, y, x});
    }

    // Calls visit(position in the volume) for each input under an output.
    template <class Visit> DEVICE void for_each_input(const Place& own, Visit visit) const {
        Span slices = is_flat ? Span{0, 1} : axes[0].inputs(own.z), rows = axes[1].inputs(own.y), columns = axes[2].inputs(own.x);
        NO_UNROLL for (u32 z = slices.first; z != slices.end; z += axes[0].dilation.value)
            NO_UNROLL for (u32 y = rows.first; y != rows.end; y += axes[1].dilation.value)
                NO_UNROLL for (u32 x = columns.first; x != columns.end; x += axes[2].dilation.value)
                    visit((z * axes[1].input + y) * axes[2].input + x);
    }

    // The sum of term(index, z, y, x) over the outputs that reach over an input.
    template <class Term> DEVICE f32 sum_over_outputs(const Place& own, Term term) const {
        Span slices = is_flat ? Span{0, 1} : axes[0].outputs(own.z), rows = axes[1].outputs(own.y), columns = axes[2].outputs(own.x);
        f32 sum = 0;
        NO_UNROLL for (u32 z = slices.first; z < slices.end; ++z)
            NO_UNROLL for (u32 y = rows.first; y < rows.end; ++y)
                NO_UNROLL for (u32 x = columns.first; x < columns.end; ++x)
                    sum += term(((own.volume * axes[0].output + z) * axes[1].output + y) * axes[2].output + x, z, y, x);
        return sum;
    }
};

// As in PyTorch, the first of equal maxima wins, or the last NaN. Either result may be null.
template <class T> DEVICE void max_pool(const T* input, T* output, u32* sources, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        f32 largest = -infinity;
        u32 source = ~0u, start = own.volume * shape.input_volume();
        shape.for_each_input(own, [&](u32 at) INLINE {
            f32 value = input[start + at];
            if (value > largest || value != value || source == ~0u) largest = value, source = at;
        });
        if (output) output[own.index] = narrow<T>(largest);
        if (sources) sources[own.index] = source;
    });
}

template <class T> DEVICE void max_pool_gradient(const u32* sources, const T* dy, T* dx, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        auto term = [&](u32 at, u32, u32, u32) INLINE { return sources[at] == own.in_volume ? f32(dy[at]) : 0; };
        dx[own.index] = narrow<T>(shape.sum_over_outputs(own, term));
    });
}

template <class T> DEVICE void average_pool(const T* input, T* output, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        f32 sum = 0;
        u32 start = own.volume * shape.input_volume();
        shape.for_each_input(own, [&](u32 at) INLINE { sum += f32(input[start + at]); });
        output[own.index] = narrow<T>(sum / (shape.count(0, own.z) * shape.count(1, own.y) * shape.count(2, own.x)));
    });
}

template <class T> DEVICE void average_pool_gradient(const T* dy, T* dx, const PoolShape& shape) {
    shape.with_element([&](const Place& own) INLINE {
        auto term = [&](u32 at, u32 z, u32 y, u32 x) INLINE {
            return f32(dy[at]) / (shape.count(0, z) * shape.count(1, y) * shape.count(2, x));
        };
        dx[own.index] = narrow<T>(shape.sum_over_outputs(own, term));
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
