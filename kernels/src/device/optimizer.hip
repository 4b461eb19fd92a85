// One step of PyTorch's SGD or Adam on dense parameters, in quads. State is f32.
#include "functions.h"
#include "quad.h"

// Most updates are smaller than the last place of an f16 or a bf16, so rounding to nearest would lose them. With
// `remainders`, a parameter and its remainder add up to the value that f32 would hold. Without, the
// rounding goes up or down in the right proportion, by a threshold that moves on with `turn`.
template <class T> struct Parameters {
    T* values;
    f32* remainders;
    u32 turn;

    template <class Quad> DEVICE Four<f32> load(Quad quad) const {
        Four<f32> rounded = quad.load_f32(values);
        if (is_exact || !remainders) return rounded;
        // A remainder that no longer belongs to its parameter, since the caller has set that, is dropped.
        auto join = [](f32 value, f32 remainder) INLINE { return f32(narrow<T>(value + remainder)) == value ? value + remainder : value; };
        return each(join, rounded, quad.load(remainders));
    }

    template <class Quad> DEVICE void store(Quad quad, Four<f32> exact, Four<f32> gradient) const {
        if constexpr (!is_exact) {
            // Or the last multiply-add may round straight to T, and differ from the sum that is kept.
            UNROLL for (int i = 0; i < 4; ++i) {
                f32 value = exact[i];
                keep_in_register(value);
                exact[i] = remainders ? value : dithered(value, quad.position(i), gradient[i]);
            }
            if (remainders) quad.store(remainders, exact - convert<f32>(convert<T>(exact)));
        }
        quad.store(values, exact);
    }

private:
    static constexpr bool is_exact = __is_same(T, f32);

    // One of the two neighbours of `value` in T. The thresholds of successive turns are a golden ratio
    // apart, which spreads them so evenly that equal updates add up to within a few units in the last
    // place. Each element starts somewhere else, and the gradient stirs it in case `turn` stands still.
    DEVICE f32 dithered(f32 value, u32 position, f32 gradient) const {
        T nearest = narrow<T>(value);
        u16 bits = __builtin_bit_cast(u16, nearest);
        f32 other = __builtin_bit_cast(T, u16(magnitude(value) > magnitude(nearest) ? bits + 1 : bits - 1));
        u32 start = (position ^ __builtin_bit_cast(u32, gradient)) * 0x85ebca6b;
        start = (start ^ start >> 15) * 0xc2b2ae35;
        f32 threshold = f32((start + turn * 0x9e3779b9) >> 8) * 0x1p-24f;
        // Past the largest number, or at one that is not finite, the comparison is false.
        return magnitude(value - f32(nearest)) > threshold * magnitude(other - f32(nearest)) ? other : f32(nearest);
    }
};

struct SgdStep {
    FIELDS_OF_SgdStep
};

// `velocity` is null without momentum.
template <class T> DEVICE void sgd(Parameters<T> parameters, const T* gradient, f32* velocity, SgdStep step, Extent extent) {
    extent.with_quad([&](auto quad) INLINE {
        Four<f32> values = parameters.load(quad), given = quad.load_f32(gradient), slopes = given;
        if (step.decay != 0) slopes += step.decay * values;
        if (velocity) {
            Four<f32> speeds = step.momentum * quad.load(velocity) + slopes;
            quad.store(velocity, speeds);
            slopes = step.is_nesterov ? slopes + step.momentum * speeds : speeds;
        }
        parameters.store(quad, values - step.rate * slopes, given);
    });
}

// The host works out in f64 what is the same for every element.
struct AdamStep {
    FIELDS_OF_AdamStep
};

template <class T> DEVICE void adam(Parameters<T> parameters, const T* gradient, f32* first, f32* second, AdamStep step, Extent extent) {
    extent.with_quad([&](auto quad) INLINE {
        Four<f32> values = parameters.load(quad), slopes = quad.load_f32(gradient);
        if (step.decay != 0) slopes += step.decay * values;
        Four<f32> means = step.kept[0] * quad.load(first) + step.taken[0] * slopes;
        Four<f32> squares = step.kept[1] * quad.load(second) + step.taken[1] * slopes * slopes;
        Four<f32> roots = each([](f32 square) INLINE { return square_root(square); }, squares);
        quad.store(first, means);
        quad.store(second, squares);
        parameters.store(quad, values * step.shrink - step.rate * (means / (roots * step.root_correction + step.epsilon)), slopes);
    });
}

#define PARAMETERS(T) T* __restrict values, f32* __restrict remainders, const T* __restrict gradient
#define KERNELS(T)                                                                                       \
    KERNEL(PLAIN_THREADS) sgd_##T(PARAMETERS(T), f32* __restrict velocity, SgdStep step, Extent extent) { \
        sgd<T>({values, remainders, step.turn}, gradient, velocity, step, extent);                       \
    }                                                                                                    \
    KERNEL(PLAIN_THREADS) adam_##T(PARAMETERS(T), f32* __restrict first, f32* __restrict second,          \
                                  AdamStep step, Extent extent) {                                        \
        adam<T>({values, remainders, 0}, gradient, first, second, step, extent);                         \
    }

FOR_EACH_FLOAT(KERNELS)
