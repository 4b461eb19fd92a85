// One step of PyTorch's SGD or Adam on dense parameters, in quads. State is f32. Mirrors optimizer.rs.
#include "functions.h"
#include "quad.h"

struct SgdStep {
    f32 rate;
    f32 momentum;
    f32 decay;
    u32 is_nesterov;
};

// `velocity` is null without momentum.
template <class T> DEVICE void sgd(T* parameters, const T* gradient, f32* velocity, SgdStep step, Extent extent) {
    extent.with_quad([&](auto quad) INLINE {
        Four<f32> values = quad.load_f32(parameters), slopes = quad.load_f32(gradient);
        if (step.decay != 0) slopes += step.decay * values;
        if (velocity) {
            Four<f32> speeds = step.momentum * quad.load(velocity) + slopes;
            quad.store(velocity, speeds);
            slopes = step.is_nesterov ? slopes + step.momentum * speeds : speeds;
        }
        quad.store(parameters, values - step.rate * slopes);
    });
}

// The host works out in f64 what is the same for every element.
struct AdamStep {
    f32 rate;             // over the first moment's bias correction
    f32 root_correction;  // one over the root of the second's
    f32 kept[2];          // the betas
    f32 taken[2];         // one minus each
    f32 epsilon;
    f32 decay;
    f32 shrink; // for decoupled decay
};

template <class T> DEVICE void adam(T* parameters, const T* gradient, f32* first, f32* second, AdamStep step, Extent extent) {
    extent.with_quad([&](auto quad) INLINE {
        Four<f32> values = quad.load_f32(parameters), slopes = quad.load_f32(gradient);
        if (step.decay != 0) slopes += step.decay * values;
        Four<f32> means = step.kept[0] * quad.load(first) + step.taken[0] * slopes;
        Four<f32> squares = step.kept[1] * quad.load(second) + step.taken[1] * slopes * slopes;
        Four<f32> roots = each([](f32 square) INLINE { return square_root(square); }, squares);
        quad.store(first, means);
        quad.store(second, squares);
        quad.store(parameters, values * step.shrink - step.rate * (means / (roots * step.root_correction + step.epsilon)));
    });
}

#define KERNELS(T)                                                                                \
    KERNEL(quad_threads) sgd_##T(T* __restrict parameters, const T* __restrict gradient,          \
                                 f32* __restrict velocity, SgdStep step, Extent extent) {         \
        sgd(parameters, gradient, velocity, step, extent);                                        \
    }                                                                                             \
    KERNEL(quad_threads) adam_##T(T* __restrict parameters, const T* __restrict gradient,         \
                                  f32* __restrict first, f32* __restrict second, AdamStep step,   \
                                  Extent extent) {                                                \
        adam(parameters, gradient, first, second, step, extent);                                  \
    }

KERNELS(f32)
KERNELS(f16)
