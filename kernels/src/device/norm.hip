// Layer, RMS and group normalisation of dense rows, and their gradients.
//
// A team of up to 256 threads takes one part of a row, and grid y counts the parts. A part of up to
// `NORM_ACCESSES` accesses for each thread is loaded once and stays in registers. A longer one takes turns,
// and all but the last are read again. A row of several parts takes two launches: the first writes each
// part's moments, and the second joins them. LDS: 192 bytes.
#include "norm/share.h"
#include "team.h"

template <bool IsGradient, class T> DEVICE void normalise(const NormShape& shape, const Operands<T>& operands) {
    constexpr int width = NORM_ACCESS_BYTES / sizeof(T);
    if (!shape.is_wide) Share<1, 1, IsGradient, T>(shape, operands).run();
    else if (shape.plane.value == 1) Share<width, width, IsGradient, T>(shape, operands).run();
    else Share<width, 1, IsGradient, T>(shape, operands).run();
}

// Each part's sum of dy times the standardised x, for each channel. No access straddles two rows.
template <Access A, class T>
DEVICE void weight_gradient(const Team<A>& team, const T* x, const T* dy, const Standardiser* standardisers,
                            f32* partials, Divisor row_length) {
    auto sums = team.sum([&](const Batch<A>& batch) INLINE {
        auto values = batch.load(x);
        UNROLL for (int i = 0; i < batch.size; ++i)
            values[i] = standardisers[row_length.divide(batch.offsets[i / batch.width]).quotient](f32(values[i]));
        return values * batch.load(dy);
    });
    if (!team.writes_result()) return;
    UNROLL for (int i = 0; i < team.results; ++i) partials[team.result_offset(i)] = sums[i];
}

#define KERNELS(T)                                                                                           \
    LEAN_KERNEL(PLAIN_THREADS) norm_##T(                                                                     \
        const T* __restrict x, const T* __restrict weight, const T* __restrict bias, T* __restrict y,        \
        const f32* __restrict measured, f32* __restrict measuring, NormShape shape) {                        \
        normalise<false, T>(shape, {x, nullptr, weight, bias, measured, measuring, y, nullptr});             \
    }                                                                                                        \
    KERNEL(PLAIN_THREADS) norm_gradient_##T(                                                                 \
        const T* __restrict x, const T* __restrict dy, const T* __restrict weight, T* __restrict dx,         \
        Standardiser* __restrict standardisers, const f32* __restrict measured, f32* __restrict measuring,   \
        NormShape shape) {                                                                                   \
        normalise<true, T>(shape, {x, dy, weight, nullptr, measured, measuring, dx, standardisers});         \
    }                                                                                                        \
    KERNEL(PLAIN_THREADS) norm_weight_gradient_##T(                                                          \
        const T* __restrict x, const T* __restrict dy, const Standardiser* __restrict standardisers,         \
        f32* __restrict partials, Divisor row_length, ReduceShape shape) {                                   \
        with_team<Access::Across>(shape, [&](auto team) INLINE {                                             \
            weight_gradient(team, x, dy, standardisers, partials, row_length);                               \
        });                                                                                                  \
    }

FOR_EACH_FLOAT(KERNELS)
