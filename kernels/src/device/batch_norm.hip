// Batch normalisation of [batch, channels, plane], once channel_sums.hip has made the sums. In quads, which
// are wide if the plane is a multiple of four.
#include "functions.h"
#include "quad.h"

struct Channels {
    FIELDS_OF_Channels

    DEVICE u32 of(u32 position) const { return count.divide(plane.divide(position).quotient).remainder; }

    template <class Quad> DEVICE Four<f32> load(Quad quad, const f32* values) const {
        return quad.shared_by_neighbours([&](u32 position) INLINE { return values[of(position)]; });
    }

    template <class Quad> DEVICE Four<f32> inverse_deviations(Quad quad, const f32* variance) const {
        return each([&](f32 value) INLINE { return reciprocal_root(value + epsilon); }, load(quad, variance));
    }
};

// `residual` may be null, and `floor` is 0 for a ReLU, or minus infinity.
// `count` is the number of values in a channel, or 0 if the statistics do not depend on them.
#define KERNELS(T)                                                                                        \
    KERNEL(PLAIN_THREADS) batch_norm_##T(const T* __restrict x, const f32* __restrict mean,                \
                                        const f32* __restrict variance, const f32* __restrict scale,      \
                                        const f32* __restrict shift, const T* __restrict residual,        \
                                        T* __restrict y, f32 floor, Channels channels, Extent extent) {   \
        extent.with_quad([&](auto quad) INLINE {                                                          \
            Four<f32> in = quad.load_f32(x), added = residual ? quad.load_f32(residual) : -0.0f;          \
            Four<f32> gain = channels.inverse_deviations(quad, variance) * channels.load(quad, scale);    \
            Four<f32> sums = (in - channels.load(quad, mean)) * gain + channels.load(quad, shift) + added; \
            quad.store(y, each([&](f32 sum) INLINE { return sum < floor ? floor : sum; }, sums));         \
        });                                                                                               \
    }                                                                                                     \
    KERNEL(PLAIN_THREADS) batch_norm_gradient_##T(                                                         \
        const T* __restrict x, const T* __restrict dy, const f32* __restrict mean,                        \
        const f32* __restrict variance, const f32* __restrict scale, const f32* __restrict scale_gradient, \
        const f32* __restrict shift_gradient, T* __restrict dx, f32 count, Channels channels, Extent extent) { \
        extent.with_quad([&](auto quad) INLINE {                                                          \
            Four<f32> inverse = channels.inverse_deviations(quad, variance), slopes = quad.load_f32(dy);  \
            if (count > 0) {                                                                              \
                Four<f32> normal = (quad.load_f32(x) - channels.load(quad, mean)) * inverse;              \
                Four<f32> shared = channels.load(quad, shift_gradient) + normal * channels.load(quad, scale_gradient); \
                slopes -= shared * reciprocal(count);                                                     \
            }                                                                                             \
            quad.store(dx, slopes * (inverse * channels.load(quad, scale)));                              \
        });                                                                                               \
    }

FOR_EACH_FLOAT(KERNELS)
