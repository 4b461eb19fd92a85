// Everything that differs between the matrix instructions: WMMA on RDNA 3 and 4, and MFMA on CDNA.
//
// `WaveMatrix<T>::multiply_add(a, b, sums)` is a * b + sums for 16x16 matrices, with factors of type T and
// sums in f32. All lanes of a wave must call it together. They form groups of 16, and lane n of a group holds
//   - `terms` consecutive terms of row n of `a`, and of column n of `b`, from `first_term(group)` on;
//   - `sums` of the sums of column n, of which number i is in row `row(group, i)`.
// The instructions number their terms in other orders, which changes no sum, since both factors agree.
#pragma once
#include "arithmetic.h"

template <class T, int Lanes, bool RepeatsFactors> struct MatrixLayout {
    static constexpr bool exists = true;
    static constexpr int lanes = Lanes;
    static constexpr int groups = Lanes / 16;
    // Whether every group must hold the same factors, and so all 16 terms.
    static constexpr bool repeats_factors = RepeatsFactors;
    static constexpr int terms = RepeatsFactors ? 16 : 16 / groups;
    static constexpr int sums = 16 / groups;
    using Factor = Vector<T, terms>;
    using Sums = Vector<f32, sums>;

    DEVICE static u32 line() { return thread_index() % 16; }
    DEVICE static u32 group() { return thread_index() / 16 % groups; }
    DEVICE static constexpr u32 first_term(u32 group) { return RepeatsFactors ? 0 : group * terms; }
    DEVICE static constexpr u32 row(u32 group, u32 i) { return RepeatsFactors ? i * groups + group : group * sums + i; }
    // The reverse of `row`.
    DEVICE static constexpr u32 group_of(u32 row) { return RepeatsFactors ? row % groups : row / sums; }
    DEVICE static constexpr u32 sum_of(u32 row) { return RepeatsFactors ? row / groups : row % sums; }
};

template <class T> struct WaveMatrix { static constexpr bool exists = false; };

// Exists where `WaveMatrix` must avoid a faster instruction that takes subnormals for zero. Factors that
// are multiplied by `lift` first have none, but they may have overflowed.
template <class T> struct LiftedMatrix { static constexpr bool exists = false; };

// The builtins take bf16 as integers.
template <int N> DEVICE Vector<short, N> as_shorts(Vector<bf16, N> terms) { return __builtin_bit_cast(Vector<short, N>, terms); }

#define WAVE_MATRIX(T, lanes, repeats_factors, ...)                                     \
    template <> struct WaveMatrix<T> : MatrixLayout<T, lanes, repeats_factors> {        \
        DEVICE static Sums multiply_add(Factor a, Factor b, Sums c) { return __VA_ARGS__; } \
    };

#if defined(PACKS_WITH_Wmma)

WAVE_MATRIX(f16, 32, true, __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c))
WAVE_MATRIX(bf16, 32, true, __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as_shorts(a), as_shorts(b), c))

#elif defined(PACKS_WITH_Rdna4Wmma) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)

WAVE_MATRIX(f16, 32, false, __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c))
WAVE_MATRIX(bf16, 32, false, __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(as_shorts(a), as_shorts(b), c))

#elif defined(PACKS_WITH_Cdna1Mfma) || defined(PACKS_WITH_Cdna2Mfma) || defined(PACKS_WITH_Cdna3Mfma)

// The instruction for f32 takes one term from each lane.
DEVICE Vector<f32, 4> mfma_by_terms(Vector<f32, 4> a, Vector<f32, 4> b, Vector<f32, 4> sums) {
    UNROLL for (int i = 0; i < 4; ++i) sums = __builtin_amdgcn_mfma_f32_16x16x4f32(a[i], b[i], sums, 0, 0, 0);
    return sums;
}
WAVE_MATRIX(f32, 64, false, mfma_by_terms(a, b, c))

#if defined(PACKS_WITH_Cdna2Mfma)
// Its instruction for f16 takes subnormals for zero, and networks' weights and gradients have many.
WAVE_MATRIX(f16, 64, false, mfma_by_terms(convert<f32>(a), convert<f32>(b), c))

template <> struct LiftedMatrix<f16> : MatrixLayout<f16, 64, false> {
    static constexpr f32 lift = 0x1p10f;
    using Wide = WaveMatrix<f32>;

    DEVICE static Sums multiply_add(Factor a, Factor b, Sums c) { return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0); }

    // A witness stays finite just as long as the factors that it is shown are.
    DEVICE static void show(f32& witness, Factor a, Factor b) {
        witness = __builtin_amdgcn_fdot2(a.hi, b.hi, __builtin_amdgcn_fdot2(a.lo, b.lo, witness, false), false);
    }
    DEVICE static bool is_finite_in_every_lane(f32 witness) { return !__builtin_amdgcn_ballot_w64(!(magnitude(witness) < infinity)); }
};
#else
WAVE_MATRIX(f16, 64, false, __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0))
#endif

#if defined(PACKS_WITH_Cdna1Mfma)
// Its only instruction for bf16 takes two terms from each lane.
DEVICE Vector<f32, 4> mfma_by_pairs(Vector<short, 4> a, Vector<short, 4> b, Vector<f32, 4> sums) {
    sums = __builtin_amdgcn_mfma_f32_16x16x8bf16(a.lo, b.lo, sums, 0, 0, 0);
    return __builtin_amdgcn_mfma_f32_16x16x8bf16(a.hi, b.hi, sums, 0, 0, 0);
}
WAVE_MATRIX(bf16, 64, false, mfma_by_pairs(as_shorts(a), as_shorts(b), c))
#else
WAVE_MATRIX(bf16, 64, false, __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(as_shorts(a), as_shorts(b), c, 0, 0, 0))
#endif

#endif
#undef WAVE_MATRIX
