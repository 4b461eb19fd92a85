// Layer, RMS and group normalisation of dense rows, and their gradients.
//
// A team of up to 256 threads takes one part of a row, and grid y counts the parts. A part of up to
// `NORM_ACCESSES` accesses for each thread is loaded once and stays in registers. A longer one takes turns,
// of which all but one are read twice. A row of several parts takes two launches: the first writes each
// part's moments, and the second joins them. LDS: 192 bytes, and 5 KiB for the parameters' gradients.
#include "norm/share.h"
#include "team.h"

template <class T> constexpr int width = NORM_ACCESS_BYTES / sizeof(T);

template <bool IsGradient, class T> DEVICE void normalise(const NormShape& shape, const Operands<T>& operands) {
    if (IsGradient && !shape.is_wide) Share<1, 1, NORM_ACCESSES, IsGradient, T>(shape, operands).run();
    else if (shape.plane.value == 1) Share<width<T>, width<T>, NORM_ACCESSES, IsGradient, T>(shape, operands).run();
    else Share<width<T>, 1, NORM_ACCESSES, IsGradient, T>(shape, operands).run();
}

// For each part of each channel, the sums of dy times the standardised x, and of dy. No access straddles two rows.
template <Access A, class T>
DEVICE void parameter_gradients(const Team<A>& team, const T* x, const T* dy, const Standardiser* standardisers,
                                f32* of_weight, f32* of_bias, Divisor row_length) {
    Four<f32> slopes = 0;
    auto weights = team.sum([&](const Batch<A>& batch) INLINE {
        auto values = batch.load(x), factors = batch.load(dy);
        Four<f32> added = 0;
        UNROLL for (int i = 0; i < batch.size; ++i) {
            values[i] = standardisers[row_length.divide(batch.offsets[i / batch.width]).quotient](f32(values[i]));
            added[i % team.results] += batch.has(i) ? factors[i] : 0;
        }
        slopes += added;
        return values * factors;
    });
    slopes = team.combine(slopes, [](auto a, auto b) INLINE { return a + b; });
    if (!team.writes_result()) return;
    UNROLL for (int i = 0; i < team.results; ++i) {
        of_weight[team.result_offset(i)] = weights[i];
        of_bias[team.result_offset(i)] = slopes[i];
    }
}

#define FORWARD_ARGUMENTS(T)                                                                                 \
    const T *__restrict x, const T *__restrict weight, const T *__restrict bias, T *__restrict y,            \
    const f32 *__restrict measured, f32 *__restrict measuring, NormShape shape

#define KERNELS(T)                                                                                           \
    LEAN_KERNEL(PLAIN_THREADS) norm_##T(FORWARD_ARGUMENTS(T)) {                                              \
        normalise<false, T>(shape, {x, nullptr, weight, bias, measured, measuring, y, nullptr});             \
    }                                                                                                        \
    KERNEL(PLAIN_THREADS) norm_of_planes_##T(FORWARD_ARGUMENTS(T)) {                                         \
        Operands<T> operands{x, nullptr, weight, bias, measured, measuring, y, nullptr};                     \
        Share<width<T>, 1, NORM_PLANE_ACCESSES, false, T>(shape, operands).run();                            \
    }                                                                                                        \
    KERNEL(PLAIN_THREADS) norm_narrow_##T(FORWARD_ARGUMENTS(T)) {                                            \
        Operands<T> operands{x, nullptr, weight, bias, measured, measuring, y, nullptr};                     \
        Share<1, 1, NORM_NARROW_ACCESSES, false, T>(shape, operands).run();                                  \
    }                                                                                                        \
    KERNEL(PLAIN_THREADS) norm_gradient_##T(                                                                 \
        const T* __restrict x, const T* __restrict dy, const T* __restrict weight, T* __restrict dx,         \
        Standardiser* __restrict standardisers, const f32* __restrict measured, f32* __restrict measuring,   \
        NormShape shape) {                                                                                   \
        normalise<true, T>(shape, {x, dy, weight, nullptr, measured, measuring, dx, standardisers});         \
    }                                                                                                        \
    KERNEL(PLAIN_THREADS) norm_parameter_gradients_##T(                                                      \
        const T* __restrict x, const T* __restrict dy, const Standardiser* __restrict standardisers,         \
        f32* __restrict of_weight, f32* __restrict of_bias, Divisor row_length, ReduceShape shape) {         \
        with_team<Access::Across>(shape, [&](auto team) INLINE {                                             \
            parameter_gradients(team, x, dy, standardisers, of_weight, of_bias, row_length);                 \
        });                                                                                                  \
    }

FOR_EACH_FLOAT(KERNELS)
