// Which inputs lie under each output of a pooling, and which element a thread makes.
#pragma once
#include "../span.h"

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
